//! Our own `--log`. Each timing mode in it counts as a swap chain, as does each further run of one mode, in the lab or
//! on another machine.
//!
//! Costs come from the stages, which have meant the same in every version.

use std::collections::BTreeMap;

use super::Format;
use crate::trace::capture::chain::{Fate, RawFrame};
use crate::trace::capture::recording::Recording;
use crate::trace::capture::table::{Cells, Table};
use crate::trace::capture::{CaptureError, GameTimeSource};

pub const FORMAT: Format =
    Format { recognises: |lines| ["msdraw", "mspresent", "msacquire"].iter().all(|name| lines[0].has(name)), read };

const WORK_BEFORE_PRESENT: [&str; 8] =
    ["mscount", "msinput", "msconsole", "msreceive", "msstep", "mssend", "msload", "msdraw"];

fn read(table: &mut Table<'_>) -> Result<Recording, CaptureError> {
    let work = WORK_BEFORE_PRESENT.map(|name| table.column(&[name]));
    let [sleep, present, sound, acquire] =
        ["mssleep", "mspresent", "mssound", "msacquire"].map(|name| table.column(&[name]));
    let [between, game, error, until] = ["msbetweenpresents", "animationtime", "msanimationerror", "msuntildisplayed"]
        .map(|name| table.column(&[name]));
    let [mode, vsync, machine] = ["mode", "vsync", "machine"].map(|name| table.column(&[name]));
    let mut recording = Recording::new("frameburn", "the stages' columns".to_owned());
    recording.facts.game_clock = GameTimeSource::Recorded;
    recording.facts.cpu_excludes_waits = true;

    let (mut presented, mut is_simulated) = (0.0, false);
    // Of each mode on each machine: its number of runs, and the last one's game time.
    let mut runs: BTreeMap<[Vec<u8>; 2], (u32, f64)> = BTreeMap::new();
    while let Some(cells) = table.next()? {
        let work: f64 = work.iter().map(|column| cells.number(*column)).sum();
        let before_present = cells.number(sleep) + work;
        let after_present = cells.number(present) + cells.number(sound) + cells.number(acquire);
        // Only the first row of a run has no last present.
        let since_present = cells.number(between);
        let starts_run = since_present.is_nan();
        presented = if starts_run { 0.0 } else { presented + since_present };
        let mut row: RawFrame = RawFrame {
            clock: presented + after_present,
            before_present,
            after_present,
            until_displayed: cells.number(until),
            game_time: cells.number(game),
            cpu: (work + cells.number(sound)) as f32,
            swap_interval: Some(is_on(cells, vsync).into()),
            ..RawFrame::lasting(before_present + after_present)
        };
        // With no display time, an animation error rests on the loop's own estimate, which would only confirm the loop.
        row.fate = match row.until_displayed.is_nan() {
            false => Fate::Shown,
            true if starts_run || is_on(cells, vsync) || !cells.number(error).is_nan() => Fate::Unknown,
            true => Fate::Dropped,
        };
        let machine: &[u8] = cells.bytes(machine);
        is_simulated |= !matches!(machine, b"" | b"real");
        let (run, reached) = runs.entry([cells.bytes(mode), machine].map(<[u8]>::to_vec)).or_insert((1, f64::NAN));
        *run += u32::from(starts_run && row.game_time < *reached);
        *reached = row.game_time;
        let named: Option<String> =
            (!matches!(machine, b"" | b"real" | b"simulated")).then(|| String::from_utf8_lossy(machine).into());
        let run: String =
            named.into_iter().chain((*run > 1).then(|| format!("run {run}"))).collect::<Vec<String>>().join(" ");
        recording.add([b"frameburn", run.as_bytes(), cells.bytes(mode)], row, || cells.describe(acquire))?;
    }
    if runs.keys().any(|[_, machine]| machine == b"real") && is_simulated {
        let unnamed = recording.chains.iter_mut().filter(|chain| chain.name.process_id.is_empty());
        unnamed.for_each(|chain| chain.name.process_id = "real".to_owned());
    }
    recording.facts.remarks.extend(is_simulated.then(|| "The file has frames of a simulated machine.".to_owned()));
    Ok(recording)
}

fn is_on(cells: &Cells, column: Option<usize>) -> bool {
    cells.bytes(column).eq_ignore_ascii_case(b"on")
}
