//! The real movement rule, run with the keys last known. It is wrong only when the keys change.

use glam::Quat;

use super::Predictor;
use crate::net::TICK;
use crate::time::Span;
use crate::world::sphere::Body;

pub const PREDICTOR: Predictor =
    Predictor { name: "held-keys", rule: "replay the keys held", sends_key_changes: true, extrapolate };

/// The speed settles within half a second, and from then on one long step is exact.
fn extrapolate(body: &Body, age: Span) -> Quat {
    let (mut body, mut rest): (Body, Span) = (*body, age);
    while rest > TICK && body.acceleration() != 0.0 {
        body = body.step(body.steering, TICK);
        rest -= TICK;
    }
    body.step(body.steering, rest).pose
}
