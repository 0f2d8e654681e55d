//! A parabola, which follows the start of a turn.

use super::Predictor;
use super::derivatives::polynomial;

pub const PREDICTOR: Predictor = Predictor {
    name: "second-order",
    rule: "s + vt + at²/2",
    sends_key_changes: false,
    extrapolate: |body, age| polynomial(body, age, [1.0, 1.0 / 2.0, 0.0]),
};
