//! The card that says how a player's flight ended, and what comes next.

use std::fmt;

use glam::{Vec2, vec2};

use super::readouts::Tenths;
use super::{PLAYER_COLOURS, hud};
use crate::play::Ghost;
use crate::time::Span;
use crate::view::{Canvas, Colour, Rectangle, Scenery, Style, colour};
use crate::world::lander::{Approach, Grade, LIMITS, Lander, Outcome, Ship, State};
use crate::world::{Button, Scene};

const SIZE: Vec2 = vec2(468.0, 142.0);
const PADDING: f32 = 18.0;
/// The landing or the crash is seen first, and the camera has moved it out from under the card.
const DELAY: Span = Span::from_millis(600);
const PLAIN: Style = Style::new(14.0, colour::INK);

/// Where the card goes, if there is one. The autopilot gets none: in a runaway mode it would flash.
pub fn place(area: Rectangle, lander: &Lander, scenery: &Scenery) -> Option<Rectangle> {
    let watched: Option<f32> =
        if let Ghost::Watched { progress } = scenery.extras.ghost { Some(progress) } else { None };
    let wanted: bool = watched.map_or(scenery.current.is_played(Scene::Lander), |progress| progress >= 1.0);
    let top: f32 = area.top + hud::HEIGHT + ((area.height() - 340.0) * 0.22).max(0.0);
    let mut card: Rectangle = Rectangle::new(area.centre().x - SIZE.x / 2.0, top, SIZE.x, SIZE.y);
    if card.shrunk(-8.0).overlaps(scenery.covered) {
        card = Rectangle::new((scenery.covered.left - 8.0 - SIZE.x).max(area.left), top, SIZE.x, SIZE.y);
    }
    (wanted && lander.time_down()? >= DELAY).then_some(card)
}

pub fn paint(canvas: &mut Canvas, card: Rectangle, lander: &Lander, scenery: &Scenery) {
    let landed: bool = lander.ships.iter().any(|ship| ship.anchor().is_some());
    canvas.panel(card, if landed { colour::GREEN } else { colour::RED }.mix(colour::PANEL, 0.45));
    let inner: Rectangle = card.shrunk(PADDING);
    let line = |down: f32| vec2(inner.left, card.top + down);
    match (&lander.ships[..], lander.ships[0].state) {
        ([_], State::Down { outcome, approach, .. }) => {
            headline(canvas, line(24.0), inner.right, outcome, lander.practice);
            figures(canvas, line(51.0), inner.width(), approach);
        }
        (ships, _) => {
            for (player, ship) in ships.iter().enumerate() {
                player_row(canvas, line(28.0 + 30.0 * player as f32), inner.right, player, ship);
            }
        }
    }
    standing(canvas, line(94.0), lander, scenery);
    let footer: Vec2 = line(120.0);
    if let Ghost::Watched { .. } = scenery.extras.ghost {
        canvas.text(footer, Style::new(14.0, colour::VIOLET), "End of the replay");
        return;
    }
    let next: &str = match lander.result() {
        Some(_) if lander.practice => "start the campaign",
        Some(_) => "play again",
        None if landed => "next site",
        None => "try again",
    };
    let at: Vec2 = hud::keys(canvas, footer, &[(scenery.key_label)(0, Button::Continue)], next);
    if lander.result().is_none() {
        hud::keys(canvas, at, &[scenery.retry_label], "new campaign");
    }
}

fn headline(canvas: &mut Canvas, at: Vec2, right: f32, outcome: Outcome, practice: bool) {
    let (title, colour): (&str, Colour) = match outcome {
        Outcome::Landed { grade: Grade::Perfect, .. } => ("PERFECT LANDING", colour::GREEN),
        Outcome::Landed { grade: Grade::Good, .. } => ("GOOD LANDING", colour::GREEN),
        Outcome::Landed { grade: Grade::Hard, .. } => ("HARD LANDING", colour::AMBER),
        Outcome::Crashed(_) => ("CRASHED", colour::RED),
    };
    canvas.text(at, Style::new(20.0, colour).bold(), title);
    let (end, style): (Vec2, Style) = (vec2(right, at.y), Style::new(16.0, colour::INK).right());
    match outcome {
        Outcome::Landed { multiplier, .. } if practice => {
            canvas.text(end, style, format_args!("on the ×{multiplier} pad"))
        }
        Outcome::Landed { multiplier, .. } => {
            let points: u32 = outcome.points();
            canvas.text(end, style, format_args!("{} × {multiplier} = {points} points", points / multiplier))
        }
        Outcome::Crashed(crash) => canvas.text(end, style, crash),
    };
}

/// Each of the three figures over its limit.
fn figures(canvas: &mut Canvas, start: Vec2, width: f32, approach: Approach) {
    let within: [bool; 3] = approach.within(LIMITS);
    let mut column = |index: usize, figure: fmt::Arguments, limit: fmt::Arguments| {
        let at: Vec2 = start + Vec2::X * width * [0.0, 0.38, 0.73][index];
        let (style, note, word): (Style, Colour, &str) = if within[index] {
            (PLAIN, colour::DIM, "limit")
        } else {
            (Style::new(14.0, colour::RED).bold(), colour::RED, "over")
        };
        canvas.text(at, style, figure);
        canvas.text(at + Vec2::Y * 18.0, Style::new(13.0, note), format_args!("{word} {limit}"));
    };
    column(0, format_args!("descent {} m/s", Tenths(approach.descent.max(0.0))), format_args!("{:.1}", LIMITS.descent));
    column(1, format_args!("drift {} m/s", Tenths(approach.drift)), format_args!("{:.1}", LIMITS.drift));
    column(2, format_args!("tilt {}°", Tenths(approach.tilt)), format_args!("{}°", LIMITS.tilt));
}

fn player_row(canvas: &mut Canvas, at: Vec2, right: f32, player: usize, ship: &Ship) {
    let name: Style = Style::new(16.0, PLAYER_COLOURS[player]).bold();
    let at: Vec2 = vec2(canvas.text(at, name, format_args!("PLAYER {}", player + 1)) + 14.0, at.y);
    let Some(outcome) = ship.outcome() else {
        canvas.text(at, Style::new(14.0, colour::DIM), "out of fuel");
        return;
    };
    canvas.text(at, Style::new(14.0, if outcome.points() > 0 { colour::GREEN } else { colour::RED }), outcome);
    canvas.text(vec2(right, at.y), PLAIN.right(), format_args!("+{}", outcome.points()));
}

/// What the flight means for the campaign.
fn standing(canvas: &mut Canvas, at: Vec2, lander: &Lander, scenery: &Scenery) {
    let style: Style = Style::new(14.0, colour::AMBER);
    match (lander.result(), &lander.ships[..]) {
        (Some(_), _) if lander.practice => canvas.text(at, style, "That was practice. Now the score counts."),
        (Some(_), [one, two]) if one.score == two.score => canvas.text(at, style.bold(), "OUT OF FUEL. It is a draw."),
        (Some(score), [one, _]) => {
            let winner: u8 = if one.score == score { 1 } else { 2 };
            canvas.text(at, style.bold(), format_args!("OUT OF FUEL. Player {winner} wins with {score} points."))
        }
        (Some(score), _) => {
            let record: &str = if score > 0 && scenery.best == Some(score) { ": your best" } else { "" };
            canvas.text(at, style.bold(), format_args!("OUT OF FUEL. Final score {score}{record}."))
        }
        (None, [ship]) => match ship.outcome().map_or(0.0, Outcome::fuel) {
            0.0 => canvas.text(at, style, "A softer, straighter landing earns fuel."),
            fuel => canvas.text(at, style, format_args!("Fuel {fuel:+}. The campaign lasts as long as the fuel.")),
        },
        (None, _) => canvas.text(at, style, "The campaign lasts as long as the fuel."),
    };
}
