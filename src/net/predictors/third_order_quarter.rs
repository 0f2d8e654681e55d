//! The cubic as it was first proposed, with 1/4 where Taylor's series has 1/6. It is kept for comparison.

use super::Predictor;
use super::derivatives::polynomial;

pub const PREDICTOR: Predictor = Predictor {
    name: "third-order-quarter",
    rule: "s + vt + at²/2 + kt³/4",
    sends_key_changes: false,
    extrapolate: |body, age| polynomial(body, age, [1.0, 1.0 / 2.0, 1.0 / 4.0]),
};
