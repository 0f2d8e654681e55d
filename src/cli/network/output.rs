//! Progress bars and figures for the terminal.

use std::time::Duration;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use crate::time::Span;

/// Shows the time passing on standard error, if that is a terminal, until it is dropped.
pub fn show_time(duration: Option<Span>) -> ProgressBar {
    let end: String = duration.map_or("until Ctrl-C".to_owned(), |duration| format!("of {}s", duration.seconds()));
    let style: ProgressStyle =
        ProgressStyle::with_template("{spinner} {elapsed} {msg}").unwrap_or_else(|_| ProgressStyle::default_spinner());
    let bar: ProgressBar =
        ProgressBar::new_spinner().with_style(style).with_message(end).with_finish(ProgressFinish::AndClear);
    bar.enable_steady_tick(Duration::from_millis(250));
    bar
}

/// A figure for a sentence, or a dash if it is not known.
pub fn figure(value: Option<f64>, decimals: usize) -> String {
    value.map_or("-".to_owned(), |value| format!("{value:.decimals$}"))
}
