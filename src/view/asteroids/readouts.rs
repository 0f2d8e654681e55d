//! The score, the rules and the result.

use glam::{Vec2, vec2};

use super::{MARGIN, SCORE_ROW, bodies};
use crate::play::Ghost;
use crate::time::Span;
use crate::view::{Canvas, Rectangle, Scenery, Style, colour};
use crate::world::asteroids::{Asteroids, RESULT_DELAY_S, Size};
use crate::world::{Button, RuleSet, Scene};

const LABEL: Style = Style::new(14.0, colour::DIM);
const VALUE: Style = Style::new(16.0, colour::INK);
const HEADING: Style = Style::new(22.0, colour::INK).bold();
/// A player who has scored knows what to do, but the rules stay long enough to be read.
const LESSON: Span = Span::from_seconds(8);

pub fn paint(canvas: &mut Canvas, area: Rectangle, field: Rectangle, scenery: &Scenery) {
    let game: &Asteroids = &scenery.current.asteroids;
    score_row(canvas, field, game, scenery.best);
    if game.over_for(RESULT_DELAY_S) {
        result(canvas, field, game, scenery);
        canvas.layer(area);
    } else if game.lives > 0 && game.rocks.is_empty() {
        let at: Vec2 = vec2(field.centre().x, field.top + field.height() * 0.35);
        let style: Style = Style { colour: colour::GREEN, ..HEADING.centred() };
        canvas.text(at, style, format_args!("WAVE {} CLEARED", game.wave));
    }
    // At the top, since notices appear at the bottom.
    let mut at: Vec2 = vec2(field.left + MARGIN, field.top + 18.0);
    let watching: bool = !scenery.current.is_played(Scene::Asteroids);
    if game.lives > 0 && (game.score == 0 || game.clock < LESSON || watching) {
        lesson(canvas, at, game.rule_set);
        at.y += 26.0;
    }
    if game.lives > 0 && watching && !matches!(scenery.extras.ghost, Ghost::Watched { .. }) {
        let right: f32 = canvas.text(at, Style { colour: colour::CYAN, ..LABEL.bold() }, "AUTOPILOT ");
        let right: f32 = canvas.key_cap(vec2(right, at.y), (scenery.key_label)(0, Button::Primary));
        canvas.text(vec2(right, at.y), LABEL, " take the controls");
    }
}

fn score_row(canvas: &mut Canvas, field: Rectangle, game: &Asteroids, best: Option<u32>) {
    let middle: f32 = field.top - SCORE_ROW / 2.0 - 2.0;
    let mut left: f32 = canvas.text(vec2(field.left, middle), HEADING, format_args!("SCORE: {:06}", game.score));
    left = canvas.text(vec2(left + 2.0 * MARGIN, middle), LABEL, "WAVE ");
    left = canvas.text(vec2(left, middle), VALUE, game.wave);
    left = canvas.text(vec2(left + 2.0 * MARGIN, middle), LABEL, "SHIPS");
    for ship in 0..game.lives {
        bodies::paint_spare(canvas, vec2(left + 15.0 + 18.0 * f32::from(ship), middle));
    }
    let best: u32 = best.unwrap_or(0);
    // Where the field is squeezed, the best score gives way. The result shows it too.
    if best > 0 && field.right - left > 180.0 {
        canvas.text(vec2(field.right, middle), LABEL.right(), format_args!("BEST {best:06}"));
    }
}

fn lesson(canvas: &mut Canvas, at: Vec2, rule_set: RuleSet) {
    let [large, medium, small] = [Size::Large, Size::Medium, Size::Small].map(|size| size.points(rule_set));
    match rule_set {
        RuleSet::Classic => {
            canvas.text(at, LABEL, format_args!("Classic: shoot the rocks for {large} each. You have one ship."))
        }
        RuleSet::Arcade => canvas.text(
            at,
            LABEL,
            format_args!("Arcade: shoot the rocks. They split, for {large}, {medium} and {small}."),
        ),
    };
}

fn result(canvas: &mut Canvas, field: Rectangle, game: &Asteroids, scenery: &Scenery) {
    let card: Rectangle = Rectangle::around(field.centre(), vec2(340.0, 176.0));
    let row = |down: f32| -> Vec2 { vec2(card.centre().x, card.top + down) };
    canvas.panel(card, colour::SLATE);
    canvas.text(row(30.0), Style { colour: colour::RED, ..HEADING.centred() }, "GAME OVER");
    canvas.text(row(70.0), Style::new(32.0, colour::INK).bold().centred(), format_args!("{:06}", game.score));
    let (style, wave) = (LABEL.centred(), game.wave);
    match scenery.best {
        // The table takes a score before its card appears, so a new best equals the best.
        Some(best) if best == game.score && best > 0 && scenery.current.is_played(Scene::Asteroids) => {
            canvas.text(row(106.0), Style { colour: colour::GREEN, ..style }, format_args!("wave {wave} · your best"))
        }
        Some(best) => canvas.text(row(106.0), style, format_args!("wave {wave} · best {best:06}")),
        None => canvas.text(row(106.0), style, format_args!("wave {wave}")),
    };
    let (key, action) = ((scenery.key_label)(0, Button::Continue), " play again");
    let start: Vec2 = row(146.0) - vec2(LABEL.width(key) + LABEL.width(action) + MARGIN, 0.0) / 2.0;
    let right: f32 = canvas.key_cap(start, key);
    canvas.text(vec2(right, start.y), Style { colour: colour::INK, ..LABEL }, action);
}
