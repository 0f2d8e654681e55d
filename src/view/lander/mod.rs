//! The lander's picture.
