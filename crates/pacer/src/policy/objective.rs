//! Scores every plan, and chooses.

use super::paper::{Outcome, PaperRun};
use super::plan::{Bounds, Plan, Terms};
use crate::Span;
use crate::costs::Cost;

/// Each depth and swap interval that can be of use. Frames at a longer interval queue only behind a slow GPU.
const SHAPES: [(u8, i64); 7] = [(1, 1), (2, 1), (3, 1), (1, 2), (2, 2), (1, 3), (1, 4)];
/// In sixteenths of a period. They are closer where a step is a greater share of the delay.
const MARGINS: [i64; 8] = [1, 2, 3, 5, 7, 10, 13, 17];
/// A run of misses is a heavy scene, which says nothing once it is over. Lone ones come back, so they are remembered
/// for long enough to count a few of those that come every several seconds.
const RUN_SECONDS: f64 = 1.0;
const LONE_SECONDS: f64 = 30.0;
/// Up to two late frames in a second are lone ones, and four are a run.
const LONE_SPOILT: f64 = 6.0;
/// A millisecond of mean stutter is as bad as so many of delay.
const STUTTER_WEIGHT: f64 = 5.0;
/// The present plan keeps its place against one that is better by no more than chance.
const INCUMBENT: f64 = 0.99;
/// Another swap chain or frame rate is seen, much as a late frame is. So it must first have saved the price of so many
/// late frames. Too short a queue goes on costing them, whereas too long a one costs only delay and may be needed again.
const DEEPER_QUEUE: f64 = 0.1;
const OTHER_RATE: f64 = 0.5;
const SHORTER_QUEUE: f64 = 2.0;

/// A mean over the refreshes, in which the past fades.
#[derive(Clone, Copy, Debug, Default)]
struct Fading {
    sum: f64,
    refreshes: f64,
}

impl Fading {
    fn add(&mut self, amount: f64, refreshes: f64, fading: f64) {
        let kept = (1.0 - fading).max(0.0);
        *self = Fading { sum: self.sum * kept + amount, refreshes: self.refreshes * kept + refreshes };
    }

    fn mean(self) -> f64 {
        self.sum / self.refreshes.max(1.0)
    }
}

/// How a plan has done on paper.
#[derive(Clone, Copy, Debug, Default)]
struct Trial {
    run: PaperRun,
    /// Input delay and stutter.
    felt_ms: Fading,
    /// Unplanned repeats and jumps: all of the last moments', and the lone ones of a longer time.
    recent: Fading,
    lone: Fading,
}

impl Trial {
    /// Takes in a frame, and returns the score so far. `spoiling_ms` is the price of spoiling every refresh.
    fn score(&mut self, outcome: Outcome, plan: Plan, period: Span, spoiling_ms: f64) -> f64 {
        let (refreshes, seconds) = (outcome.interval.ratio(period), outcome.interval.seconds());
        let spoilt = (refreshes / plan.swap_interval as f64 - 1.0).abs() + f64::from(outcome.error > period / 2);
        let felt_ms = outcome.input_delay.millis() + STUTTER_WEIGHT * outcome.error.millis();
        self.lone.add(spoilt * (1.0 - self.run_share()), refreshes, seconds / LONE_SECONDS);
        self.recent.add(spoilt, refreshes, seconds / RUN_SECONDS);
        self.felt_ms.add(felt_ms * refreshes, refreshes, seconds / RUN_SECONDS);
        self.felt_ms.mean() + spoiling_ms * (plan.repeats() + self.lone.mean() + self.run_share() * self.recent.mean())
    }

    /// How far the recent misses are a run, from 0 to 1.
    fn run_share(&self) -> f64 {
        (self.recent.sum / LONE_SPOILT - 1.0).clamp(0.0, 1.0)
    }
}

#[derive(Debug)]
pub struct Objective {
    /// A plan has no trial while it is not allowed, or cannot come near to winning.
    candidates: Vec<(Plan, Option<Trial>)>,
    pub plan: Plan,
    score: f64,
    /// By how much a plan that is dear to change to has done better, summed over the refreshes.
    regret: f64,
}

impl Default for Objective {
    fn default() -> Objective {
        let shaped = |(depth, swap_interval)| MARGINS.map(|margin| Plan { depth, swap_interval, margin: Some(margin) });
        let plans = SHAPES.into_iter().flat_map(shaped).chain((1..=3).map(Plan::textbook));
        Objective {
            candidates: plans.map(|plan| (plan, None)).collect(),
            plan: Plan::textbook(1),
            score: 0.0,
            regret: 0.0,
        }
    }
}

impl Objective {
    /// The display is another, so all that the plans have scored is void.
    pub fn restart(&mut self) {
        self.candidates.iter_mut().for_each(|(_, trial)| *trial = None);
    }

    /// Runs a frame under every plan, and chooses again.
    pub fn learn(&mut self, cost: &Cost, terms: &Terms, bounds: &Bounds) {
        let shape = |plan: Plan| (bounds.swap_chain(plan, terms.told), plan.swap_interval);
        let late_frame_ms = bounds.miss_price.millis() * 100.0;
        let (mut best_other, mut best_of_shape) = ((f64::INFINITY, self.plan), (f64::INFINITY, self.plan));
        for (plan, trial) in &mut self.candidates {
            // A longer interval is tried from half the price of its repeats on, to have a record by the time it can win.
            if !bounds.allow(*plan) || plan.repeats() * late_frame_ms / 6.0 > self.score {
                *trial = None;
                continue;
            }
            let trial = trial.get_or_insert_default();
            let outcome = trial.run.run(*plan, bounds, cost, terms);
            let score = trial.score(outcome, *plan, terms.period, late_frame_ms / 3.0);
            let score = if *plan == self.plan { score * INCUMBENT } else { score };
            let rival = if shape(*plan) == shape(self.plan) { &mut best_of_shape } else { &mut best_other };
            if score < rival.0 {
                *rival = (score, *plan);
            }
        }
        let dearness = match shape(best_other.1).0.cmp(&shape(self.plan).0) {
            std::cmp::Ordering::Greater => DEEPER_QUEUE,
            std::cmp::Ordering::Equal => OTHER_RATE,
            std::cmp::Ordering::Less => SHORTER_QUEUE,
        };
        self.regret = (self.regret + best_of_shape.0 - best_other.0).max(0.0);
        if best_other.0 < best_of_shape.0 && self.regret > dearness * late_frame_ms {
            (best_of_shape, self.regret) = (best_other, 0.0);
        }
        (self.score, self.plan) = best_of_shape;
    }
}
