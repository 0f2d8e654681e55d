//! A cubic. On a circle the acceleration itself turns, and the jerk k says how.

use super::Predictor;
use super::derivatives::polynomial;

pub const PREDICTOR: Predictor = Predictor {
    name: "third-order",
    rule: "s + vt + at²/2 + kt³/6",
    sends_key_changes: false,
    extrapolate: |body, age| polynomial(body, age, [1.0, 1.0 / 2.0, 1.0 / 6.0]),
};
