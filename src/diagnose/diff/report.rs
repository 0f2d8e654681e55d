//! A comparison for people, and for scripts.

use serde::Serialize;
use serde_json::{Map, Value, json};

use super::interval::BETWEEN_RUNS;
use super::measure::Transform;
use super::run::{BLOCKS, ComparedRun};
use super::{Change, Diff, Shift, Spread};
use crate::diagnose::finding::list;
use crate::diagnose::report::paragraph;
use crate::diagnose::{CaptureVerdict, FindingKind, roughly};

const JSON_VERSION: u32 = 1;
/// Of the figures that moved, the headline gives this many each way.
const MOST_QUOTED: usize = 3;

pub fn headline(diff: &Diff) -> String {
    let moved = |shift: Shift| list(diff.moved(shift).take(MOST_QUOTED));
    match diff.verdict {
        Shift::Better => format!("Better: {}.", moved(Shift::Better)),
        Shift::Worse => format!("Worse: {}.", moved(Shift::Worse)),
        Shift::Mixed => format!("Mixed. Better: {}. Worse: {}.", moved(Shift::Better), moved(Shift::Worse)),
        Shift::CannotTell => format!("Cannot tell: {}", diff.doubt.as_deref().unwrap_or_default()),
        Shift::NoClearChange => {
            let is_alike: bool = diff.only_on(0).is_empty() && diff.only_on(1).is_empty();
            let but: &str = if is_alike { "" } else { " The findings differ, which more runs could confirm." };
            format!("No clear change: no figure has moved by more than chance allows, and by enough to matter.{but}")
        }
    }
}

pub fn basis(diff: &Diff) -> String {
    let [before, after] = diff.sides.each_ref().map(Vec::len);
    let more: &str = if before.min(after) < 3 { " Three runs a side would be surer." } else { "" };
    match diff.spread {
        Spread::Runs => {
            format!("The intervals come from the spread between runs: {before} before and {after} after.{more}")
        }
        Spread::Blocks => format!(
            "The intervals come from {BLOCKS} blocks of each run, with {:.1}% allowed for what differs between whole runs.{more}",
            100.0 * BETWEEN_RUNS
        ),
    }
}

fn notes(diff: &Diff) -> Vec<String> {
    let runs = || diff.sides.iter().flatten();
    let distinct = |name: fn(&ComparedRun) -> &String| {
        let mut names: Vec<String> = runs().map(name).filter(|name| !name.is_empty()).cloned().collect();
        names.sort();
        names.dedup();
        names
    };
    let (programs, columns) = (distinct(|run| &run.process), distinct(|run| &run.column));
    let mut notes: Vec<String> = vec![match programs.len() {
        0 => format!("The frame times were read from {}.", list(columns.into_iter())),
        1 => format!("The runs are of {}, read from {}.", programs[0], list(columns.into_iter())),
        _ => format!("The runs are of different programs, {}: --process picks one.", list(programs.into_iter())),
    }];
    if runs().any(|run| run.with_screens.is_some()) {
        notes.push("What look like loading screens are left out of the figures.".to_owned());
    } else if runs().any(|run| !run.screens.is_empty()) {
        notes.push(
            "What look like loading screens differ between the sides, and so count. --from and --to cut them out."
                .to_owned(),
        );
    }
    let lengths = || runs().map(|run| run.whole.figures.seconds);
    let (shortest, longest) = (lengths().fold(f64::INFINITY, f64::min), lengths().fold(0.0, f64::max));
    if longest > 1.5 * shortest {
        notes.push(format!(
            "They last from {} to {} s, so they may not cover the same scenes.",
            roughly(shortest),
            roughly(longest)
        ));
    }
    notes
}

pub fn text(diff: &Diff) -> String {
    let mut blocks: Vec<String> = vec![paragraph(&headline(diff))];
    let mut table: String =
        format!("{:<22}{:>9}{:>9}{:>9}  {:<20}\n", "", "Before", "After", "Change", "Interval").trim_end().to_owned()
            + "\n";
    for Change { measure, before, after, interval, shift } in &diff.changes {
        let amount = |change: f64| match measure.scale {
            Transform::Ratio(0.0) if change > 9.0 * before => "any".to_owned(),
            Transform::Ratio(0.0) => format!("{:+.1}%", 100.0 * change / before),
            _ => format!("{change:+.2}"),
        };
        let word: &str = match shift {
            Shift::Better => "better",
            Shift::Worse => "worse",
            _ if interval.0 > 0.0 || interval.1 < 0.0 => "too small to matter",
            _ => "",
        };
        let (name, range) = (
            format!("{}, {}", measure.name, measure.unit).replace(", /min", " a minute"),
            format!("{} to {}", amount(interval.0), amount(interval.1)),
        );
        table +=
            format!("{name:<22}{before:>9.2}{after:>9.2}{:>9}  {range:<22}{word}", amount(after - before)).trim_end();
        table.push('\n');
    }
    blocks.push(table);
    let (went, came) = (diff.only_on(0), diff.only_on(1));
    let finding = |(kind, counts): (FindingKind, [usize; 2])| {
        let problem: &str = diff.sides.iter().rev().flatten().find_map(|run| run.says(kind)).unwrap_or_default();
        let fate: String = match counts {
            _ if went.contains(&kind) => "Went".to_owned(),
            _ if came.contains(&kind) => "Came".to_owned(),
            _ if counts == diff.sides.each_ref().map(Vec::len) => "Stayed".to_owned(),
            [before, after] => format!(
                "In {before} of {} runs before, and {after} of {} after",
                diff.sides[0].len(),
                diff.sides[1].len()
            ),
        };
        paragraph(&format!("{fate}: {}. {problem}", kind.name()))
    };
    blocks.extend(diff.findings().into_iter().map(finding).reduce(|all, next| all + &next));
    blocks.push(paragraph(&[vec![basis(diff)], notes(diff)].concat().join(" ")));
    blocks.join("\n")
}

#[derive(Serialize)]
struct Report<'a> {
    version: u32,
    verdict: Shift,
    headline: String,
    intervals_from: Spread,
    figures: Map<String, Value>,
    findings_gone: Vec<&'static str>,
    findings_new: Vec<&'static str>,
    before: Vec<Entry<'a>>,
    after: Vec<Entry<'a>>,
    notes: Vec<String>,
}

#[derive(Serialize)]
struct Entry<'a> {
    file: &'a str,
    process: Option<&'a str>,
    verdict: CaptureVerdict,
    frames: usize,
    fps: f64,
    findings: Vec<&'static str>,
}

pub fn json(diff: &Diff) -> impl Serialize + '_ {
    let figure = |Change { measure, before, after, interval, shift }: &Change| {
        let figure: Value = json!({
            "before": before, "after": after, "change": after - before, "interval": [interval.0, interval.1],
            "confidence": measure.confidence, "verdict": shift,
        });
        (measure.field.to_owned(), figure)
    };
    let [before, after] = diff.sides.each_ref().map(|runs| runs.iter().map(entry).collect());
    let [findings_gone, findings_new] =
        [0, 1].map(|side| diff.only_on(side).into_iter().map(FindingKind::name).collect());
    Report {
        version: JSON_VERSION,
        verdict: diff.verdict,
        headline: headline(diff),
        intervals_from: diff.spread,
        figures: diff.changes.iter().map(figure).collect(),
        findings_gone,
        findings_new,
        before,
        after,
        notes: [vec![basis(diff)], notes(diff)].concat(),
    }
}

fn entry(run: &ComparedRun) -> Entry<'_> {
    Entry {
        file: &run.file,
        process: Some(run.process.as_str()).filter(|name| !name.is_empty()),
        verdict: run.verdict,
        frames: run.whole.figures.frames,
        fps: run.whole.figures.fps,
        findings: run.findings.iter().map(|finding| finding.kind.name()).collect(),
    }
}
