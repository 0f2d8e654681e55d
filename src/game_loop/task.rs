//! The contract between a loop and the driver that runs it.

use std::collections::VecDeque;

use frameburn_pacer::FrameId;

use super::{Request, StepperMail};
use crate::metrics::{DisplayTime, FrameRecord};
use crate::pacing::Wait;
use crate::time::{Moment, Span};
use crate::view::{Drawn, Picture};
use crate::world::Cue;

/// A loop. Tasks share nothing but mail, so a driver may give each a thread or run them all in turn on virtual time.
pub trait Task: Send {
    type Receives: Mail;
    type Sends;

    fn poll(&mut self, inbox: &mut Inbox<Self::Receives>, host: &mut dyn TaskHost<Self::Sends>) -> Wait;
}

/// All that one receiver can be told.
pub trait Mail: Sized {
    /// Takes its place among the mail that is still unread.
    fn join(self, queue: &mut VecDeque<Self>) {
        queue.push_back(self);
    }
}

pub struct Inbox<M> {
    queue: VecDeque<M>,
    /// How many at the head of the queue the receiver has seen, and left for later.
    left: usize,
}

impl<M> Default for Inbox<M> {
    fn default() -> Inbox<M> {
        Inbox { queue: VecDeque::new(), left: 0 }
    }
}

impl<M: Mail> Inbox<M> {
    pub fn push(&mut self, mail: M) {
        mail.join(&mut self.queue);
    }

    pub fn pop(&mut self) -> Option<M> {
        self.left = self.left.saturating_sub(1);
        self.queue.pop_front()
    }

    /// The oldest mail that cannot wait. What can is left for `pop`.
    pub fn pop_urgent(&mut self, can_wait: impl Fn(&M) -> bool) -> Option<M> {
        self.left += self.queue.range(self.left..).take_while(|mail| can_wait(mail)).count();
        self.queue.remove(self.left)
    }

    /// Whether there is nothing new, to wake the receiver for.
    pub fn is_empty(&self) -> bool {
        self.queue.len() == self.left
    }
}

/// Work whose cost depends on the driver.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Work {
    /// A step was taken. A real CPU has spent that time already; a virtual one charges for it now.
    Step,
    /// Be busy for this long, as a heavier game would be.
    Load(Span),
}

/// A clock and a CPU, real or virtual.
pub trait Host {
    fn now(&self) -> Moment;

    fn work(&mut self, work: Work);
}

/// What every driver gives its tasks.
pub trait TaskHost<Sends>: Host {
    /// Sends mail to the task's partner: from the frame to the stepper, or from any other task to whoever started it.
    fn send(&mut self, mail: Sends);
}

/// How the frame wants its images handed over. A driver reads it between frames.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SwapChain {
    pub vsync: bool,
    pub frame_latency: u8,
    /// Whether drawing returns before the GPU has finished, so that its work overlaps the next frame's.
    pub overlaps_gpu: bool,
    /// Whether the drawing that needs no input may be done in the sleep before a late start.
    pub primes: bool,
}

/// What the system says of the screen.
#[derive(Clone, Copy, Debug)]
pub enum DisplayReport {
    Frame(DisplayTime),
    /// A refresh and its number.
    Refresh(Moment, u64),
}

/// What a driver gives the frame besides: a screen, speakers and services.
pub trait FrameHost: TaskHost<StepperMail> {
    /// Starts something slow. Any answer comes by mail.
    fn request(&mut self, request: Request);

    /// Starts to read the clipboard, if there is one. Its text comes by mail.
    fn paste(&mut self) {}

    /// Draws into the image that the frame waited for.
    fn draw(&mut self, picture: &Picture<'_>) -> Drawn;

    /// Hands the image to the display. On some drivers this is where vsync blocks.
    fn present(&mut self, id: FrameId);

    /// The oldest report not yet taken, if the system gives any.
    fn display_report(&mut self) -> Option<DisplayReport>;

    /// `stepped` says whether the cues cover any step at all.
    fn play(&mut self, cues: &[Cue], stepped: bool, volume: f32);

    /// Takes each frame's record, once it has been graded.
    fn record(&mut self, record: &FrameRecord);

    /// CPU time used so far, on all threads.
    fn cpu_time(&self) -> Option<Span>;
}
