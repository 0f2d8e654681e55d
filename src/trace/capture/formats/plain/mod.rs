//! Any table with a column of frame times, or a bare list of them. Where two readings are possible it takes neither.

mod columns;
mod doubts;

use super::Format;
use crate::trace::capture::chain::RawFrame;
use crate::trace::capture::recording::Recording;
use crate::trace::capture::table::{Cells, Table};
use crate::trace::capture::{Breakdown, CaptureError, ReadOptions, Unit};
use crate::trace::median;
use columns::Candidate;
use doubts::Doubts;

const TOTALS: [&str; 8] = ["total", "sum", "average", "mean", "median", "min", "max", "count"];
/// A spreadsheet's totals, in any language, are at most so many rows at its foot.
const MOST_TOTALS: usize = 6;
const COUNTERS: [&str; 7] = ["frame", "framenumber", "frameindex", "frameno", "frameid", "index", "n"];
const PROGRAMS: [&str; 5] = ["application", "process", "processname", "program", "game"];

pub const FORMAT: Format = Format {
    // A title may well be "Frame times", but the header is the last such line above the numbers.
    recognises: |lines| {
        let Some(first) = columns::frame_times(&lines[0]).first().copied() else { return false };
        let mut titles = lines[1..].iter().take_while(|line| !line.has_number_in(first.column));
        titles.all(|line| columns::frame_times(line).is_empty())
    },
    read,
};

pub fn read(table: &mut Table<'_>) -> Result<Recording, CaptureError> {
    let options: &ReadOptions = table.options;
    let candidates: Vec<Candidate> = match &options.column {
        Some(wanted) => vec![columns::chosen(&table.header, wanted)?],
        None if table.header.is_absent => vec![columns::chosen(&table.header, "1")?],
        None => columns::frame_times(&table.header),
    };
    let chosen: Candidate = *candidates.first().ok_or(CaptureError::NoHeader)?;
    let time: Option<usize> = table.claim(chosen.column);
    let mut doubts = Doubts::new(table, &candidates);
    let clock = columns::clock(&table.header).filter(|(column, _)| *column != chosen.column);
    let (stamp, clock_unit) = (clock.and_then(|(column, _)| table.claim(column)), clock.and_then(|(_, unit)| unit));
    let names = [&PROGRAMS[..], &["processid", "pid"], &["swapchainaddress"]].map(|names| table.optional(names));
    let [counter, game_time] =
        [&COUNTERS[..], &["animationtime", "animationtimems"]].map(|names| table.optional(names));
    let gpu_load: Option<usize> = table.optional(&["gpuload", "gpuutil", "gpuusage"]);
    let mut recording = Recording::new("table", table.header.title(chosen.column));
    recording.facts.load_column = gpu_load.map(|column| table.header.title(column));
    let mut breakdown = Breakdown::of(table);
    let (mut counts, mut numbered, mut since_numbered) = (Vec::<f32>::new(), 0_usize, 0_usize);
    let mut most_load: f64 = 0.0;
    let mut unit: Option<Unit> = options.unit.or(chosen.unit);
    table.allow_longer_rows();
    while let Some(cells) = table.next()? {
        // Unreal's profiler ends with its header, grown longer, and a row of facts about the run.
        if cells.bytes(Some(0)).starts_with(b"[HasHeaderRowAtEnd]") || cells.repeats_header(chosen.column) {
            continue;
        }
        (numbered, since_numbered) =
            if cells.number(Some(0)).is_nan() { (numbered, since_numbered + 1) } else { (numbered + 1, 0) };
        let first_word: &[u8] = cells.bytes(Some(0)).split(|byte| b" :(".contains(byte)).next().unwrap_or_default();
        // A program may well be called Total War.
        let label: &[u8] = if names[0] == Some(0) { cells.bytes(Some(0)) } else { first_word };
        let is_total: bool = TOTALS.iter().any(|word| label.eq_ignore_ascii_case(word.as_bytes()));
        let row = RawFrame {
            clock: cells.number(stamp),
            game_time: cells.number(game_time),
            gpu_load: cells.number(gpu_load).round() as u8,
            ..RawFrame::lasting(if is_total { f64::NAN } else { duration(cells, time, &mut unit) })
        };
        doubts.note(cells)?;
        counts.extend(counter.map(|_| cells.number(counter) as f32));
        breakdown.add(recording.rows(), row.time, cells);
        let mut name = if is_total { [&b""[..]; 3] } else { names.map(|column| cells.bytes(column)) };
        // Unreal's column called Game is its game thread's time.
        if !cells.number(names[0]).is_nan() {
            name[0] = b"";
        }
        most_load = most_load.max(cells.number(gpu_load));
        recording.add(name, row, || cells.describe(time))?;
    }
    doubts.settle(&table.header)?;
    let Some(chain) = recording.chains.iter_mut().max_by_key(|chain| chain.rows.len()) else { return Ok(recording) };
    if since_numbered <= MOST_TOTALS && 2 * numbered > chain.rows.len() && names[0].is_none() {
        chain.rows.iter_mut().rev().take(since_numbered).for_each(|row| row.time = f64::NAN);
    }
    strike_totals(&mut chain.rows);
    let Some(middle) = median(chain.rows.iter().map(|row| row.time)) else { return Ok(recording) };
    if chosen.is_delta && chain.rows.len() > 1 && chain.rows.iter().all(|row| row.time == middle || row.time.is_nan()) {
        return Err(CaptureError::FixedStep(table.header.title(chosen.column)));
    }
    let unit: Unit = match unit {
        Some(unit) => unit,
        None => {
            let unit: Unit = likely_unit(middle, table.header.is_absent)?;
            recording.facts.remarks.push(format!("The frame times have no unit, and were read as {}.", unit.name()));
            unit
        }
    };
    breakdown.convert(unit);
    recording.facts.breakdown = breakdown;
    recording.is_settled = options.unit.is_some();
    let is_one_chain: bool = recording.chains.len() == 1;
    for chain in &mut recording.chains {
        chain.rows.iter_mut().for_each(|row| row.time *= unit.millis());
        if most_load <= 1.0 {
            // It may be a share, or a percentage.
            chain.rows.iter_mut().for_each(|row| row.gpu_load = 0);
        }
        chain.is_numbered = follow_counter(&mut chain.rows, &counts, &mut recording.facts.remarks);
        // Several programs may share one counter, and where there is a clock it shows the gaps itself.
        if is_one_chain && stamp.is_none() {
            chain.skipped = skipped(&chain.rows, &counts);
        }
        let is_coarse: bool = options.column.is_none() && doubts::are_coarse_ticks(&chain.rows);
        chain.doubt = set_clock(&mut chain.rows, clock_unit).err().or(is_coarse.then_some(CaptureError::CoarseClock));
    }
    Ok(recording)
}

/// In `unit`, which the first cell that names one sets, if nothing else has.
fn duration(cells: &Cells, column: Option<usize>, unit: &mut Option<Unit>) -> f64 {
    match cells.quantity(column) {
        (value, Some(own)) => value * own.millis() / unit.get_or_insert(own).millis(),
        (value, None) => value,
    }
}

/// A sum with no label would pass for a freeze, and so would a count of the rows.
fn strike_totals(rows: &mut [RawFrame]) {
    let foot: usize = rows.len().saturating_sub(MOST_TOTALS).max(rows.len() / 2 + 2).min(rows.len());
    let known = |rows: &[RawFrame]| rows.iter().map(|row| row.time).filter(|time| !time.is_nan()).sum::<f64>();
    let is_summed_below = |end: &usize| {
        let sum: f64 = known(&rows[..*end]);
        let count = rows[..*end].iter().filter(|row| !row.time.is_nan()).count() as f64;
        let stands_out: bool = (count * count / sum).ln().abs() > 1.0;
        rows[*end..].iter().any(|row| (row.time / sum - 1.0).abs() < 1e-4 || stands_out && row.time == count)
    };
    if let Some(end) = (foot..rows.len()).find(is_summed_below) {
        rows[end..].iter_mut().for_each(|row| row.time = f64::NAN);
    }
}

/// The ranges leave gaps, so that what could be either is refused.
fn likely_unit(middle: f64, is_unnamed: bool) -> Result<Unit, CaptureError> {
    match middle {
        // A bare list of these may as well be frame rates.
        40.0..500.0 if is_unnamed => Err(CaptureError::NoUnit(middle)),
        0.0005..0.11 => Ok(Unit::Seconds),
        0.5..500.0 => Ok(Unit::Milliseconds),
        1000.0..200_000.0 => Ok(Unit::Microseconds),
        _ => Err(CaptureError::NoUnit(middle)),
    }
}

/// Undoes a spreadsheet's sorting by the frames' numbers. Returns whether they vouch for the order.
fn follow_counter(rows: &mut [RawFrame], counts: &[f32], remarks: &mut Vec<String>) -> bool {
    let count = |row: &RawFrame| counts.get(row.number as usize).copied().unwrap_or(f32::NAN);
    let pairs = |rows: &[RawFrame], are: fn(f32, f32) -> bool| {
        rows.windows(2).filter(|pair| are(count(&pair[0]), count(&pair[1]))).count()
    };
    // A counter that starts again with each level falls too, but seldom.
    if pairs(rows, |last, this| this < last) > (rows.len() / 100).max(3) {
        rows.sort_unstable_by(|one, other| count(one).total_cmp(&count(other)));
        if pairs(rows, |last, this| this == last) > 0 {
            rows.sort_unstable_by_key(|row| row.number);
            return false;
        }
        remarks.push("The rows were out of order, and have been sorted by their frame numbers.".to_owned());
    }
    pairs(rows, |last, this| this == last + 1.0) > rows.len() / 2
}

/// How many frames the counter passes over.
fn skipped(rows: &[RawFrame], counts: &[f32]) -> usize {
    // Beyond this an `f32` no longer tells one frame from the next.
    let count =
        |row: &RawFrame| counts.get(row.number as usize).filter(|count| count.fract() == 0.0 && **count < 1.6e7);
    rows.windows(2).filter_map(|pair| Some((count(&pair[1])? - count(&pair[0])? - 1.0) as usize)).sum()
}

/// Turns the table's stamps into the clock at each frame's end, or into nothing if their unit cannot be told.
fn set_clock(rows: &mut [RawFrame], unit: Option<Unit>) -> Result<(), CaptureError> {
    let mut stamps: Vec<f64> = rows.iter().map(|row| row.clock).filter(|stamp| !stamp.is_nan()).collect();
    stamps.sort_unstable_by(f64::total_cmp);
    let Some(step) = median(stamps.windows(2).map(|pair| pair[1] - pair[0])) else { return Ok(()) };
    drop(stamps);
    let middle: f64 = median(rows.iter().map(|row| row.time)).unwrap_or(f64::NAN);
    let keeps_up = |unit: &Unit| (0.5..=2.0).contains(&(step * unit.millis() / middle));
    let Some(unit) = unit.or_else(|| Unit::ALL.into_iter().find(keeps_up)) else {
        rows.iter_mut().for_each(|row| row.clock = f64::NAN);
        // It keeps up with the frames in no unit. It betrays a poll if it steps as a polling tool would.
        let poll: Option<f64> = [step * 1e3, step].into_iter().find(|millis| (99.0..=10_000.0).contains(millis));
        return poll.map_or(Ok(()), |every_ms| Err(CaptureError::Sampled { every_ms }));
    };
    let every_ms: f64 = step * unit.millis();
    if every_ms > 2.0 * middle + 1.0 {
        return Err(CaptureError::Sampled { every_ms });
    }
    rows.iter_mut().for_each(|row| row.clock *= unit.millis());
    // A table may stamp each frame with its beginning or with its end.
    let misfit = |stamped: usize| -> f64 {
        let misfits = rows.windows(2).map(|pair| ((pair[1].clock - pair[0].clock).abs() - pair[stamped].time).abs());
        misfits.filter(|misfit| !misfit.is_nan()).sum()
    };
    let runs_backwards = rows.first().zip(rows.last()).is_some_and(|(first, last)| first.clock > last.clock);
    if (misfit(0) < misfit(1)) != runs_backwards {
        rows.iter_mut().for_each(|row| row.clock += row.time);
    }
    Ok(())
}
