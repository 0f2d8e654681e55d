//! The rules of the three games. Only commands and `dt` go in; only worlds and cues come out.

pub mod asteroids;
mod command;
mod cue;
pub mod lander;
mod setup;
pub mod sphere;

pub use command::{Button, Command};
pub use cue::Cue;
pub use setup::{Difficulty, RuleSet, Rules, Scene};

/// The state of all three games.
#[derive(Clone, Debug, PartialEq)]
pub struct World {
    pub scene: Scene,
}

impl World {
    pub fn checksum(&self) -> u64 {
        self.scene as u64
    }
}
