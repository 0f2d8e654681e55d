//! The state of all that lies between the player and the game: screens, the menu, the console and notices.
//!
//! `routing` turns events into actions, `actions` carries them out, and `values` gets and sets settings.

mod actions;
mod commands;
mod console;
mod field;
mod menu;
mod notices;
mod routing;
mod shell;
#[cfg(test)]
mod tests;
mod values;

pub use console::{Console, Voice};
pub use field::Field;
pub use menu::{Menu, Page, Row};
pub use shell::{Graph, Intent, Overlay, Screen, Shell, Start};
