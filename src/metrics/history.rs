//! The recent frames, as the graph shows them.

use std::collections::VecDeque;

use arrayvec::ArrayString;

use super::FrameRecord;
use crate::time::Span;

/// More than the widest graph has room for.
const BARS: usize = 640;
/// Quicker frames share a bar, so that at 3,000 frames a second the graph still spans a second or two.
const SHORTEST_BAR: Span = Span::from_millis(4);

/// The label of a change of setting.
pub type Mark = ArrayString<40>;

#[derive(Clone, Copy, Debug, Default)]
pub struct Bar {
    /// The longest of its frames: a spike must not be averaged away.
    pub worst: FrameRecord,
    pub mark: Option<Mark>,
    frames: u32,
    steps: u32,
    time: Span,
    advance: Span,
    error: Span,
    errors: u32,
}

/// Rates over the last second or so.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Figures {
    pub fps: f64,
    pub game_speed: f64,
    pub steps_per_frame: f64,
    pub animation_error: Span,
}

#[derive(Clone, Debug)]
pub struct History {
    bars: VecDeque<Bar>,
    filling: Bar,
}

impl Default for History {
    fn default() -> History {
        History { bars: VecDeque::with_capacity(BARS), filling: Bar::default() }
    }
}

impl History {
    pub fn add(&mut self, record: &FrameRecord) {
        let bar: &mut Bar = &mut self.filling;
        if record.frame_time() >= bar.worst.frame_time() {
            bar.worst = *record;
        }
        bar.frames += 1;
        bar.steps += record.steps;
        bar.time += record.frame_time();
        bar.advance += record.advance;
        bar.error += record.animation_error.unwrap_or_default().abs();
        bar.errors += u32::from(record.animation_error.is_some());
        if bar.time >= SHORTEST_BAR {
            if self.bars.len() == BARS {
                self.bars.pop_back();
            }
            self.bars.push_front(std::mem::take(bar));
        }
    }

    /// Labels the next bar.
    pub fn mark(&mut self, mark: Mark) {
        self.filling.mark = Some(mark);
    }

    /// The newest comes first.
    pub fn bars(&self) -> &VecDeque<Bar> {
        &self.bars
    }

    /// Over the last second, or since the last change of setting if that is more recent.
    pub fn figures(&self) -> Option<Figures> {
        let mut total: Bar = Bar::default();
        for bar in self.bars.iter().take_while(|bar| bar.mark.is_none()) {
            total.frames += bar.frames;
            total.steps += bar.steps;
            total.time += bar.time;
            total.advance += bar.advance;
            total.error += bar.error;
            total.errors += bar.errors;
            if total.time >= Span::SECOND {
                break;
            }
        }
        (total.frames > 0).then(|| Figures {
            fps: f64::from(total.frames) / total.time.seconds(),
            game_speed: total.advance.ratio(total.time),
            steps_per_frame: f64::from(total.steps) / f64::from(total.frames),
            animation_error: total.error / i64::from(total.errors.max(1)),
        })
    }
}
