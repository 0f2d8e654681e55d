//! `frameburn diff`.

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{anyhow, ensure};

use super::Status;
use super::reading::CaptureArguments;
use crate::diagnose::diff::{self, ComparedRun, Diff, Shift};
use crate::diagnose::{Diagnosis, diagnose};
use crate::platform::output::{OutputKind, Rule};
use crate::platform::terminal;
use crate::trace::History;
use crate::trace::capture::Capture;

#[derive(clap::Args)]
pub struct Arguments {
    /// Captures from before the change, of any kind that diagnose reads. Three runs a side are far surer than one
    #[arg(long, value_name = "FILE", num_args = 1.., required = true)]
    before: Vec<PathBuf>,
    /// Captures of the same scenes, from after it
    #[arg(long, value_name = "FILE", num_args = 1.., required = true)]
    after: Vec<PathBuf>,
    #[command(flatten)]
    reading: CaptureArguments,
    /// Print JSON in place of the text
    #[arg(long)]
    json: bool,
    /// Exit with status 3 if the verdict is worse or mixed, and 4 if there is no telling
    #[arg(long)]
    check: bool,
    /// Write a chart of the two, one over the other
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
    #[command(flatten)]
    rule: Rule,
}

impl Arguments {
    /// Adds each run to `outlines`, if there is a chart to draw.
    fn runs(&self, paths: &[PathBuf], outlines: &mut Vec<History>) -> anyhow::Result<Vec<ComparedRun>> {
        let run = |(place, path): (usize, &PathBuf)| {
            // Copies of one run would show no spread, and make any change look sure.
            let is_same = |other: &PathBuf| same_file::is_same_file(other, path).unwrap_or(false);
            ensure!(!paths[..place].iter().any(is_same), "{path:?} is given twice on one side; give each run once");
            let capture: Capture = self.reading.capture(path)?;
            let diagnosis: Diagnosis = diagnose(&capture, self.reading.refresh);
            outlines.extend(self.svg.is_some().then(|| capture.outline(None)));
            ComparedRun::new(terminal::escaped(&path.to_string_lossy()), capture, &diagnosis)
                .map_err(|why| anyhow!("{path:?} is too short to compare: {why}"))
        };
        paths.iter().enumerate().map(run).collect()
    }
}

pub fn run(arguments: &Arguments) -> anyhow::Result<Status> {
    let inputs: Vec<&Path> = arguments.before.iter().chain(&arguments.after).map(PathBuf::as_path).collect();
    ensure!(inputs.iter().filter(|path| **path == "-").count() <= 1, "only one capture can come on standard input");
    let [svg] = arguments.rule.check([("--svg", OutputKind::CHART, &arguments.svg)], &inputs, None)?;
    let mut outlines: [Vec<History>; 2] = Default::default();
    let before: Vec<ComparedRun> = arguments.runs(&arguments.before, &mut outlines[0])?;
    let diff = Diff::new(before, arguments.runs(&arguments.after, &mut outlines[1])?);
    let charted = svg.map_or(Ok(()), |svg| svg.write(diff::chart(&diff, &outlines).as_bytes()));
    let text: String =
        if arguments.json { serde_json::to_string_pretty(&diff::json(&diff))? + "\n" } else { diff::text(&diff) };
    terminal::all_of([charted, std::io::stdout().write_all(text.as_bytes()).map_err(Into::into)])?;
    Ok(match diff.verdict {
        Shift::Worse | Shift::Mixed if arguments.check => Status::FailedCheck,
        Shift::CannotTell if arguments.check => Status::CannotTell,
        _ => Status::Success,
    })
}
