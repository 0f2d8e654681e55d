//! A client's idea of the server's clock, and how far ahead of it to run.
//!
//! An input must reach the server before its tick, so a client runs ahead by the upward delay and a little more.
//! "Server time" is a tick's deadline. The two clocks have unrelated origins, so each one-way delay below includes an
//! unknown offset, which cancels wherever it matters.

use arrayvec::ArrayVec;

use super::{TICK, TICK_RATE};
use crate::time::{Moment, Span};

/// About three seconds of snapshots: long enough to have seen the jitter, short enough to follow drift.
const TRIPS: usize = 64;
/// About half a second of inputs.
const SPARES: usize = 16;
/// Inputs should arrive at least this early, to cover what the samples have not seen.
const MARGIN: Span = Span::from_millis(6);
/// A client moves in whole ticks, so any lead within this much of the least is left alone.
const BAND: Span = Span::from_millis(22);
/// The lead closes on its aim with this time constant, and the speed rises by at most this share.
const SETTLING: Span = Span::from_millis(400);
const HASTE_MAX: f64 = 0.08;
/// Too much lead only adds a little delay, so it is shed gently, and uneven frames do not make the speed hunt.
const HASTE_MIN: f64 = -0.01;
/// Steering would take over a second to cover more than this, so the client renumbers its ticks instead.
const LEAP_FROM: Span = Span::from_millis(110);
/// It does so sooner when three inputs running are this far short, since the server is meanwhile guessing its keys.
const LASTING_LEAP_FROM: Span = Span::from_millis(55);
/// No network changes its delay by this much: one of the clocks has jumped, and the samples are void.
const DISCONTINUITY: Span = Span::from_seconds(5);

#[derive(Clone, Copy, Debug)]
pub struct Trip {
    /// Server time at a request's arrival, less the client's clock when it left.
    pub up: Span,
    /// The client's clock at a snapshot's arrival, less its server time.
    pub down: Span,
}

#[derive(Clone, Debug, Default)]
pub struct Synchronisation {
    trips: ArrayVec<Trip, TRIPS>,
    /// For recent inputs: the server time of the oldest new tick, less the client's clock, less `steered`.
    spares: ArrayVec<Span, SPARES>,
    /// The lead gained so far by changes of speed. Taking it out of the samples keeps old ones true, so that the
    /// controller does not correct one error twice.
    steered: Span,
    last_steered: Option<Moment>,
    /// How much faster than real time the client should run. It is exactly 0 while the lead is good.
    haste: f64,
    /// Summaries of `trips`: the upward delay that nearly all packets beat, and server time less the client's clock.
    slow_up: Span,
    offset: Span,
}

impl Synchronisation {
    pub fn record(&mut self, trip: Trip) {
        if self.trips.last().is_some_and(|last| (last.down - trip.down).abs() > DISCONTINUITY) {
            *self = Synchronisation::default();
        }
        push_out(&mut self.trips, trip);
        let mut ups: ArrayVec<Span, TRIPS> = self.trips.iter().map(|trip| trip.up).collect();
        ups.sort_unstable();
        // One or two stragglers are no reason to add to every input's delay.
        self.slow_up = ups[ups.len() - 1 - (ups.len() / 8).min(2)];
        // The quickest packets met the least queueing, so their two ways are most nearly equal.
        self.offset = (ups[0] - self.trips.iter().map(|trip| trip.down).fold(trip.down, Span::min)) / 2;
    }

    /// The mean of the last second.
    pub fn round_trip(&self) -> Span {
        let recent: &[Trip] = &self.trips[self.trips.len().saturating_sub(20)..];
        (recent.iter().map(|trip| trip.up + trip.down).sum::<Span>() / recent.len().max(1) as i64).max(Span::ZERO)
    }

    pub fn server_time(&self, now: Moment) -> Span {
        now - Moment::ORIGIN + self.offset
    }

    pub fn pace(&self) -> f64 {
        1.0 + self.haste
    }

    /// By how many ticks the client must renumber itself, if an input sent `now` for the tick at server time `due`
    /// would be hopelessly early or late. `reserve` is lead wanted on top of the usual margin.
    pub fn leap(&mut self, due: Span, now: Moment, reserve: Span) -> Option<i64> {
        let shortfall: Span = self.shortfall(due - (now - Moment::ORIGIN), reserve);
        let is_late = |spare: &Span| -> bool { self.shortfall(*spare + self.steered, reserve) > LASTING_LEAP_FROM };
        let stays_late: bool = self.spares.last_chunk::<2>().is_some_and(|recent| recent.iter().all(is_late));
        let limit: Span = if stays_late { LASTING_LEAP_FROM } else { LEAP_FROM };
        (self.last_steered.is_none() || shortfall.abs() > limit).then(|| {
            (self.last_steered, self.haste) = (Some(now), 0.0);
            self.spares.clear();
            TICK_RATE.beats_in(shortfall + TICK / 2)
        })
    }

    /// Takes note of an input sent `now` whose oldest new tick is at server time `due`, and sets the pace.
    pub fn steer(&mut self, due: Span, now: Moment, reserve: Span) {
        self.steered += (now - self.last_steered.replace(now).unwrap_or(now)).scaled(self.haste);
        push_out(&mut self.spares, due - (now - Moment::ORIGIN) - self.steered);
        let mut spares: ArrayVec<Span, SPARES> = self.spares.clone();
        spares.sort_unstable();
        // The second worst, since one hitch is no trend.
        let shortfall: Span = self.shortfall(spares[usize::from(spares.len() > 1)] + self.steered, reserve);
        let tolerance: Span = if self.haste == 0.0 { BAND / 2 } else { BAND / 8 };
        let haste: f64 = shortfall.ratio(SETTLING).clamp(HASTE_MIN, HASTE_MAX);
        self.haste = if shortfall.abs() > tolerance { haste } else { 0.0 };
    }

    /// How much more lead it would take to be in the middle of the band.
    fn shortfall(&self, spare: Span, reserve: Span) -> Span {
        self.slow_up + MARGIN + reserve + BAND / 2 - spare
    }
}

fn push_out<Item, const COUNT: usize>(recent: &mut ArrayVec<Item, COUNT>, item: Item) {
    if recent.is_full() {
        recent.remove(0);
    }
    recent.push(item);
}
