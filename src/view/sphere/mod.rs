//! The sphere scene.

use super::{Canvas, Rectangle, Scenery};

pub fn paint(_canvas: &mut Canvas, _area: Rectangle, _scenery: &Scenery<'_>) {}

pub fn paint_inset(_canvas: &mut Canvas, _area: Rectangle, _scenery: &Scenery<'_>) {}
