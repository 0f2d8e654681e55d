//! The best flight on each seed.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::files::entries;
use super::kept::{self, Kept, with_spares};
use crate::engine::play::ghost_seed;
use crate::world::replay::Replay;

/// That of the seed which the game starts with unless it is told another.
pub const USUAL: &str = "best-flight.replay";
const USUAL_SEED: u64 = 1;
const PREFIX: &str = "best-flight-seed-";

/// In older folders each held one flight, of any seed. The first is also where one seed's belongs now, so it is cleared first.
const FLIGHTS: [&str; 2] = [USUAL, "best.replay"];

pub fn old(folder: &Path) -> impl Iterator<Item = PathBuf> {
    FLIGHTS.into_iter().flat_map(|name| with_spares(folder, name))
}

pub fn name(seed: u64) -> String {
    if seed == USUAL_SEED { USUAL.to_owned() } else { format!("{PREFIX}{seed}.replay") }
}

/// The files that begin with `prefix` and hold flights.
pub fn named(folder: &Path, prefix: &str) -> impl Iterator<Item = PathBuf> {
    entries(folder).filter(move |path| {
        path.file_name()
            .and_then(|name| name.to_str()?.strip_prefix(prefix))
            .is_some_and(|end| end.ends_with(".replay"))
    })
}

pub fn of_other_seeds(folder: &Path) -> impl Iterator<Item = PathBuf> {
    named(folder, PREFIX)
}

pub fn load(folder: &Path, seed: u64, problems: &mut Vec<String>) -> Option<Arc<Replay>> {
    let homes = with_spares(folder, &name(seed));
    let unmoved = old(folder).filter(|path| !homes.contains(path));
    let paths: Vec<PathBuf> = homes.iter().cloned().chain(unmoved).collect();
    let flights = kept::read_all(&paths, problems).into_iter();
    flights.filter(|flight| ghost_seed(flight) == Some(seed)).reduce(Kept::merged)
}

/// The folder must be locked, and its old flights moved.
pub fn save(folder: &Path, flight: &Arc<Replay>) -> anyhow::Result<()> {
    let Some(seed) = ghost_seed(flight) else { return Ok(()) };
    kept::save(folder, &name(seed), flight)
}
