//! Constant speed and rate of turn, as in the body-axis models of IEEE 1278.1. It is exact on any circle.

use super::Predictor;
use crate::world::sphere::travel;

pub const PREDICTOR: Predictor = Predictor {
    name: "arc",
    rule: "keep speed and turn",
    sends_key_changes: false,
    extrapolate: |body, age| {
        let seconds: f32 = age.seconds_f32();
        travel(body.pose, body.speed * seconds, body.steering.turn_rate() * seconds)
    },
};
