//! What carries over from one flight to the next.

use serde::{Deserialize, Serialize};

use crate::world::{Difficulty, Rules};

/// Enough for five or six careful flights, which take about three minutes.
pub const FULL_TANK: f32 = 1000.0;
/// About one flight's worth.
pub const LOW_FUEL: f32 = 150.0;
/// No flight can be landed on less, so the campaign ends instead of making the player watch the fall.
pub const RESERVE: f32 = 60.0;

/// All that decides how a flight starts. With the commands, it is enough to fly that flight again.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Launch {
    pub seed: u64,
    /// Which of the seed's landscapes is flown, from 0. A landing moves on to the next.
    pub site: u32,
    pub difficulty: Difficulty,
    pub two_players: bool,
    pub fuel: [f32; 2],
    pub scores: [u32; 2],
}

impl Launch {
    /// The first flight of a campaign.
    pub fn first(seed: u64, rules: Rules) -> Launch {
        let Rules { difficulty, two_players, .. } = rules;
        Launch { seed, site: 0, difficulty, two_players, fuel: [FULL_TANK; 2], scores: [0; 2] }
    }

    pub fn players(&self) -> usize {
        1 + usize::from(self.two_players)
    }

    pub fn rules(&self) -> Rules {
        Rules { two_players: self.two_players, difficulty: self.difficulty, ..Rules::default() }
    }

    /// Whether a campaign could have led to it.
    pub fn is_possible(&self) -> bool {
        self.fuel.iter().all(|fuel| (0.0..=FULL_TANK).contains(fuel))
            && self.fuel[..self.players()].iter().any(|&fuel| fuel >= RESERVE)
    }
}
