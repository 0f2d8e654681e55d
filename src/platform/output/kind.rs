//! The kinds of output, and how a file that holds one is told from anybody else's.

use std::fs::File;
use std::io::Read;
use std::path::Path;

/// Every mark lies within this many bytes of the start.
const HEAD_BYTES: u64 = 1024;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Writing {
    /// The result of work that Ctrl-C cuts short, so that it is then given up.
    Result,
    /// What is saved on the way out, which Ctrl-C asks for.
    Parting,
    /// Others read it while it grows, so it takes the old file's place with its first bytes.
    Growing,
}

/// The marks are spelt out here, and not taken from the writers, since they must go on fitting what earlier versions
/// wrote.
#[derive(Clone, Copy, Debug)]
pub struct OutputKind {
    pub(super) name: &'static str,
    /// A file of this kind begins with the first, and has the others near its start.
    marks: &'static [&'static str],
    /// Of a table: the number of its columns and the last one's name, in each version. Any more are somebody's own work.
    headers: &'static [(usize, &'static str)],
    pub(super) writing: Writing,
}

impl OutputKind {
    pub const CHART: OutputKind = OutputKind::result(
        "a Frameburn chart",
        &["<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=", "\"JetBrains Mono"],
    );
    pub const CAPTURE_LOG: OutputKind = OutputKind::table(
        "a log from diagnose",
        &["TimeInMs,MsBetweenPresents,MsCPUBusy,MsGPUBusy,MsRenderPresentLatency,MsUntilDisplayed,"],
        &[(9, "MsAnimationError")],
    );
    pub const LAB_LOG: OutputKind = OutputKind::table(
        "a log from the window or the lab",
        &["CPUStartTime,MsBetweenPresents,MsCPUBusy,MsInPresentAPI,AnimationTime,MsAnimationError,Mode,Vsync,Scene,"],
        &[(24, "LanderY"), (26, "MsInputDelay"), (28, "Machine")],
    );
    pub const WINDOW_LOG: OutputKind = OutputKind { writing: Writing::Growing, ..OutputKind::LAB_LOG };
    pub const MARKS: OutputKind = OutputKind::table(
        "a table of marks as mark writes it",
        &["file,passed,machines_passed,error,"],
        &[(36, "uses_pacer")],
    );
    pub const REPLAY: OutputKind = OutputKind::parting("a replay", &["FRAMEBRN"]);
    pub const WINDOW_SUMMARY: OutputKind =
        OutputKind::parting("a window's summary", &["{\n  \"mode\":", "\"basis\":", "\"steps\":"]);
    pub const SERVER_SUMMARY: OutputKind =
        OutputKind::parting("a server's summary", &["{\n  \"players_peak\":", "\"ticks\":"]);
    pub const BOTS_SUMMARY: OutputKind =
        OutputKind::parting("a summary from bots", &["{\n  \"connected\":", "\"error_samples\":"]);
    pub(super) const KEPT: OutputKind = OutputKind::parting("a file of the data folder", &[""]);

    const fn result(name: &'static str, marks: &'static [&'static str]) -> OutputKind {
        OutputKind::table(name, marks, &[])
    }

    const fn table(
        name: &'static str,
        marks: &'static [&'static str],
        headers: &'static [(usize, &'static str)],
    ) -> OutputKind {
        OutputKind { name, marks, headers, writing: Writing::Result }
    }

    const fn parting(name: &'static str, marks: &'static [&'static str]) -> OutputKind {
        OutputKind { writing: Writing::Parting, ..OutputKind::result(name, marks) }
    }

    /// Whether the regular file at `path` is empty or of this kind. One that cannot be read may hold anything.
    pub(super) fn may_replace(self, path: &Path) -> bool {
        let mut head = Vec::new();
        let read = File::open(path).and_then(|file| file.take(HEAD_BYTES).read_to_end(&mut head));
        let head = String::from_utf8_lossy(&head);
        let is_ours = head.starts_with(self.marks[0]) && self.marks.iter().all(|mark| head.contains(mark));
        let columns: Vec<&str> = head.lines().next().unwrap_or_default().split(',').collect();
        let fits = |(count, last): &(usize, &str)| columns.len() == *count && columns.last() == Some(last);
        read.is_ok() && (head.is_empty() || is_ours && (self.headers.is_empty() || self.headers.iter().any(fits)))
    }
}
