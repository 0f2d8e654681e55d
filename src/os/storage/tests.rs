//! The data folder under misuse.
