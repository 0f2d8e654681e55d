#![doc = include_str!("../README.md")]
#![forbid(unsafe_code)]
#![deny(missing_docs)]

mod backoff;
mod centring;
mod config;
mod deadline;
mod drift;
mod fixed_step;
mod frame;
mod holdup;
mod late_start;
mod pacer;
mod queue;
mod recent;
pub mod simulated;
mod smoothing;
mod swap_interval;
mod time;
mod vsync;

pub use config::{Config, Role};
pub use fixed_step::{FixedStep, Steps};
pub use frame::{Frame, FrameId};
pub use pacer::Pacer;
pub use time::{Moment, Rate, Span};
pub use vsync::Vsync;
