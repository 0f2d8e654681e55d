//! The display clock: what vsync is really doing, and when the refreshes are.

mod grid;
mod lock;
mod survey;

pub use grid::Grid;
use lock::Lock;
use survey::{Finding, SHORTEST_BLOCK, Survey};

use crate::time::{Moment, Rate, Span};

/// The rate of a display that has neither been measured nor says anything.
const USUAL_RATE: Rate = Rate::hertz(60);

/// A slower grid is more likely the beat of overrunning frames than of a display, so it is not kept once it is lost.
const SLOWEST_REMEMBERED_HERTZ: f64 = 45.0;

/// A doubtful finding is checked after this long, and then after twice as long each time.
const FIRST_DOUBT: Span = Span::from_millis(100);
const MOST_DOUBLINGS: u32 = 6;
const MOST_SECOND_LOOKS: u32 = 5;

/// What vsync has been seen to do.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Vsync {
    #[default]
    Off,
    Checking,
    /// It blocks on a measured grid.
    Locked,
    /// It blocks, but its rate varies or the loop's own waits hide it.
    Unmeasured,
    NotBlocking,
}

/// The end of one frame's wait for the display.
#[derive(Clone, Copy, Debug)]
pub struct Wake {
    pub at: Moment,
    /// Time spent presenting and acquiring. Which of the two waits depends on the driver.
    pub blocked: Span,
    /// Whether the loop had waited of its own accord before that frame.
    pub rested: bool,
    pub work: Span,
}

enum State {
    Surveying(Box<Survey>),
    Locked(Lock),
    /// Vsync does not block. A survey needs frames to run free, so there is none without a reason.
    Free {
        blocked: Span,
        work: Span,
        signs: u32,
        second_look: Option<Moment>,
    },
}

pub struct DisplayClock {
    state: State,
    vsync: Vsync,
    reported: Option<Rate>,
    measured_hertz: Option<f64>,
    /// A wait that once looked like the return of vsync and was not.
    false_alarm: Span,
    second_looks: u32,
}

impl Default for DisplayClock {
    fn default() -> DisplayClock {
        let state: State = State::Surveying(Box::default());
        DisplayClock {
            state,
            vsync: Vsync::Off,
            reported: None,
            measured_hertz: None,
            false_alarm: Span::ZERO,
            second_looks: 0,
        }
    }
}

impl DisplayClock {
    /// Says whether presenting is meant to wait for the display. Call it again when the loop's timing changes.
    pub fn set_requested(&mut self, vsync: bool) {
        if !vsync || self.vsync != Vsync::Locked {
            self.survey(if vsync { Vsync::Checking } else { Vsync::Off });
        }
    }

    /// Takes the system's word for the rate, which serves only until one has been measured.
    pub fn set_reported(&mut self, rate: Option<Rate>) {
        self.reported = rate;
    }

    pub fn vsync(&self) -> Vsync {
        self.vsync
    }

    pub fn grid(&self) -> Option<&Grid> {
        match &self.state {
            State::Locked(lock) => Some(&lock.grid),
            State::Surveying(_) | State::Free { .. } => None,
        }
    }

    /// The best guess at the refresh rate, for timers and the graph's lines.
    pub fn likely_rate(&self) -> Rate {
        let hertz: Option<f64> = self.grid().map(Grid::hertz).or(self.measured_hertz);
        let measured: Option<Rate> = hertz.map(|hertz| Rate::new(1.max((hertz * 1e4) as u32), 10_000));
        measured.or(self.reported).unwrap_or(USUAL_RATE)
    }

    /// Whether a timer should stand in for vsync.
    pub fn needs_timer(&self) -> bool {
        matches!(self.state, State::Free { .. })
    }

    /// Whether a late start would now hide something that the clock needs to see.
    pub fn wants_prompt_start(&self) -> bool {
        matches!(&self.state, State::Locked(lock) if lock.wants_prompt_start())
    }

    /// The earliest that the next frame should start, while a survey is probing.
    pub fn probe_until(&self) -> Option<Moment> {
        match &self.state {
            State::Surveying(survey) => survey.probe_until(),
            State::Locked(_) | State::Free { .. } => None,
        }
    }

    pub fn observe(&mut self, wake: Wake) {
        /// So many frames in a row must suggest a change before a survey disturbs the timer.
        const SIGNS_TO_SURVEY: u32 = 12;
        match &mut self.state {
            _ if self.vsync == Vsync::Off => {}
            State::Surveying(survey) => {
                if let Some(finding) = survey.add(wake) {
                    let (blocked, work) = (survey.usual(|wake| wake.blocked), survey.usual(|wake| wake.work));
                    self.conclude(finding, Wake { blocked, work, ..wake });
                }
            }
            State::Locked(lock) => {
                if !lock.follow(wake) {
                    self.survey(Vsync::Checking);
                } else if !lock.wants_prompt_start() && lock.grid.hertz() >= SLOWEST_REMEMBERED_HERTZ {
                    self.measured_hertz = Some(lock.grid.hertz());
                }
            }
            State::Free { blocked, work, signs, second_look } => {
                // Either vsync is back, or it was there all along behind frames too slow to ever wait for it.
                let waits: bool = wake.blocked > blocked.scaled(1.5).max(self.false_alarm) + Span::from_millis(1);
                let fell = |now: Span, then: Span| -> bool { now < then.scaled(0.7) - Span::from_millis(1) };
                let quicker: bool = fell(wake.work, *work) || fell(wake.work + wake.blocked, *work + *blocked);
                *signs = if waits || quicker { *signs + 2 } else { signs.saturating_sub(1) };
                if *signs >= 2 * SIGNS_TO_SURVEY {
                    self.false_alarm = if waits { wake.blocked } else { self.false_alarm };
                    self.survey(Vsync::Checking);
                } else if second_look.is_some_and(|due| wake.at >= due) {
                    self.second_looks += 1;
                    self.survey(Vsync::NotBlocking);
                }
            }
        }
    }

    fn survey(&mut self, meanwhile: Vsync) {
        match &mut self.state {
            State::Surveying(survey) => **survey = Survey::default(),
            state => *state = State::Surveying(Box::default()),
        }
        self.vsync = meanwhile;
    }

    /// `usual` has the survey's last moment and its usual times.
    fn conclude(&mut self, finding: Finding, usual: Wake) {
        let Wake { at, blocked, work, .. } = usual;
        match finding {
            Finding::Grid(grid) => {
                let grid: Grid = self.undo_overrun(grid, work);
                (self.false_alarm, self.second_looks) = (Span::ZERO, 0);
                (self.state, self.vsync) = (State::Locked(Lock::new(grid)), Vsync::Locked);
            }
            Finding::Free => {
                // A few slow frames, as at start-up, can make a real vsync fail the probe.
                // A display that has been measured before is never given up on.
                let hopeful: bool = self.second_looks < MOST_SECOND_LOOKS || self.measured_hertz.is_some();
                let doubt: Span = FIRST_DOUBT * (1 << self.second_looks.min(MOST_DOUBLINGS));
                let second_look: Option<Moment> = (blocked >= SHORTEST_BLOCK && hopeful).then(|| at + doubt);
                (self.state, self.vsync) = (State::Free { blocked, work, signs: 0, second_look }, Vsync::NotBlocking);
            }
            Finding::NoBeat => self.survey(Vsync::Unmeasured),
            Finding::Masked => self.survey(Vsync::NotBlocking),
        }
    }

    /// Frames that each overrun a refresh see only every second one or third. A rate known from before tells that apart
    /// from a slow display.
    fn undo_overrun(&self, grid: Grid, work: Span) -> Grid {
        let known: Span = self.likely_rate().period();
        let ratio: f64 = grid.period().ratio(known);
        let overran: bool = ratio > 1.5 && work > known.scaled(0.8) && (ratio / ratio.round() - 1.0).abs() < 0.02;
        if overran { grid.divided(ratio.round()) } else { grid }
    }
}
