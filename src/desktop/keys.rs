//! winit's keys, turned into ours.
