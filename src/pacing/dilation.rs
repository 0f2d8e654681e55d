//! Runs any mode faster or slower without its knowing: for slow motion, and for a client that follows a server.

use super::Plan;

/// It scales a plan's progress, counted in steps, and leaves `dt` alone, so the same commands give the same worlds.
pub struct Dilation {
    planned_blend: f64,
    blend: f64,
}

impl Dilation {
    /// Starts from a picture that is `blend` of the way through a step.
    pub fn new(blend: f32) -> Dilation {
        Dilation { planned_blend: f64::from(blend), blend: f64::from(blend) }
    }

    pub fn apply(&mut self, plan: Plan, pace: f64) -> Plan {
        let progress: f64 = f64::from(plan.steps) + f64::from(plan.blend) - self.planned_blend;
        self.planned_blend = f64::from(plan.blend);
        let reached: f64 = self.blend + progress.max(0.0) * pace;
        let steps: f64 = (reached.ceil() - 1.0).max(0.0);
        self.blend = reached - steps;
        Plan {
            blend: self.blend as f32,
            dropped: plan.dropped,
            missed_beats: plan.missed_beats,
            ..Plan::steps(steps as u32, plan.dt)
        }
    }
}
