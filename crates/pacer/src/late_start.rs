//! How long before its refresh a frame must start. The later it starts, the fresher the input that it shows.

use crate::Span;
use crate::recent::{Recent, Spread};

/// Room for a frame a little slower than any seen lately, or for a compositor's deadline that no miss has shown yet.
/// There is more where a miss costs more, and where frames differ much.
const SAFETY: Span = Span::from_micros(500);
const SAFETY_OF_PERIOD: f64 = 1.0 / 16.0;
const SAFETY_OF_SPREAD: f64 = 0.1;
/// The share of its excess that the margin loses each frame.
const NARROWING: f64 = 1.0 / 12.0;
/// While it does not sleep it learns nothing about sleeping, and each try may cost a refresh, so it forgets slowly.
const SLEEPLESS_FORGETTING: u32 = 8;
/// Sorting is the dear part, so the spreads are renewed only this often, or when a value is outside them.
const RENEWAL_FRAMES: u32 = 8;

/// The refresh that a frame is aimed at.
#[derive(Clone, Copy, Debug)]
pub struct Aim {
    pub period: Span,
    pub swap_interval: i64,
    /// How long before the refresh the frame should be ready.
    pub lead: Span,
    /// How much more that may turn out to be.
    pub caution: Span,
    /// How long after it a frame is still shown on time, thanks to a queue.
    pub give: Span,
}

#[derive(Debug, Default)]
pub struct LateStart {
    /// Just over a second at 60 Hz, so that a spike on a one-second timer is never forgotten. That goes for a hitch that
    /// no margin could save too: started late, it often lasts one refresh more.
    works: Recent<72>,
    oversleeps: Recent<120>,
    work: Spread,
    oversleep: Spread,
    margin: Option<Span>,
    frames: u32,
}

impl LateStart {
    pub fn work(&self) -> Spread {
        self.work
    }

    pub fn oversleep(&self) -> Span {
        self.oversleep.high
    }

    /// `oversleep` is how late the frame started, if it slept.
    pub fn learn(&mut self, work: Span, oversleep: Option<Span>) {
        self.frames = self.frames.wrapping_add(1);
        self.works.push(work);
        if let Some(late) = oversleep.or(self.frames.is_multiple_of(SLEEPLESS_FORGETTING).then_some(Span::ZERO)) {
            self.oversleeps.push(late);
        }
        if self.frames.is_multiple_of(RENEWAL_FRAMES)
            || work > self.work.worst
            || oversleep > Some(self.oversleep.worst)
        {
            self.work = self.works.spread();
            self.oversleep = self.oversleeps.spread();
        }
    }

    /// Frames have become dearer or cheaper for good, so only the newest few still say anything.
    pub fn keep_newest(&mut self, frames: usize) {
        self.works.keep_newest(frames);
        self.work = self.works.spread();
    }

    /// The next margin starts from a whole frame, and narrows from there.
    pub fn widen(&mut self) {
        self.margin = None;
    }

    /// `None` if the frame needs all the time that it has.
    pub fn margin(&mut self, aim: Aim) -> Option<Span> {
        let whole = aim.period * aim.swap_interval;
        let usual = self.work.high + self.oversleep.high;
        if aim.swap_interval > 1 {
            // A frame that is ready a whole refresh early is shown early, which is as uneven as late.
            let spare = (aim.period - (usual - self.work.low)).max(Span::ZERO);
            self.margin = None;
            return Some(usual + aim.lead + spare / 2);
        }
        // The usual frame is on time, so that its wait still shows the refresh. The worst may use the queue.
        // The slowest frame and the latest wake-up are both rare, and hardly ever come together.
        let worst = (self.work.worst + self.oversleep.high).max(self.work.high + self.oversleep.worst);
        let safety = SAFETY.max(aim.period.scaled(SAFETY_OF_PERIOD))
            + (self.work.high - self.work.median).scaled(SAFETY_OF_SPREAD);
        let needed = usual.max(worst - aim.give) + aim.lead + aim.caution + safety;
        let before = self.margin.unwrap_or(whole);
        let margin = needed.max(before - (before - needed).scaled(NARROWING)).min(whole);
        self.margin = Some(margin);
        (margin < whole).then_some(margin)
    }
}
