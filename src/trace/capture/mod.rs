//! Frame-time captures from other tools, and our own logs, read into one kind of frame.
//!
//! A file in `formats` turns its tool's columns into rows, still in that tool's terms. `timeline` then lays one swap
//! chain's rows end to end.

mod breakdown;
mod chain;
mod error;
mod export;
mod file;
mod formats;
mod frame;
mod generated;
mod history;
mod number;
mod options;
mod present_mode;
mod recording;
mod table;
#[cfg(test)]
mod tests;
mod text;
mod timeline;

use std::io::Read;
use std::ops::Range;

pub use breakdown::Breakdown;
pub use chain::ChainName;
pub use error::CaptureError;
pub use file::load;
pub use frame::{CapturedFrame, Instants};
pub use generated::Generation;
pub use options::{ReadOptions, Unit};
pub use present_mode::WindowsPresentMode;
pub use text::plain_text;

use super::animation_error;
use crate::time::{Moment, Span};

pub const MOST_BYTES: u64 = 4 << 30;
/// Of all swap chains together: nine hours at 144 fps. It keeps reading and diagnosis under 1 GB.
pub const MOST_FRAMES: usize = 5_000_000;

/// What stands for the time that a frame depicts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum GameTimeSource {
    #[default]
    Unknown,
    /// The wall clock when the frame began, on the CPU or at a latency marker. It hides any smoothing, snapping or fixed steps.
    Assumed,
    Recorded,
}

/// What a capture says besides its frames.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Facts {
    /// Whether it says when frames reached the screen. If so, a frame with no display time was never seen.
    pub display_times: bool,
    /// Whether display times are on the presents' clock, and not only right among themselves.
    pub display_delays: bool,
    pub game_clock: GameTimeSource,
    /// Whether CPU costs are work alone. PresentMon's include any wait outside Present, such as a limiter's sleep.
    pub cpu_excludes_waits: bool,
    /// What most frames asked for; 0 is vsync off. A driver may have overruled it.
    pub swap_interval: Option<u8>,
    /// The name of the frame times' column, and that of the GPU's load, as plain text.
    pub column: String,
    pub load_column: Option<String>,
    pub generation: Option<Generation>,
    pub breakdown: Breakdown,
    /// What the reader had to assume, in sentences.
    pub remarks: Vec<String>,
}

/// The frames of one swap chain. [`Moment::ORIGIN`] is the beginning of the first frame's time.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Capture {
    pub format: &'static str,
    pub name: ChainName,
    pub frames: Vec<CapturedFrame>,
    pub facts: Facts,
    /// Rows that held no usable frame time.
    pub left_out: usize,
    /// The file's other swap chains and their frames, longest first.
    pub others: Vec<(ChainName, usize)>,
    /// The longest of them that could as well have been meant, in case the wrong one was taken.
    pub alternatives: Vec<Capture>,
}

/// The change of picture from one frame to the next that was seen.
#[derive(Clone, Copy, Debug)]
pub struct Flip {
    /// Indices into [`Capture::frames`].
    pub from: usize,
    pub to: usize,
    /// For how long `from` was on the screen.
    pub interval: Span,
}

impl Capture {
    /// `process` is as in [`ReadOptions`], and all else is left to the file.
    #[cfg(any(test, feature = "internals"))]
    pub fn read(bytes: impl Read, process: Option<&str>) -> Result<Capture, CaptureError> {
        Capture::read_with(bytes, &ReadOptions { process: process.map(str::to_owned), ..ReadOptions::default() })
    }

    pub fn read_with(bytes: impl Read, options: &ReadOptions) -> Result<Capture, CaptureError> {
        formats::read(bytes, options)?.into_capture(options.process.as_deref())
    }

    /// From the first frame's beginning to the last one's end.
    pub fn extent(&self) -> Range<Moment> {
        let begins = self.frames.first().map_or(Moment::ORIGIN, |frame| frame.extent().start);
        begins..self.frames.last().map_or(begins, |frame| frame.end)
    }

    /// The same for some of the frames, of which there must be at least one.
    pub fn extent_of(&self, frames: Range<usize>) -> Range<Moment> {
        self.frames[frames.start].extent().start..self.frames[frames.end - 1].end
    }

    /// Keeps the frames that end within `range`. They keep their times.
    pub fn trim(&mut self, range: Range<Moment>) {
        self.frames.retain(|frame| range.start < frame.end && frame.end <= range.end);
        self.alternatives.iter_mut().for_each(|other| other.trim(range.clone()));
    }

    /// Every flip that is known for certain: none spans rows that are missing from the file.
    pub fn flips(&self) -> impl Iterator<Item = Flip> + '_ {
        let mut last: Option<(usize, Moment)> = None;
        self.frames.iter().enumerate().filter_map(move |(to, frame)| {
            if frame.after_gap {
                last = None;
            }
            let displayed = frame.displayed()?;
            let (from, before) = last.replace((to, displayed))?;
            Some(Flip { from, to, interval: displayed - before })
        })
    }

    pub fn animation_error(&self, flip: &Flip) -> Option<Span> {
        Some(animation_error(self.frames[flip.to].game_time()? - self.frames[flip.from].game_time()?, flip.interval))
    }
}
