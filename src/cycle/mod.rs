//! The frame, the stepper and the server, as tasks that a driver polls.

mod mail;
pub mod server;
mod task;

pub use mail::{Inbox, Mail};
pub use task::{Host, Task, Work};
