//! Keys and pads, turned into commands.
