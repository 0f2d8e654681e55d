//! The four large figures, and how each figure is written and judged.

use std::fmt::{self, Display};

use glam::vec2;

use super::{LABEL, SMALL};
use crate::engine::Picture;
use crate::time::Span;
use crate::trace::{Evidence, FEWEST_PICTURES, Motion, RIGHT_SPEED, Tally};
use crate::ui::colour::{AMBER, DIM, GREEN, INK};
use crate::ui::{Canvas, Colour, Rectangle, Style, speed};

/// An input delay that anyone can feel.
const LONG_DELAY: Span = Span::from_millis(100);
/// A lower column has no line for notes.
const LOWEST_WITH_NOTE: f32 = 124.0;

/// What a figure amounts to. The word says it without the colour.
pub type Judgement = (&'static str, Colour);

pub fn judge_speed(tally: &Tally) -> Judgement {
    let gain: f64 = tally.speed() - 1.0;
    let word: &str =
        if gain.abs() <= RIGHT_SPEED { "right" } else { ["too slow", "too fast"][usize::from(gain > 0.0)] };
    (word, speed::colour(tally.speed()))
}

pub fn judge_stutter(tally: &Tally, refresh: Span) -> Judgement {
    match tally.motion(refresh) {
        Some(Motion::Smooth) => ("smooth", GREEN),
        Some(Motion::Stutters) => ("uneven", AMBER),
        Some(Motion::Choppy) => ("choppy", AMBER),
        Some(Motion::MayStutter) => ("may stutter", AMBER),
        Some(Motion::MayTear) => ("may tear", AMBER),
        None => ("", DIM),
    }
}

pub fn judge_delay(delay: Option<Span>) -> Judgement {
    if delay >= Some(LONG_DELAY) { ("long", AMBER) } else { ("", INK) }
}

/// More is not better, so no frame rate is green.
pub fn judge_rate(tally: &Tally) -> Judgement {
    if tally.figures().fps < FEWEST_PICTURES { ("too few", AMBER) } else { ("", INK) }
}

/// What the four large figures are read from.
#[derive(Clone, Copy)]
pub struct LargeFigures<'a> {
    pub tally: Option<&'a Tally>,
    /// The display's period.
    pub refresh: Span,
    /// The delay of keys that were really pressed, if any were.
    pub keys: Option<Span>,
    pub slow_motion: bool,
}

/// A column of names and values.
pub struct Rows {
    area: Rectangle,
    pitch: f32,
}

impl Rows {
    pub fn new(area: Rectangle, count: usize) -> Rows {
        Rows { area, pitch: (area.height() / count as f32).min(24.0) }
    }

    pub fn style(&self, colour: Colour) -> Style {
        Style::new(if self.pitch >= 19.0 { 14.0 } else { 12.0 }, colour)
    }

    /// Returns the middle of the row's right edge.
    pub fn add(&mut self, canvas: &mut Canvas, name: impl Display, colour: Colour, value: impl Display) -> glam::Vec2 {
        let row = self.area.cut_top(self.pitch);
        canvas.still(|canvas| canvas.label(row, self.style(DIM), name));
        canvas.label(row, self.style(colour).mono().right(), value);
        vec2(row.right, row.centre().y)
    }
}

/// What stands before a stutter.
pub fn error_sign(evidence: Evidence) -> &'static str {
    if evidence == Evidence::Estimated { "≈" } else { "" }
}

/// What stands before an input delay. An estimate leaves out the compositor and the queue.
pub fn delay_sign(evidence: Evidence) -> &'static str {
    match evidence {
        Evidence::Estimated => "≥",
        Evidence::Inferred | Evidence::Reported => "≈",
        Evidence::Vouched => "",
    }
}

impl LargeFigures<'_> {
    /// Speed, stutter, input delay and frame rate, two by two. Their names go into the backdrop.
    pub fn paint(&self, canvas: &mut Canvas, area: Rectangle) {
        let size = vec2(area.width(), area.height()) / 2.0;
        let large: Style = Style::new(if size.y >= 60.0 { 28.0 } else { 22.0 }, INK).mono().bold();
        let mut cell = |place: u8, name: &str, (word, colour): Judgement, value: &dyn Display, unit: &str| {
            let middle = vec2(area.left, area.top) + size * vec2(f32::from(place % 2), f32::from(place / 2) + 0.5);
            let [above, below] = [-0.5 * large.size - 2.0, 9.0].map(|down| middle + vec2(0.0, down));
            let right: f32 = canvas.still(|canvas| canvas.text(above, LABEL, name));
            canvas.text(vec2(right + 7.0, above.y), LABEL.coloured(if colour == INK { DIM } else { colour }), word);
            let right: f32 = canvas.text(below, large.coloured(colour), value);
            canvas.text(vec2(right + 5.0, below.y + 0.365 * (large.size - LABEL.size)), LABEL, unit);
        };
        const NAMES: [&str; 4] = ["Speed", "Stutter", "Input delay", "Frames"];
        let Some(tally) = self.tally else {
            return (0..).zip(NAMES).for_each(|(place, name)| cell(place, name, ("", DIM), &"…", ""));
        };
        let (fps, evidence) = (tally.figures().fps, tally.evidence());
        let pace: Judgement = if self.slow_motion { ("slow motion", INK) } else { judge_speed(tally) };
        cell(0, NAMES[0], pace, &speed::words(tally.speed()), "");
        let stutter = Ms(error_sign(evidence), tally.stutter(), 1);
        cell(1, NAMES[1], judge_stutter(tally, self.refresh), &stutter.figure(), "ms");
        let delay = Ms(delay_sign(evidence), self.keys.or(tally.key_wait()), 0);
        let (word, colour) = judge_delay(delay.1);
        let word: &str = if word.is_empty() && self.keys.is_some() { "yours" } else { word };
        cell(2, NAMES[2], (word, colour), &delay.figure(), "ms");
        cell(3, NAMES[3], judge_rate(tally), &format_args!("{fps:.0}"), "a second");
    }
}

/// The window's own, and under them a line on a network link or on time that was lost.
pub(super) fn paint_live(canvas: &mut Canvas, mut area: Rectangle, picture: &Picture<'_>) {
    let (monitor, refresh) = (picture.monitor, picture.pacer.likely_rate().period());
    area.cut_top(4.0);
    let foot: Option<Rectangle> = (area.height() >= LOWEST_WITH_NOTE).then(|| area.cut_bottom(18.0));
    let (tally, keys) = (monitor.last_second.as_ref(), monitor.input_delay);
    LargeFigures { tally, refresh, keys, slow_motion: picture.slow_motion }.paint(canvas, area);

    let Some(foot) = foot else { return };
    let (dropped, missed) = (monitor.statistics.dropped().seconds(), monitor.statistics.missed_beats());
    if let Some(link) = picture.extras.network.figures() {
        let (round_trip, kilobytes) = (link.round_trip.millis(), link.bytes_per_second / 1000.0);
        let loss = link.loss_percent;
        canvas.label(foot, SMALL, format_args!("link: {round_trip:.0} ms, {loss:.0}% loss, {kilobytes:.1} kB/s"));
    } else if missed > 0 {
        canvas.label(foot, SMALL.coloured(AMBER), format_args!("missed beats: {missed} ({dropped:.1} s)"));
    } else if dropped > 0.0 {
        canvas.label(foot, SMALL.coloured(AMBER), format_args!("time dropped: {dropped:.2} s"));
    }
}

/// A sign, a span if it is known, and its decimals.
pub struct Ms(pub &'static str, pub Option<Span>, pub usize);

impl Ms {
    /// Without its unit.
    fn figure(&self) -> impl Display {
        fmt::from_fn(|formatter| {
            let Ms(sign, Some(span), decimals) = *self else { return write!(formatter, "…") };
            let decimals = if span.millis() < 99.95 { decimals } else { 0 };
            write!(formatter, "{sign}{:.decimals$}", span.millis())
        })
    }
}

impl Display for Ms {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}{}", self.figure(), if self.1.is_some() { " ms" } else { "" })
    }
}

pub struct Percent(pub Option<f64>);

impl Display for Percent {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some(percent) = self.0 else { return write!(formatter, "…") };
        write!(formatter, "{percent:.0}%")
    }
}
