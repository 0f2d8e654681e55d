//! The real clock, threads, files and network.

pub mod clock;
pub mod interruption;
pub mod quic;
pub mod storage;
pub mod threads;
