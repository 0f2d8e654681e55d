//! The sum of a stretch of frames, from which the graph, the summary, the lab and the missions all take their figures.
//! Two tallies join without losing the extremes of either.

use super::{Activity, Evidence, FrameRecord, Stage};
use crate::time::{Moment, Span};

/// Less stutter than this is hard to see.
const UNSEEN_STUTTER: Span = Span::from_millis(1);
/// With fewer pictures a second than a film has, even motion is a series of jumps.
pub const FEWEST_PICTURES: f64 = 23.0;

/// Of spans, exactly.
#[derive(Clone, Copy, Debug, Default)]
pub struct Mean {
    sum: Span,
    count: i64,
}

impl Mean {
    pub fn add(&mut self, span: Option<Span>) {
        self.join(Mean::of(span));
    }

    pub fn get(self) -> Option<Span> {
        (self.count > 0).then(|| self.sum / self.count)
    }

    fn of(span: Option<Span>) -> Mean {
        Mean { sum: span.unwrap_or_default(), count: span.is_some().into() }
    }

    fn join(&mut self, other: Mean) {
        (self.sum, self.count) = (self.sum + other.sum, self.count + other.count);
    }
}

/// Milliseconds, indexed by [`Activity`].
pub type Spent = [f32; Activity::ALL.len()];

/// What the keys that a frame is the first to show would have waited, had any been pressed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct KeyWait {
    pub mean: Span,
    /// The length of the stretch in which they could have been pressed.
    pub window: Span,
}

/// Rates over a stretch of frames.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Figures {
    pub fps: f64,
    pub game_speed: f64,
    pub steps_per_frame: f64,
    pub stutter: Span,
    /// What a key pressed at a random moment would have waited.
    pub input_delay: Option<Span>,
}

/// How the motion looked, whatever its speed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Motion {
    Smooth,
    Stutters,
    /// It is even, but has too few pictures to look smooth.
    Choppy,
    /// The loop is even, but slower than a display that it does not follow, so that a fixed refresh repeats frames.
    MayStutter,
    /// The loop is even and quick enough, but its frames do not wait for a refresh.
    MayTear,
}

/// Figures that are not spans are in milliseconds.
#[derive(Clone, Copy, Debug, Default)]
pub struct Tally {
    pub start: Moment,
    pub end: Moment,
    /// When its last frame started.
    pub(super) last: Moment,
    pub frames: u64,
    pub time: Span,
    pub shortest: f32,
    pub longest: f32,
    pub longest_start: Moment,
    pub longest_spent: Spent,
    /// The least and the greatest stutter, or 0.
    pub stutters: [f32; 2],
    /// The longest that the GPU took, or 0.
    pub longest_gpu: f32,
    pub steps: u64,
    gpu: Mean,
    spent: Spent,
    advance: Span,
    error_size: Mean,
    stutter_size: Mean,
    /// What its first frame advanced, and how long its last one took.
    first_advance: Span,
    last_time: Span,
    /// Frames that were shown on a grid of refreshes, and the refreshes that they missed.
    on_grid: [u64; 2],
    /// The sum of each key wait times its window, and of the windows.
    key_waits: [f32; 2],
    /// Frames whose display time is estimated, and those for which the system does not vouch.
    doubtful: [u64; 2],
    /// As of its last frame.
    may_tear: bool,
}

fn millis(span: Span) -> f32 {
    span.millis() as f32
}

fn add<T: Copy + std::ops::AddAssign, const N: usize>(sums: &mut [T; N], more: [T; N]) {
    for place in 0..N {
        sums[place] += more[place];
    }
}

impl Tally {
    pub(super) fn of(record: &FrameRecord, start: Moment, key_wait: Option<KeyWait>) -> Tally {
        let (time, mut spent) = (record.frame_time(), Spent::default());
        for stage in Stage::ALL {
            spent[Activity::of(stage) as usize] += millis(record.stage(stage));
        }
        let stutter = record.stutter().map_or(0.0, millis);
        let unvouched = record.evidence < Evidence::Vouched && record.displayed.is_some();
        Tally {
            start,
            end: start + time,
            last: start,
            frames: 1,
            time,
            shortest: millis(time),
            longest: millis(time),
            longest_start: start,
            longest_spent: spent,
            stutters: [stutter.min(0.0), stutter.max(0.0)],
            longest_gpu: record.gpu.map_or(0.0, millis),
            gpu: Mean::of(record.gpu),
            spent,
            advance: record.advance,
            steps: record.steps.into(),
            error_size: Mean::of(record.animation_error.map(Span::abs)),
            stutter_size: Mean::of(record.stutter().map(Span::abs)),
            first_advance: record.advance,
            last_time: time,
            on_grid: record.missed_refreshes.map_or([0, 0], |missed| [1, missed.into()]),
            key_waits: key_wait.map_or([0.0; 2], |wait| [millis(wait.mean) * millis(wait.window), millis(wait.window)]),
            doubtful: [record.evidence == Evidence::Estimated, unvouched].map(u64::from),
            may_tear: record.may_tear,
        }
    }

    pub fn add(&mut self, record: &FrameRecord) {
        self.join(&Tally::of(record, record.start, None));
    }

    pub(super) fn join(&mut self, later: &Tally) {
        if self.frames == 0 {
            return *self = *later;
        }
        (self.end, self.last, self.last_time) = (later.end, later.last, later.last_time);
        self.may_tear = later.may_tear;
        if later.longest > self.longest {
            self.longest = later.longest;
            self.longest_start = later.longest_start;
            self.longest_spent = later.longest_spent;
        }
        self.shortest = self.shortest.min(later.shortest);
        self.stutters = [self.stutters[0].min(later.stutters[0]), self.stutters[1].max(later.stutters[1])];
        self.longest_gpu = self.longest_gpu.max(later.longest_gpu);
        self.frames += later.frames;
        self.time += later.time;
        self.advance += later.advance;
        self.steps += later.steps;
        self.gpu.join(later.gpu);
        self.error_size.join(later.error_size);
        self.stutter_size.join(later.stutter_size);
        add(&mut self.spent, later.spent);
        add(&mut self.on_grid, later.on_grid);
        add(&mut self.key_waits, later.key_waits);
        add(&mut self.doubtful, later.doubtful);
    }

    /// By the mean frame.
    pub fn spent(&self) -> Spent {
        self.spent.map(|sum| sum / self.frames as f32)
    }

    pub fn frame_time(&self) -> Span {
        self.time / self.frames.max(1) as i64
    }

    /// The mean size of the animation error, if any frame has one.
    pub fn animation_error(&self) -> Option<Span> {
        self.error_size.get()
    }

    /// The mean size of the stutter, if any frame has one.
    pub fn stutter(&self) -> Option<Span> {
        self.stutter_size.get()
    }

    /// Game time for real time. A loop that reads the clock makes up for a hitch in the frame after it, which may lie
    /// outside the tally. So each advance is also set against the frame before, and the nearer to 1 of the two counts.
    pub fn speed(&self) -> f64 {
        let plain: f64 = self.advance.ratio(self.time.max(Span::from_nanos(1)));
        let answered: Span = self.time - self.last_time;
        let paired: f64 =
            if answered > Span::ZERO { (self.advance - self.first_advance).ratio(answered) } else { plain };
        if (paired - 1.0).abs() < (plain - 1.0).abs() { paired } else { plain }
    }

    /// How long the GPU was busy with the mean frame, if it timed any.
    pub fn gpu(&self) -> Option<Span> {
        self.gpu.get()
    }

    pub fn key_wait(&self) -> Option<Span> {
        let [weighted, windows] = self.key_waits;
        (windows > 0.0).then(|| Span::from_millis_f64(f64::from(weighted / windows)))
    }

    /// Among the frames whose refreshes are known, if any.
    pub fn missed_refreshes(&self) -> Option<u64> {
        (self.on_grid[0] > 0).then_some(self.on_grid[1])
    }

    /// The share of refreshes that were missed, if the refreshes are known.
    pub fn missed_share(&self) -> Option<f64> {
        let [shown, missed] = self.on_grid.map(|count| count as f64);
        (shown > 0.0).then(|| missed / (shown + missed))
    }

    /// What holds for nearly all of its frames: a system may lose the odd time.
    pub fn evidence(&self) -> Evidence {
        match self.doubtful.map(|frames| frames > self.frames / 20) {
            [true, _] => Evidence::Estimated,
            [_, true] => Evidence::Reported,
            _ => Evidence::Vouched,
        }
    }

    pub fn motion(&self, refresh: Span) -> Option<Motion> {
        let is_adrift: bool = self.may_tear || self.missed_share().is_none() && self.evidence() == Evidence::Estimated;
        self.stutter().map(|size| match size >= UNSEEN_STUTTER {
            true => Motion::Stutters,
            _ if self.frame_time().seconds() * FEWEST_PICTURES > 1.0 => Motion::Choppy,
            _ if is_adrift && self.frame_time() > refresh.scaled(1.02) => Motion::MayStutter,
            _ if self.may_tear => Motion::MayTear,
            _ => Motion::Smooth,
        })
    }

    pub fn figures(&self) -> Figures {
        let time = self.time.max(Span::from_nanos(1));
        Figures {
            fps: self.frames as f64 / time.seconds(),
            game_speed: self.speed(),
            steps_per_frame: self.steps as f64 / self.frames as f64,
            stutter: self.stutter().unwrap_or_default(),
            input_delay: self.key_wait(),
        }
    }
}
