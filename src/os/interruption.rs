//! Ctrl-C and termination, turned into a request to finish cleanly.

use std::sync::atomic::{AtomicBool, Ordering};

static INTERRUPTED: AtomicBool = AtomicBool::new(false);

/// Calls `wake` at the first Ctrl-C. A second one ends the process at once, in case the first was not heard.
pub fn watch(wake: impl Fn() + Send + 'static) {
    // Without a handler Ctrl-C still ends the program, only less tidily, so a failure here is no reason to stop.
    let _ = ctrlc::set_handler(move || {
        if INTERRUPTED.swap(true, Ordering::Relaxed) {
            std::process::exit(130);
        }
        wake();
    });
}

pub fn interrupted() -> bool {
    INTERRUPTED.load(Ordering::Relaxed)
}
