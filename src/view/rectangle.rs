//! An area of the screen.

use glam::{Vec2, vec2};

/// In canvas units, with y pointing down.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Rectangle {
    pub left: f32,
    pub top: f32,
    pub right: f32,
    pub bottom: f32,
}

impl Rectangle {
    pub fn new(left: f32, top: f32, width: f32, height: f32) -> Rectangle {
        Rectangle { left, top, right: left + width, bottom: top + height }
    }

    pub fn around(centre: Vec2, size: Vec2) -> Rectangle {
        Rectangle::new(centre.x - size.x / 2.0, centre.y - size.y / 2.0, size.x, size.y)
    }

    pub fn width(self) -> f32 {
        self.right - self.left
    }

    pub fn height(self) -> f32 {
        self.bottom - self.top
    }

    pub fn centre(self) -> Vec2 {
        vec2(self.left + self.right, self.top + self.bottom) / 2.0
    }

    /// Smaller by `margin` on every side.
    pub fn shrunk(self, margin: f32) -> Rectangle {
        Rectangle::around(self.centre(), vec2(self.width(), self.height()) - 2.0 * margin)
    }

    pub fn contains(self, point: Vec2) -> bool {
        (self.left..=self.right).contains(&point.x) && (self.top..=self.bottom).contains(&point.y)
    }

    pub fn overlaps(self, other: Rectangle) -> bool {
        self.left < other.right && other.left < self.right && self.top < other.bottom && other.top < self.bottom
    }
}
