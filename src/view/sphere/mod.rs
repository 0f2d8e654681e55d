//! The sphere's picture.
