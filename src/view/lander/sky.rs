//! Stars, the Earth and two far ranges, each sliding by at its own rate.

use glam::{Vec2, vec2};

use super::camera::Camera;
use super::{ease, scatter};
use crate::view::{Canvas, Colour, Rectangle, colour};

const STARS: i32 = 80;

struct Range {
    /// Units moved for each metre that the camera moves.
    parallax: f32,
    /// Its foot and its greatest height above the horizon, as shares of the scene's height.
    foot: f32,
    height: f32,
    crest: Colour,
    salt: u32,
}

/// From far to near. Each is paler at its crest, and sinks into the dark at its foot.
const RANGES: [Range; 2] = [
    Range { parallax: 0.35, foot: 0.12, height: 0.25, crest: Colour::hex(0x0d1526), salt: 10 },
    Range { parallax: 0.8, foot: 0.03, height: 0.21, crest: Colour::hex(0x111c31), salt: 20 },
];
const RANGE_FOOT: Colour = Colour::hex(0x090f1b);
/// The distance between a range's corners.
const STRIDE: f32 = 32.0;

impl Range {
    fn corner(&self, camera: &Camera, index: i32) -> Vec2 {
        let (hill, share): (i32, f32) = (index.div_euclid(5), ease(index.rem_euclid(5) as f32 / 5.0));
        let broad: f32 = scatter(hill, self.salt) * (1.0 - share) + scatter(hill + 1, self.salt) * share;
        let rise: f32 = self.foot + self.height * (0.8 * broad + 0.2 * scatter(index, self.salt + 1));
        let x: f32 = camera.area.left + index as f32 * STRIDE - camera.subject.x * self.parallax;
        vec2(x, camera.horizon - rise * camera.area.height())
    }

    fn index_at(&self, camera: &Camera, x: f32) -> i32 {
        ((x - camera.area.left + camera.subject.x * self.parallax) / STRIDE).floor() as i32
    }

    fn crest_at(&self, camera: &Camera, x: f32) -> f32 {
        let index: i32 = self.index_at(camera, x);
        let (left, right): (Vec2, Vec2) = (self.corner(camera, index), self.corner(camera, index + 1));
        left.y + (right.y - left.y) * (x - left.x) / STRIDE
    }
}

pub fn paint(canvas: &mut Canvas, camera: &Camera) {
    let area: Rectangle = camera.area;
    for star in 0..STARS {
        let brightness: f32 = scatter(star, 3).powi(3);
        let x: f32 = (scatter(star, 1) * area.width() - camera.subject.x * 0.12).rem_euclid(area.width().max(1.0));
        let at: Vec2 = vec2(area.left + x, area.top + scatter(star, 2) * area.height() * 0.7);
        if RANGES.iter().all(|range| at.y < range.crest_at(camera, at.x) - 2.0) {
            let tint: Colour = colour::INK.mix(colour::CYAN, scatter(star, 4) * 0.4);
            canvas.disc(at, 0.7 + 0.6 * brightness, 0.0, tint.faded(0.22 + 0.65 * brightness));
        }
    }
    earth(canvas, vec2(area.left + area.width() * 0.69, area.top + 44.0));
    for (depth, range) in RANGES.iter().enumerate() {
        let shade = |y: f32| {
            let share: f32 = (camera.horizon - y) / ((range.foot + range.height) * area.height());
            RANGE_FOOT.mix(range.crest, share.clamp(0.0, 1.0))
        };
        for index in range.index_at(camera, area.left)..=range.index_at(camera, area.right) {
            let (left, right): (Vec2, Vec2) = (range.corner(camera, index), range.corner(camera, index + 1));
            // The far range is filled only as far down as the near one can leave it in view.
            let base: f32 =
                RANGES.get(depth + 1).map_or(area.bottom, |near| camera.horizon - near.foot * area.height());
            let (under_left, under_right): (Vec2, Vec2) = (vec2(left.x, base), vec2(right.x, base));
            for corners in [[left, right, under_right], [left, under_right, under_left]] {
                canvas.shaded_triangle(corners, corners.map(|corner| shade(corner.y)));
            }
            let middle: Vec2 = left.midpoint(right);
            if RANGES[depth + 1..].iter().all(|near| middle.y < near.crest_at(camera, middle.x)) {
                canvas.line(left, right, 1.2, range.crest.mix(colour::SLATE, 0.3));
            }
        }
    }
}

fn earth(canvas: &mut Canvas, centre: Vec2) {
    const RADIUS: f32 = 15.0;
    canvas.disc(centre, RADIUS, 7.0, Colour::hex(0x4f9fdc));
    canvas.disc(centre + vec2(2.2, 1.3), RADIUS - 2.0, 2.0, Colour::hex(0x1d4a80));
    canvas.disc(centre + vec2(3.6, 2.1), RADIUS - 3.2, 2.0, Colour::hex(0x0b1628));
}
