//! `frameburn lab`.

mod conditions;
mod vary;

use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use indicatif::ProgressBar;

use super::{reading, replay};
use crate::diagnose::Captured;
use crate::engine::pacing::Mode;
use crate::engine::script::check_syntax;
use crate::lab;
use crate::lab::{Experiment, Observer, Outcome, Row};
use crate::platform::frame_log::{FrameLog, SIMULATED};
use crate::platform::output::{OutputKind, Rule};
use crate::platform::{interruption, script_file, terminal};
use crate::time::Span;
use crate::trace::capture::ReadOptions;
use crate::trace::{FrameRecord, History};
use crate::ui::wrap;
use crate::world::replay::Replay;
use conditions::Conditions;
use vary::{Variant, Variation};

const WIDTH: usize = 110;

#[derive(clap::Args)]
#[command(mut_group("table", |table| table.requires("capture")))]
pub struct Arguments {
    #[command(flatten)]
    conditions: Conditions,
    /// Score a loop of your own, written in Lua; repeat it for several. No other is scored unless --mode names it
    #[arg(long = "loop", value_name = "FILE.lua")]
    scripts: Vec<PathBuf>,
    /// A row for each value of one of the options above, such as interpolation=on,off; repeat it for every combination
    #[arg(long, value_name = "OPTION=A,B,...", value_parser = vary::parse)]
    vary: Vec<Variation>,
    /// Take each frame's cost from a capture that diagnose can read
    #[arg(long, value_name = "FILE")]
    capture: Option<PathBuf>,
    /// The program in that capture [default: the longest that is not the compositor]
    #[arg(long, value_name = "NAME", requires = "capture")]
    process: Option<String>,
    #[command(flatten)]
    table: reading::TableArguments,
    /// Fly this recording in place of the autopilot's flights
    #[arg(long, value_name = "FILE")]
    replay: Option<PathBuf>,
    /// Write one CSV row a frame
    #[arg(long, value_name = "FILE.csv")]
    log: Option<PathBuf>,
    /// Write a chart
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
    #[command(flatten)]
    rule: Rule,
    /// Print JSON in place of the table
    #[arg(long)]
    json: bool,
}

/// What is kept of one row's frames.
struct Keeper {
    /// The log, or the error that ended it.
    log: anyhow::Result<Option<FrameLog>>,
    /// What the screen showed, if there is to be a chart.
    seen: Option<History>,
    duration: Span,
}

impl Observer for Keeper {
    fn shown(&mut self, record: &FrameRecord) {
        if let Ok(Some(log)) = &mut self.log
            && let Err(error) = log.write(record, SIMULATED)
        {
            self.log = Err(error);
        }
    }

    fn seen(&mut self, sighting: &FrameRecord) {
        // A longer wait is a suspend, which is no part of the run's length.
        if let Some(seen) = self.seen.as_mut().filter(|_| sighting.frame_time() < self.duration) {
            seen.add(sighting);
        }
    }
}

/// What all the runs share.
struct Bench {
    replay: Option<Arc<Replay>>,
    captured: Option<Captured>,
    progress: ProgressBar,
}

impl Bench {
    /// Adds it to the work that the progress bar expects.
    fn plan(&self, variant: &Variant) -> anyhow::Result<Experiment> {
        let experiment = variant.conditions.experiment(variant.mode, self.replay.as_deref(), self.captured.as_ref())?;
        self.progress.inc_length(experiment.duration.seconds() as u64);
        Ok(experiment)
    }

    /// `None` after Ctrl-C, since a run that was cut short would pass for a whole one.
    fn run(&self, experiment: &Experiment, observer: &mut dyn Observer) -> Option<Outcome> {
        let flight = self.replay.clone().unwrap_or_else(|| experiment.autopilot_flight());
        let before = self.progress.position();
        let outcome = experiment.run(&flight, observer, |covered| {
            self.progress.set_position(before + covered.seconds() as u64);
            !interruption::interrupted()
        });
        self.progress.set_position(before + experiment.duration.seconds() as u64);
        (!interruption::interrupted()).then_some(outcome)
    }

    /// Runs each change to `subject`, whose options are `variant`'s. There is no advice unless all of them finish.
    fn advise(&self, rows: &[Row], subject: &Row, variant: &Variant) -> anyhow::Result<Vec<String>> {
        let mut planned = Vec::new();
        for change in lab::changes_to_try(subject) {
            planned.push((self.plan(&variant.with(change.option, &change.value)?)?, change));
        }
        let mut trials: Option<Vec<_>> =
            planned.into_iter().map(|(experiment, change)| Some((change, self.run(&experiment, &mut ())?))).collect();
        trials.iter_mut().for_each(|trials| trials.retain(|(_, outcome)| outcome.script_error.is_none()));
        Ok(trials.map(|trials| lab::advice(rows, subject, &trials)).unwrap_or_default())
    }
}

fn compile(path: &Path) -> anyhow::Result<&'static Mode> {
    let script: &Mode = script_file::require(path)?;
    check_syntax(script).map(|()| script).map_err(|error| anyhow::Error::msg(error.in_file(path.display())))
}

pub fn run(arguments: &Arguments) -> anyhow::Result<()> {
    let scripts: Vec<&Mode> = arguments.scripts.iter().map(|path| compile(path)).collect::<Result<_, _>>()?;
    let mut conditions: Conditions = arguments.conditions.clone();
    conditions.modes.splice(0..0, scripts.iter().copied());
    let mut variants = vary::variants(&conditions, &arguments.vary)?;
    let replay = arguments.replay.as_deref().map(replay::load).transpose()?.map(Arc::new);
    let inputs: Vec<&Path> =
        arguments.replay.iter().chain(&arguments.capture).chain(&arguments.scripts).map(PathBuf::as_path).collect();
    let outputs = [("--log", OutputKind::LAB_LOG, &arguments.log), ("--svg", OutputKind::CHART, &arguments.svg)];
    let [log, svg] = arguments.rule.check(outputs, &inputs, None)?;
    let options: ReadOptions = arguments.table.options(&arguments.process);
    let load = |path| reading::load(path, &options).map(|capture| Captured::new(&capture));
    let bench =
        Bench { replay, captured: arguments.capture.as_deref().map(load).transpose()?, progress: ProgressBar::new(0) };
    let experiments =
        variants.iter().map(|variant| bench.plan(variant)).collect::<anyhow::Result<Vec<Experiment>>>()?;
    let mut log = Ok(log.map(FrameLog::create).transpose()?);

    interruption::watch(|| {});
    let (mut rows, mut seen, mut failures) = (Vec::new(), Vec::new(), Vec::new());
    for (variant, experiment) in std::mem::take(&mut variants).into_iter().zip(experiments) {
        let duration: Span = experiment.duration;
        let mut keeper = Keeper { log, seen: svg.is_some().then(|| History::outline(duration)), duration };
        let outcome = bench.run(&experiment, &mut keeper);
        log = keeper.log;
        let Some(outcome) = outcome else { break };
        // Its figures would be those of the loop that took over, so a script that failed has no row.
        if let Some(error) = &outcome.script_error {
            let files = scripts.iter().zip(&arguments.scripts).filter(|(script, _)| **script == variant.mode);
            let varied: String = variant.varied.iter().map(|(option, value)| format!(" ({option}={value})")).collect();
            failures.extend(files.take(1).map(|(_, path)| error.in_file(path.display()) + &varied));
            continue;
        }
        let experiment = Experiment { timing: outcome.timing, ..experiment };
        rows.push(Row { varied: variant.varied.clone(), experiment, outcome });
        variants.push(variant);
        seen.extend(keeper.seen);
    }
    let logged = log.and_then(|log| log.map_or(Ok(()), FrameLog::finish));
    let subject = vary::subject(&variants, &conditions, &arguments.vary);
    let can_judge: bool = bench.captured.as_ref().is_none_or(|captured| captured.is_reproduced);
    let advice = match rows.get(subject).filter(|_| can_judge && (!arguments.json || svg.is_some())) {
        Some(row) => bench.advise(&rows, row, &variants[subject])?,
        None => Vec::new(),
    };
    bench.progress.finish_and_clear();

    let caption = lab::caption(&rows, bench.replay.is_some());
    let assumed = bench.captured.map(|captured| captured.assumed).unwrap_or_default();
    let charted = svg.map_or(Ok(()), |svg| svg.write(lab::chart(&caption, &rows, &seen, &advice).as_bytes()));
    let text = if arguments.json {
        serde_json::to_string_pretty(&lab::json(&rows, &assumed))? + "\n"
    } else if rows.is_empty() && !failures.is_empty() {
        String::new()
    } else {
        let paragraph = |text: &String| wrap(text, WIDTH).collect::<Vec<&str>>().join("\n") + "\n";
        let assumed = (!assumed.is_empty()).then(|| format!("Assumed: {}", assumed.join(" ")));
        let above = [caption].into_iter().chain(assumed).map(|text| paragraph(&text));
        above.chain([lab::table(&rows)]).chain(advice.iter().map(paragraph)).collect::<Vec<String>>().join("\n")
    };
    terminal::all_of([
        terminal::failures_in(&failures),
        logged,
        charted,
        std::io::stdout().write_all(text.as_bytes()).map_err(Into::into),
    ])
}
