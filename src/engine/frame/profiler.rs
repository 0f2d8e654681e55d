//! Keeps each frame's record, and sums up the run.

use frameburn_pacer::Vsync;

use super::Frame;
use crate::engine::FrameHost;
use crate::engine::Frontend;
use crate::engine::pacing::LastTurn;
use crate::engine::simulation::{Snapshot, Totals};
use crate::time::{Moment, Rate, Span};
use crate::trace::{Circumstances, FrameRecord, Grader, Mark, Monitor, Stage, Summary};

#[derive(Default)]
pub struct Profiler {
    pub grader: Grader,
    pub monitor: Monitor,
    /// The record of the frame that is running or just ran. It stays open through the wait for an image.
    pub open: FrameRecord,
    /// The record of the coming frame, which starts with the mode's waits.
    next: FrameRecord,
    /// When the last key was pressed whose delay has been measured.
    pub input_shown: Option<Moment>,
    /// Idle frames say nothing about the mode, so they are left out.
    counts: bool,
    changes: u8,
    charged_until: Moment,
    pub progress: Totals,
    game_time: Span,
}

impl Profiler {
    /// Books the time since the last charge.
    pub fn charge(&mut self, stage: Stage, now: Moment) {
        let is_ahead: bool = matches!(stage, Stage::Sleep | Stage::Count);
        let record: &mut FrameRecord = if is_ahead { &mut self.next } else { &mut self.open };
        record.stages[stage as usize] += now - std::mem::replace(&mut self.charged_until, now);
    }

    /// Notes what this frame shows that the last one did not.
    pub fn note_shown(&mut self, snapshot: &Snapshot) {
        let before: Totals = std::mem::replace(&mut self.progress, snapshot.progress);
        let record: &mut FrameRecord = &mut self.open;
        record.steps = (snapshot.progress.steps - before.steps) as u32;
        record.dropped = snapshot.progress.dropped - before.dropped;
        record.missed_beats = (snapshot.progress.missed_beats - before.missed_beats) as u32;
        record.bursts = snapshot.bursts;
        record.game_time = snapshot.shown_time();
        record.advance = record.game_time - std::mem::replace(&mut self.game_time, record.game_time);
        if std::mem::replace(&mut self.input_shown, snapshot.input_at) != snapshot.input_at {
            record.input_at = snapshot.input_at;
        }
    }

    /// Marks a change, from which the statistics start again.
    pub fn note(&mut self, change: &str) {
        self.changes = self.changes.wrapping_add(1);
        self.monitor.note_change(self.open.id, Mark::from(change).unwrap_or_default());
    }

    /// Hands on the frames that have been graded. Unless `patient`, that is all of them.
    fn publish<F>(&mut self, patient: bool, host: &mut dyn FrameHost<F>) {
        while let Some(record) = self.grader.next(patient) {
            self.monitor.add(&record, host.now(), || host.cpu_time());
            host.record(&record);
        }
    }
}

impl<F: Frontend> Frame<F> {
    /// Closes the last frame's record and opens this one's.
    pub(super) fn begin(&mut self, host: &mut dyn FrameHost<F>) {
        if self.waiting.is_mid_frame {
            return;
        }
        let idle = self.is_idle();
        self.presentation.begin(host.now(), idle, self.instructions.paused);
        let (profiler, frame) = (&mut self.profiler, self.presentation.frame);
        let mut next = std::mem::take(&mut profiler.next);
        if profiler.counts && self.visible {
            profiler.open.displayed = (!idle).then_some(frame.last_shown);
            profiler.grader.add(profiler.open, self.presentation.refresh());
            profiler.publish(true, host);
        } else {
            self.presentation.listen(host, &mut profiler.grader);
            profiler.publish(false, host);
            profiler.monitor.note_pause(host.now(), host.cpu_time());
            next = FrameRecord::default();
        }
        profiler.open = FrameRecord { id: frame.id, start: profiler.charged_until - next.frame_time(), ..next };
    }

    /// The last frame has no next one to close its record. It is logged, but its wait is cut short, so it is not judged.
    pub(super) fn log_last_frame(&mut self, host: &mut dyn FrameHost<F>) {
        self.profiler.publish(false, host);
        if std::mem::take(&mut self.profiler.counts) {
            host.record(&self.profiler.open);
        }
    }

    pub(super) fn end(&mut self, now: Moment) {
        self.profiler.counts = !self.is_idle();
        let (record, timing) = (&mut self.profiler.open, &self.instructions.timing);
        (record.mode, record.vsync, record.scene) = (timing.mode.name, timing.vsync, self.instructions.controls.scene);
        record.changes = self.profiler.changes;
        record.may_tear = self.presentation.granted.is_some_and(|granted| granted.present_mode == "Immediate");
        self.waiting.begin_after(LastTurn { start: record.start_of(Stage::Input), end: now });
    }

    /// The state of things now, for a summary.
    pub fn circumstances(&self, cpu_percent: Option<f64>) -> Circumstances {
        let pacer = &self.presentation.pacer;
        Circumstances {
            mode: self.instructions.timing.mode.name,
            simulated: false,
            is_script: self.instructions.timing.mode.is_script(),
            cpu_percent,
            vsync_requested: self.instructions.timing.vsync,
            vsync_blocking: match pacer.vsync() {
                Vsync::Blocking => Some(true),
                Vsync::Off | Vsync::NotBlocking => Some(false),
                _ => None,
            },
            present_mode: self.presentation.granted.map(|granted| granted.present_mode),
            refresh_hz_measured: pacer.measured_rate().map(Rate::per_second),
            refresh: self.presentation.refresh(),
            checksum: self.simulation.snapshot().current.checksum(),
        }
    }

    /// The frame's own account of the time since the last change of setting.
    pub fn summary(&self, now: Moment, cpu_time: Option<Span>) -> Summary {
        let monitor = &self.profiler.monitor;
        monitor.statistics.summary(self.circumstances(monitor.overall_cpu_percent(now, cpu_time)))
    }
}
