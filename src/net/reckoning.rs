//! Dead reckoning's bargain: the sender runs the receiver's predictor, and speaks only when it goes wrong.

use glam::Quat;

use super::Predictor;
use crate::time::Span;
use crate::world::sphere::{Body, place};

/// Metres: a small part of a body's length.
pub const DEFAULT_THRESHOLD: f32 = 0.1;
/// Even a perfect guess is confirmed this often, as IEEE 1278.1 has it.
const HEARTBEAT: Span = Span::from_seconds(5);

/// How a body was at one time on the sender's clock.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Update {
    pub time: Span,
    pub body: Body,
}

impl Update {
    pub fn pose_at(&self, time: Span, predictor: &Predictor) -> Quat {
        predictor.predict(&self.body, time - self.time)
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Sender {
    pub predictor: &'static Predictor,
    threshold: f32,
    /// What receivers were last told.
    pub told: Update,
}

impl Sender {
    pub fn new(predictor: &'static Predictor, threshold: f32, first: Update) -> Sender {
        Sender { predictor, threshold, told: first }
    }

    /// Whether receivers must be told the `truth`. If so, it becomes `told`.
    pub fn offer(&mut self, truth: Update) -> bool {
        let is_news: bool = truth.time - self.told.time >= HEARTBEAT
            || (self.predictor.sends_key_changes && truth.body.steering != self.told.body.steering)
            || place(self.told.pose_at(truth.time, self.predictor)).distance(truth.body.position()) > self.threshold;
        if is_news {
            self.told = truth;
        }
        is_news
    }
}
