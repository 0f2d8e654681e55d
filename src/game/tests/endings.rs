//! What the frame does when a game, a connection or the whole program ends.

use super::desk::Desk;
use super::*;
use crate::lab::Machine;
use crate::lab::tests::{assert_near, millis, plain, seconds};
use crate::net::{Arrival, Link, Packet};

fn recording(scene: Scene) -> Desk {
    Desk::start(Machine::default(), Stored::default(), Start { scene, ..Start::default() }, true)
}

#[test]
fn quitting_saves_the_recording_wherever_the_game_happens_to_be() {
    // On the frame's thread, on the stepper's, paused there, and on the shelf during a lesson.
    for keys in [&[][..], &[Key::Digit6], &[Key::Digit7, Key::P], &[Key::Digit6, Key::T]] {
        let mut desk = recording(Scene::Lander);
        for key in [Key::Space].iter().chain(keys) {
            desk.strike(&[*key]).wait(1000);
        }
        desk.post(Post::Order(crate::engine::Order::Quit)).wait(100);
        assert!(desk.computer.has_ended(), "{keys:?}");
        let is_whole = |request: &Request| matches!(request, Request::SaveRecording(replay) if replay.verify().matches() && replay.duration() > millis(900));
        assert_eq!(desk.requests.iter().filter(|request| is_whole(request)).count(), 1, "{keys:?}");
    }
}

#[test]
fn a_finished_game_is_saved_only_if_its_timing_was_the_default() {
    for (keys, saved) in [(&[][..], true), (&[Key::Digit9], false)] {
        let mut desk = recording(Scene::Asteroids);
        desk.strike(keys);
        for held in [Key::Space, Key::Left, Key::Up] {
            desk.hold(held, true);
        }
        desk.wait(300000);
        assert_eq!(desk.requests.iter().any(|request| matches!(request, Request::Save(Save::Scores(_)))), saved);
    }
}

#[test]
fn a_connection_that_ends_says_why_and_gives_the_flight_back_as_it_was() {
    struct EndsAt(Moment);
    impl Link for EndsAt {
        fn receive(&mut self, now: Moment) -> Option<Arrival> {
            (now >= self.0).then(|| Arrival::Closed("The server went away".into()))
        }

        fn send(&mut self, _: &Packet, _: Moment) {}
    }
    for mode in [Key::Digit0, Key::Digit6] {
        let mut desk = recording(Scene::Lander);
        for key in [mode, Key::Space, Key::P] {
            desk.strike(&[key]).wait(1000);
        }
        let flight = desk.world();
        desk.post(News::Link(Box::new(EndsAt(desk.computer.now() + seconds(1))))).wait(900);
        assert_eq!((desk.shell().is_connected(), desk.world().scene), (true, Scene::Sphere));
        desk.wait(1000);
        assert_eq!((desk.shell().is_connected(), desk.world()), (false, flight));
        assert!(
            desk.requests.iter().any(|request| matches!(request, Request::Complain(why) if why.contains("went away")))
        );
    }
}

#[test]
fn a_pause_counts_neither_as_input_delay_nor_as_idle_cpu() {
    let mut desk = Desk::of(&plain("unthrottled"), false);
    // The first few frames are not judged.
    desk.wait(100);
    desk.hold(Key::Space, true);
    for (key, span) in [(Key::Left, 3), (Key::Escape, 30), (Key::Escape, 3)] {
        desk.strike(&[key]);
        desk.wait(1000 * span);
    }
    let summary = desk.computer.frame.summary(desk.computer.now(), Some(desk.computer.hardware.busy));
    assert!(summary.input_delay_ms_mean.is_some_and(|delay| delay < 5.0), "{summary:?}");
    assert_near(summary.cpu_percent, 100.0, 0.1);
}

#[test]
fn a_best_flight_is_saved_again_on_the_way_out_in_case_the_first_try_failed() {
    use crate::engine::Frontend;
    let mut desk = recording(Scene::Lander);
    let flight = crate::lab::Experiment::default().autopilot_flight();
    let report = crate::engine::play::Report::Flight { replay: flight.clone(), landed: true, best: true };
    desk.wait(100).computer.frame.frontend.report(report, Moment::ORIGIN);
    desk.wait(100).requests.clear();
    desk.post(Post::Order(crate::engine::Order::Quit)).wait(100);
    assert!(
        desk.requests.iter().any(|request| matches!(request, Request::Save(Save::Ghost(saved)) if *saved == flight))
    );
}
