//! The figures beside each ship, where the player is already looking.

use std::fmt;

use glam::{Vec2, vec2};

use super::PLAYER_COLOURS;
use super::camera::Camera;
use crate::view::{Canvas, Colour, Rectangle, Style, colour};
use crate::world::lander::{Approach, FOOT, GRAVITY, LIMITS, Lander, Outcome, Pad, Ship, State, THRUST};

const SIZE: f32 = 15.0;
const LINE: f32 = 20.0;
/// Room for a figure of 11 characters and a verdict of 9, on three lines and a warning.
const BLOCK: Vec2 = vec2(21.0 * 0.6 * SIZE, 4.0 * LINE);
/// The warning comes this long before the last moment at which a full burn would still stop the fall.
const REACTION_SECONDS: f32 = 1.0;

/// Rounded up to a tenth, so that a figure over its limit never reads as equal to it.
pub struct Tenths(pub f32);

impl fmt::Display for Tenths {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{:.1}", (self.0.abs() * 10.0 - 1e-3).ceil().abs() / 10.0)
    }
}

pub fn altitude(lander: &Lander, ship: &Ship) -> f32 {
    let position: Vec2 = ship.pose.position;
    let height: f32 = position.y + FOOT.y - lander.terrain.surface(position.x, lander.time);
    if ship.is_flying() { height.max(0.0) } else { 0.0 }
}

/// Each block goes on whichever side of its ship is clear of the inset and of the texts from `first_text` on.
pub fn paint(canvas: &mut Canvas, camera: &Camera, lander: &Lander, covered: Rectangle, first_text: usize) {
    for (player, ship) in lander.ships.iter().enumerate().filter(|(_, ship)| ship.state != State::Grounded) {
        let centre: Vec2 = camera.to_screen(ship.pose.position);
        let centre: Vec2 =
            centre.clamp(vec2(camera.area.left, camera.area.top), vec2(camera.area.right, camera.area.bottom));
        let gap: f32 = 1.3 * FOOT.x * camera.ship_scale + 10.0;
        let outwards: f32 = if ship.pose.position.x < camera.subject.x { -1.0 } else { 1.0 };
        let beside = |side: f32, down: f32| centre + vec2(side * (gap + BLOCK.x / 2.0), down);
        let places: [Vec2; 4] =
            [beside(outwards, -6.0), beside(-outwards, -6.0), beside(outwards, 60.0), beside(-outwards, 60.0)];
        let is_clear = |block: &Rectangle| {
            !block.overlaps(covered)
                && camera.area.contains(vec2(block.left, block.top))
                && camera.area.contains(vec2(block.right, block.bottom))
                && canvas.texts[first_text..].iter().all(|text| !text.bounds().overlaps(*block))
        };
        let Some(block) = places.map(|place| Rectangle::around(place, BLOCK)).into_iter().find(is_clear) else {
            continue;
        };
        let start: Vec2 = vec2(block.left, block.top + LINE / 2.0);
        match ship.outcome() {
            Some(outcome) => paint_outcome(canvas, start, outcome),
            None => paint_approach(canvas, start, lander, ship),
        }
        if lander.launch.two_players && ship.is_flying() {
            let above: Vec2 = centre - Vec2::Y * (FOOT.x * camera.ship_scale + 12.0);
            let style: Style = Style::new(13.0, PLAYER_COLOURS[player]).bold().centred();
            canvas.text(above, style, player + 1);
        }
    }
}

fn paint_outcome(canvas: &mut Canvas, start: Vec2, outcome: Outcome) {
    let (second, plain): (Vec2, Style) = (start + Vec2::Y * LINE, Style::new(SIZE, colour::INK));
    match outcome {
        Outcome::Landed { grade, .. } => {
            canvas.text(start, Style::new(SIZE, colour::GREEN).bold(), format_args!("{grade} landing"));
            canvas.text(second, plain, format_args!("+{} points", outcome.points()));
        }
        Outcome::Crashed(crash) => {
            canvas.text(start, Style::new(SIZE, colour::RED).bold(), "crashed");
            canvas.text(second, plain, crash);
        }
    }
}

fn paint_approach(canvas: &mut Canvas, start: Vec2, lander: &Lander, ship: &Ship) {
    let x: f32 = ship.pose.position.x;
    let pad: Pad = lander.terrain.nearest_pad(x);
    // Over the moving pad, drift is what the landing will be judged on: the speed relative to the pad.
    let over_pad: bool = (x - pad.centre(lander.time)).abs() < pad.half_width + FOOT.x;
    let approach: Approach = ship.approach(if over_pad { pad.velocity(lander.time) } else { 0.0 });
    let within: [bool; 3] = approach.within(LIMITS);
    let mut row = |line: usize, figure: fmt::Arguments, fault: &str| {
        let (colour, verdict): (Colour, &str) =
            if within[line] { (colour::GREEN, "ok") } else { (colour::AMBER, fault) };
        let (at, style): (Vec2, Style) = (start + Vec2::Y * LINE * line as f32, Style::new(SIZE, colour));
        canvas.text(at, style, figure);
        canvas.text(at + Vec2::X * 12.0 * style.advance(), style, verdict);
    };
    let arrow = |value: f32, positive: char, negative: char| if value < 0.0 { negative } else { positive };
    row(0, format_args!("{} {} m/s", arrow(approach.descent, '↓', '↑'), Tenths(approach.descent)), "too fast");
    row(1, format_args!("{} {} m/s", arrow(approach.drift, '→', '←'), Tenths(approach.drift)), "too fast");
    row(2, format_args!("tilt {}°", (approach.tilt.abs() - 1e-3).ceil().abs()), "too steep");

    let stopping: f32 = approach.descent * (REACTION_SECONDS + approach.descent / (2.0 * (THRUST - GRAVITY)));
    let warning: Option<&str> = if ship.fuel == 0.0 {
        Some("OUT OF FUEL")
    } else {
        (!within[0] && ship.throttle < 0.1 && stopping > altitude(lander, ship)).then_some("THRUST NOW")
    };
    if let Some(warning) = warning {
        canvas.text(start + Vec2::Y * LINE * 3.0, Style::new(SIZE, colour::RED).bold(), warning);
    }
}
