//! The gauges along the top, and the hints under them.

use glam::{Vec2, vec2};

use super::{PLAYER_COLOURS, readouts};
use crate::play::Ghost;
use crate::view::{Canvas, Colour, Rectangle, Scenery, Style, colour};
use crate::world::lander::{FULL_TANK, LOW_FUEL, Lander, Ship};
use crate::world::{Button, Difficulty, Scene};

/// The camera keeps the centre of a ship this far below the top, clear of the gauges.
pub const HEADROOM: f32 = 104.0;
/// Where the gauges end.
pub const HEIGHT: f32 = 68.0;
const MARGIN: f32 = 24.0;
const LABEL: Style = Style::new(13.0, colour::DIM);
const VALUE: Style = Style::new(15.0, colour::INK);
const HINT: Style = Style::new(14.0, colour::DIM);
const HINT_LINE: f32 = 25.0;

pub fn paint(canvas: &mut Canvas, area: Rectangle, lander: &Lander, scenery: &Scenery, with_hints: bool) {
    let origin: Vec2 = vec2(area.left + MARGIN, area.top + 26.0);
    let (value, column) = (Vec2::Y * 23.0, |x: f32| origin + Vec2::X * x);
    if let [one, two] = &lander.ships[..] {
        for (player, ship) in [one, two].into_iter().enumerate() {
            let at: Vec2 = column(player as f32 * 262.0);
            canvas.text(at, Style::new(13.0, PLAYER_COLOURS[player]), format_args!("PLAYER {}", player + 1));
            score(canvas, at + value, ship, lander.practice);
            fuel(canvas, at + Vec2::X * 102.0, 92.0, ship);
        }
    } else {
        let ship: &Ship = &lander.ships[0];
        canvas.text(origin, LABEL, "SCORE");
        score(canvas, origin + value, ship, lander.practice);
        fuel(canvas, column(116.0), 150.0, ship);
        canvas.text(column(336.0), LABEL, "ALTITUDE");
        canvas.text(column(336.0) + value, VALUE, format_args!("{:.0} m", readouts::altitude(lander, ship)));
        canvas.text(column(428.0), LABEL, "SITE");
        canvas.text(column(428.0) + value, VALUE, lander.launch.site.saturating_add(1));
        if let Some(best) = scenery.best {
            canvas.text(column(488.0), LABEL, "BEST");
            canvas.text(column(488.0) + value, VALUE, format_args!("{best:06}"));
        }
    }
    if with_hints {
        hints(canvas, vec2(origin.x, area.top + HEIGHT + 22.0), lander, scenery);
    }
}

/// The autopilot's points are no part of a practice flight.
fn score(canvas: &mut Canvas, at: Vec2, ship: &Ship, practice: bool) {
    canvas.text(at, Style::new(24.0, colour::INK).bold(), format_args!("{:06}", if practice { 0 } else { ship.score }));
}

fn fuel(canvas: &mut Canvas, at: Vec2, width: f32, ship: &Ship) {
    let low: bool = ship.fuel < LOW_FUEL;
    let (colour, label): (Colour, Style) =
        if low { (colour::RED, Style::new(13.0, colour::RED).bold()) } else { (colour::AMBER, LABEL) };
    canvas.text(at, label, if low { "FUEL LOW" } else { "FUEL" });
    let bar = |share: f32| Rectangle::new(at.x, at.y + 17.0, width * share, 12.0);
    canvas.rounded(bar(1.0), 3.0, 0.0, colour::SLATE.faded(0.7));
    if ship.fuel > 0.0 {
        canvas.rounded(bar(ship.fuel / FULL_TANK), (width * ship.fuel / FULL_TANK / 2.0).min(3.0), 0.0, colour);
    }
    canvas.text(at + vec2(width + 9.0, 23.0), VALUE, format_args!("{:.0}", ship.fuel));
}

/// Key caps and what they do. It returns where the next such hint can start.
pub fn keys(canvas: &mut Canvas, mut at: Vec2, labels: &[&str], action: &str) -> Vec2 {
    for label in labels {
        at.x = canvas.key_cap(at, label) + 4.0;
    }
    vec2(canvas.text(at + Vec2::X * 4.0, HINT, action) + 16.0, at.y)
}

fn hints(canvas: &mut Canvas, start: Vec2, lander: &Lander, scenery: &Scenery) {
    let mut lines = (0..).map(|line: u8| start + Vec2::Y * HINT_LINE * f32::from(line));
    let mut line = || lines.next().unwrap_or(start);
    let heading = |colour: Colour| Style::new(14.0, colour).bold();
    let key = scenery.key_label;
    if let Ghost::Watched { progress } = scenery.extras.ghost {
        let right: f32 = canvas.text(line(), heading(colour::VIOLET), "REPLAY");
        canvas.text(vec2(right + 10.0, start.y), HINT, format_args!("{:.0}% played", progress * 100.0));
        return;
    }
    if !scenery.current.is_played(Scene::Lander) {
        canvas.text(line(), heading(colour::CYAN), "AUTOPILOT");
        let thrust: Button = if lander.launch.two_players { Button::Forward } else { Button::Primary };
        keys(canvas, line(), &[key(0, thrust)], "take the controls");
        return;
    }
    if lander.practice {
        let right: f32 = canvas.text(line(), heading(colour::AMBER), "PRACTICE");
        canvas.text(vec2(right + 10.0, start.y), HINT, "the next flight scores");
    } else if let Ghost::Rival { points, .. } = scenery.extras.ghost {
        let at: Vec2 = line();
        let right: f32 = canvas.text(at, heading(colour::VIOLET), "GHOST");
        canvas.text(vec2(right + 10.0, at.y), HINT, format_args!("your best here, {points} points"));
    }
    // The lesson stays until it has been learnt: until the first landing.
    if !lander.is_flying() || !(lander.practice || lander.launch.scores == [0; 2]) {
        return;
    }
    canvas.text(line(), Style::new(14.0, colour::INK), "Land slow and upright on a green pad");
    for (player, &mark) in PLAYER_COLOURS.iter().enumerate().take(lander.ships.len()) {
        let mut at: Vec2 = line();
        let mut thrust: Button = Button::Primary;
        if lander.launch.two_players {
            at.x = canvas.text(at, heading(mark), player + 1) + 10.0;
            thrust = Button::Forward;
        }
        let at: Vec2 = keys(canvas, at, &[key(player, Button::Left), key(player, Button::Right)], "turn");
        keys(canvas, at, &[key(player, thrust)], "thrust");
    }
    if !lander.launch.two_players {
        keys(canvas, line(), &[key(0, Button::Abort)], "abort: level and climb");
    }
    if lander.launch.difficulty == Difficulty::Hard {
        canvas.text(line(), HINT, "A spin lasts until you stop it");
    }
}
