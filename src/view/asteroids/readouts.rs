//! The score, the rules and the result.

use std::fmt::Write;

use arrayvec::ArrayString;
use glam::{Vec2, vec2};

use super::{MARGIN, SCORE_ROW, bodies};
use crate::play::Ghost;
use crate::view::{Canvas, Colour, Rectangle, Scenery, Style, colour, wrap};
use crate::world::asteroids::{Asteroids, RESULT_DELAY_S, Size};
use crate::world::{Button, RuleSet, Scene};

const LABEL: Style = Style::new(14.0, colour::DIM);
const VALUE: Style = Style::new(16.0, colour::INK);
const HEADING: Style = Style::new(22.0, colour::INK).bold();
const LINE: f32 = 19.0;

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
    lesson(canvas, spare_room(area, field, scenery.covered), scenery);
}

/// Where words hide no play: under the inset, or beside it if the field is under it. With no inset there is no such
/// place, and a corner of the field has to do.
fn spare_room(area: Rectangle, field: Rectangle, inset: Rectangle) -> Rectangle {
    if !inset.overlaps(area) {
        Rectangle { right: field.centre().x, ..field }.shrunk(MARGIN)
    } else if field.right <= inset.left {
        Rectangle { top: inset.bottom + MARGIN, bottom: area.bottom, ..inset }
    } else {
        Rectangle { left: field.left, right: inset.left - MARGIN, ..inset }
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

/// Who is flying, and the rules, as far as they fit.
fn lesson(canvas: &mut Canvas, room: Rectangle, scenery: &Scenery) {
    let heading = |colour: Colour| -> Style { Style { colour, ..LABEL.bold() } };
    let mut at: Vec2 = vec2(room.left, room.top + LINE / 2.0);
    if !scenery.current.is_played(Scene::Asteroids) && !matches!(scenery.extras.ghost, Ghost::Watched { .. }) {
        canvas.text(at, heading(colour::CYAN), "AUTOPILOT");
        at.y += LINE + 4.0;
        let right: f32 = canvas.key_cap(at, (scenery.key_label)(0, Button::Primary));
        canvas.text(vec2(right, at.y), LABEL, " take over");
        at.y += LINE + MARGIN;
    }
    let rule_set: RuleSet = scenery.current.asteroids.rule_set;
    let [large, medium, small] = [Size::Large, Size::Medium, Size::Small].map(|size| size.points(rule_set));
    let mut rules: ArrayString<80> = ArrayString::new();
    let (title, _) = match rule_set {
        RuleSet::Classic => ("CLASSIC", write!(rules, "Shoot the rocks, for {large} each. You have one ship.")),
        RuleSet::Arcade => ("ARCADE", write!(rules, "Shoot the rocks. They split, for {large}, {medium} and {small}.")),
    };
    let lines = || wrap(&rules, LABEL.columns(room.width())).map(|line| (line, LABEL));
    // Half a sentence is worse than none.
    let fits: bool = at.y + LINE * (lines().count() as f32 + 0.5) <= room.bottom;
    let lines = lines().filter(|_| fits);
    for (line, style) in [(title, heading(colour::INK))].into_iter().chain(lines) {
        if at.y + LINE / 2.0 <= room.bottom {
            canvas.text(at, style, line);
        }
        at.y += LINE;
    }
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
