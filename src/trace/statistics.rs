//! Totals and percentiles over any number of frames, in bounded memory.

use hdrhistogram::Histogram;

use super::{Basis, Circumstances, DelayBasis, Evidence, FrameRecord, Mean, Summary, Tally};
use crate::time::Span;

/// A frame this long, and many times longer than the one before, is a suspend or a dragged window. It counts as the
/// longest frame and as dropped time, but in a rate or a mean it would drown all the others.
const STALL: Span = Span::from_seconds(2);
const STALL_FACTOR: i64 = 8;
/// The newest few frames have no display time yet, and a system may lose the odd one.
const NEARLY_ALL_PERCENT: u64 = 95;

/// Spans to three significant digits.
struct Distribution(Histogram<u32>);

impl Default for Distribution {
    fn default() -> Distribution {
        Distribution(Histogram::new_with_max(Span::from_seconds(3600).nanos() as u64, 3).expect("the bounds are valid"))
    }
}

impl Distribution {
    fn add(&mut self, span: Span) {
        self.0.saturating_record(span.nanos().unsigned_abs());
    }

    /// The nearest-rank percentile.
    fn percentile(&self, percent: f64) -> Option<Span> {
        let nanos: u64 = self.0.median_equivalent(self.0.value_at_percentile(percent));
        (!self.0.is_empty()).then_some(Span::from_nanos(nanos as i64))
    }
}

#[derive(Default)]
struct Totals {
    all: Tally,
    /// Without the stalls.
    steady: Tally,
    /// Game time, and the real time that it answers for.
    advance: (Span, Span),
    dropped: Span,
    missed_beats: u64,
    /// The frames that were shown while the refreshes were not known, and their time on the screen.
    uncounted: (u64, Span),
    /// Frames that the system told of.
    reported: u64,
    longest_frame: Option<Span>,
    input_delay: Mean,
    last_frame: Option<Span>,
    after_stall: bool,
}

#[derive(Default)]
pub struct Statistics {
    frame_times: Distribution,
    errors: Distribution,
    totals: Totals,
}

impl Statistics {
    pub fn restart(&mut self) {
        self.frame_times.0.reset();
        self.errors.0.reset();
        self.totals = Totals::default();
    }

    pub fn add(&mut self, record: &FrameRecord) {
        let totals: &mut Totals = &mut self.totals;
        let frame: Tally = Tally::of(record, record.start, None);
        let frame_time: Span = frame.time;
        totals.all.join(&frame);
        totals.reported += u64::from(record.evidence >= Evidence::Reported);
        totals.dropped += record.dropped;
        totals.missed_beats += u64::from(record.missed_beats);
        totals.longest_frame = totals.longest_frame.max(Some(frame_time));
        let last_frame: Option<Span> = totals.last_frame.replace(frame_time);
        let stalled: bool = frame_time > STALL && last_frame.is_some_and(|last| frame_time > last * STALL_FACTOR);
        // The frame after a stall carries its clamped time.
        if std::mem::replace(&mut totals.after_stall, stalled) || stalled {
            return;
        }
        totals.steady.join(&frame);
        totals.input_delay.add(record.input_delay);
        self.frame_times.add(frame_time);
        // A loop that reads the clock advances by what the frame before took, so the first has nothing to be judged by.
        if let Some(last_frame) = last_frame {
            totals.advance = (totals.advance.0 + record.advance, totals.advance.1 + last_frame);
        }
        if let Some(error) = record.animation_error {
            self.errors.add(error);
        }
        if let (None, Some(shown_after)) = (record.missed_refreshes, record.shown_after) {
            totals.uncounted = (totals.uncounted.0 + 1, totals.uncounted.1 + shown_after);
        }
    }

    pub fn frame_time_percentile(&self, percent: f64) -> Option<Span> {
        self.frame_times.percentile(percent)
    }

    pub fn dropped(&self) -> Span {
        self.totals.dropped
    }

    pub fn missed_beats(&self) -> u64 {
        self.totals.missed_beats
    }

    pub fn basis(&self) -> Basis {
        let (reported, frames) = (self.totals.reported, self.totals.all.frames);
        if reported > 0 && reported * 100 >= frames * NEARLY_ALL_PERCENT { Basis::Measured } else { Basis::Estimated }
    }

    pub fn delay_basis(&self) -> DelayBasis {
        match self.basis() {
            Basis::Measured if self.totals.all.evidence() == Evidence::Vouched => DelayBasis::Measured,
            Basis::Measured => DelayBasis::Approximate,
            Basis::Estimated | Basis::Simulated => DelayBasis::LowerBound,
        }
    }

    /// All of them, or `None`. Frames from before the refresh was measured can be counted afterwards, if their display
    /// times are known or they are few.
    fn missed_refreshes(&self, refresh: Option<Span>) -> Option<u64> {
        let (frames, time) = self.totals.uncounted;
        let countable = self.basis() == Basis::Measured || time < Span::SECOND * 2;
        let late = |refresh: Span| (time.ratio(refresh).round() as u64).saturating_sub(frames);
        Some(
            self.totals.steady.missed_refreshes()? + if frames == 0 { 0 } else { late(refresh.filter(|_| countable)?) },
        )
    }

    pub fn summary(&self, circumstances: Circumstances) -> Summary {
        let totals: &Totals = &self.totals;
        let mean_frame: Option<Span> = Some(totals.steady.frame_time()).filter(|mean| *mean > Span::ZERO);
        Summary {
            mode: circumstances.mode,
            basis: if circumstances.simulated { Basis::Simulated } else { self.basis() },
            seconds: totals.all.time.seconds(),
            frames: totals.all.frames,
            steps: totals.all.steps,
            fps: mean_frame.map(|mean| Span::SECOND.ratio(mean)),
            game_speed: (totals.advance.1 > Span::ZERO).then(|| totals.advance.0.ratio(totals.advance.1)),
            cpu_percent: circumstances.cpu_percent,
            frame_ms_p50: self.frame_times.percentile(50.0).map(Span::millis),
            frame_ms_p99: self.frame_times.percentile(99.0).map(Span::millis),
            frame_ms_max: totals.longest_frame.map(Span::millis),
            animation_error_ms_mean: totals.steady.animation_error().map(Span::millis),
            animation_error_ms_p95: self.errors.percentile(95.0).map(Span::millis),
            stutter_ms_mean: totals.steady.stutter().map(Span::millis),
            input_delay_ms_mean: totals.input_delay.get().map(Span::millis),
            // The lab always knows its display, so a frame without a count there was on one with no refresh to miss.
            missed_refreshes: match circumstances.simulated {
                true => totals.steady.missed_refreshes(),
                false => self.missed_refreshes(circumstances.refresh),
            },
            missed_beats: (!circumstances.is_script).then_some(totals.missed_beats),
            dropped_ms: (!circumstances.is_script).then(|| totals.dropped.millis()),
            vsync_requested: circumstances.vsync_requested,
            vsync_blocking: circumstances.vsync_blocking,
            present_mode: circumstances.present_mode,
            refresh_hz_measured: circumstances.refresh_hz_measured,
            checksum: format!("{:016x}", circumstances.checksum),
            input_delay_basis: if circumstances.simulated { DelayBasis::Simulated } else { self.delay_basis() },
            adapter: None,
            backend: None,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_slow_frame_just_before_or_at_the_end_does_not_change_the_speed() {
        let mut statistics = Statistics::default();
        for pair in [90, 10, 30, 10, 10, 60].map(Span::from_millis).windows(2) {
            let mut record = FrameRecord { advance: pair[0], ..FrameRecord::default() };
            record.stages[crate::trace::Stage::Draw as usize] = pair[1];
            statistics.add(&record);
        }
        let circumstances = Circumstances {
            mode: "fixed",
            simulated: true,
            is_script: false,
            cpu_percent: None,
            vsync_requested: true,
            vsync_blocking: None,
            present_mode: None,
            refresh_hz_measured: None,
            refresh: None,
            checksum: 0,
        };
        assert_eq!(statistics.summary(circumstances).game_speed, Some(1.0));
    }

    #[test]
    fn percentiles_are_nearest_rank() {
        let mut distribution = Distribution::default();
        for millis in [15, 20, 35, 40, 50] {
            distribution.add(Span::from_millis(millis));
        }
        let found =
            [5.0, 30.0, 40.0, 50.0, 99.0].map(|percent| distribution.percentile(percent).unwrap().millis().round());
        assert_eq!(found, [15.0, 20.0, 20.0, 35.0, 50.0]);
    }
}
