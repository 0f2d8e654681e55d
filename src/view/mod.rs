//! Everything above goes in; a plain list of shapes and text comes out.

pub mod asteroids;
mod canvas;
pub mod colour;
mod compare;
mod dots;
mod graph;
pub mod lander;
mod lanes;
mod layout;
pub mod panels;
mod picture;
mod rectangle;
mod scene;
mod scenery;
mod speed;
pub mod sphere;
mod text;
mod timecode;
mod top_bar;
pub mod tour;

pub use canvas::{Canvas, Layer, Shape, Triangle};
pub use colour::Colour;
pub use dots::Dots;
pub use graph::Pick;
pub use picture::{Drawn, Granted, Picture, paint};
pub use rectangle::Rectangle;
pub use scenery::Scenery;
pub use text::{Align, Style, Text, wrap};
