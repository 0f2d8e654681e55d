//! The lab's results as a table, and as JSON.

use std::collections::BTreeMap;

use serde::Serialize;

use super::screen::ScreenFigures;
use super::{Experiment, Outcome};
use crate::engine::script::LineShare;
use crate::trace::Summary;

#[derive(Clone, Debug)]
pub struct Row {
    /// The options that vary from row to row, with this row's values.
    pub varied: Vec<(String, String)>,
    pub experiment: Experiment,
    pub outcome: Outcome,
}

impl Row {
    pub fn label(&self) -> String {
        let varied = self.varied.iter().map(|(option, value)| format!(" {option}={value}"));
        self.outcome.summary.mode.to_owned() + &varied.collect::<String>()
    }

    /// From 1. Rows that look alike share one.
    pub fn rank(&self, rows: &[Row]) -> usize {
        1 + rows.iter().filter(|other| other.outcome.standing() < self.outcome.standing()).count()
    }
}

type Cell = fn(&Outcome) -> String;

const COLUMNS: [([&str; 2], Cell); 12] = [
    (["game", "speed"], |run| figure(run.summary.game_speed, 3)),
    (["", "fps"], |run| figure(run.summary.fps, 1)),
    (["stutter", "ms"], |run| figure(run.screen.judder_ms_mean, 3)),
    (["torn", "%"], |run| figure(run.screen.torn_refreshes_percent, 0)),
    (["", "jumps"], |run| run.screen.jumps.to_string()),
    (["animation", "error ms"], |run| figure(run.summary.animation_error_ms_mean, 3)),
    (["worst", "ms"], |run| figure(run.screen.animation_error_ms_max, 1)),
    (["picture", "age ms"], |run| figure(run.screen.picture_age_ms_mean, 1)),
    (["input", "delay ms"], |run| figure(run.summary.input_delay_ms_mean, 1)),
    (["missed", "refreshes"], |run| figure(run.summary.missed_refreshes.map(|count| count as f64), 0)),
    (["CPU", "%"], |run| figure(run.summary.cpu_percent, 0)),
    (["same", "ending"], |run| if run.same_as_reference { "yes" } else { "no" }.to_owned()),
];
/// These are left out where they hold only zeros, as they usually do.
const RARE_COLUMNS: [([&str; 2], Cell); 2] = [
    (["missed", "beats"], |run| figure(run.summary.missed_beats.map(|count| count as f64), 0)),
    (["dropped", "ms"], |run| figure(run.summary.dropped_ms, 0)),
];

pub fn figure(value: Option<f64>, decimals: usize) -> String {
    value.map_or("-".to_owned(), |value| format!("{value:.decimals$}"))
}

pub fn table(rows: &[Row]) -> String {
    let column = |headings: [&str; 2], cell: &dyn Fn(&Row) -> String| -> Vec<String> {
        headings.map(str::to_owned).into_iter().chain(rows.iter().map(cell)).collect()
    };
    let rare =
        RARE_COLUMNS.into_iter().filter(|(_, cell)| rows.iter().any(|row| !matches!(&*cell(&row.outcome), "0" | "-")));
    let mut columns = vec![column(["", "mode"], &Row::label), column(["", "rank"], &|row| row.rank(rows).to_string())];
    columns.extend(COLUMNS.into_iter().chain(rare).map(|(headings, cell)| column(headings, &|row| cell(&row.outcome))));
    align(&columns)
}

/// Sets columns of one length side by side: the first to the left, and the rest to the right.
pub fn align(columns: &[Vec<String>]) -> String {
    let mut lines = vec![String::new(); columns.first().map_or(0, Vec::len)];
    for (place, cells) in columns.iter().enumerate() {
        let width = cells.iter().map(|cell| cell.chars().count()).max().unwrap_or(0);
        for (line, cell) in lines.iter_mut().zip(cells) {
            *line += &if place == 0 { format!("{cell:<width$}") } else { format!("  {cell:>width$}") };
        }
    }
    lines.join("\n") + "\n"
}

#[derive(Serialize)]
struct Entry<'a> {
    #[serde(flatten)]
    summary: &'a Summary,
    #[serde(flatten)]
    screen: ScreenFigures,
    rank: usize,
    varied: BTreeMap<&'a str, &'a str>,
    assumed: &'a [String],
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    lines: &'a [LineShare],
}

/// `assumed` is what was assumed of a capture, in sentences.
pub fn json<'a>(rows: &'a [Row], assumed: &'a [String]) -> impl Serialize + 'a {
    let entry = |row: &'a Row| Entry {
        summary: &row.outcome.summary,
        screen: row.outcome.screen,
        rank: row.rank(rows),
        varied: row.varied.iter().map(|(option, value)| (option.as_str(), value.as_str())).collect(),
        assumed,
        lines: &row.outcome.lines,
    };
    rows.iter().map(entry).collect::<Vec<Entry<'a>>>()
}
