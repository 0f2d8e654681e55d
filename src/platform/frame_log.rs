//! `--log`: one CSV row a frame. Columns that mean the same as PresentMon's have its names.

use std::io;

use frameburn_pacer::FrameId;

use super::output::{Output, Stream};
use crate::time::{Moment, Span};
use crate::trace::{Evidence, FrameRecord, Stage};

const FIRST_COLUMNS: [&str; 10] = [
    "CPUStartTime",
    "MsBetweenPresents",
    "MsCPUBusy",
    "MsInPresentAPI",
    "AnimationTime",
    "MsAnimationError",
    "Mode",
    "Vsync",
    "Scene",
    "Steps",
];
const LAST_COLUMNS: [&str; 6] = ["LanderX", "LanderY", "MsUntilDisplayed", "MsInputDelay", "MsGPUBusy", "Machine"];

/// What a frame ran on, where that is not one of the six machines by name.
pub const REAL: &str = "real";
pub const SIMULATED: &str = "simulated";

pub struct FrameLog {
    writer: csv::Writer<Stream>,
    has_header: bool,
    /// The last row's frame, and when it began and ended presenting.
    last: Option<(FrameId, Moment, Moment)>,
    machine: &'static str,
}

impl FrameLog {
    pub fn create(output: Output) -> anyhow::Result<FrameLog> {
        let mut log = FrameLog {
            writer: csv::Writer::from_writer(output.stream()?),
            has_header: false,
            last: None,
            machine: REAL,
        };
        // A file's header waits for the first frame, so that a window which never opens leaves the old log alone.
        if log.writer.get_ref().is_in_place() {
            log.write_header()?;
        }
        Ok(log)
    }

    pub fn write(&mut self, record: &FrameRecord, machine: &'static str) -> anyhow::Result<()> {
        if !self.has_header {
            self.write_header()?;
        }
        let (present, presented) = (record.start_of(Stage::Present), record.start_of(Stage::Sound));
        // Rows do not follow one another across a pause, or from one machine or one of the lab's runs to the next.
        let is_same_machine: bool = std::mem::replace(&mut self.machine, machine) == machine;
        let last = self.last.replace((record.id, present, presented));
        let last = last.filter(|(id, began, _)| is_same_machine && record.follows(*id) && *began <= present);
        // PresentMon's frame starts where the last present ended, so its waits count as the CPU's.
        let cpu_start = last.map_or(record.start, |(_, _, ended)| ended);
        let times = [
            Some(cpu_start - Moment::ORIGIN),
            last.map(|(_, began, _)| present - began),
            Some(present - cpu_start),
            Some(presented - present),
            Some(record.game_time),
            record.animation_error.filter(|_| record.advance != Span::ZERO),
        ];
        let known = record.evidence > Evidence::Estimated;
        let display = [record.displayed.map(|displayed| displayed - present), record.input_delay];
        let display = display.map(|time| number(time.filter(|_| known).map(Span::millis)));
        let words: [&str; 3] = [record.mode, if record.vsync { "on" } else { "off" }, record.scene.name()];
        let lander = [0, 1].map(|axis| number(record.lander_pixel.map(|pixel| f64::from(pixel[axis]))));
        let row = times.into_iter().map(|time| number(time.map(Span::millis)));
        let row = row.chain(words.map(String::from)).chain([record.steps.to_string()]);
        let late = |stage: Stage| match stage {
            Stage::Sleep => record.stage(Stage::Nap),
            Stage::Count => record.stage(Stage::Spin),
            _ => Span::ZERO,
        };
        let stages = logged_stages().map(|stage| number(Some((record.stage(stage) + late(stage)).millis())));
        let row = row.chain(stages).chain(lander).chain(display);
        self.write_row(row.chain([number(record.gpu.map(Span::millis)), machine.to_owned()]))
    }

    pub fn flush(&mut self) -> anyhow::Result<()> {
        Ok(self.writer.flush()?)
    }

    pub fn finish(self) -> anyhow::Result<()> {
        Ok(self.writer.into_inner().map_err(|failure| failure.into_error())?.finish()?)
    }

    fn write_header(&mut self) -> anyhow::Result<()> {
        self.has_header = true;
        let stages = logged_stages().map(|stage| format!("Ms{stage:?}"));
        self.write_row(
            FIRST_COLUMNS.map(String::from).into_iter().chain(stages).chain(LAST_COLUMNS.map(String::from)),
        )?;
        self.flush()
    }

    fn write_row(&mut self, row: impl Iterator<Item = String>) -> anyhow::Result<()> {
        Ok(self.writer.write_record(row).map_err(|error| match error.into_kind() {
            csv::ErrorKind::Io(error) => error,
            other => io::Error::other(format!("{other:?}")),
        })?)
    }
}

/// One column has all of a frame's sleep and one all its counting, wherever in the frame they came.
fn logged_stages() -> impl Iterator<Item = Stage> {
    Stage::ALL.into_iter().filter(|stage| !matches!(stage, Stage::Nap | Stage::Spin))
}

fn number(value: Option<f64>) -> String {
    value.map_or_else(|| "NA".to_owned(), |value| format!("{value:.4}"))
}
