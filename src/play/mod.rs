//! Where worlds come from: local play, playback or a server.

mod ghost;
mod local;
mod playback;
pub mod remote;
mod report;
mod source;
#[cfg(test)]
mod tests;

pub use ghost::{Ghost, outflies};
pub use local::Local;
pub use playback::{Delivery, Playback};
pub use report::Report;
pub use source::{Controls, Extras, Pilot, Source};
