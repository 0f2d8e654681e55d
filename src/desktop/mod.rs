//! The window, GPU, speakers and gamepads: the driver that runs the frame for real.

mod app;
mod faults;
#[cfg(feature = "gamepad")]
mod gamepad;
mod geometry;
mod glyphs;
mod gpu;
mod host;
mod icon;
mod keys;
mod renderer;
mod screen;
#[cfg(feature = "sound")]
mod speakers;
mod visibility;

pub use app::run;
