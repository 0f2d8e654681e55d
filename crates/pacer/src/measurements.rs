//! All that is measured of the machine: what frames cost, where the refreshes are, and which one each frame made.
//! It decides nothing.

use crate::costs::{Cost, Level, Usual};
use crate::policy::{Latch, Tail, Terms};
use crate::recent::Recent;
use crate::timeline::{FrameRecord, Settled, Timeline};
use crate::vsync::{Expectation, Handover, VsyncModel};
use crate::{FrameId, Moment, Role, Span};

/// A frame cannot take longer than this to be shown, so a later time is on the wrong clock.
pub const LONGEST_SHOWING: Span = Span::from_millis(500);
/// A frame that starts this much later than it was told to had a wait of its own.
pub const OBEDIENT: Span = Span::from_millis(3);
/// A compositor may tell of a frame a refresh before it is shown, but no sooner.
const FURTHEST_AHEAD: Span = Span::from_millis(34);
/// An acquire this long was a wait, however long presenting took.
const WAITING_ACQUIRE: Span = Span::from_micros(250);
/// The GPU is never so many frames behind, so it has then stopped giving times.
const UNTIMED_FRAMES: u32 = 12;
/// The shares of late frames are over about so many: enough to show one in a thousand.
const REPORTED_FRAMES: u32 = 600;

/// The frame that is being made.
#[derive(Clone, Copy, Debug)]
pub struct Making {
    /// The end of acquiring, when it was told to start, and when it did.
    pub acquired: Moment,
    pub start: Moment,
    pub began: Moment,
    /// How late the wait for its image ended, if there was one.
    pub woke_late: Option<Span>,
    /// The refresh that it is made for, or the timer's beat at which it starts.
    pub target: Option<Moment>,
    pub presented: Option<(Moment, Moment)>,
}

impl Making {
    pub fn at(now: Moment) -> Making {
        Making { acquired: now, start: now, began: now, woke_late: None, target: None, presented: None }
    }
}

#[derive(Debug, Default)]
pub struct Measurements {
    pub model: VsyncModel,
    pub usual: Usual,
    pub latch: Latch,
    timeline: Timeline,
    /// What presenting takes when it does not wait.
    present_cost: Level,
    blocked_in_present: bool,
    /// The frame latency at the last wait.
    last_latency: Option<u8>,
    /// Frames since one waited for the display, and the last refresh that a wait showed.
    pub unwaited_frames: u32,
    pub last_refresh: Moment,
    /// Frames in a row that came two refreshes after the last.
    pub spaced_frames: u32,
    /// For how many more frames GPU times are waited for.
    timed_frames: u32,
    /// How long after the display took them recent frames were shown. While display times steer, it is held at one value.
    display_delays: Recent,
    told_delay: Option<Span>,
    last_told: Option<FrameId>,
    /// The shares of frames that were late by the model and by what was seen, and how many frames they are of.
    pub late_shares: [f64; 2],
    judged_frames: u32,
}

impl Measurements {
    pub fn presented(&mut self, id: FrameId, making: &Making, began: Moment) {
        let slept_late = (making.start > making.acquired).then(|| (making.began - making.start).max(Span::ZERO));
        let cost = Cost { lateness: slept_late.max(making.woke_late), cpu: began - making.began, ..Cost::default() };
        self.timeline.push(FrameRecord::new(id, making.began, making.target, cost, self.usual));
    }

    pub fn rendered(&mut self, id: FrameId, busy: Span) {
        let busy = busy.clamp(Span::ZERO, LONGEST_SHOWING);
        self.timed_frames = UNTIMED_FRAMES;
        self.usual.gpu.learn(busy);
        if let Some(record) = self.timeline.find(id) {
            record.cost.gpu = Some(busy);
        }
    }

    pub fn displayed(&mut self, id: FrameId, at: Option<Moment>) {
        if let Some(record) = self.timeline.find(id).filter(|record| record.displayed.is_none()) {
            record.displayed = at.filter(|at| *at >= record.began && *at - record.began < LONGEST_SHOWING);
            record.is_told |= record.displayed.is_none();
        }
    }

    pub fn pause(&mut self) {
        self.timeline.clear();
        self.model.pause();
    }

    /// Whether display times show where frames land.
    pub fn is_told(&self) -> bool {
        self.told_delay.is_some()
    }

    pub fn is_timed(&self) -> bool {
        self.timed_frames > 0
    }

    /// The display's period, if it is known to be every refresh at which a frame can be shown.
    pub fn period(&self) -> Option<Span> {
        self.model.told_grid().map(|grid| grid.period()).or(self.model.understood_period())
    }

    /// Whether a late frame waits for the next refresh, if that has been seen.
    pub fn is_fixed(&self) -> Option<bool> {
        if self.is_told() { Some(true) } else { self.model.is_fixed() }
    }

    /// The period is zero while no refreshes are in sight.
    pub fn terms(&self) -> Terms {
        let grid = self.model.told_grid().filter(|_| self.is_told()).or(self.model.beat());
        Terms {
            period: grid.map_or(Span::ZERO, |grid| grid.period()),
            fixed: grid.is_some() && self.is_fixed() == Some(true),
            told: self.is_told(),
            latch: self.latch.lead,
            usual: self.usual,
            noise: self.usual.noise(),
        }
    }

    /// Where the newest frame leaves the GPU and the display.
    pub fn tail(&self, now: Moment, terms: &Terms) -> Tail {
        self.timeline.tail(1, terms).unwrap_or(Tail { ready: now, shown: now })
    }

    /// How long after the display has taken a frame it is shown. A frame with no wait of its own counts from when it was
    /// ready, which is too soon, so the lowest are the truest.
    pub fn display_delay(&self) -> Option<Span> {
        self.told_delay.or(self.display_delays.percentile(10))
    }

    /// Takes in the `last` frame's costs, and the call to acquire after it, which had this frame `latency`. Returns how
    /// late the wait for the display ended, if there was one.
    pub fn acquired(
        &mut self,
        last: &Making,
        (began, ended): (Moment, Moment),
        latency: u8,
        role: Role,
    ) -> Option<Span> {
        let (present_began, present_ended) = last.presented?;
        // A new swap chain is built in acquiring, which is then slow whether or not it waits.
        let latency_before = self.last_latency.replace(latency).unwrap_or(latency);
        let rebuilt = latency_before != latency;
        if !rebuilt {
            self.blocked_in_present = ended - began < WAITING_ACQUIRE.min(present_ended - present_began);
        }
        let (terms, in_present) = (self.terms(), self.blocked_in_present);
        let depth = if in_present { latency_before } else { latency };
        let awaited = self.timeline.tail(depth, &terms).filter(|_| terms.period > Span::ZERO);
        let done = self.learn_cost(last, began, depth, &terms)?;

        // At a frame latency of 1 the wait is for this very frame, and a part of it for its GPU time.
        let (asked, woke) = if in_present { (present_began, present_ended) } else { (began, ended) };
        let ready = if in_present { present_began } else { present_ended };
        let ready = if depth == 1 { ready.max(done).min(woke) } else { ready };
        let slept = (Span::ZERO..OBEDIENT).contains(&(last.began - last.start)).then(|| last.began - last.acquired);
        let handover = Handover { slept, ready, waited: woke - asked.max(ready), woke, ended };
        let expectation = Expectation {
            awaited: awaited.map(|tail| (tail.ready, tail.shown)),
            cost: terms.usual.work(),
            is_timed: self.is_timed(),
            is_shown_after_waits: self.display_delay().is_some_and(|delay| delay > -terms.period / 8),
            may_experiment: role == Role::Pace || (role == Role::Limit && !self.model.is_within_report()),
            is_told: terms.told && role == Role::Pace,
        };
        let refresh = if rebuilt && !in_present { None } else { self.model.observe(&handover, expectation) };
        self.unwaited_frames = if handover.blocked() { 0 } else { self.unwaited_frames.saturating_add(1) };
        if depth == 1 && self.model.waits_for_frames() {
            // Such a display misses no refresh that could show its deadline, but then that is all that the wait is for.
            self.latch.lead += (handover.waited.max(Span::ZERO) - self.latch.lead) / 8;
        }
        self.last_refresh = refresh.unwrap_or(self.last_refresh);
        if let Some(record) = self.timeline.back(depth).filter(|_| !terms.told) {
            // An eighth of a period allows for the error of the grid.
            (record.taken, record.taken_by) = (refresh, Some(woke + terms.period / 8));
        }
        // A display time comes too late for the next frame's start, so with no queue the wait stands in until then.
        let waited_for = awaited.filter(|_| terms.told && depth == 1 && handover.blocked() && !rebuilt);
        if let Some((tail, record)) = waited_for.zip(self.timeline.back(1)).filter(|(_, record)| !record.is_told) {
            record.taken = Some(tail.shown + terms.period.scaled((woke - tail.shown).ratio(terms.period).round()));
        }
        let due = refresh.or(awaited.map(|tail| tail.shown).filter(|expected| *expected > asked))?;
        // A compositor's callbacks drift against its display times, so by those only a stall is surely a late wake-up.
        // But with no queue the next frame pays for the drift too, and would otherwise seem to have more time than it has.
        let late = (woke - due).max(Span::ZERO);
        Some(late)
            .filter(|late| handover.blocked() && !rebuilt && (!terms.told || depth == 1 || *late > terms.period / 2))
    }

    /// Tells the `last` frame's work from its waits, now that the loop is `free` for the next. Returns when an idle GPU
    /// would have been done with it.
    fn learn_cost(&mut self, last: &Making, free: Moment, depth: u8, terms: &Terms) -> Option<Moment> {
        let (began, ended) = last.presented?;
        // Some drivers wait for the display in presenting and some in acquiring. The one that did not wait was work.
        let before = self.timeline.tail(2, terms).filter(|_| terms.period > Span::ZERO && depth > 1);
        let is_work = !self.blocked_in_present || before.is_some_and(|before| before.shown < began);
        if is_work {
            self.present_cost.learn(ended - began);
        }
        let work = if is_work { ended - began } else { self.present_cost.mean.min(ended - began) };
        let cost = &mut self.timeline.back(1)?.cost;
        let gpu = cost.gpu.unwrap_or(terms.usual.gpu.mean);
        // A software rasterizer draws inside the call, which is then the GPU's time and not also the CPU's.
        let submitted = began + (work - gpu).max(Span::ZERO);
        (cost.cpu, cost.after) = (submitted - last.began, (began + work - submitted) + (free - ended));
        self.usual.cpu.learn(cost.cpu);
        self.usual.after.learn(cost.after);
        if let Some(lateness) =
            cost.lateness.filter(|_| !terms.told || last.start > last.acquired && last.woke_late.is_none())
        {
            self.usual.lateness.learn(lateness);
        }
        self.timed_frames = self.timed_frames.saturating_sub(1);
        Some(submitted + gpu)
    }

    pub fn read_display_times(&mut self, now: Moment) {
        for record in self.timeline.records.iter_mut().filter(|record| !record.is_told) {
            let Some(at) = record.displayed.filter(|at| *at < now + FURTHEST_AHEAD) else { continue };
            let is_next = self.last_told.replace(record.id).is_some_and(|last| u64::from(last) + 1 == record.id.into());
            let submitted = record.began + record.cost.cpu;
            let refresh = self.model.times.shown(submitted, at, is_next);
            if self.told_delay.is_none() {
                let ready = submitted + record.cost.gpu.unwrap_or(self.usual.gpu.mean);
                self.display_delays.push(at - record.taken.unwrap_or(ready));
            }
            // No frame is taken before it is ready, so one that is shown sooner after that proves the delay too long.
            if let Some((refresh, delay)) = refresh.zip(self.told_delay.as_mut()) {
                *delay = (refresh - submitted - record.cost.gpu.unwrap_or_default()).min(*delay).max(Span::ZERO);
            }
            record.is_told = true;
            record.taken = refresh.zip(self.told_delay).map(|(refresh, delay)| refresh - delay).or(record.taken);
        }
        self.told_delay = self.model.told_grid().and_then(|_| self.display_delay());
    }

    /// The oldest frame, if no more will be learnt of it.
    pub fn settle(&mut self, now: Moment, terms: &Terms) -> Option<FrameRecord> {
        let Settled { mut record, model, shown, before } =
            self.timeline.settle(self.is_timed(), self.model.times.are_coming(now), terms)?;
        let Some(target) = record.target.filter(|_| terms.period > Span::ZERO && self.period().is_some()) else {
            return Some(record);
        };
        let half = terms.period / 2;
        // A frame that is only held up by a late one before it is not late itself.
        if before.is_none_or(|before| before + terms.period < target + half) {
            self.judged_frames = (self.judged_frames + 1).min(REPORTED_FRAMES);
            for (share, shown) in self.late_shares.iter_mut().zip([model.shown, shown]) {
                *share += (f64::from(shown - target > half) - *share) / f64::from(self.judged_frames);
            }
        }
        let is_seen = record.taken.is_some() || shown < model.shown;
        let overdue = before.map_or(Span::ZERO, |before| (shown - before - terms.period).min(terms.period));
        if let Some(before) = before.filter(|_| is_seen) {
            self.spaced_frames =
                if (shown - before - terms.period * 2).abs() < half { self.spaced_frames.saturating_add(1) } else { 0 };
        }
        record.cost.missed_with = self.latch.learn(is_seen.then(|| shown - model.ready), overdue, terms.period);
        Some(record)
    }
}
