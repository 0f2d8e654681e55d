//! Jobs at several exact rates, run from one clock.

use super::{Moment, Rate, Span};

/// What a timer does about beats whose deadlines passed while nobody asked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lateness {
    /// Runs them all, as long as they are no older than this. For work that must happen so many times, like steps.
    CatchUp(Span),
    /// Runs only the newest. For work of which only the latest result matters, like a readout.
    Skip,
}

/// One job, its rate and its record.
#[derive(Clone, Copy, Debug)]
pub struct Timer<Job> {
    pub job: Job,
    pub rate: Rate,
    lateness: Lateness,
    /// Beats whose work was done.
    pub beats: u64,
    /// Beats that passed without their work being done.
    pub missed: u64,
}

impl<Job> Timer<Job> {
    /// The same record under another name, for showing to code that does not know the job.
    pub fn labelled<Label>(&self, label: Label) -> Timer<Label> {
        Timer { job: label, rate: self.rate, lateness: self.lateness, beats: self.beats, missed: self.missed }
    }

    fn next_beat(&self) -> i64 {
        (self.beats + self.missed) as i64 + 1
    }

    fn give_up_stale_beats(&mut self, elapsed: Span) {
        let newest: i64 = self.rate.beats_in(elapsed);
        let oldest_kept: i64 = match self.lateness {
            Lateness::CatchUp(limit) => newest.min(self.rate.beats_in(elapsed - limit) + 1),
            Lateness::Skip => newest,
        };
        self.missed += (oldest_kept - self.next_beat()).max(0) as u64;
    }
}

/// Runs jobs in the order of their deadlines, and in the order they were given when deadlines tie.
#[derive(Clone, Debug)]
pub struct Timers<Job, const COUNT: usize> {
    origin: Moment,
    timers: [Timer<Job>; COUNT],
}

impl<Job: Copy, const COUNT: usize> Timers<Job, COUNT> {
    /// Each job is first due one period after `origin`.
    pub fn new(origin: Moment, jobs: [(Job, Rate, Lateness); COUNT]) -> Self {
        Timers { origin, timers: jobs.map(|(job, rate, lateness)| Timer { job, rate, lateness, beats: 0, missed: 0 }) }
    }

    /// The next job that is due, which now counts as done. Call it until it returns `None`.
    pub fn next_due(&mut self, now: Moment) -> Option<Job> {
        let elapsed: Span = now - self.origin;
        for timer in &mut self.timers {
            timer.give_up_stale_beats(elapsed);
        }
        let timer: &mut Timer<Job> = self
            .timers
            .iter_mut()
            .filter(|timer| timer.rate.deadline(timer.next_beat()) <= elapsed)
            .min_by_key(|timer| timer.rate.deadline(timer.next_beat()))?;
        timer.beats += 1;
        Some(timer.job)
    }

    /// Moves every deadline later, as after a pause.
    pub fn postpone(&mut self, span: Span) {
        self.origin += span;
    }

    /// When the next job falls due.
    pub fn next_deadline(&self) -> Moment {
        self.origin + self.timers.iter().map(|timer| timer.rate.deadline(timer.next_beat())).min().unwrap_or_default()
    }

    pub fn timers(&self) -> &[Timer<Job>; COUNT] {
        &self.timers
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const PATIENT: Lateness = Lateness::CatchUp(Span::from_seconds(5));

    fn drain<const COUNT: usize>(timers: &mut Timers<char, COUNT>, millis: i64) -> String {
        std::iter::from_fn(|| timers.next_due(Moment::ORIGIN + Span::from_millis(millis))).collect()
    }

    #[test]
    fn rates_stay_exact_for_an_hour_of_uneven_polling() {
        let rates = [Rate::hertz(30), Rate::hertz(10), Rate::hertz(1), Rate::new(60_000, 1001)];
        let mut timers = Timers::new(Moment::ORIGIN, rates.map(|rate| ('x', rate, PATIENT)));
        for millis in (0..3_600_000).step_by(173).chain([3_600_000]) {
            drain(&mut timers, millis);
        }
        assert_eq!(timers.timers().map(|timer| timer.beats), [108_000, 36_000, 3600, 215_784]);
        assert_eq!(timers.timers().map(|timer| timer.missed), [0; 4]);
    }

    #[test]
    fn jobs_run_by_deadline_and_ties_keep_the_given_order() {
        let mut timers =
            Timers::new(Moment::ORIGIN, [('a', Rate::hertz(30), PATIENT), ('b', Rate::hertz(10), PATIENT)]);
        assert_eq!(drain(&mut timers, 200), "aaabaaab");
        assert_eq!(timers.next_deadline(), Moment::ORIGIN + Span::from_nanos(233_333_334));
    }

    #[test]
    fn a_stall_is_skipped_or_caught_up_within_its_limit_and_the_rest_is_counted() {
        let bounded = Lateness::CatchUp(Span::from_millis(250));
        let mut timers =
            Timers::new(Moment::ORIGIN, [('c', Rate::hertz(10), bounded), ('s', Rate::hertz(10), Lateness::Skip)]);
        assert_eq!(drain(&mut timers, 1000), "cccs");
        assert_eq!(timers.timers().map(|timer| timer.missed), [7, 9]);
    }
}
