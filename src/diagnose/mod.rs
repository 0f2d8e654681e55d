//! Says what is wrong with a capture's frames, in words, in a chart and on its own screen, and compares captures.
//! docs/diagnose.md gives each rule.
//! It may import `time`, `world`, `trace`, `engine`, `settings`, `ui`, `lab` and `game`.
//!
//! The capture is cut into stretches, the rules explain what they can, and what is left must be shown to be even.
//! A confident wrong answer is the worst, so each rule asks for evidence, and "cannot tell" is a verdict.
//! Arithmetic here is in milliseconds, as `f64`.

mod case;
mod chart;
mod costs;
pub mod diff;
mod figures;
mod finding;
mod grid;
mod limits;
#[cfg(test)]
mod planted;
mod reenactment;
mod report;
mod rhythm;
mod rules;
pub mod screen;
mod stretch;
#[cfg(test)]
mod tests;
mod verdict;

pub use chart::of_diagnosis;
pub use costs::Captured;
pub use figures::CaptureFigures;
pub use finding::{Finding, FindingKind, roughly};
pub use report::{json, source, text};
pub use verdict::CaptureVerdict;

use crate::time::{Moment, Rate};
use crate::trace::capture::Capture;
use case::Case;
use rules::Rulings;
use stretch::Stretch;

/// With fewer frames there is no telling what is usual.
const FEWEST_FRAMES: usize = 30;

#[derive(Clone, Debug)]
pub struct Diagnosis {
    pub verdict: CaptureVerdict,
    /// The verdict in words, with the program and the column that were read.
    pub headline: String,
    pub figures: CaptureFigures,
    stretches: Vec<Stretch>,
    /// When each hitch's first frame ends, in order.
    hitches: Vec<Moment>,
    /// Why the game could have stutter that is not among these frames, if it could.
    unseen_stutter: Option<String>,
    /// Worst first.
    pub findings: Vec<Finding>,
    /// What this capture cannot show, and what was assumed, in sentences.
    pub notes: Vec<String>,
}

/// `refresh` is the display's rate, if the user knows it.
pub fn diagnose(capture: &Capture, refresh: Option<Rate>) -> Diagnosis {
    let mut case = Case::new(capture, refresh);
    grid::find(&mut case);
    let rulings: Rulings =
        if capture.frames.len() < FEWEST_FRAMES { Rulings::default() } else { rules::apply(&mut case) };
    let unseen_stutter: Option<String> = verdict::unseen_stutter(&case);
    let (verdict, headline) = verdict::reach(&case, &rulings, unseen_stutter.as_deref());
    let (figures, notes) = (CaptureFigures::of(&case), limits::notes(&case));
    Diagnosis {
        verdict,
        headline,
        figures,
        unseen_stutter,
        stretches: case.stretches,
        hitches: rulings.hitches,
        findings: rulings.findings,
        notes,
    }
}
