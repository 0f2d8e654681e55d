//! Everything above goes in; a plain list of shapes and text comes out.

pub mod asteroids;
mod canvas;
pub mod colour;
pub mod lander;
pub mod panels;
mod rectangle;
mod scenery;
pub mod sphere;
mod text;

pub use canvas::{Canvas, Layer, Shape, Triangle};
pub use colour::Colour;
pub use rectangle::Rectangle;
pub use scenery::Scenery;
pub use text::{Align, Style, Text, wrap};
