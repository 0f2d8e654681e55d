//! The commands that need no window and concern the network: `reckon`, `serve` and `bots`.

mod bots;
mod output;
mod reckon;
mod serve;

pub use bots::{BotsArguments, bots};
pub use reckon::{ReckonArguments, reckon};
pub use serve::{ServeArguments, serve};

use crate::net::protocol::PLAYERS_MAX;

fn players(text: &str) -> Result<usize, String> {
    let count: Option<usize> = text.trim().parse().ok();
    count
        .filter(|count| (1..=PLAYERS_MAX).contains(count))
        .ok_or(format!("give a whole number from 1 to {PLAYERS_MAX}"))
}
