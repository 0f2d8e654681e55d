//! The state of the menu, console, comparison and tour.
