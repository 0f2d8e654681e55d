//! A virtual swap chain and screen.

use super::{Machine, Refreshing, Unsynchronised};
use crate::pacing::Timing;
use crate::time::{Moment, Rate, Span};
use crate::view::Granted;

/// A real display is in no hurry to line up with a program's start. One that did would put every step on a knife's
/// edge between two frames.
const PHASE: f64 = 0.37;

pub struct VirtualDisplay {
    rate: Rate,
    origin: Moment,
    refreshing: Refreshing,
    unsynchronised: Unsynchronised,
    vsync: bool,
    frame_latency: usize,
    /// When the newest frames are shown, newest first.
    shown: [Moment; 3],
}

impl VirtualDisplay {
    pub fn new(machine: &Machine, timing: &Timing, now: Moment) -> VirtualDisplay {
        VirtualDisplay {
            rate: machine.refresh,
            origin: now + machine.refresh.period().scaled(PHASE),
            refreshing: machine.refreshing,
            unsynchronised: machine.unsynchronised,
            vsync: timing.vsync,
            frame_latency: timing.frame_latency.into(),
            shown: [now - Span::SECOND; 3],
        }
    }

    /// Returns whether that changed anything.
    pub fn configure(&mut self, timing: &Timing) -> bool {
        let wanted: (bool, usize) = (timing.vsync, timing.frame_latency.into());
        let changed: bool = wanted != (self.vsync, self.frame_latency);
        (self.vsync, self.frame_latency) = wanted;
        changed
    }

    /// Swaps the monitor, and tells nobody.
    pub fn replace(&mut self, refreshing: Refreshing, rate: Rate, now: Moment) {
        (self.refreshing, self.rate, self.origin) = (refreshing, rate, now + rate.period().scaled(PHASE));
    }

    pub fn granted(&self) -> Granted {
        let present_mode: &str = match self.unsynchronised {
            _ if self.vsync => "Fifo",
            Unsynchronised::Fifo => "Fifo",
            Unsynchronised::Mailbox => "Mailbox",
            Unsynchronised::Immediate => "Immediate",
        };
        // It keeps its rate to itself, so that the loop must measure it.
        Granted { present_mode, synchronised: self.is_fifo(), reported_rate: None }
    }

    /// Takes a frame and returns when it is shown. A later frame that is given the same moment replaces it.
    pub fn present(&mut self, now: Moment) -> Moment {
        let shown: Moment = match (self.is_fifo(), self.refreshing) {
            (true, Refreshing::Fixed) => self.refresh_after(now.max(self.shown[0])),
            (true, Refreshing::Variable) => now.max(self.shown[0] + self.rate.period()),
            (false, _) if self.unsynchronised == Unsynchronised::Mailbox => self.refresh_after(now),
            (true, Refreshing::Never) | (false, _) => now,
        };
        self.shown = [shown, self.shown[0], self.shown[1]];
        shown
    }

    /// When the queue has room for another frame, if that is later than `now`.
    pub fn blocks_until(&self, now: Moment) -> Option<Moment> {
        Some(self.shown[self.frame_latency - 1]).filter(|free| self.is_fifo() && *free > now)
    }

    /// The period of the grid on which a refresh can be missed.
    pub fn grid_period(&self) -> Option<Span> {
        (self.is_fifo() && self.refreshing == Refreshing::Fixed).then(|| self.rate.period())
    }

    fn is_fifo(&self) -> bool {
        self.vsync || self.unsynchronised == Unsynchronised::Fifo
    }

    fn refresh_after(&self, moment: Moment) -> Moment {
        self.origin + self.rate.deadline(self.rate.beats_in(moment - self.origin) + 1)
    }
}
