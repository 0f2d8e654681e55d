use super::*;
use crate::trace::Motion;
use crate::trace::{Evidence, Stage};
use crate::world::math::Random;

pub const REFRESH: Span = Span::from_nanos(16_666_667);

pub fn at(millis: f64) -> Moment {
    Moment::ORIGIN + Span::from_millis_f64(millis)
}

impl History {
    /// Adds a frame at the right speed, with a quarter of its time spent drawing, which is shown as it ends.
    pub fn add_frame(&mut self, millis: f64, change: impl FnOnce(&mut FrameRecord)) {
        let time = Span::from_millis_f64(millis);
        let mut record = FrameRecord {
            id: self.number(self.samples.len()).into(),
            start: self.end,
            steps: 1,
            advance: time,
            displayed: Some(self.end + time),
            animation_error: Some(Span::ZERO),
            evidence: Evidence::Vouched,
            ..FrameRecord::default()
        };
        record.stages[Stage::Draw as usize] = time / 4;
        record.stages[Stage::Acquire as usize] = time - time / 4;
        change(&mut record);
        self.add(&record);
    }

    pub fn add_even(&mut self, millis: f64, seconds: f64) {
        (0..(1000.0 * seconds / millis).round() as u32).for_each(|_| self.add_frame(millis, |_| {}));
    }
}

#[test]
fn a_tally_of_any_stretch_agrees_with_counting_its_frames() {
    let (mut history, mut random) = (History::whole(), Random::new(1, 1));
    (0..8000).for_each(|_| history.add_frame(0.2 + 90.0 * f64::from(random.unit()).powi(8), |_| {}));
    for _ in 0..300 {
        let from = at(90_000.0 * f64::from(random.unit()));
        let range = from..from + Span::from_seconds(60).scaled(f64::from(random.unit()).powi(5));
        let within: Vec<_> = history.samples.iter().filter(|sample| range.contains(&sample.start)).collect();
        let longest = within.iter().max_by_key(|sample| sample.record().frame_time());
        let found = history.tally(range).map(|tally| (tally.frames as usize, tally.longest_start));
        assert_eq!(found, longest.map(|longest| (within.len(), longest.start)));
    }
}

#[test]
fn two_minutes_fit_in_39_mb_at_3000_frames_a_second_and_above() {
    for millis in [1.0 / 3.0, 0.25] {
        let mut history = History::default();
        history.add_even(millis, 125.0);
        let levels: usize = history.levels.iter().map(Level::bytes).sum();
        let events = MOST_EVENTS * (size_of::<(Moment, Mark)>() + 2 * size_of::<(Moment, Span)>());
        assert!(history.samples.capacity() * size_of::<Sample>() + levels + events < 39_000_000);
        assert!(((history.end() - history.start()).seconds() - 120.0).abs() < 0.02);
        assert_eq!(history.samples.len(), MOST_FRAMES);
    }
}

#[test]
fn a_pause_leaves_no_gap() {
    let mut history = History::default();
    history.add_even(10.0, 1.0);
    history.add_frame(10.0, |record| {
        (record.id, record.start, record.displayed) = (500.into(), at(60_000.0), Some(at(60_010.0)));
    });
    assert_eq!(history.end(), at(1010.0));
    assert_eq!(history.records().last().unwrap().displayed, Some(at(1010.0)));
}

#[test]
fn figures_start_again_at_a_mark_and_hold_however_slow_the_frames() {
    let mut history = History::default();
    history.add_even(10.0, 2.0);
    history.mark(Mark::from("load").unwrap());
    history.add_even(50.0, 0.2);
    assert!((history.figures().unwrap().fps - 20.0).abs() < 1e-3);
    history.add_even(2000.0, 4.0);
    assert!((history.figures().unwrap().fps - 0.5).abs() < 1e-3);
}

#[test]
fn refreshes_show_repeats_frames_never_seen_and_tears() {
    let mut history = History::default();
    for shown in [Some(10.0), Some(30.0), None, Some(40.0), Some(48.0), Some(52.0)] {
        history.add_frame(8.0, |record| (record.displayed, record.may_tear) = (shown.map(at), true));
    }
    let mut room = [Refresh::default(); 8];
    let found = history.refreshes(history.end(), Span::from_millis(10), &mut room);
    let found: Vec<_> = found.iter().map(|refresh| (refresh.frame, refresh.others, refresh.tear)).collect();
    let whole = |frame, others| (frame, others, Tear::No);
    let torn = (Some(6), 1, Tear::Known);
    assert_eq!(found, [whole(Some(1), 0), whole(None, 0), whole(Some(2), 0), whole(Some(4), 1), torn]);
}

#[test]
fn even_motion_is_smooth_at_any_speed_but_not_at_seven_frames_a_second() {
    let motion = |(millis, errors, speed_error): (f64, [i64; 2], i64)| {
        let mut history = History::default();
        for frame in 0..60 {
            history.add_frame(millis, |record| {
                record.animation_error = Some(Span::from_millis(errors[frame % 2]));
                record.speed_error = Span::from_millis(speed_error);
            });
        }
        history.tally(history.start()..history.end()).unwrap().motion(REFRESH).unwrap()
    };
    let found = [(16.0, [0, 0], 0), (7.0, [9, 9], 9), (16.0, [0, -16], 0), (143.0, [0, 0], 0)].map(motion);
    assert_eq!(found, [Motion::Smooth, Motion::Smooth, Motion::Stutters, Motion::Choppy]);
}

#[test]
fn even_frames_that_do_not_wait_for_the_refresh_are_not_called_smooth() {
    let motion = |millis: f64| {
        let mut history = History::default();
        for _ in 0..60 {
            history.add_frame(millis, |record| {
                (record.animation_error, record.evidence, record.may_tear) =
                    (Some(Span::ZERO), crate::trace::Evidence::Vouched, true);
            });
        }
        history.tally(history.start()..history.end()).unwrap().motion(REFRESH).unwrap()
    };
    assert_eq!([21.0, 5.0].map(motion), [Motion::MayStutter, Motion::MayTear]);
}

#[test]
fn the_speed_stays_right_as_a_hitch_enters_and_leaves_the_last_second() {
    let (mut history, mut last) = (History::default(), 16.0);
    for frame in 0..300 {
        let millis = if frame == 150 { 106.0 } else { 16.0 };
        history
            .add_frame(millis, |record| record.advance = Span::from_millis_f64(std::mem::replace(&mut last, millis)));
        assert!((history.figures().unwrap().game_speed - 1.0).abs() < 1e-3, "frame {frame}");
    }
}
