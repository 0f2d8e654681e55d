//! The player's own game on one of the six machines.
//!
//! The window's loop and a virtual computer's take turns at one game. Whichever does not have it only watches, so the
//! flight, the ghost, the recording and the score book carry on across a change, and the window still gets the reports.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::Shell;
use super::emulator::Emulator;
use crate::engine::Instructions;
use crate::engine::play::{Controls, Extras, Report, Source};
use crate::lab::Preset;
use crate::time::{Moment, Span};
use crate::trace::{FrameRecord, Summary};
use crate::world::{Cue, World};

struct Game {
    source: Box<dyn Source>,
    world: World,
    /// The loop that steps it.
    holder: Holder,
    /// When its newest step was taken, by the window's clock.
    stepped: Moment,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Holder {
    Window,
    Emulator,
    /// While a virtual computer warms up.
    Nobody,
}

/// One loop's hold on the game.
struct Hold {
    game: Arc<Mutex<Game>>,
    holder: Holder,
    /// How far the window's clock is ahead of this loop's.
    offset: Option<Span>,
}

fn lock(game: &Mutex<Game>) -> MutexGuard<'_, Game> {
    game.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Source for Hold {
    fn first_world(&self) -> World {
        lock(&self.game).world.clone()
    }

    fn step(&mut self, _: &World, controls: &Controls, dt: Span, now: Moment, cues: &mut Vec<Cue>) -> World {
        let game: &mut Game = &mut lock(&self.game);
        if game.holder == self.holder {
            game.stepped = now + *self.offset.get_or_insert(game.stepped - now);
            game.world = game.source.step(&game.world, controls, dt, game.stepped, cues);
        }
        game.world.clone()
    }

    fn describe(&self, extras: &mut Extras) {
        lock(&self.game).source.describe(extras);
    }

    fn next_report(&mut self) -> Option<Report> {
        (self.holder == Holder::Window).then(|| lock(&self.game).source.next_report())?
    }

    fn finish(&mut self) {
        lock(&self.game).source.finish();
    }
}

#[derive(Default)]
pub struct Machines {
    game: Option<Arc<Mutex<Game>>>,
    running: Option<(&'static Preset, Emulator)>,
    /// Those that it showed between the window's last two.
    frames: Vec<FrameRecord>,
}

impl Machines {
    pub fn emulator(&self) -> Option<&Emulator> {
        self.running.as_ref().map(|(_, emulator)| emulator)
    }

    pub fn emulator_mut(&mut self) -> Option<&mut Emulator> {
        self.running.as_mut().map(|(_, emulator)| emulator)
    }

    /// Once for each of the window's frames.
    pub fn take_frames(&mut self) {
        self.frames.clear();
        if let Some((_, emulator)) = &mut self.running {
            self.frames.append(emulator.film.fresh.get_or_insert_default());
        }
    }

    /// Moves the game to the `wanted` machine if it is not there, and lets that run for the time that has `passed`.
    pub fn follow(&mut self, wanted: Option<&'static Preset>, instructions: Instructions, passed: Span) {
        let Some(game) = &self.game else { return };
        if wanted.map(|preset| preset.name) != self.running.as_ref().map(|(preset, _)| preset.name) {
            lock(game).holder = Holder::Nobody;
            self.running = wanted.map(|preset| {
                let hold = Hold { game: game.clone(), holder: Holder::Emulator, offset: None };
                let instructions = Instructions { paused: false, ..instructions };
                (preset, Emulator::new((preset.machine)(), instructions, Box::new(hold)))
            });
            lock(game).holder = if wanted.is_some() { Holder::Emulator } else { Holder::Window };
        }
        if let Some((_, emulator)) = &mut self.running {
            emulator.instruct(Instructions { paused: instructions.paused && emulator.told().paused, ..instructions });
            emulator.run_until(emulator.clock + passed);
        }
    }
}

impl Shell {
    /// Takes the player's own game, which must be a local one. Returns what the window's frame should step in its place.
    pub fn own_game(&mut self, source: Box<dyn Source>) -> Box<dyn Source> {
        let game = Game { world: source.first_world(), source, holder: Holder::Window, stepped: Moment::ORIGIN };
        let game: Arc<Mutex<Game>> = self.machines.game.insert(Arc::new(Mutex::new(game))).clone();
        Box::new(Hold { game, holder: Holder::Window, offset: Some(Span::ZERO) })
    }

    /// The machine that the game is on, unless that is the real one.
    pub fn machine(&self) -> Option<&'static Preset> {
        Preset::named(self.settings().machine)
    }

    /// That machine's name, and its frames since the window's last one.
    pub fn simulated_frames(&self) -> Option<(&'static str, &[FrameRecord])> {
        self.machines.running.as_ref().map(|(preset, _)| (preset.name, &self.machines.frames[..]))
    }

    /// That machine's account of the time since the last change of setting.
    pub fn simulated_summary(&self) -> Option<Summary> {
        self.machines.emulator().map(Emulator::summary)
    }
}
