//! What a lesson asks the lab to simulate.

use std::sync::Arc;

use arrayvec::ArrayVec;

use crate::pacing::Timing;
use crate::replay::Replay;
use crate::time::{Rate, Span};

/// More would be too narrow to read.
pub const LANES_MAX: usize = 4;
/// Beyond this many, a new hitch takes the place of the oldest.
pub const HITCHES_MAX: usize = 16;

/// The parts of a virtual machine that a lesson can change.
#[derive(Clone, Debug, PartialEq)]
pub struct Rig {
    pub refresh: Rate,
    /// Divides the cost of everything. The delay loop is tuned at 1.
    pub cpu_speed: f64,
    /// The cost of drawing a frame.
    pub work: Span,
    pub step_cost: Span,
    /// Every wake-up is late by a random time up to this.
    pub wake_noise: Span,
    /// The times since the launch at which the frame's thread stalls, in order.
    pub hitches: ArrayVec<Span, HITCHES_MAX>,
}

impl Default for Rig {
    fn default() -> Rig {
        Rig {
            refresh: Rate::hertz(60),
            cpu_speed: 1.0,
            work: Span::from_millis(1),
            step_cost: Span::ZERO,
            wake_noise: Span::ZERO,
            hitches: ArrayVec::new(),
        }
    }
}

/// One loop on one machine.
#[derive(Clone, Debug, PartialEq)]
pub struct Lane {
    pub timing: Timing,
    pub rig: Rig,
}

#[derive(Clone, Debug)]
pub struct Job {
    /// It comes back with the tracks, so that those of an older job can be told apart.
    pub number: u32,
    /// Without one, the autopilot flies the first site of `seed`.
    pub flight: Option<Arc<Replay>>,
    pub seed: u64,
    pub lanes: ArrayVec<Lane, LANES_MAX>,
}
