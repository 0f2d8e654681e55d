//! When frames start and how many steps they take.

mod wait;

pub use wait::Wait;
