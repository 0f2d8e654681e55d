//! The row of key caps at the foot of the window.

use arrayvec::{ArrayString, ArrayVec};
use glam::{Vec2, vec2};

use super::QUIET;
use crate::input::Key;
use crate::pacing::MODES;
use crate::screens::{Exhibit, PAGES, Screen, Shell};
use crate::settings::Action;
use crate::view::{Canvas, Rectangle};
use crate::world::{Button, Scene};

/// Between one hint and the next.
pub const GAP: f32 = 22.0;
/// What a cap adds to its label's width, and the space after it.
const CAP_PADDING: f32 = 12.0;
const AFTER_CAP: f32 = 8.0;

/// One or two keys on one cap, and what they do.
type Hint<'a> = ([&'a str; 2], &'a str);

/// The hints are in order of need, and those that do not fit are dropped. Help is always there, at the end.
pub fn paint_hints(canvas: &mut Canvas, row: Rectangle, shell: &Shell) {
    let mut modes: ArrayString<24> = ArrayString::new();
    let ends: [&str; 2] = [0, MODES.len() - 1].map(|place| shell.action_label(Action::mode(place)));
    if !ends.contains(&"") {
        [ends[0], "…", ends[1]].into_iter().for_each(|part| modes.push_str(part));
    }
    let action = |action: Action, words: &'static str| -> Hint<'_> { ([shell.action_label(action), ""], words) };
    let mut hints: ArrayVec<Hint<'_>, 20> = ArrayVec::new();
    match shell.screen {
        Screen::Play if shell.watching => hints.extend([
            action(Action::Retry, "watch again"),
            action(Action::Pause, "pause"),
            action(Action::SlowMotion, "slow motion"),
            ([modes.as_str(), ""], "timing mode"),
            action(Action::Graph, "graph"),
        ]),
        Screen::Play => {
            hints.extend(flying(shell));
            hints.push(([modes.as_str(), ""], "timing mode"));
            if shell.scene == Scene::Sphere && !shell.is_connected() {
                hints.extend([action(Action::Predictor, "predictor"), action(Action::Link, "link")]);
            }
            hints.push(action(Action::Vsync, "vsync"));
            if !shell.is_connected() {
                hints.extend([action(Action::Compare, "compare"), action(Action::Tour, "tour")]);
            }
            hints.extend([
                action(Action::Menu, "menu"),
                action(Action::Load, "load"),
                action(Action::Interpolation, "interpolation"),
                action(Action::Retry, "retry"),
                action(Action::Graph, "graph"),
            ]);
        }
        Screen::Compare => {
            let other: &str = if shell.comparison.flight().is_some() { "autopilot's" } else { "your flight" };
            hints.extend([
                (["←", "→"], "lane"),
                ([modes.as_str(), ""], "its mode"),
                action(Action::Compare, "back"),
                ([Key::Enter.us_label(), ""], if shell.projector.is_over() { "fly again" } else { "scorecard" }),
                action(Action::Pause, "pause"),
                action(Action::SlowMotion, "slow motion"),
            ]);
            hints.extend(shell.comparison.has_players_flight().then(|| action(Action::Autopilot, other)));
            hints.push(action(Action::Retry, "restart"));
        }
        Screen::Tour => {
            let is_last: bool = shell.tour.place + 1 == PAGES.len();
            hints.extend([
                action(Action::NextPage, if is_last { "finish" } else { "next" }),
                action(Action::PreviousPage, "previous"),
                action(Action::Tour, "leave the tour"),
                action(Action::Pause, "pause"),
            ]);
            hints.extend(flying(shell).into_iter().filter(|_| !matches!(shell.tour.page().exhibit, Exhibit::Toy(_))));
            hints.push(([modes.as_str(), ""], "timing mode"));
        }
    }

    // The menu leads to help too, for a player who has taken its key away.
    let help: Hint<'_> =
        action(if shell.action_label(Action::Help).is_empty() { Action::Menu } else { Action::Help }, "help");
    let limit: f32 = row.right + GAP - width(help.0, help.1);
    let mut at: Vec2 = vec2(row.left, row.centre().y);
    for (keys, words) in hints {
        if !keys[0].is_empty() && at.x + width(keys, words) <= limit {
            at.x = paint_one(canvas, at, keys, words);
        }
    }
    paint_one(canvas, at, help.0, help.1);
}

fn flying(shell: &Shell) -> ArrayVec<Hint<'_>, 4> {
    let one = |player: usize, button: Button, words: &'static str| -> Hint<'_> {
        ([shell.key_label(player, button), ""], words)
    };
    let turn = |player: usize, words: &'static str| -> Hint<'_> {
        ([Button::Left, Button::Right].map(|button| shell.key_label(player, button)), words)
    };
    let hints: &[Hint<'_>] = match shell.scene {
        Scene::Lander if shell.two_players() => &[
            turn(0, "turn 1"),
            one(0, Button::Forward, "thrust 1"),
            turn(1, "turn 2"),
            one(1, Button::Forward, "thrust 2"),
        ],
        Scene::Lander => &[turn(0, "turn"), one(0, Button::Primary, "thrust"), one(0, Button::Abort, "abort")],
        Scene::Sphere => &[turn(0, "turn"), one(0, Button::Forward, "forward"), one(0, Button::Back, "reverse")],
        Scene::Asteroids => &[
            turn(0, "turn"),
            one(0, Button::Forward, "thrust"),
            one(0, Button::Primary, "fire"),
            one(0, Button::Back, "stop"),
        ],
    };
    hints.iter().copied().collect()
}

/// With the gap after it.
pub fn width(keys: [&str; 2], words: &str) -> f32 {
    let second: f32 = if keys[1].is_empty() { 0.0 } else { QUIET.advance() + QUIET.width(keys[1]) };
    QUIET.width(keys[0]) + second + CAP_PADDING + AFTER_CAP + QUIET.width(words) + GAP
}

/// Returns where the next one starts.
pub fn paint_one(canvas: &mut Canvas, at: Vec2, keys: [&str; 2], words: &str) -> f32 {
    let space: &str = if keys[1].is_empty() { "" } else { " " };
    let right: f32 = canvas.key_cap(at, format_args!("{}{space}{}", keys[0], keys[1]));
    canvas.text(vec2(right + AFTER_CAP, at.y), QUIET, words) + GAP
}
