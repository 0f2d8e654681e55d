//! What a virtual computer's display has lately shown, and is about to.

use arrayvec::ArrayVec;

use super::{Shot, launch};
use crate::engine::Picture;
use crate::engine::pacing::Timing;
use crate::lab::{Bare, Observer};
use crate::time::{Moment, Span};
use crate::trace::{FrameRecord, Mark, Monitor, Reel, Stage};
use crate::world::Cue;

/// More than a slow pilot looks back.
const MEMORY: Span = Span::from_millis(700);

/// Something that adds to a machine's costs, or measures its frames. Times are from the launch.
pub trait Attachment {
    /// What a step, a load or a drawing costs beyond the machine's own charge.
    fn cost(&mut self, _stage: Stage, _now: Span) -> Span {
        Span::ZERO
    }

    fn drawn(&mut self, _shot: &mut Shot) {}

    /// Before the monitor gets it.
    fn shown(&mut self, _record: &mut FrameRecord) {}
}

impl Attachment for () {}

pub struct Film<A> {
    pub attachment: A,
    /// Its frames have their true display times, which the loop itself may not know.
    pub monitor: Monitor,
    /// If anybody wants them, the frames that the monitor has got since they were last taken.
    pub fresh: Option<Vec<FrameRecord>>,
    /// As of the newest frame.
    pub(super) timing: Timing,
    slow_motion: bool,
    /// Not yet heard. The engine is left out, since it goes with the picture.
    pub(super) cues: ArrayVec<Cue, 16>,
    pub(super) shots: Reel<Shot>,
    /// Drawn, and not yet presented.
    drawn: Option<Shot>,
    /// A change of setting and when it was first drawn, until that frame's record comes.
    change: Option<(Moment, Mark)>,
    /// The CPU time used by the last readout.
    cpu_used: (Moment, Span),
}

fn simulated_monitor() -> Monitor {
    let mut monitor: Monitor = Monitor::default();
    monitor.history.simulated = true;
    monitor
}

impl<A> Film<A> {
    pub(super) fn new(attachment: A, timing: Timing) -> Film<A> {
        Film {
            attachment,
            monitor: simulated_monitor(),
            fresh: None,
            timing,
            slow_motion: false,
            cues: ArrayVec::new(),
            shots: Reel::default(),
            drawn: None,
            change: None,
            cpu_used: (Moment::ORIGIN, Span::ZERO),
        }
    }

    /// What is on the screen at `time`. The first frame is drawn during the warm-up, so there always is something.
    pub fn at(&self, time: Span) -> &Shot {
        &self.shots[self.shots.place_at(time)]
    }

    pub(super) fn forget_frames(&mut self) {
        (self.monitor, self.change) = (simulated_monitor(), None);
    }

    pub(super) fn read_out(&mut self, now: Moment, cpu_used: Span, paused: bool) {
        self.shots.forget_before(now - launch() - MEMORY);
        self.cpu_used = (now, cpu_used);
        if paused {
            return self.monitor.note_pause(now, Some(cpu_used));
        }
        self.monitor.refresh_readouts();
        if (now - launch()).nanos() % Span::SECOND.nanos() == 0 {
            self.monitor.sample_cpu(now, Some(cpu_used));
        }
    }
}

impl<A: Attachment> Observer for Film<A> {
    fn burden(&mut self, stage: Stage, now: Moment) -> Span {
        self.attachment.cost(stage, now - launch())
    }

    fn drawn(&mut self, _: &Bare, picture: &Picture<'_>) {
        let before = (self.timing, self.slow_motion);
        (self.timing, self.slow_motion) = (*picture.timing, picture.slow_motion);
        if before.0 != self.timing {
            self.change = Some((picture.now, self.timing.change_from(&before.0)));
        } else if before.1 != self.slow_motion {
            self.change = Some((picture.now, Timing::change_of_pace(self.slow_motion)));
        }
        self.attachment.drawn(self.drawn.insert(Shot::of(picture, picture.now - launch())));
    }

    fn presented(&mut self, at: Moment) {
        if let Some(shot) = self.drawn.take() {
            self.shots.add(Shot { shown: at - launch(), ..shot });
        }
    }

    fn heard(&mut self, cues: &[Cue]) {
        let room: usize = self.cues.remaining_capacity();
        self.cues.extend(cues.iter().copied().filter(|cue| !matches!(cue, Cue::Engine(_))).take(room));
    }

    fn shown(&mut self, record: &FrameRecord) {
        if let Some((_, mark)) = self.change.take_if(|(at, _)| *at <= record.start_of(Stage::Draw)) {
            self.monitor.note_change(record.id, mark);
        }
        let (now, cpu_used) = self.cpu_used;
        let mut record: FrameRecord = *record;
        self.attachment.shown(&mut record);
        self.monitor.add(&record, now, || Some(cpu_used));
        self.fresh.iter_mut().for_each(|fresh| fresh.push(record));
    }
}
