//! Why a file cannot be diagnosed, and what to do about it.

use super::{MOST_BYTES, MOST_FRAMES};

const RECORD_EVERY_FRAME: &str = "Record every frame: with PresentMon on Windows, or on Linux with MangoHud 0.6 or later \
                                  and MANGOHUD_CONFIG=log_interval=0";

/// Any text from the file has been through [`super::plain_text`].
#[derive(Debug, thiserror::Error)]
pub enum CaptureError {
    #[error(transparent)]
    Io(#[from] std::io::Error),
    #[error("it is larger than the limit of {} GiB; cut it into shorter files", MOST_BYTES >> 30)]
    TooLarge,
    #[error("it has more than the limit of {} million frames; cut it into shorter files", MOST_FRAMES / 1_000_000)]
    TooManyFrames,
    #[error("it has more than {0} swap chains, so its columns are probably out of step with its header")]
    TooManyChains(usize),
    #[error("it is empty")]
    Empty,
    #[error("it is a spreadsheet's own file or an archive; save it as CSV, or unpack it")]
    Archive,
    #[error("line {0} does not end: either it is not a table of text, or a quotation mark is never closed")]
    EndlessLine(u64),
    #[error(
        "no header near its top names a frame-time column, such as MsBetweenPresents or FrameTimeMs. Give the file \
         with a row for each frame, not a summary, with commas, semicolons or tabs between its columns. --column \
         picks one by any other name, or by its number"
    )]
    NoHeader,
    #[error("it has no column {wanted:?}; --column takes a number, or one of {known}")]
    NoSuchColumn { wanted: String, known: String },
    #[error("both {:?} and {:?} could be its frame times, and they disagree; pick one with --column", .0[0], .0[1])]
    TwoColumns([String; 2]),
    #[error(
        "its column {0:?} is the same in every row, so it is probably the game's fixed step, and no measurement. Log \
         the time from each frame to the next, or insist with --column"
    )]
    FixedStep(String),
    #[error(
        "its frame times are all whole ticks of 15.6 ms, as GetTickCount gives, by which even frames look uneven. Time \
         them with QueryPerformanceCounter or the like. If the game really sleeps in such ticks, insist with --column"
    )]
    CoarseClock,
    #[error(
        "the mark may be a decimal one or may set off thousands in {0}; say which with --decimal point or --decimal comma"
    )]
    EitherWay(String),
    #[error(
        "line {0} has more cells than the header, so a comma may have cut a number in two. Numbers with thousands marks \
         or decimal commas need quotation marks, or semicolons between them"
    )]
    SplitNumber(u64),
    #[error("its frame times have no unit, and a middle value of {0} fits none or several; name it with --unit")]
    NoUnit(f64),
    #[error("its format has units of its own. To read it as a plain table in another, give --column as well as --unit")]
    OwnUnits,
    #[error("it is JSON, and --column and --unit are for tables")]
    NoColumns,
    #[error(
        "it is Android's gfxinfo framestats, which has rows only while the app draws, so a rest would pass for a hitch. \
         Log the time from each frame to the next, in a column named FrameTimeMs"
    )]
    Android,
    #[error(
        "its rows are PresentMon's statistics for each poll, and not frames, so it cannot show stutter. {RECORD_EVERY_FRAME}"
    )]
    Polls,
    #[error("it is not a CapFrameX capture that can be read: {0}")]
    Json(String),
    #[error(
        "it is an MSI Afterburner log, whose rows are polls and not frames, so it cannot show stutter. {RECORD_EVERY_FRAME}"
    )]
    Afterburner,
    #[error("it is a log of MangoHud before 0.6, which has no frame times. {RECORD_EVERY_FRAME}")]
    OldMangoHud,
    #[error(
        "its rows are samples, one every {every_ms:.0} ms, and not frames, so it cannot show stutter. {RECORD_EVERY_FRAME}"
    )]
    Sampled { every_ms: f64 },
    #[error("it has a header but no frames")]
    NoFrames,
    #[error(
        "{bad} of its {rows} rows hold no usable frame time; the first is {first}. If a spreadsheet saved it, give \
         the original"
    )]
    MostlyRubbish { bad: usize, rows: usize, first: String },
    #[error(
        "its middle frame time would be {0} ms, so the unit or the decimal mark is not what it seems. Settle it with \
         --unit or --decimal"
    )]
    Implausible(f64),
    #[error(
        "a spreadsheet has taken its decimal points for thousands marks, so that 16.6667 became 166.667; give the original"
    )]
    LostDecimals,
    #[error("its rows are not in the order of time, or its frame times are running totals; give the original")]
    Unordered,
    #[error("it has no process {wanted:?}; choose from {known}")]
    NoSuchProcess { wanted: String, known: String },
}
