//! The frame-time graph and its details.

mod bars;
mod figures;
mod histogram;
mod pick;
mod timeline;
mod timers;

pub use pick::Pick;

use super::colour::{AMBER, CYAN, DIM, RED, SLATE, VIOLET};
use super::layout::Layout;
use super::{Canvas, Colour, Picture, Rectangle, Style};
use crate::metrics::Stage;

const LABEL: Style = Style::new(13.0, DIM);
/// The column of figures at the right, and the gap before it.
const FIGURES_WIDTH: f32 = 300.0;
const GAP: f32 = 30.0;

/// The stages are too many to tell apart by colour, so they are shown in groups, from the foot of a bar up.
const GROUPS: [(&str, Colour, &[Stage]); 5] = [
    ("step", VIOLET, &[Stage::Input, Stage::Console, Stage::Receive, Stage::Step, Stage::Send]),
    ("draw", CYAN, &[Stage::Draw, Stage::Sound]),
    ("load", AMBER, &[Stage::Load]),
    ("count", RED, &[Stage::Count]),
    ("wait", SLATE, &[Stage::Present, Stage::Acquire, Stage::Sleep]),
];

/// Returns the picked bar.
pub fn paint(canvas: &mut Canvas, layout: &Layout, picture: &Picture<'_>) -> Option<usize> {
    let (plot, column) = split(layout.graph?);
    let picked: Option<usize> = bars::paint(canvas, plot, picture);
    figures::paint(canvas, column, picture);
    if let Some((plots, column)) = layout.detail.map(split) {
        let border: f32 = plots.right - (plots.width() * 0.26).max(130.0);
        timeline::paint(canvas, Rectangle { right: border - GAP, ..plots }, picture, picked.unwrap_or(0));
        histogram::paint(canvas, Rectangle { left: border, ..plots }, picture);
        timers::paint(canvas, column, picture);
    }
    picked
}

fn split(row: Rectangle) -> (Rectangle, Rectangle) {
    let border: f32 = row.right - FIGURES_WIDTH;
    (Rectangle { right: border - GAP, ..row }, Rectangle { left: border, ..row })
}

/// The same area with its edges on whole pixels, so that thin fills are all equally wide.
fn snapped(canvas: &Canvas, area: Rectangle) -> Rectangle {
    let snap = |units: f32| -> f32 { (units * canvas.scale).round() / canvas.scale };
    let (left, top) = (snap(area.left), snap(area.top));
    let pixel: f32 = 1.0 / canvas.scale;
    Rectangle { left, top, right: snap(area.right).max(left + pixel), bottom: snap(area.bottom).max(top + pixel) }
}

pub fn fill_crisply(canvas: &mut Canvas, area: Rectangle, colour: Colour) {
    canvas.fill(snapped(canvas, area), colour);
}
