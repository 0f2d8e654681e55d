//! Divides the window between the bars, the scene and the graph.

use super::Rectangle;
use crate::screens::Graph;

pub const MARGIN: f32 = 24.0;
/// Below this height every part gives up what it can, to leave room for the scene.
const SHORT: f32 = 640.0;

pub struct Layout {
    pub top_bar: Rectangle,
    pub scene: Rectangle,
    pub graph: Option<Rectangle>,
    pub detail: Option<Rectangle>,
    pub hints: Option<Rectangle>,
}

impl Layout {
    pub fn new(window: Rectangle, graph: Graph) -> Layout {
        let short: bool = window.height() < SHORT;
        let pick = |tall: f32, low: f32| -> f32 { if short { low } else { tall } };
        let mut bottom: f32 = window.bottom;
        let mut take = |wanted: bool, height: f32| -> Option<Rectangle> {
            wanted.then(|| {
                bottom -= height;
                Rectangle::new(MARGIN, bottom, window.width() - 2.0 * MARGIN, height)
            })
        };
        let hints: Option<Rectangle> = take(!(short && graph == Graph::Detailed), pick(36.0, 30.0));
        let detail: Option<Rectangle> = take(graph == Graph::Detailed, pick(118.0, 92.0));
        let graph: Option<Rectangle> = take(graph != Graph::Off, pick(136.0, 98.0));
        let top_bar: Rectangle = Rectangle { bottom: pick(44.0, 40.0), ..window };
        Layout { top_bar, scene: Rectangle { top: top_bar.bottom, bottom, ..window }, graph, detail, hints }
    }
}
