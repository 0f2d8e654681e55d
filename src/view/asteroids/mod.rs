//! The picture of Asteroids.
