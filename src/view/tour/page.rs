//! The column of text: title, sentences, pseudo-code, the large number and the thing to try.

use glam::{Vec2, vec2};

use super::gauge;
use crate::screens::{PAGES, Shell, TourPage};
use crate::view::colour::{CYAN, DIM, GREEN, GROUND, INK, PANEL, SLATE};
use crate::view::{Canvas, Picture, Rectangle, Style, wrap};

/// One set of sizes, in canvas units.
struct Sizes {
    width: f32,
    margin: f32,
    /// Between one part and the next.
    gap: f32,
    title: f32,
    body: f32,
    /// A line's height as a share of its size.
    leading: f32,
    code: f32,
    number: f32,
}

impl Sizes {
    /// The largest that the window has room for.
    fn of(window: Rectangle) -> Sizes {
        match (window.width(), window.height()) {
            (1270.0.., 900.0..) => Sizes::new([460.0, 24.0, 36.0], [28.0, 18.0, 1.6, 16.0, 60.0]),
            (1100.0.., 710.0..) => Sizes::new([430.0, 24.0, 21.0], [24.0, 16.0, 1.45, 14.0, 48.0]),
            _ => Sizes::new([372.0, 14.0, 9.0], [18.0, 14.0, 1.22, 13.0, 28.0]),
        }
    }

    fn new([width, margin, gap]: [f32; 3], [title, body, leading, code, number]: [f32; 5]) -> Sizes {
        Sizes { width, margin, gap, title, body, leading, code, number }
    }
}

pub fn width(window: Rectangle) -> f32 {
    Sizes::of(window).width
}

/// Writes down a column.
struct Pen<'a> {
    canvas: &'a mut Canvas,
    left: f32,
    right: f32,
    y: f32,
    leading: f32,
}

impl Pen<'_> {
    /// Moves past a row of this height, and returns its middle.
    fn row(&mut self, height: f32) -> f32 {
        self.y += height;
        self.y - height / 2.0
    }

    fn paragraph(&mut self, left: f32, style: Style, text: &str) {
        for line in wrap(text, style.columns(self.right - left)) {
            let y: f32 = self.row(style.size * self.leading);
            self.canvas.text(vec2(left, y), style, line);
        }
    }
}

pub fn paint(canvas: &mut Canvas, column: Rectangle, picture: &Picture<'_>) {
    let sizes: Sizes = Sizes::of(canvas.bounds);
    canvas.layer(column);
    let at: Vec2 = canvas.still(|canvas| paint_words(canvas, column, &sizes, picture.shell));
    gauge::paint(canvas, at, sizes.number, picture);
}

/// Returns the place that it left for the large number.
fn paint_words(canvas: &mut Canvas, column: Rectangle, sizes: &Sizes, shell: &Shell) -> Vec2 {
    let page: &TourPage = shell.tour.page();
    canvas.fill(column, PANEL);
    canvas.fill(Rectangle { left: column.right - 1.0, ..column }, SLATE);
    let (left, right): (f32, f32) = (column.left + sizes.margin, column.right - sizes.margin);
    let mut pen: Pen<'_> = Pen { canvas, left, right, y: column.top + sizes.gap * 0.6, leading: sizes.leading };

    paint_progress(&mut pen, shell.tour.place);
    pen.y += sizes.gap * 0.4;
    pen.paragraph(left, Style::new(sizes.title, INK).bold(), &page.title);
    pen.y += sizes.gap * 0.4;
    pen.paragraph(left, Style::new(sizes.body, INK), &page.text);
    pen.y += sizes.gap;
    paint_code(&mut pen, sizes, &page.code);
    pen.y += sizes.gap;

    let y: f32 = pen.row(sizes.number.max(34.0));
    let number: Vec2 = vec2(left, y);
    let caption: Style = Style::new(13.0, INK).right();
    pen.canvas.text(vec2(right, y - 9.0), caption, &page.caption);
    pen.canvas.text(vec2(right, y + 9.0), Style { colour: DIM, ..caption }, gauge::basis(page));
    pen.y += sizes.gap;

    let y: f32 = pen.y + sizes.body * sizes.leading / 2.0;
    let after_word: f32 = pen.canvas.text(vec2(left, y), Style::new(sizes.body, GREEN).bold(), "Try");
    let after_key: f32 = pen.canvas.key_cap(vec2(after_word + 8.0, y), shell.action_label(page.action));
    pen.paragraph(after_key + 10.0, Style::new(sizes.body, INK), &page.invitation);
    number
}

/// The step's number, and a dash for each page.
fn paint_progress(pen: &mut Pen<'_>, place: usize) {
    let (style, y): (Style, f32) = (Style::new(13.0, CYAN), pen.row(18.0));
    let (step, last): (&str, &str) = (&PAGES[place].step, &PAGES[PAGES.len() - 1].step);
    pen.canvas.text(vec2(pen.left, y), style, format_args!("STEP {step} OF {last}"));
    for dash in 0..PAGES.len() {
        let left: f32 = pen.right - (PAGES.len() - dash) as f32 * 14.0 + 4.0;
        let (height, colour) = if dash == place { (8.0, CYAN) } else { (3.0, if dash < place { DIM } else { SLATE }) };
        pen.canvas.fill(Rectangle::new(left, y - height / 2.0, 10.0, height), colour);
    }
}

fn paint_code(pen: &mut Pen<'_>, sizes: &Sizes, code: &str) {
    let (style, padding): (Style, f32) = (Style::new(sizes.code, CYAN), sizes.margin / 2.0);
    let line_height: f32 = sizes.code * pen.leading;
    let bottom: f32 = pen.y + code.lines().count() as f32 * line_height + 1.6 * padding;
    pen.canvas.fill(Rectangle { left: pen.left, top: pen.y, right: pen.right, bottom }, GROUND);
    pen.y += 0.8 * padding;
    for line in code.lines() {
        let (statement, comment): (&str, &str) = line.split_at(line.find('#').unwrap_or(line.len()));
        let y: f32 = pen.row(line_height);
        let end: f32 = pen.canvas.text(vec2(pen.left + padding, y), style, statement);
        pen.canvas.text(vec2(end, y), Style { colour: DIM, ..style }, comment);
    }
    pen.y = bottom;
}
