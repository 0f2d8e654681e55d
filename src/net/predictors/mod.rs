//! Guesses at where a body is now, from how it was a while ago. Each is one file and one row of [`PREDICTORS`].

mod arc;
mod derivatives;
mod first_order;
mod held_keys;
mod hold;
mod second_order;
mod third_order;
mod third_order_quarter;

use glam::Quat;

use crate::time::Span;
use crate::world::sphere::Body;

/// Two heartbeats. A sender that has been silent for longer is gone, and its body stands still.
const AGE_MAX: Span = Span::from_seconds(10);

#[derive(Debug)]
pub struct Predictor {
    pub name: &'static str,
    /// How it guesses, in a few words.
    pub rule: &'static str,
    /// Whether a change of keys is sent at once, without waiting for the error that it will cause.
    pub sends_key_changes: bool,
    extrapolate: fn(&Body, Span) -> Quat,
}

pub static PREDICTORS: [Predictor; 7] = [
    hold::PREDICTOR,
    first_order::PREDICTOR,
    second_order::PREDICTOR,
    third_order::PREDICTOR,
    third_order_quarter::PREDICTOR,
    arc::PREDICTOR,
    held_keys::PREDICTOR,
];

/// `held-keys`, which the server uses.
pub const DEFAULT_PREDICTOR: usize = 6;

impl Predictor {
    /// The pose of a body `age` after it was as `body` says. The work is bounded whatever the age.
    pub fn predict(&self, body: &Body, age: Span) -> Quat {
        (self.extrapolate)(body, age.clamp(Span::ZERO, AGE_MAX))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::net::TICK;
    use crate::world::sphere::{Steering, place};

    fn bodies() -> impl Iterator<Item = Body> {
        let steerings = (-1..=1).flat_map(|drive| [-8, -1, 0, 1, 8].map(|turn| Steering { drive: drive * 8, turn }));
        steerings.flat_map(|steering| {
            [-10.0, -1e-20, 0.0, 1e-6, 3.0, 10.0].map(|speed| Body {
                pose: Quat::from_rotation_y(1.0),
                speed,
                steering,
            })
        })
    }

    #[test]
    fn every_predictor_is_finite_and_continuous_with_little_or_no_turn_or_speed() {
        for (predictor, body) in PREDICTORS.iter().flat_map(|row| bodies().map(move |body| (row, body))) {
            let mut last = body.position();
            for millis in (0..1000).step_by(5) {
                let pose = predictor.predict(&body, Span::from_millis(millis));
                assert!(pose.is_normalized(), "{} {body:?}", predictor.name);
                let allowed = if millis == 0 { 1e-4 } else { 1.0 };
                assert!(place(pose).distance(last) < allowed, "{} {body:?} at {millis} ms", predictor.name);
                last = place(pose);
            }
        }
    }

    #[test]
    fn a_state_from_an_hour_ago_or_the_future_is_not_followed_that_far() {
        let (body, hour) = (Body { speed: 3.0, steering: Steering::keys(1, 1), ..Body::default() }, 3600);
        for predictor in &PREDICTORS {
            assert_eq!(predictor.predict(&body, Span::from_seconds(hour)), predictor.predict(&body, AGE_MAX));
            assert!(predictor.predict(&body, AGE_MAX).is_normalized());
            assert!(place(predictor.predict(&body, Span::from_seconds(-hour))).distance(body.position()) < 1e-4);
        }
    }

    #[test]
    fn the_default_follows_the_real_rule_while_the_keys_are_held() {
        assert_eq!(PREDICTORS[DEFAULT_PREDICTOR].name, "held-keys");
        for body in bodies() {
            let truth = (0..300).fold(body, |body, _| body.step(body.steering, TICK));
            let guess = PREDICTORS[DEFAULT_PREDICTOR].predict(&body, TICK * 300);
            assert!(place(guess).distance(truth.position()) < 0.002, "{body:?}");
        }
    }
}
