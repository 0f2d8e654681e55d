//! The shell as a player drives it.
