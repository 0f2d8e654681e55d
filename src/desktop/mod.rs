//! The window, GPU, speakers and gamepads.

#[cfg(feature = "gamepad")]
mod gamepad;
mod keys;
#[cfg(feature = "sound")]
mod speakers;
