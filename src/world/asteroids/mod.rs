//! Asteroids.
