//! The lunar lander.
