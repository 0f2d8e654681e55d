//! The frame, the stepper and the server, as tasks that a driver polls.

mod engine;
mod frame;
mod mail;
pub mod server;
mod simulation;
mod stepper;
mod task;

pub use frame::{Frame, Launch};
pub use mail::{Inbox, Mail, Request};
pub use stepper::Stepper;
pub use task::{FrameHost, Host, Task, Work};
