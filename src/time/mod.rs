//! Time as whole nanoseconds: moments, spans, exact rates and timers.

mod moment;
mod rate;
mod span;
mod timers;

pub use moment::Moment;
pub use rate::Rate;
pub use span::Span;
pub use timers::{Lateness, Timer, Timers};
