//! The options with which `diagnose`, `diff` and `lab` read a capture.

use std::path::Path;

use anyhow::{Context, bail};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use super::values;
use crate::time::{Moment, Rate, Span};
use crate::trace::capture::{self, Capture, ReadOptions, Unit};

const LATEST: f64 = 10_000_000.0;

#[derive(clap::Args)]
#[group(skip)]
pub struct CaptureArguments {
    /// The program, by its name, process id or swap chain [default: the longest that is not the compositor]
    #[arg(long, value_name = "NAME")]
    process: Option<String>,
    /// The display's rate, from 5 to 1000 [default: what the display times show, if there are any]
    #[arg(long, value_name = "HZ", value_parser = values::rate)]
    pub refresh: Option<Rate>,
    /// Leave out what comes before this, counted from the first frame
    #[arg(long, value_name = "S", value_parser = moment)]
    from: Option<Moment>,
    /// Leave out what comes after this
    #[arg(long, value_name = "S", value_parser = moment)]
    to: Option<Moment>,
    #[command(flatten)]
    table: TableArguments,
}

/// What settles a table that could be read in two ways.
#[derive(clap::Args)]
#[group(id = "table")]
pub struct TableArguments {
    /// Read the capture as a plain table, with frame times in the column of this name, or of this number from 1
    #[arg(long, value_name = "NAME")]
    column: Option<String>,
    /// The unit of a plain table's frame times: s, ms, us or ns
    #[arg(long, value_parser = unit)]
    unit: Option<Unit>,
    /// The decimal mark: point or comma
    #[arg(long, value_name = "MARK", value_parser = decimal)]
    decimal: Option<char>,
}

fn moment(text: &str) -> Result<Moment, String> {
    values::number(text, 0.0, LATEST).map(|seconds| Moment::ORIGIN + Span::from_seconds_f64(seconds))
}

fn unit(text: &str) -> Result<Unit, &'static str> {
    Unit::spelt(text).ok_or("give s, ms, us or ns")
}

fn decimal(text: &str) -> Result<char, &'static str> {
    match text {
        "point" | "dot" | "." => Ok('.'),
        "comma" | "," => Ok(','),
        _ => Err("give point or comma"),
    }
}

/// Shows its progress on standard error, if that is a terminal.
pub fn load(path: &Path, options: &ReadOptions) -> anyhow::Result<Capture> {
    let style = ProgressStyle::with_template("Reading {wide_bar} {bytes} of {total_bytes}")?;
    if path == "-" {
        return Capture::read_with(std::io::stdin().lock(), options)
            .context("cannot read the capture on standard input");
    }
    capture::load(path, options, |file, length| {
        let bar = length.map_or_else(ProgressBar::no_length, ProgressBar::new);
        bar.with_style(style).with_finish(ProgressFinish::AndClear).wrap_read(file)
    })
}

impl TableArguments {
    pub fn options(&self, process: &Option<String>) -> ReadOptions {
        ReadOptions { process: process.clone(), column: self.column.clone(), unit: self.unit, decimal: self.decimal }
    }
}

impl CaptureArguments {
    pub fn capture(&self, path: &Path) -> anyhow::Result<Capture> {
        let mut capture: Capture = load(path, &self.table.options(&self.process))?;
        let whole = capture.extent();
        if self.from.or(self.to).is_some() {
            capture.trim(self.from.unwrap_or(whole.start)..self.to.unwrap_or(whole.end));
        }
        if capture.frames.is_empty() {
            let seconds: f64 = (whole.end - Moment::ORIGIN).seconds();
            bail!("no frame of {path:?} ends between --from and --to; the capture runs from 0 to {seconds:.2} s");
        }
        Ok(capture)
    }
}
