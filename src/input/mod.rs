//! Keys and gamepads as plain events, and the commands that they add up to.

mod cockpit;
mod event;
mod key;
mod labels;

pub use cockpit::{Cockpit, Finger};
pub use event::{Event, Keystroke, PADS, PadAxis, PadButton, PadEvent};
pub use key::Key;
pub use labels::Labels;
