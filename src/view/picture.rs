//! All that one frame shows, and the order in which it is painted.

use glam::Vec2;

use super::layout::Layout;
use super::{Canvas, Dots, Pick, Rectangle, colour, graph, panels, scene, timecode, top_bar};
use crate::metrics::Monitor;
use crate::pacing::{DisplayClock, Ledger};
use crate::play::Extras;
use crate::screens::Shell;
use crate::time::{Moment, Rate, Span, Timer};
use crate::world::World;

/// How the driver has set the display up, which is not always what was asked for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Granted {
    pub present_mode: &'static str,
    /// Whether that mode is meant to wait for the refresh.
    pub synchronised: bool,
    pub reported_rate: Option<Rate>,
}

pub struct Picture<'a> {
    pub shell: &'a Shell,
    pub previous: &'a World,
    pub current: &'a World,
    pub blend: f32,
    /// The game time that the blend depicts.
    pub time: Span,
    pub extras: &'a Extras,
    pub now: Moment,
    pub real_time: Span,
    /// The strip's last cell, if the strip is to be drawn.
    pub timecode: Option<bool>,
    pub monitor: &'a Monitor,
    pub display: &'a DisplayClock,
    pub granted: Option<Granted>,
    pub ledger: Option<Ledger>,
    pub timers: [Timer<&'static str>; 3],
    pub dots: &'a Dots,
    pub pick: Pick,
}

/// What only the painter knows, since it depends on the window's size.
#[derive(Clone, Copy, Debug, Default)]
pub struct Drawn {
    pub lander_pixel: Option<Vec2>,
    /// The graph's picked bar, counted back from the newest.
    pub picked: Option<usize>,
}

/// Paints `picture` for a window of so many pixels.
pub fn paint(canvas: &mut Canvas, pixels: [u32; 2], picture: &Picture<'_>) -> Drawn {
    canvas.begin(pixels, picture.shell.text_size());
    let layout: Layout = Layout::new(canvas.bounds, picture.shell.graph);
    let lander_pixel: Option<Vec2> = scene::paint(canvas, layout.scene, picture).map(|point| point * canvas.scale);

    canvas.layer(canvas.bounds);
    canvas.fill(layout.top_bar, colour::PANEL);
    canvas.fill(Rectangle { top: layout.scene.bottom, ..canvas.bounds }, colour::PANEL);
    top_bar::paint(canvas, layout.top_bar, picture);
    let picked: Option<usize> = graph::paint(canvas, &layout, picture);
    if let Some(row) = layout.hints {
        panels::paint_hints(canvas, row, picture.shell);
    }
    panels::paint(canvas, layout.scene, picture.shell, picture.now);

    if let Some(primary_acted) = picture.timecode {
        timecode::paint(canvas, picture.time, primary_acted);
    }
    Drawn { lander_pixel, picked }
}
