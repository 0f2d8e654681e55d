//! What a player tells a world.

use serde::{Deserialize, Serialize};

pub const BUTTONS: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Button {
    Left,
    Right,
    /// Up or W: thrust, or forward.
    Forward,
    /// Down: reverse on the sphere, stop in Asteroids.
    Back,
    /// Space: thrust in the lander, forward on the sphere, fire in Asteroids.
    Primary,
    /// Shift: fire in Asteroids, and nothing elsewhere.
    Fire,
    Abort,
    /// Enter: leave a result behind.
    Continue,
}

impl Button {
    /// The buttons that fly a game: all but `Continue`.
    pub const FLIGHT: [Button; BUTTONS - 1] =
        [Button::Left, Button::Right, Button::Forward, Button::Back, Button::Primary, Button::Fire, Button::Abort];
}

/// One player's controls. Buttons are counts, not states, so a tap counts exactly once whether the frame that saw it
/// takes no step or five, and survives a lost packet.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Command {
    /// A wrapping count of presses and releases for each [`Button`]. Odd means held.
    pub edges: [u8; BUTTONS],
    /// Analogue turn (positive is right) and thrust (positive is forward), full at ±127.
    pub axes: [i8; 2],
}

impl Command {
    pub fn set(&mut self, button: Button, held: bool) {
        if self.held(button) != held {
            self.edges[button as usize] = self.edges[button as usize].wrapping_add(1);
        }
    }

    pub fn held(&self, button: Button) -> bool {
        self.edges[button as usize] % 2 == 1
    }

    /// How many times the button went down since the `earlier` command.
    pub fn presses(&self, earlier: &Command, button: Button) -> u8 {
        let edges: u8 = self.edges[button as usize].wrapping_sub(earlier.edges[button as usize]);
        if earlier.held(button) { edges / 2 } else { edges.div_ceil(2) }
    }

    /// Whether the button acts on this step: it is held, or was tapped since the `earlier` step's command.
    pub fn acting(&self, earlier: &Command, button: Button) -> bool {
        self.held(button) || self.presses(earlier, button) > 0
    }

    /// Whether any flight control acts on this step.
    pub fn flies(&self, earlier: &Command) -> bool {
        self.axes != [0; 2] || Button::FLIGHT.iter().any(|&button| self.acting(earlier, button))
    }

    pub fn tap(&mut self, button: Button) {
        for held in [false, true, false] {
            self.set(button, held);
        }
    }

    /// Repeats on this command what the flight controls did between `earlier` and `later`. A game passes between
    /// players and its autopilot, whose counts are unrelated: swapping one count for another would look like presses.
    pub fn follow(&mut self, earlier: &Command, later: &Command) {
        for button in Button::FLIGHT {
            for _ in 0..later.presses(earlier, button) {
                self.set(button, false);
                self.set(button, true);
            }
            self.set(button, later.held(button));
        }
        self.axes = later.axes;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_tap_between_steps_acts_once_even_as_the_count_wraps() {
        let earlier = Command { edges: [254; BUTTONS], ..Command::default() };
        let mut tapped = earlier;
        tapped.set(Button::Fire, true);
        tapped.set(Button::Fire, false);
        assert_eq!(tapped.presses(&earlier, Button::Fire), 1);
        assert!(tapped.acting(&earlier, Button::Fire));
        assert!(!tapped.acting(&tapped, Button::Fire));
    }

    #[test]
    fn following_repeats_taps_and_invents_none() {
        let mut before = Command { edges: [40; BUTTONS], ..Command::default() };
        before.set(Button::Left, true);
        let mut keys = Command::default();
        keys.tap(Button::Fire);
        keys.tap(Button::Fire);
        let mut after = before;
        after.follow(&Command::default(), &keys);
        assert_eq!(Button::FLIGHT.map(|button| after.presses(&before, button)), [0, 0, 0, 0, 0, 2, 0]);
        assert!(!after.held(Button::Left));
    }

    #[test]
    fn a_release_is_not_a_press() {
        let mut held = Command::default();
        held.set(Button::Left, true);
        let mut released = held;
        released.set(Button::Left, false);
        assert!(!released.acting(&held, Button::Left));
    }
}
