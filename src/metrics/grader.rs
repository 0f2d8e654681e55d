//! Judges each frame by when it reached the screen.

use super::FrameRecord;
use crate::time::{Moment, Span};

/// The window gives it estimated display times, and the lab true ones.
#[derive(Default)]
pub struct Grader {
    /// When the last frame was shown, and its game time.
    last_shown: Option<(Moment, Span)>,
    /// A key whose first frame was replaced before it could be shown.
    unshown_input: Option<Moment>,
}

impl Grader {
    /// Fills in the figures that follow from `record.displayed`. `refresh` is the period, if vsync keeps to one.
    pub fn grade(&mut self, record: &mut FrameRecord, refresh: Option<Span>) {
        self.unshown_input = self.unshown_input.or(record.input_at);
        (record.animation_error, record.input_delay, record.missed_refreshes) = (None, None, None);
        let Some(displayed) = record.displayed else { return };
        record.input_delay = self.unshown_input.take().map(|pressed| displayed - pressed);
        if let Some((last_displayed, last_game_time)) = self.last_shown.replace((displayed, record.game_time)) {
            let passed: Span = displayed - last_displayed;
            record.animation_error = Some(record.game_time - last_game_time - passed);
            record.missed_refreshes = refresh.map(|refresh| (passed.ratio(refresh).round() - 1.0) as u32);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_replaced_frame_hands_its_motion_and_its_key_to_the_next_one_shown() {
        let at = |millis| Moment::ORIGIN + Span::from_millis(millis);
        let mut grader = Grader::default();
        let [_, replaced, shown] = [(0, Some(at(10)), None), (4, None, Some(at(7))), (13, Some(at(30)), None)].map(
            |(millis, displayed, input_at)| {
                let game_time = Span::from_millis(millis);
                let mut record = FrameRecord { game_time, displayed, input_at, ..FrameRecord::default() };
                grader.grade(&mut record, Some(Span::from_millis(10)));
                record
            },
        );
        assert_eq!((replaced.animation_error, replaced.input_delay), (None, None));
        assert_eq!(shown.animation_error, Some(Span::from_millis(-7)));
        assert_eq!(shown.input_delay, Some(Span::from_millis(23)));
        assert_eq!(shown.missed_refreshes, Some(1));
    }
}
