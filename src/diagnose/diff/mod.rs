//! Before against after: whether a change to a game made its frames better, beyond what runs differ by anyway.

mod chart;
mod interval;
mod measure;
mod report;
mod run;
#[cfg(test)]
mod tests;

use serde::Serialize;

pub use chart::chart;
pub use report::{json, text};
pub use run::ComparedRun;

use super::FindingKind;
use crate::trace::capture::GameTimeSource;
use measure::{MEASURES, Measure};

/// Loading screens are alike if their frame times are within this factor, or this many milliseconds.
const ALIKE_SCREENS: (f64, f64) = (1.3, 1.0);

/// Scripts rely on these names.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Shift {
    Better,
    Worse,
    /// Only of the whole: some figures are better and some worse.
    Mixed,
    NoClearChange,
    /// Only of the whole: the captures could hide what would overturn it.
    CannotTell,
}

/// What shows how much a figure varies by chance.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
enum Spread {
    Runs,
    Blocks,
}

struct Change {
    measure: &'static Measure,
    before: f64,
    after: f64,
    /// Of `after - before`.
    interval: (f64, f64),
    shift: Shift,
}

pub struct Diff {
    pub verdict: Shift,
    /// Why there is no telling, if there is not.
    doubt: Option<String>,
    /// Before, and after. Neither is empty.
    sides: [Vec<ComparedRun>; 2],
    spread: Spread,
    changes: Vec<Change>,
}

/// Whether two runs have the same loading screens, by their frame times.
fn are_alike(one: &[f64], other: &[f64]) -> bool {
    let is_alike = |(one, other): (&f64, &f64)| {
        let quicker: f64 = one.min(*other);
        one.max(*other) <= (ALIKE_SCREENS.0 * quicker).max(quicker + ALIKE_SCREENS.1)
    };
    !one.is_empty() && one.len() == other.len() && one.iter().zip(other).all(is_alike)
}

impl Diff {
    pub fn new(before: Vec<ComparedRun>, after: Vec<ComparedRun>) -> Diff {
        // Three runs leave one degree of freedom, and so an interval that hides anything.
        let spread: Spread = if before.len() + after.len() > 3 { Spread::Runs } else { Spread::Blocks };
        let mut sides: [Vec<ComparedRun>; 2] = [before, after];
        // What looks like a loading screen, and has no like on the other side, may be a scene that the change slowed down.
        if !sides[0].iter().any(|before| sides[1].iter().any(|after| are_alike(&before.screens, &after.screens))) {
            sides.iter_mut().flatten().for_each(ComparedRun::count_screens);
        }
        let mut changes: Vec<Change> =
            (0..MEASURES.len()).filter_map(|place| interval::change(place, &sides, spread)).collect();
        // Presents may wander without harm, so where the screen's own account is there, it alone is heard.
        if changes.iter().any(|change| change.measure.field == measure::SCREEN_CHANGE) {
            changes.retain(|change| change.measure.field != measure::FRAME_CHANGE);
        }
        let mut diff = Diff { verdict: Shift::NoClearChange, doubt: None, sides, spread, changes };
        diff.verdict = match [Shift::Better, Shift::Worse].map(|shift| diff.moved(shift).next().is_some()) {
            [true, true] => Shift::Mixed,
            [true, false] => Shift::Better,
            [false, true] => Shift::Worse,
            [false, false] => Shift::NoClearChange,
        };
        diff.doubt = diff.wrong_program().or_else(|| diff.hidden_hitches());
        Diff { verdict: if diff.doubt.is_some() { Shift::CannotTell } else { diff.verdict }, ..diff }
    }

    /// Two builds may well have two names. But where one file has both programs, the longest was not the one meant.
    fn wrong_program(&self) -> Option<String> {
        let runs = || self.sides.iter().flatten();
        runs().find_map(|run| {
            let meant: &ComparedRun =
                runs().find(|other| other.process != run.process && run.others.contains(&other.process))?;
            let ComparedRun { file, process, .. } = run;
            Some(format!(
                "{file} was read for {process}, and {} for {}. --process picks one.",
                meant.file, meant.process
            ))
        })
    }

    /// Frames that were not read flatter a run, so they matter on the side that has not been found wanting.
    fn hidden_hitches(&self) -> Option<String> {
        let is_lower_rate = |change: &Change| change.measure.field == "fps" && change.shift == Shift::Worse;
        let flattered: &[ComparedRun] = match self.verdict {
            Shift::Mixed => &[],
            Shift::Worse if self.changes.iter().any(is_lower_rate) => &[],
            Shift::Worse => &self.sides[0],
            _ => &self.sides[1],
        };
        flattered.iter().find_map(|run| Some(format!("in {}, {}", run.file, run.unseen_stutter.as_ref()?)))
    }

    /// All that got better, or worse, in words.
    fn moved(&self, shift: Shift) -> impl Iterator<Item = String> {
        let figure = |Change { measure, before, after, .. }: &Change| {
            let decimals: usize = if before.max(*after) < 10.0 { 2 } else { 1 };
            let (name, unit) = (measure.name.to_lowercase(), measure.unit.replace("/min", "a minute"));
            format!("{name} from {before:.decimals$} to {after:.decimals$} {unit}")
        };
        let (side, fate) = if shift == Shift::Better { (0, "went") } else { (1, "came") };
        let faults = self.only_on(side).into_iter().filter(move |kind| self.is_proof(*kind, side));
        let faults = faults.map(move |kind| format!("{} {fate}", kind.name()));
        faults.chain(self.changes.iter().filter(move |change| change.shift == shift).map(figure))
    }

    /// Whether a finding that only one side has is a change in itself, since the figures could not show it.
    fn is_proof(&self, kind: FindingKind, side: usize) -> bool {
        // No figure of frame times shows a fault in the game's clock, and a run without that clock cannot lack one.
        let has_clocks: bool = self.sides.iter().flatten().all(|run| run.game_clock == GameTimeSource::Recorded);
        // A fault in part of a run widens the very intervals that should show it. Chance seldom gives one to each of three
        // runs and to none of three others, or a grave one to any.
        let are_several: bool = self.sides.iter().all(|runs| runs.len() >= 3);
        has_clocks && matches!(kind, FindingKind::StepJudder | FindingKind::WrongSpeed)
            || self.sides[side].iter().all(|run| run.stutters(kind).is_some_and(|is_grave| is_grave || are_several))
    }

    /// Each kind of finding, with the number of runs that have it before and after.
    fn findings(&self) -> Vec<(FindingKind, [usize; 2])> {
        let mut kinds: Vec<FindingKind> =
            self.sides.iter().flatten().flat_map(|run| &run.findings).map(|finding| finding.kind).collect();
        kinds.sort();
        kinds.dedup();
        let count =
            |kind: FindingKind, runs: &Vec<ComparedRun>| runs.iter().filter(|run| run.says(kind).is_some()).count();
        kinds.into_iter().map(|kind| (kind, self.sides.each_ref().map(|runs| count(kind, runs)))).collect()
    }

    /// Those that most runs on one side have, and none on the other: the ones that went, or the ones that came.
    fn only_on(&self, side: usize) -> Vec<FindingKind> {
        let is_only = |(_, counts): &(FindingKind, [usize; 2])| {
            2 * counts[side] > self.sides[side].len() && counts[1 - side] == 0
        };
        self.findings().into_iter().filter(is_only).map(|(kind, _)| kind).collect()
    }
}
