//! The contract between a loop and the driver that runs it.

use super::{Inbox, Mail};
use crate::pacing::Wait;
use crate::time::{Moment, Span};

/// A loop. Tasks share nothing but mail, so a driver may give each a thread or run them all in turn on virtual time.
pub trait Task: Send {
    fn poll(&mut self, inbox: &mut Inbox, host: &mut dyn Host) -> Wait;
}

/// Work whose cost depends on the driver.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Work {
    /// A step was taken. A real CPU has spent that time already; a virtual one charges for it now.
    Step,
    /// Be busy for this long, as a heavier game would be.
    Load(Span),
}

/// What every driver gives its tasks.
pub trait Host {
    fn now(&self) -> Moment;

    fn work(&mut self, work: Work);

    /// Sends mail to the task's partner: from the frame to the stepper, or from any other task to whoever started it.
    fn send(&mut self, mail: Mail);
}
