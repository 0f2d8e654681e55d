//! Beats that a loop keeps by chance. The lab's tests cover real displays.

use super::*;

/// Enough wake-ups for one survey, and too few for two.
const ONE_SURVEY: u32 = 29;
const BLOCKING: Span = Span::from_millis(6);

struct Rig(DisplayClock, Moment);

impl Rig {
    fn after_denials(count: u32) -> Rig {
        let mut rig = Rig(DisplayClock::default(), Moment::ORIGIN);
        for _ in 0..count {
            rig.0.set_requested(true);
            assert_eq!(rig.wake(ONE_SURVEY, 66, Span::ZERO), Vsync::NotBlocking);
        }
        rig.0.set_requested(true);
        rig
    }

    fn wake(&mut self, count: u32, hertz: u32, blocked: Span) -> Vsync {
        for _ in 0..count {
            self.1 += Rate::hertz(hertz).period();
            self.0.observe(Wake { at: self.1, blocked, rested: false, work: Span::ZERO });
        }
        self.0.vsync()
    }
}

#[test]
fn the_timer_takes_the_rate_of_a_lasting_beat_but_not_of_a_chance_one() {
    for (steady_wakes, timer_hertz) in [(300, 66.0), (60, 60.0)] {
        let mut rig = Rig::after_denials(0);
        assert_eq!(rig.wake(steady_wakes, 66, BLOCKING), Vsync::Locked);
        assert_eq!(rig.wake(100, 66, Span::ZERO), Vsync::NotBlocking);
        assert_eq!(rig.0.likely_rate().per_second().round(), timer_hertz);
    }
}

#[test]
fn after_finding_no_vsync_twice_it_believes_only_a_beat_that_it_finds_twice() {
    assert_eq!(Rig::after_denials(1).wake(ONE_SURVEY, 66, BLOCKING), Vsync::Locked);
    let mut rig = Rig::after_denials(2);
    let locked = [66, 74, 74].map(|hertz| rig.wake(ONE_SURVEY, hertz, BLOCKING) == Vsync::Locked);
    assert_eq!(locked, [false, false, true]);
}
