//! Words along the top of the frame-time track: each change of setting, and the tallest lone spikes.

use std::fmt;

use arrayvec::ArrayVec;
use glam::vec2;

use super::columns::Column;
use super::plot::Drawing;
use super::{SMALL, fill_crisply, written};
use crate::metrics::{Explanation, History};
use crate::time::Span;
use crate::view::colour::{AMBER, CYAN};
use crate::view::{Canvas, Colour, Rectangle, Style};

const ROW: f32 = 15.0;
/// How far down they reach.
pub const DEPTH: f32 = 2.0 * ROW;
const MOST_SPIKES: usize = 6;
/// Spikes that are closer than a label is wide count as one, so that a burst cannot use up all the labels.
const APART: f32 = 48.0;
/// A spike is at least this many times what is usual around it, and half a refresh longer.
const SPIKE: f32 = 1.7;

struct Labels {
    area: Rectangle,
    ground: Colour,
    placed: ArrayVec<Rectangle, 24>,
}

impl Labels {
    /// Beside `left` or `right`, if there is room. Returns whether there was.
    fn place(&mut self, canvas: &mut Canvas, [left, right]: [f32; 2], colour: Colour, text: &str) -> bool {
        let (width, area) = (SMALL.width(text) + 6.0, self.area);
        let sides = [right + 3.0, left - 3.0 - width];
        let places = [0.0, ROW].map(|down| sides.map(|left| Rectangle::new(left, area.top + down, width, ROW - 1.0)));
        let is_free = |place: &Rectangle| {
            let within = place.left >= area.left && place.right <= area.right && place.bottom <= area.centre().y + 4.0;
            within && self.placed.iter().all(|other| !other.overlaps(*place))
        };
        let Some(place) = places.into_iter().flatten().find(is_free).filter(|_| !self.placed.is_full()) else {
            return false;
        };
        self.placed.push(place);
        fill_crisply(canvas, place, self.ground);
        canvas.text(vec2(place.left + 3.0, place.centre().y), Style { colour, ..SMALL }, text);
        true
    }
}

pub fn paint(canvas: &mut Canvas, area: Rectangle, drawing: &Drawing<'_>) {
    let Drawing { plot, axis, .. } = drawing;
    let mut labels = Labels { area: axis.across(area), ground: plot.ground, placed: ArrayVec::new() };
    let spikes = tallest_spikes(drawing);
    // No label may cover a spike that has one.
    let outlines = spikes.iter().map(|spike| Rectangle { left: spike.left, right: spike.right + 1.0, ..area });
    labels.placed.extend(outlines);
    for (at, mark) in plot.history.marks.within(axis.range()).rev().take(8).filter(|_| plot.marks) {
        labels.place(canvas, [axis.x(*at), axis.x(*at) + 1.0], CYAN, mark);
    }
    for (rank, spike) in spikes.iter().enumerate() {
        let (sides, time) = ([spike.left, spike.right + 1.0], written::<24>(format_args!("{:.0} ms", spike.longest)));
        let in_full = written::<80>(format_args!("{time}{}", cause(plot.history, spike, plot.refresh)));
        if !(rank == 0 && labels.place(canvas, sides, AMBER, &in_full)) {
            labels.place(canvas, sides, AMBER, &time);
        }
    }
}

/// The tallest first.
fn tallest_spikes(drawing: &Drawing<'_>) -> ArrayVec<Column, MOST_SPIKES> {
    let (columns, half_refresh) = (&drawing.columns, drawing.plot.refresh.millis() as f32 / 2.0);
    let least = columns.0.iter().map(|column| column.longest).fold(f32::MAX, f32::min);
    let stands_out = |time: f32, usual: f32| time > SPIKE * usual && time > usual + half_refresh;
    let mut spikes: ArrayVec<Column, MOST_SPIKES> = ArrayVec::new();
    for (place, column) in columns.0.iter().enumerate() {
        let is_near = |other: &Column| column.left - other.right < APART;
        let rank = spikes.partition_point(|taller| taller.longest >= column.longest);
        let has_room = rank < MOST_SPIKES && !spikes[..rank].iter().any(is_near);
        if has_room && stands_out(column.longest, least) && stands_out(column.longest, columns.usual(place)) {
            spikes.retain(|lower| !is_near(lower));
            spikes.truncate(MOST_SPIKES - 1);
            spikes.insert(rank, *column);
        }
    }
    spikes
}

fn cause(history: &History, spike: &Column, refresh: Span) -> impl fmt::Display {
    let record = history.frame_at(spike.longest_start).map(|(_, sample)| sample.record());
    fmt::from_fn(move |formatter| {
        let Some(record) = &record else { return Ok(()) };
        if !history.foreign {
            write!(formatter, ": {}", Explanation { record, refresh }.culprit())?;
        }
        match record.missed_refreshes {
            None | Some(0) => Ok(()),
            Some(1) => write!(formatter, ", 1 refresh missed"),
            Some(missed) => write!(formatter, ", {missed} refreshes missed"),
        }
    })
}
