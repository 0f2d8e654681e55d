//! One sentence on what limits a loop, and what comes of that.

use std::fmt;

use super::{Motion, RIGHT_SPEED, Tally};
use crate::time::Span;

pub struct Limit<'a> {
    /// The frames that it speaks of, and a longer stretch that ends with them.
    pub tally: &'a Tally,
    pub lately: &'a Tally,
    pub refresh: Span,
    /// Whether the loop sleeps only to start late in the refresh, which is a way of waiting for the display.
    pub starts_late: bool,
    pub slow_motion: bool,
}

/// Milliseconds, as closely as anyone would say them.
fn roughly(millis: f32) -> impl fmt::Display {
    fmt::from_fn(move |formatter| write!(formatter, "{millis:.*}", usize::from(millis < 1.95)))
}

impl Limit<'_> {
    fn write_cause(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [work, load, busy_wait, mut sleep, mut display] = self.tally.spent();
        if self.starts_late {
            display += std::mem::take(&mut sleep);
        }
        let (work, refresh) = (work + load, self.refresh.millis() as f32);
        let frame = self.tally.frame_time().millis() as f32;
        // The GPU sets the pace if it is never idle, or if it alone is too slow for a refresh.
        let gpu: f32 = self.tally.gpu().map_or(0.0, |gpu| gpu.millis() as f32);
        if gpu > work / 2.0 && (gpu > 0.9 * frame || (gpu > refresh && self.tally.missed_share() > Some(0.1))) {
            return write!(formatter, "Each frame waits for the GPU, which is busy for {} ms", roughly(gpu));
        }
        write!(formatter, "Each frame works for {} ms", roughly(work))?;
        if load > work / 2.0 {
            write!(formatter, ", mostly added load,")?;
        }
        match self.tally.missed_share() {
            _ if busy_wait > frame / 5.0 => write!(formatter, " and then busy-waits for {}", roughly(busy_wait)),
            _ if sleep > frame / 5.0 => write!(formatter, " and then sleeps for {}", roughly(sleep)),
            Some(missed) if missed > 0.1 && work > refresh => write!(formatter, " and so misses refreshes"),
            _ if display + sleep + busy_wait < frame / 5.0 => write!(formatter, " and hardly waits"),
            Some(missed) if missed > 0.1 => write!(formatter, " and often waits for a later refresh"),
            Some(_) => write!(formatter, " and then waits for the display"),
            None => write!(formatter, " and then waits for {}", roughly(frame - work)),
        }
    }
}

impl fmt::Display for Limit<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.write_cause(formatter)?;
        let speed = self.tally.figures().game_speed;
        let hitched: bool =
            self.lately.stutters.iter().any(|error| f64::from(error.abs()) > self.refresh.millis() / 2.0);
        match self.tally.motion(self.refresh) {
            _ if self.slow_motion => write!(formatter, ", in slow motion."),
            _ if speed < 1.0 - RIGHT_SPEED => {
                write!(formatter, ", so the game runs at {:.0}% of its speed.", 100.0 * speed)
            }
            _ if speed > 1.5 => write!(formatter, ", so the game runs {speed:.1} times too fast."),
            _ if speed > 1.0 + RIGHT_SPEED => {
                write!(formatter, ", so the game runs {:.0}% too fast.", 100.0 * (speed - 1.0))
            }
            Some(Motion::Smooth) if hitched => {
                write!(formatter, ": the speed is right, and it is smooth but for hitches.")
            }
            Some(Motion::Smooth) => write!(formatter, ": the speed is right and the motion is smooth."),
            Some(Motion::Stutters) => write!(formatter, ": the speed is right, but the motion stutters."),
            Some(Motion::MayStutter) => write!(formatter, ": the speed is right, but the display is not followed."),
            Some(Motion::MayTear) => write!(formatter, ": the speed is right, but the picture may tear."),
            Some(Motion::Choppy) => write!(formatter, ": the speed is right, but the pictures are too few."),
            None => write!(formatter, ": the speed is right."),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::trace::History;
    use crate::trace::testing::REFRESH;

    #[test]
    fn a_smooth_second_after_a_hitch_is_not_called_simply_smooth() {
        for (error_ms, ending) in [(-17, "smooth but for hitches."), (17, "smooth but for hitches."), (1, "is smooth.")]
        {
            let mut history = History::default();
            history.add_frame(33.3, |record| record.animation_error = Some(Span::from_millis(error_ms)));
            history.add_even(REFRESH.millis(), 3.0);
            let tally = &history.tally(history.second_before(history.end())).unwrap();
            let lately = &history.tally(history.start()..history.end()).unwrap();
            let sentence =
                Limit { tally, lately, refresh: REFRESH, starts_late: false, slow_motion: false }.to_string();
            assert!(sentence.ends_with(ending), "{sentence}");
        }
    }
}
