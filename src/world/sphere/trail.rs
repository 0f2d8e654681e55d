//! Where a body has lately been.

use glam::Vec3;

use crate::time::Span;

/// With `SPACING`, a little less than one circle, so that a circling body never runs over its own tail.
const POINTS: usize = 28;
const SPACING: Span = Span::from_millis(100);

/// It is only ever drawn, so it stays out of the checksum.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Trail {
    newest_first: [Vec3; POINTS],
    since_newest: Span,
}

impl Trail {
    pub fn new(position: Vec3) -> Trail {
        Trail { newest_first: [position; POINTS], since_newest: Span::ZERO }
    }

    pub(super) fn extended(mut self, position: Vec3, dt: Span) -> Trail {
        self.since_newest += dt;
        if self.since_newest >= SPACING {
            self.newest_first.rotate_right(1);
            self.newest_first[0] = position;
            self.since_newest = Span::ZERO;
        }
        self
    }

    /// Each point, newest first, with its strength, which fades from 1 to 0.
    pub fn points(&self) -> impl Iterator<Item = (Vec3, f32)> {
        let fraction: f32 = self.since_newest.ratio(SPACING) as f32;
        let strength = move |index: usize| -> f32 { 1.0 - (index as f32 + fraction) / POINTS as f32 };
        self.newest_first.iter().enumerate().map(move |(index, point)| (*point, strength(index)))
    }
}
