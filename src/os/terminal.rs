//! Messages for the person at the terminal.

use std::fmt::Display;
use std::io::Write;

/// Writes a line to standard error. Unlike `eprintln!`, it does not panic if nobody is reading any more.
pub fn complain(message: impl Display) {
    let _ = writeln!(std::io::stderr(), "frameburn: {message:#}");
}
