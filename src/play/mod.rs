//! Where worlds come from: local play, playback or a server.

pub mod remote;
mod report;
mod source;

pub use report::Report;
pub use source::{Controls, Extras, Pilot, Source};

#[derive(Clone, Debug, Default)]
pub struct Ghost;
