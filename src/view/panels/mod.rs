//! The menu, console, help and notices.
