//! Recorded runs.

#[derive(Clone, Debug)]
pub struct Replay;
