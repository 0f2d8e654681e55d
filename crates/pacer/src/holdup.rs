//! A compositor that lets refreshes go by for reasons of its own, however quick the frames are.
//!
//! No replay on paper can show that, and nor can frames that are being held back. So it is seen only while they run
//! free, the interval that suits it is kept on trust for a while, and then they run free again to see if it has passed.

use crate::Span;
use crate::backoff::Backoff;
use crate::recent::Recent;

/// A passing disturbance costs two seconds at half of 60 Hz. One that is still there is left alone for longer.
const FIRST_HOLD_FRAMES: u32 = 64;
/// A holdup that is still there shows again within a few dozen free frames. One that comes after so many is a new one.
const CALM_FRAMES: u32 = 120;

#[derive(Debug, Default)]
pub struct Holdup {
    /// From each of the newest frames' refresh to the next one's, since they began to run free.
    gaps: Recent<32>,
    interval: i64,
    frames_left: u32,
    free_frames: u32,
    holds: Backoff<4, 16>,
}

impl Holdup {
    /// The interval that is being kept on trust.
    pub fn interval(&self) -> Option<i64> {
        (self.frames_left > 0).then_some(self.interval)
    }

    pub fn gaps(&self) -> impl DoubleEndedIterator<Item = Span> + ExactSizeIterator + Clone {
        self.gaps.iter()
    }

    /// `gap` is `None` for a frame that did not run free.
    pub fn learn(&mut self, gap: Option<Span>) {
        self.frames_left = self.frames_left.saturating_sub(1);
        match gap {
            Some(gap) => {
                self.gaps.push(gap);
                self.free_frames = self.free_frames.saturating_add(1);
            }
            None => self.gaps.keep_newest(0),
        }
    }

    /// Frames that ran evenly have little to gain from a hold, so theirs is always short.
    pub fn hold(&mut self, interval: i64, uneven: bool) {
        if std::mem::take(&mut self.free_frames) >= CALM_FRAMES {
            self.holds = Backoff::default();
        }
        let factor = if uneven { self.holds.take() } else { 1 };
        (self.interval, self.frames_left) = (interval, FIRST_HOLD_FRAMES * factor);
    }

    pub fn release(&mut self) {
        self.frames_left = 0;
    }
}
