//! Frame history and statistics.
