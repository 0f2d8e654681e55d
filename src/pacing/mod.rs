//! When frames start and how many steps they take.

mod accumulator;
mod beat;
mod cadence;
mod dilation;
mod display;
mod display_time;
mod late_start;
mod metronome;
mod modes;
mod pacer;
mod stand_in;
mod timing;
mod wait;

pub use accumulator::LONGEST_CATCH_UP;
pub use display::{DisplayClock, Vsync, Wake};
pub use metronome::{Ledger, Metronome};
pub use modes::{MODES, Mode};
pub use pacer::{LastTurn, Plan, Situation};
pub use timing::Timing;
pub use wait::Wait;
