//! The settings that are kept from one run to the next.

use super::Setting;
use crate::world::{Difficulty, RuleSet, Rules};

/// A value for each of [`Setting::SAVED`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Preferences([f64; Setting::SAVED.len()]);

impl Default for Preferences {
    fn default() -> Preferences {
        Preferences(Setting::SAVED.map(|setting| match setting {
            Setting::Players => 1.0,
            Setting::Difficulty => f64::from(Difficulty::default() as u8),
            Setting::RuleSet => f64::from(RuleSet::default() as u8),
            // A first run should not startle, and should leave room to turn it up.
            Setting::Volume => 70.0,
            Setting::TextSize => 100.0,
            _ => 0.0,
        }))
    }
}

impl Preferences {
    /// `setting` must be one of [`Setting::SAVED`], which come first among the settings.
    pub fn get(&self, setting: Setting) -> f64 {
        self.0[setting as usize]
    }

    pub fn set(&mut self, setting: Setting, value: f64) {
        self.0[setting as usize] = value;
    }

    pub fn rules(&self) -> Rules {
        Rules {
            two_players: self.get(Setting::Players) == 2.0,
            difficulty: [Difficulty::Easy, Difficulty::Normal, Difficulty::Hard]
                [self.get(Setting::Difficulty) as usize],
            rule_set: [RuleSet::Classic, RuleSet::Arcade][self.get(Setting::RuleSet) as usize],
        }
    }
}
