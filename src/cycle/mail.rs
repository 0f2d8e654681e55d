//! All that passes between tasks and drivers.

use std::collections::VecDeque;

pub enum Mail {
    /// A line typed at the server's standard input.
    Line(String),
    /// A line for the person who started the task.
    Say(String),
    /// Finish cleanly.
    Quit,
}

#[derive(Default)]
pub struct Inbox {
    queue: VecDeque<Mail>,
}

impl Inbox {
    pub fn push(&mut self, mail: Mail) {
        self.queue.push_back(mail);
    }

    pub fn pop(&mut self) -> Option<Mail> {
        self.queue.pop_front()
    }

    pub fn is_empty(&self) -> bool {
        self.queue.is_empty()
    }
}
