//! The lab's results as a 16:9 SVG chart. All of its text is the program's own, so none needs escaping.

use super::scorecard::conditions;
use super::{Experiment, Outcome};
use crate::metrics::Summary;
use crate::view::Colour;
use crate::view::colour::{AMBER, CYAN, DIM, GREEN, GROUND, INK, PANEL};

const TOP: f64 = 178.0;
const COLUMN_PITCH: f64 = 300.0;
const LONGEST_BAR: f64 = 170.0;

struct Column {
    heading: &'static str,
    ideal: &'static str,
    value: fn(&Summary) -> Option<f64>,
    label: fn(f64) -> String,
    colour: fn(f64) -> Colour,
}

const COLUMNS: [Column; 3] = [
    Column {
        heading: "Game speed",
        ideal: "×1.00 is right",
        value: |summary| summary.game_speed,
        label: |speed| format!("×{speed:.2}"),
        colour: |speed| if (speed - 1.0).abs() < 0.01 { GREEN } else { AMBER },
    },
    Column {
        heading: "Animation error",
        ideal: "less is smoother",
        value: |summary| summary.animation_error_ms_mean,
        label: |error| format!("{error:.2} ms"),
        colour: |_| AMBER,
    },
    Column {
        heading: "Input delay",
        ideal: "less is quicker",
        value: |summary| summary.input_delay_ms_mean,
        label: |delay| format!("{delay:.1} ms"),
        colour: |_| CYAN,
    },
];

pub fn chart(experiment: &Experiment, outcomes: &[Outcome]) -> String {
    let pitch: f64 = (510.0 / outcomes.len() as f64).min(64.0);
    let middle = |row: usize| -> f64 { TOP + pitch * (row as f64 + 0.5) };
    let mut body: String = rectangle(0.0, 0.0, 1280.0, 720.0, GROUND);
    body += &text(48.0, 56.0, 32, INK, "One flight under each game loop");
    body += &text(48.0, 94.0, 17, DIM, &format!("Simulated: {}", conditions(experiment)));
    body += &(text(1140.0, 138.0, 20, INK, "Ending") + &text(1140.0, 161.0, 15, DIM, "vs on time"));
    for (row, outcome) in outcomes.iter().enumerate() {
        if row % 2 == 0 {
            body += &rectangle(32.0, middle(row) - pitch / 2.0, 1216.0, pitch, PANEL);
        }
        body += &text(48.0, middle(row), 20, INK, outcome.summary.mode);
        let (colour, ending) = if outcome.same_as_reference { (GREEN, "same") } else { (AMBER, "differs") };
        body += &text(1140.0, middle(row), 18, colour, ending);
    }
    for (place, column) in COLUMNS.iter().enumerate() {
        let left: f64 = 240.0 + COLUMN_PITCH * place as f64;
        body += &(text(left, 138.0, 20, INK, column.heading) + &text(left, 161.0, 15, DIM, column.ideal));
        let values: Vec<Option<f64>> = outcomes.iter().map(|outcome| (column.value)(&outcome.summary)).collect();
        let largest: f64 = values.iter().flatten().copied().fold(1.0, f64::max);
        for (row, value) in values.into_iter().enumerate() {
            let length: f64 = (LONGEST_BAR * value.unwrap_or(0.0) / largest).max(1.0);
            body += &rectangle(left, middle(row) - 11.0, length, 22.0, value.map_or(DIM, column.colour));
            body += &text(left + length + 8.0, middle(row), 18, INK, &value.map_or("unknown".to_owned(), column.label));
        }
    }
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"0 0 1280 720\" width=\"1280\" height=\"720\" \
         font-family=\"JetBrains Mono, monospace\">\n{body}</svg>\n"
    )
}

fn rectangle(x: f64, y: f64, width: f64, height: f64, colour: Colour) -> String {
    format!("<rect x=\"{x:.1}\" y=\"{y:.1}\" width=\"{width:.1}\" height=\"{height:.1}\" fill=\"{}\"/>\n", hex(colour))
}

/// Centred on `middle` by hand, because slide programs ignore `dominant-baseline`.
fn text(x: f64, middle: f64, size: u32, colour: Colour, content: &str) -> String {
    let y: f64 = middle + 0.35 * f64::from(size);
    format!("<text x=\"{x:.1}\" y=\"{y:.1}\" font-size=\"{size}\" fill=\"{}\">{content}</text>\n", hex(colour))
}

fn hex(Colour([red, green, blue, _]): Colour) -> String {
    format!("#{red:02x}{green:02x}{blue:02x}")
}
