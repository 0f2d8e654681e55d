//! One plan, run on paper.

use super::plan::{Bounds, COASTING, Plan, Tail, Terms};
use crate::costs::Cost;
use crate::smoothing::Smoothing;
use crate::vsync::STALE;
use crate::{Moment, Span};

/// A longer hitch or stall is as bad under every plan, and would only drown the differences between them.
const LONGEST_REFRESHES: i64 = 8;

/// How a frame would have gone.
#[derive(Clone, Copy, Debug)]
pub struct Outcome {
    /// For how long the frame before it would have stayed on the screen.
    pub interval: Span,
    pub input_delay: Span,
    /// Game time advanced less display time passed, without its sign.
    pub error: Span,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct PaperRun {
    /// The newest frames, newest first, each with the moment at which the GPU was given it.
    frames: [(Moment, Tail); 4],
    thread_free: Moment,
    last_wait: Option<Moment>,
    smoothing: Smoothing,
}

impl PaperRun {
    pub fn run(&mut self, plan: Plan, bounds: &Bounds, cost: &Cost, terms: &Terms) -> Outcome {
        let (last, longest) = (self.frames[0].1, terms.period * LONGEST_REFRESHES);
        let now = self.thread_free.max(self.frames[usize::from(bounds.swap_chain(plan, terms.told)) - 1].1.shown);
        if now > self.thread_free {
            self.last_wait = Some(now);
        }
        let is_unseen = |span: Span| !terms.told && self.last_wait.is_none_or(|wait| now - wait > span);
        let is_blind = is_unseen(STALE) || !(terms.told || bounds.findable);
        let plan = if is_blind || is_unseen(COASTING) { Plan::textbook(plan.depth) } else { plan };
        let believed = self.believed(now, terms);
        let lateness = cost.lateness.unwrap_or(terms.usual.lateness.mean).min(longest);
        let is_stall = lateness > terms.period;
        let (mut target, mut start) = plan.aim(believed, now, terms);
        // The loop aims only once its wait is over, so one that ends late can make it give up a refresh.
        if now > self.thread_free && now + lateness > start && !is_stall {
            let late = plan.aim(believed, now + lateness, terms);
            (target, start) = if late.0 > target && late.1 > now + lateness { late } else { (target, start) };
        }
        // A thread that has not waited cannot wake late, but a stall stops it all the same.
        let began = if start > self.thread_free || is_stall { start + lateness } else { start };
        let target = target.max(believed.next(began, terms));
        let submitted = began + cost.cpu.min(longest);
        let mut tail = last.after(submitted, cost.gpu.unwrap_or(terms.usual.gpu.mean).min(longest), terms);
        if cost.missed_with.is_some_and(|spare| tail.shown - tail.ready <= spare) {
            tail.shown += terms.period;
        }
        self.frames = [(submitted, tail), self.frames[0], self.frames[1], self.frames[2]];
        self.thread_free = submitted + cost.after.min(longest);

        let interval = tail.shown - last.shown;
        let delta = match is_blind {
            true => self.smoothing.advance(began, false, None),
            false => self.smoothing.advance(target, true, plan.steps(believed, target, terms)),
        };
        // A key waits half a frame to be read, on average.
        Outcome { interval, input_delay: tail.shown - began + interval / 2, error: (delta - interval).abs() }
    }

    /// What the loop would take the tail to be, since it learns a frame's GPU time only once that is over.
    fn believed(&self, now: Moment, terms: &Terms) -> Tail {
        let unfinished = self.frames[..3].iter().take_while(|(_, tail)| tail.ready > now).count();
        let guess = |tail: Tail, (submitted, _): &(Moment, Tail)| tail.after(*submitted, terms.usual.gpu.mean, terms);
        self.frames[..unfinished].iter().rev().fold(self.frames[unfinished].1, guess)
    }
}
