//! A loop, a CPU and a display on virtual time.

use std::collections::VecDeque;

use frameburn_pacer::simulated::{Display, Monitor, PresentMode, Refresh};
use frameburn_pacer::{Config, FrameId, Moment, Pacer, Rate, Role, Span};
use rand_pcg::Pcg32;
use rand_pcg::rand_core::Rng;

pub struct Chance(Pcg32);

impl Chance {
    pub fn new(seed: u64, stream: u64) -> Chance {
        Chance(Pcg32::new(seed.wrapping_mul(0x9E37_79B9_7F4A_7C15), stream))
    }

    pub fn between(&mut self, low: f64, high: f64) -> f64 {
        low + (high - low) * f64::from(self.0.next_u32()) / 2f64.powi(32)
    }

    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.between(0.0, choices.len() as f64) as usize]
    }
}

/// Times are in milliseconds.
#[derive(Clone, Copy, Debug)]
pub struct Machine {
    pub hertz: f64,
    pub refresh: Refresh,
    pub work: f64,
    pub jitter: f64,
    pub noise: f64,
    /// Whether waits end only on whole milliseconds, as some compositors' do.
    pub coarse_timer: bool,
    /// How much later each wait for the display ends than the last did, until that adds up to a millisecond.
    pub creep: f64,
    pub latency: u8,
    /// Frames that the system queues beyond those that were asked for.
    pub hidden_queue: u8,
    pub blocks_in_present: bool,
    /// Whether a frame that has overrun a refresh lets the next start at once, as under Wayland.
    pub lenient: bool,
    /// GPU time that the loop never waits for, and the most by which it is longer at random.
    pub gpu: f64,
    pub gpu_jitter: f64,
    /// What presenting costs, and the most by which it is longer at random, as a share of that.
    pub present_cost: f64,
    pub present_spread: f64,
    pub compositor: Option<f64>,
    /// The chance that the display is too busy for the refresh after one at which it took a frame.
    pub busy: f64,
    pub reported: Option<f64>,
    pub display_times: bool,
    pub counts_refreshes: bool,
    pub seed: u64,
}

pub const PLAIN: Machine = Machine {
    hertz: 60.0,
    refresh: Refresh::Fixed,
    work: 1.0,
    jitter: 0.0,
    noise: 0.0,
    coarse_timer: false,
    creep: 0.0,
    latency: 1,
    hidden_queue: 0,
    blocks_in_present: false,
    lenient: false,
    gpu: 0.0,
    gpu_jitter: 0.0,
    present_cost: 0.0,
    present_spread: 0.5,
    compositor: None,
    busy: 0.0,
    reported: None,
    display_times: false,
    counts_refreshes: false,
    seed: 1,
};

impl Machine {
    pub fn monitor(&self) -> Monitor {
        let mut monitor = Monitor::new(Rate::from_decimal(self.hertz));
        monitor.refresh = self.refresh;
        monitor.compositor = self.compositor.map(millis);
        monitor
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Engine {
    /// It has a pacer only to be told what vsync does, and takes its time from the clock.
    Textbook,
    Paced,
    /// It takes the delta, and never sleeps or changes its frame latency.
    DeltaOnly,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Figures {
    pub fps: f64,
    pub speed: f64,
    pub error_ms: f64,
    pub worst_error_ms: f64,
    /// From the start of a frame's work to the screen.
    pub delay_ms: f64,
}

/// Changes a frame's display time on its way to the pacer, or loses it.
pub type Tamper = fn(u64, Moment) -> Option<Option<Moment>>;

pub struct Rig {
    pub machine: Machine,
    pub pacer: Pacer,
    pub display: Display,
    pub now: Moment,
    pub tamper: Tamper,
    engine: Engine,
    jitter: Chance,
    noise: Chance,
    mood: Chance,
    gpu_chance: Chance,
    gpu_free: Moment,
    crept: f64,
    last_wake: Moment,
    last_start: Moment,
    last_shown: Moment,
    reports: VecDeque<(FrameId, Moment)>,
    refreshes: (Moment, u64),
}

pub fn millis(millis: f64) -> Span {
    Span::from_millis_f64(millis)
}

impl Rig {
    pub fn new(machine: Machine, engine: Engine) -> Rig {
        let role = if engine == Engine::Textbook { Role::Watch } else { Role::Pace };
        let mut pacer = Pacer::new(Config::default().with_role(role).with_frame_latency(machine.latency));
        pacer.set_display(true, machine.reported.map(Rate::from_decimal));
        let now = Moment::ORIGIN;
        Rig {
            machine,
            pacer,
            display: Display::new(machine.monitor(), now + millis(370.0 / machine.hertz)),
            now,
            tamper: |_, at| Some(Some(at)),
            engine,
            jitter: Chance::new(machine.seed, 1),
            noise: Chance::new(machine.seed, 2),
            mood: Chance::new(machine.seed, 5),
            gpu_chance: Chance::new(machine.seed, 9),
            gpu_free: now,
            crept: Chance::new(machine.seed, 11).between(0.0, 1.0),
            last_wake: now,
            last_start: now,
            last_shown: now,
            reports: VecDeque::with_capacity(64),
            refreshes: (now, 0),
        }
    }

    /// Three seconds to settle, and then the figures of thirty.
    pub fn settled(machine: Machine, engine: Engine) -> (Rig, Figures) {
        let mut rig = Rig::new(machine, engine);
        rig.run(3.0);
        let figures = rig.run(30.0);
        (rig, figures)
    }

    pub fn hertz(&self) -> Option<f64> {
        self.pacer.measured_rate().map(Rate::per_second)
    }

    pub fn run(&mut self, seconds: f64) -> Figures {
        let (from, mut frames, mut sums) = (self.now, 0.0, Figures::default());
        while (self.now - from).seconds() < seconds {
            let shown_before = self.last_shown;
            let delta = self.frame();
            let error_ms = (delta - (self.last_shown - shown_before)).abs().millis();
            frames += 1.0;
            sums.speed += delta.seconds();
            sums.error_ms += error_ms;
            sums.worst_error_ms = sums.worst_error_ms.max(error_ms);
            sums.delay_ms += (self.last_shown - self.last_start).millis();
        }
        let seconds = (self.now - from).seconds();
        let (error_ms, delay_ms) = (sums.error_ms / frames, sums.delay_ms / frames);
        Figures { fps: frames / seconds, speed: sums.speed / seconds, error_ms, delay_ms, ..sums }
    }

    /// Returns how far the game advanced.
    fn frame(&mut self) -> Span {
        let (machine, obeys) = (self.machine, self.engine != Engine::DeltaOnly);
        let asked = self.now;
        let overran = machine.lenient && self.display.refresh_after(self.last_wake) < self.now;
        self.wait_until(if overran { self.now + millis(0.3) } else { self.display.image_free() });
        if machine.creep != 0.0 {
            self.crept = (self.crept + machine.creep).rem_euclid(1.0);
            self.now += millis(self.crept);
        }
        self.last_wake = self.now;
        self.report();
        let start = self.pacer.acquired(asked, self.now);
        if obeys {
            self.wait_until(start);
            self.display.configure(PresentMode::Fifo, self.pacer.frame_latency() + machine.hidden_queue);
        } else {
            self.display.configure(PresentMode::Fifo, machine.latency);
        }
        let frame = self.pacer.begin(self.now);
        let elapsed = self.now - std::mem::replace(&mut self.last_start, self.now);
        self.now += millis(machine.work + self.jitter.between(0.0, machine.jitter));
        let began = self.now;
        self.now += millis(machine.present_cost * self.noise.between(1.0, 1.0 + machine.present_spread));
        self.gpu_free =
            self.gpu_free.max(self.now) + millis(machine.gpu + self.gpu_chance.between(0.0, machine.gpu_jitter));
        let busy = self.mood.between(0.0, 1.0) < machine.busy;
        let listening = if busy { self.last_shown + millis(1001.0 / machine.hertz) } else { self.gpu_free };
        self.last_shown = self.display.present(self.gpu_free.max(listening));
        if machine.blocks_in_present {
            self.wait_until(self.display.image_free());
        }
        self.pacer.presented(began, self.now);
        if machine.display_times {
            self.reports.push_back((frame.id, self.last_shown));
        }
        if self.engine == Engine::Textbook { elapsed } else { frame.delta }
    }

    fn wait_until(&mut self, moment: Moment) {
        if moment > self.now {
            let tick = Moment::ORIGIN + millis((moment - Moment::ORIGIN).millis().ceil());
            let moment = if self.machine.coarse_timer { tick } else { moment };
            self.now = moment + millis(self.noise.between(0.0, self.machine.noise));
        }
    }

    fn report(&mut self) {
        while let Some((id, at)) = self.reports.pop_front_if(|(_, at)| *at < self.now - millis(1.0)) {
            if let Some(at) = (self.tamper)(id.into(), at) {
                self.pacer.displayed(id, at);
            }
        }
        while self.machine.counts_refreshes && self.display.refresh_after(self.refreshes.0) < self.now {
            self.refreshes = (self.display.refresh_after(self.refreshes.0), self.refreshes.1 + 1);
            self.pacer.refreshed(self.refreshes.0, self.refreshes.1);
        }
    }
}
