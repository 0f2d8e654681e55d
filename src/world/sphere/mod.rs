//! The triangle on the sphere.
