//! The figures of a run, as `--summary` and `lab --json` give them. Scripts rely on these names.

use serde::Serialize;

use crate::time::Span;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Basis {
    /// From the loop's own waits, or from a grid of refreshes with no word on which frame each showed.
    Estimated,
    Simulated,
    /// The system said when each frame was shown.
    Measured,
}

/// How far the input delay can be believed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum DelayBasis {
    /// It leaves out whatever comes after the loop's wait: a queue, a compositor, the wait for a refresh.
    LowerBound,
    /// The system gave the display times, and they may be off by a refresh or more.
    Approximate,
    /// The system vouches for them.
    Measured,
    Simulated,
}

/// What a summary says that no frame record does.
#[derive(Clone, Copy, Debug)]
pub struct Circumstances {
    pub mode: &'static str,
    pub simulated: bool,
    /// A script clamps and skips in its own variables, so its dropped time and missed beats are not known.
    pub is_script: bool,
    pub cpu_percent: Option<f64>,
    pub vsync_requested: bool,
    pub vsync_blocking: Option<bool>,
    pub present_mode: Option<&'static str>,
    pub refresh_hz_measured: Option<f64>,
    /// The period of the refreshes that a frame can miss.
    pub refresh: Option<Span>,
    pub checksum: u64,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Summary {
    pub mode: &'static str,
    pub basis: Basis,
    pub seconds: f64,
    pub frames: u64,
    pub steps: u64,
    pub fps: Option<f64>,
    pub game_speed: Option<f64>,
    pub cpu_percent: Option<f64>,
    pub frame_ms_p50: Option<f64>,
    pub frame_ms_p99: Option<f64>,
    pub frame_ms_max: Option<f64>,
    pub animation_error_ms_mean: Option<f64>,
    pub animation_error_ms_p95: Option<f64>,
    /// For the screens. The lab and `measure` each give theirs under a name of their own.
    #[serde(skip)]
    pub stutter_ms_mean: Option<f64>,
    pub input_delay_ms_mean: Option<f64>,
    pub missed_refreshes: Option<u64>,
    pub missed_beats: Option<u64>,
    pub dropped_ms: Option<f64>,
    pub vsync_requested: bool,
    pub vsync_blocking: Option<bool>,
    pub present_mode: Option<&'static str>,
    pub refresh_hz_measured: Option<f64>,
    /// In hexadecimal, because many JSON readers lose the low bits of a 64-bit number.
    pub checksum: String,
    pub input_delay_basis: DelayBasis,
    /// The graphics adapter and API, which only a window has.
    pub adapter: Option<String>,
    pub backend: Option<String>,
}

/// To two significant digits, or to a whole number if it is larger.
pub fn roughly(value: f64) -> String {
    format!("{value:.*}", if value.abs() < 0.995 { 2 } else { usize::from(value.abs() < 9.95) })
}
