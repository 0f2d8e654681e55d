//! No prediction: the body stays where it was last seen.

use super::Predictor;

pub const PREDICTOR: Predictor =
    Predictor { name: "hold", rule: "stay at s", sends_key_changes: false, extrapolate: |body, _| body.pose };
