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

/// Only its shape is checked here, so that a slip is bad usage and not a failed look-up.
fn address(text: &str) -> Result<String, String> {
    match text.rsplit_once(':') {
        Some((host, port)) if !host.is_empty() && port.parse::<u16>().is_ok() => Ok(text.to_owned()),
        _ => Err(format!("give HOST:PORT with a port up to 65535, such as {}", crate::net::DEFAULT_ADDRESS)),
    }
}
