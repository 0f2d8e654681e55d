//! What lies over the game: notices, help, the menu and the console, and the row of key hints.

mod console;
mod help;
mod hints;
mod menu;
mod notices;
mod scores;
#[cfg(test)]
mod tests;

use glam::{Vec2, vec2};

use super::{Canvas, Rectangle, Style, colour};
use crate::screens::{Field, Overlay, Page, Shell};
use crate::time::Moment;
pub use hints::paint_hints;

const TITLE: Style = Style::new(20.0, colour::INK).bold();
const HEADING: Style = Style::new(14.0, colour::CYAN);
const BODY: Style = Style::new(14.0, colour::INK);
const QUIET: Style = Style::new(14.0, colour::DIM);
/// Between a card's border and what is on it.
const PADDING: f32 = 24.0;

/// `area` is the scene's. It leaves a fresh layer over the whole canvas.
pub fn paint(canvas: &mut Canvas, area: Rectangle, shell: &Shell, now: Moment) {
    match shell.overlay {
        None => notices::paint(canvas, area, shell, now),
        Some(Overlay::Help { modes }) => help::paint(canvas, area.top, shell, modes),
        Some(Overlay::Menu(menu)) if menu.page == Page::Scores => scores::paint(canvas, shell),
        Some(Overlay::Menu(menu)) => menu::paint(canvas, shell, menu, now),
        Some(Overlay::Console) => console::paint(canvas, &shell.console),
    }
    canvas.layer(canvas.bounds);
}

/// Opens a card, and returns the room below its title.
fn card(canvas: &mut Canvas, centre: Vec2, size: Vec2, title: &str, hints: &[(&str, &str)]) -> Rectangle {
    let area: Rectangle = Rectangle::around(centre, size);
    canvas.panel(area, colour::SLATE.mix(colour::CYAN, 0.3));
    let middle: f32 = area.top + 28.0;
    canvas.text(vec2(area.left + PADDING, middle), TITLE, title);
    let width: f32 = hints.iter().map(|(key, words)| hints::width([key, ""], words)).sum();
    let mut left: f32 = area.right - PADDING - width + hints::GAP;
    for (key, words) in hints {
        left = hints::paint_one(canvas, vec2(left, middle), [key, ""], words);
    }
    Rectangle {
        left: area.left + PADDING,
        top: area.top + 52.0,
        right: area.right - PADDING,
        bottom: area.bottom - 12.0,
    }
}

/// The key that closes an overlay. It cannot be rebound.
fn back_label(shell: &Shell) -> &'static str {
    if shell.is_using_pad() { crate::input::PadButton::East.label() } else { crate::input::Key::Escape.us_label() }
}

/// The cursor does not blink, so a paused game need not be redrawn for it.
fn paint_field(canvas: &mut Canvas, at: Vec2, width: f32, style: Style, field: &Field, has_cursor: bool) {
    let (text, cursor) = field.window(style.columns(width));
    canvas.text(at, style, text);
    if has_cursor {
        let foot: Vec2 = at + vec2(cursor as f32 * style.advance(), style.size * 0.6);
        canvas.line(foot, foot - vec2(0.0, style.size * 1.2), 1.5, colour::AMBER);
    }
}
