//! What the player has achieved.

use std::sync::Arc;

use crate::engine::play::Lap;
use crate::settings::{Board, LoopFile, Medals, Save, Scores, Settings};
use crate::world::replay::Replay;

#[derive(Debug)]
pub struct Records {
    pub scores: Scores,
    pub medals: Medals,
    /// The loops that the player has written, the newest first.
    pub loops: Vec<LoopFile>,
    /// The last score to enter a table in this run.
    pub newest_score: Option<(Board, u32)>,
    /// The player's newest landing, until the comparison takes it.
    pub new_flight: Option<Arc<Replay>>,
    /// The ghosts that were set in this run.
    pub best_flight: Option<Arc<Replay>>,
    pub best_lap: Option<Arc<Lap>>,
    loaded_medals: Medals,
}

impl Records {
    pub fn new(scores: Scores, medals: Medals, loops: Vec<LoopFile>) -> Records {
        Records {
            scores,
            loaded_medals: medals.clone(),
            medals,
            loops,
            newest_score: None,
            new_flight: None,
            best_flight: None,
            best_lap: None,
        }
    }

    /// The best score in the present scene under the present rules.
    pub fn best(&self, settings: &Settings) -> Option<u32> {
        self.scores.on(Board::new(settings.scene, settings.rules())).first().map(|best| best.value)
    }

    /// The saves to make on the way out, in case earlier ones failed. They write nothing if none did.
    pub fn parting_saves(&self) -> impl Iterator<Item = Save> {
        let medals = (self.medals != self.loaded_medals).then(|| Save::Medals(self.medals.clone()));
        let loops = self.loops.iter().filter(|file| file.is_unsaved()).map(|file| {
            // A last failure must be heard, though earlier ones were.
            file.lock().saving = crate::settings::Saving::Due;
            Save::Loop(file.clone())
        });
        let scores: Option<Save> = self.newest_score.map(|_| Save::Scores(self.scores.clone()));
        let (flight, lap) = (self.best_flight.clone().map(Save::Ghost), self.best_lap.clone().map(Save::Lap));
        [scores, medals, flight, lap].into_iter().flatten().chain(loops)
    }
}
