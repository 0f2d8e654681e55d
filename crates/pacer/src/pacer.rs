//! The pacer itself: it joins the vsync model, the swap interval, the late start and delta smoothing.

use std::collections::VecDeque;

use crate::centring::Centring;
use crate::deadline::Deadline;
use crate::late_start::{Aim, LateStart};
use crate::queue::QueueTrial;
use crate::recent::Recent;
use crate::smoothing::Smoothing;
use crate::swap_interval::{FEWEST_FRAMES, SwapInterval, Terms};
use crate::vsync::{Outlook, Slot, Turn, VsyncModel, precise_rate};
use crate::{Config, Frame, FrameId, Moment, Rate, Role, Span, Vsync};

/// A display time that comes more frames late than this is not waited for.
const AWAITED_FRAMES: usize = 16;
const FEWEST_DELAYS: usize = 8;
/// A frame cannot take longer than this to be shown, so a later time is on the wrong clock.
const LONGEST_SHOWING: Span = Span::from_millis(500);
/// An acquire this long was a wait, however long presenting took.
const WAITING_ACQUIRE: Span = Span::from_micros(250);
/// A frame that starts this much later than it was told to had a wait of its own.
const OBEDIENT: Span = Span::from_millis(3);

/// One frame's course, filled in as it goes.
#[derive(Clone, Copy, Debug)]
struct Course {
    id: FrameId,
    slot: Slot,
    /// The end of acquiring, when it was told to start, and when it did.
    acquired: Moment,
    start: Moment,
    began: Moment,
    /// The refresh that it is made for.
    due: Option<Moment>,
    presented: Option<(Moment, Moment)>,
}

/// Times a game loop by its display. It reads no clock and never sleeps: tell it what happened, and when.
///
/// For each frame, call [`acquired`](Pacer::acquired), [`begin`](Pacer::begin) and [`presented`](Pacer::presented), in
/// that order. Whenever it is unsure of the display, frames start at once and `delta` is the time that has passed.
#[derive(Debug)]
pub struct Pacer {
    config: Config,
    model: VsyncModel,
    swap_interval: SwapInterval,
    late_start: LateStart,
    deadline: Deadline,
    centring: Centring,
    queue_trial: QueueTrial,
    smoothing: Smoothing,
    next_id: u64,
    /// The frame that has its image and has not begun, and the newest that has.
    coming: Option<Course>,
    current: Option<Course>,
    /// Presented frames that have no display time yet.
    awaited: VecDeque<Course>,
    last_displayed: Option<Moment>,
    /// How long after they were due recent frames were shown.
    display_delays: Recent<{ 2 * FEWEST_DELAYS }>,
}

impl Pacer {
    /// A pacer that takes vsync to be on, and knows nothing else of the display.
    pub fn new(config: Config) -> Pacer {
        let mut model = VsyncModel::default();
        model.set_display(true, None);
        Pacer {
            config,
            model,
            swap_interval: SwapInterval::default(),
            late_start: LateStart::default(),
            deadline: Deadline::default(),
            centring: Centring::default(),
            queue_trial: QueueTrial::default(),
            smoothing: Smoothing::default(),
            next_id: 0,
            coming: None,
            current: None,
            awaited: VecDeque::with_capacity(AWAITED_FRAMES),
            last_displayed: None,
            display_delays: Recent::default(),
        }
    }

    /// Changes the configuration, and keeps what has been measured.
    pub fn set_config(&mut self, config: Config) {
        self.config = config;
    }

    /// Says whether presenting is meant to wait for the display, and what rate the system claims for it. Call it
    /// whenever either may have changed.
    pub fn set_display(&mut self, vsync: bool, reported: Option<Rate>) {
        self.model.set_display(vsync, reported);
    }

    /// The loop has an image to draw into, after a call that lasted from `began` to `ended`. Returns when the frame
    /// should start: sleep until then, and only then read input. An engine that wants just the smoothed `delta` can
    /// ignore that.
    pub fn acquired(&mut self, began: Moment, ended: Moment) -> Moment {
        let last = self.current.take();
        let turn = last.and_then(|last| last.turn(began, ended));
        let slot = match last.zip(turn) {
            Some((last, turn)) => self.review(&last, &turn),
            None => Slot::unknown(ended),
        };
        let due = slot.period.map(|period| slot.at + period * self.swap_interval.get());
        let start = due.map_or(ended, |due| self.choose_start(slot, due).clamp(ended, due.max(ended)));
        let id = FrameId::from(self.next_id);
        self.coming = Some(Course { id, slot, acquired: ended, start, began: start, due, presented: None });
        start
    }

    /// The frame starts its work `now`.
    pub fn begin(&mut self, now: Moment) -> Frame {
        let id = FrameId::from(self.next_id);
        self.next_id += 1;
        let slot = Slot::unknown(now);
        let unannounced = Course { id, slot, acquired: now, start: now, began: now, due: None, presented: None };
        let course = *self.current.insert(Course { began: now, ..self.coming.take().unwrap_or(unannounced) });
        let Slot { at, period, in_step, .. } =
            if self.model.is_trusted() { course.slot } else { Slot::unknown(course.acquired) };
        let steady = period.filter(|_| in_step);
        let limited = self.vsync() == Vsync::NotBlocking;
        Frame {
            id,
            delta: self.smoothing.advance(if course.slot.period.is_some() { at } else { now }, steady),
            target: course.due.filter(|_| !limited).map(|due| due + self.display_delay().unwrap_or(course.slot.give)),
            interval: steady.map(|period| period * self.swap_interval.get()),
            last_shown: if limited { course.acquired } else { at },
        }
    }

    /// The frame was handed to the display, by a call that lasted from `began` to `ended`. The engine need not have
    /// waited for its GPU.
    pub fn presented(&mut self, began: Moment, ended: Moment) {
        let Some(course) = &mut self.current else { return };
        course.presented = Some((began, ended));
        if self.awaited.len() == AWAITED_FRAMES {
            self.awaited.pop_front();
        }
        self.awaited.push_back(*course);
    }

    /// The system says that a frame reached the screen `at` this time, or with `None` that it never will. This is
    /// optional. Times that are repeated, out of order or absurd are ignored.
    pub fn displayed(&mut self, id: FrameId, at: Option<Moment>) {
        let course = self.awaited.iter().position(|course| course.id == id).and_then(|at| self.awaited.remove(at));
        let (Some(course @ Course { presented: Some((ready, _)), .. }), Some(at)) = (course, at) else { return };
        if at < course.began || at - ready > LONGEST_SHOWING || Some(at) <= self.last_displayed {
            return;
        }
        self.last_displayed = Some(at);
        self.model.times.shown(ready, at);
        let (Some(due), Some(period)) = (course.due, course.slot.period) else { return };
        self.display_delays.push(at - due);
        // Where the loop waits for the display, the wake-up has told of a miss already.
        if !course.slot.seen && self.swap_interval.get() > 1 {
            self.centring.learn(at - due, period);
        }
    }

    /// The system says that the display's refresh number `count` was `at` this time, whether or not it showed a new
    /// frame. This is optional.
    pub fn refreshed(&mut self, at: Moment, count: u64) {
        let latest = self.coming.or(self.current).map(|course| course.acquired);
        if latest.is_some_and(|latest| (at - latest).abs() < LONGEST_SHOWING) {
            self.model.times.refreshed(at, count);
        }
    }

    /// The loop has stopped, or is about to. The time until the next frame is no part of any `delta`.
    pub fn pause(&mut self) {
        self.coming = None;
        self.current = None;
        self.smoothing = Smoothing::default();
        self.swap_interval.pause();
        self.model.pause();
    }

    /// What vsync has been seen to do.
    pub fn vsync(&self) -> Vsync {
        self.model.verdict()
    }

    /// The display's refresh rate, if it has been measured. For a variable refresh, that is its highest.
    pub fn measured_rate(&self) -> Option<Rate> {
        self.model.refreshes().map(|grid| precise_rate(grid.hertz()))
    }

    /// The measured rate, or else the last one measured, the reported one, or 60 Hz. The frame limiter runs at this.
    pub fn likely_rate(&self) -> Rate {
        self.model.likely_rate()
    }

    /// The first refresh at or after `moment`, if the refreshes have been measured.
    pub fn next_refresh(&self, moment: Moment) -> Option<Moment> {
        self.model.refreshes().map(|grid| grid.at_or_after(moment))
    }

    /// How many refreshes each frame is being given.
    pub fn swap_interval(&self) -> u32 {
        self.swap_interval.get() as u32
    }

    /// The frame latency that the swap chain should have now. It is the configured one, except that it is 1 while slow
    /// frames need their waits to show where the refreshes are. An engine that ignores it lets such frames run free.
    pub fn frame_latency(&self) -> u8 {
        let halved = self.swap_interval.get() > 1 && self.model.holds_late_frames();
        let shortened = self.config.role == Role::Pace && (halved || self.queue_trial.is_running());
        if shortened { 1 } else { self.config.frame_latency.clamp(1, 3) }
    }

    /// Learns from the last frame, and places the next.
    fn review(&mut self, last: &Course, turn: &Turn) -> Slot {
        let work = turn.ready - last.began;
        self.late_start.learn(work, (last.start > last.acquired).then(|| (last.began - last.start).max(Span::ZERO)));
        let wake_up = if last.slot.seen { last.acquired - last.slot.at } else { Span::ZERO };
        if self.swap_interval.learn(work, wake_up) {
            self.late_start.keep_newest(FEWEST_FRAMES);
        }

        let usual_work = self.late_start.work().median;
        let slot = self.model.place(
            turn,
            Outlook {
                due: last.due,
                queue: i64::from(self.frame_latency()) - 1,
                swap_interval: self.swap_interval.get(),
                cost: usual_work + self.deadline.lead(),
            },
        );
        if let (Some(due), Some(period), true) = (last.due, slot.period, slot.seen && slot.in_step) {
            // A frame that was shown early made a nearer deadline than the one that it was aimed at.
            let early = self.swap_interval.get() > 1 && due - slot.at > period / 2;
            let spare = if early { slot.at } else { due } + last.slot.give - turn.ready;
            self.deadline.learn(spare, slot.at - due > period / 2, period, self.fewest_misses());
        }

        let swap_interval = self.swap_interval.get();
        self.swap_interval.learn_gap(last.slot.period.and(slot.period).map(|_| slot.at - last.slot.at));
        if let Some(period) = slot.period {
            self.swap_interval.learn_turnaround(work, turn.ended - turn.ready, period);
        }
        let paces = self.config.role == Role::Pace;
        let queued = self.config.frame_latency > 1;
        self.swap_interval.decide(self.model.fixed_refresh().filter(|_| paces).map(|(period, _)| Terms {
            period,
            // Only a loop that waits for each frame to be shown loses the lead from the next one's time.
            lead: if self.model.holds_late_frames() { self.deadline.lead() } else { Span::ZERO },
            oversleep: self.late_start.oversleep(),
            pipelined: queued || !self.model.holds_late_frames(),
        }));
        if self.swap_interval.get() != swap_interval {
            self.display_delays.keep_newest(0);
            self.centring.forget_delays();
            self.awaited.iter_mut().for_each(|course| course.due = None);
        }
        let unsure = matches!(self.vsync(), Vsync::Checking | Vsync::TooSlowToTell | Vsync::Blocking);
        if paces && queued && unsure && !self.model.times.are_coming(turn.ended) {
            self.queue_trial.update(turn.ended, turn.blocked(), usual_work, self.model.is_understood());
        } else {
            self.queue_trial = QueueTrial::default();
        }
        slot
    }

    fn choose_start(&mut self, slot: Slot, due: Moment) -> Moment {
        let at_once = Moment::ORIGIN + Span::from_nanos(i64::MIN);
        if self.vsync() == Vsync::NotBlocking {
            return if self.config.role == Role::Watch { at_once } else { slot.at };
        }
        let swap_interval = self.swap_interval.get();
        let longest = self.late_start.work().high + self.late_start.oversleep();
        if let Some(start) = self.model.experiment(due, longest).filter(|_| swap_interval == 1) {
            return start;
        }
        let lag = if swap_interval > 1 {
            self.model.fixed_refresh().map(|(_, lag)| lag)
        } else {
            self.model.late_start_lag()
        };
        let (Some(lag), Some(period), Role::Pace) = (lag, slot.period, self.config.role) else {
            self.late_start.widen();
            return at_once;
        };
        let shift = if swap_interval > 1 && !slot.seen { self.centring.shift(period) } else { Span::ZERO };
        let (lead, caution) = (lag.max(self.deadline.lead()) + shift, self.deadline.caution());
        let margin = self.late_start.margin(Aim { period, swap_interval, lead, caution, give: slot.give });
        margin.filter(|_| swap_interval > 1 || !self.model.wants_prompt_start()).map_or(at_once, |margin| due - margin)
    }

    /// At a longer interval a deadline that is believed too readily has frames shown early, which is as bad as late.
    fn fewest_misses(&self) -> usize {
        if self.swap_interval.get() > 1 { 3 } else { 1 }
    }

    /// How long after it is due a frame that is on time is shown, by the system's times.
    fn display_delay(&self) -> Option<Span> {
        (self.display_delays.len() >= FEWEST_DELAYS).then(|| self.display_delays.spread().median)
    }
}

impl Course {
    /// Some drivers wait for the display in presenting and some in acquiring. The one that did not wait was work.
    fn turn(&self, began: Moment, ended: Moment) -> Option<Turn> {
        let (present_began, present_ended) = self.presented?;
        let (presenting, acquiring) = (present_ended - present_began, ended - began);
        let obeyed = (Span::ZERO..OBEDIENT).contains(&(self.began - self.start));
        let slept = obeyed.then(|| self.began - self.acquired);
        Some(if acquiring >= WAITING_ACQUIRE.min(presenting) {
            Turn { slept, ready: present_ended, waited: acquiring, woke: ended, ended }
        } else {
            Turn { slept, ready: present_began, waited: presenting, woke: present_ended, ended }
        })
    }
}
