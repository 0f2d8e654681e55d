//! Classic dead reckoning: a straight line at the last velocity.

use super::Predictor;
use super::derivatives::polynomial;

pub const PREDICTOR: Predictor = Predictor {
    name: "first-order",
    rule: "s + vt",
    sends_key_changes: false,
    extrapolate: |body, age| polynomial(body, age, [1.0, 0.0, 0.0]),
};
