//! Saves the graph's history in the data folder, as a log and a picture.

use std::fs::{self, File};
use std::io::ErrorKind;
use std::path::Path;

use anyhow::Context;

use super::frame_log::{FrameLog, REAL, SIMULATED};
use super::output::Output;
use super::storage::GRAPHS;
use crate::time::Span;
use crate::trace::History;
use crate::ui::chart;

/// Returns a notice that says where.
pub fn save(data_dir: &Path, history: &History, refresh: Span) -> anyhow::Result<String> {
    let folder = data_dir.join(GRAPHS);
    let complaint = || format!("cannot save the graph in {folder:?}");
    fs::create_dir_all(&folder).with_context(complaint)?;
    let mut number = 0;
    // Creating the log claims its number, even against another copy of the game.
    let [csv, svg] = loop {
        number += 1;
        let [csv, svg] = ["csv", "svg"].map(|extension| folder.join(format!("graph-{number}.{extension}")));
        match (!svg.exists()).then(|| File::create_new(&csv)) {
            Some(Ok(_)) => break [csv, svg],
            Some(Err(error)) if error.kind() != ErrorKind::AlreadyExists => return Err(error).with_context(complaint),
            _ => {}
        }
    };
    let write = || -> anyhow::Result<()> {
        let mut log = FrameLog::create(Output::kept(csv.clone()))?;
        let machine: &str = if history.simulated { SIMULATED } else { REAL };
        history.records().try_for_each(|record| log.write(&record, machine))?;
        log.finish()?;
        Output::kept(svg).write(chart::of_history(history, refresh).as_bytes())
    };
    write().inspect_err(|_| _ = fs::remove_file(&csv))?;
    Ok(format!("Saved graph-{number}.csv and .svg in {}", folder.display()))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::trace::Mark;
    use crate::trace::capture;
    use crate::trace::testing::REFRESH;

    #[test]
    fn each_save_is_a_new_log_that_reads_back_and_a_picture_with_its_labels() {
        let (folder, mut history) = (tempfile::tempdir().unwrap(), History::default());
        history.add_even(16.0, 2.0);
        history.add_frame(150.0, |_| {});
        history.add_even(16.0, 2.0);
        history.mark(Mark::from("a<b").unwrap());
        history.add_even(16.0, 2.0);
        for number in 1..=2 {
            assert!(save(folder.path(), &history, REFRESH).unwrap().contains(&format!("graph-{number}.csv")));
        }
        let capture =
            capture::load(&folder.path().join("graphs/graph-2.csv"), &Default::default(), |file, _| file).unwrap();
        let total: Span = capture.frames.iter().map(|frame| frame.time).sum();
        assert!(capture.frames.len().abs_diff(376) <= 1 && (total.seconds() - 6.15).abs() < 0.02);
        let svg = fs::read_to_string(folder.path().join("graphs/graph-2.svg")).unwrap();
        assert!(svg.contains(">150 ms") && svg.contains("a&lt;b"));
        assert!(save(&folder.path().join("graphs/graph-1.csv"), &history, REFRESH).is_err());
    }
}
