//! What the polynomial predictors share.

use glam::{Quat, Vec3, vec3};

use crate::time::Span;
use crate::world::sphere::{Body, RADIUS, pose_at};

/// The pose at s + vt·w₁ + at²·w₂ + kt³·w₃ for these three weights, projected back onto the sphere. The velocity,
/// acceleration and jerk are the exact derivatives of the movement rule.
pub fn polynomial(body: &Body, age: Span, weights: [f32; 3]) -> Quat {
    // In the body's own frame, where its nose is Y and it spins at `spin` radians a second.
    let (speed, speeding_up): (f32, f32) = (body.speed, body.acceleration());
    let spin: Vec3 = vec3(-speed / RADIUS, 0.0, body.steering.turn_rate());
    let swing: Vec3 = spin.cross(Vec3::Y);
    let velocity: Vec3 = Vec3::Y * speed;
    let acceleration: Vec3 = Vec3::Y * speeding_up + swing * speed;
    let jerk: Vec3 = swing * 2.0 * speeding_up + (spin.cross(swing) - Vec3::Z * speeding_up / RADIUS) * speed;

    let t: f32 = age.seconds_f32();
    let [first, second, third]: [Vec3; 3] = [velocity * weights[0], acceleration * weights[1], jerk * weights[2]];
    let position: Vec3 = Vec3::Z * RADIUS + (first + (second + third * t) * t) * t;
    // A polynomial says nothing about the heading, which is taken to go on turning.
    body.pose * pose_at(position, Quat::from_rotation_z(spin.z * t) * Vec3::Y)
}
