//! The frame's periodic work, each job at the rate that it needs.

use super::Frame;
use crate::cycle::FrameHost;
use crate::time::{Lateness, Moment, Rate, Timers};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Chore {
    /// Collects scores, replays and news of the connection.
    Reports,
    /// Renews the figures: often enough to look alive, seldom enough to read.
    Readouts,
    /// Samples CPU time, which some systems count too coarsely for a shorter span.
    Cpu,
}

impl Chore {
    pub fn name(self) -> &'static str {
        match self {
            Chore::Reports => "reports",
            Chore::Readouts => "readouts",
            Chore::Cpu => "CPU",
        }
    }
}

pub type Chores = Timers<Chore, 3>;

pub fn schedule(now: Moment) -> Chores {
    let rates: [(Chore, u32); 3] = [(Chore::Reports, 30), (Chore::Readouts, 10), (Chore::Cpu, 1)];
    Timers::new(now, rates.map(|(chore, hertz)| (chore, Rate::hertz(hertz), Lateness::Skip)))
}

impl Frame {
    pub(super) fn do_chores(&mut self, host: &mut dyn FrameHost) {
        let now: Moment = host.now();
        if self.instructions.paused {
            // The readouts describe the game as it last ran, and a pause misses no beats.
            self.chores.postpone(now - self.waiting.last.end);
            return self.collect_reports(host);
        }
        while let Some(chore) = self.chores.next_due(now) {
            match chore {
                Chore::Reports => self.collect_reports(host),
                Chore::Readouts => self.accounts.monitor.refresh_readouts(),
                Chore::Cpu => self.accounts.monitor.sample_cpu(now, host.cpu_time()),
            }
        }
    }
}
