//! The scene that fills the window, the inset of the next one, and the aids that show uneven motion.

use glam::{Vec2, Vec3, vec2};

use super::colour::{DIM, INK, SLATE, VIOLET};
use super::{Canvas, Picture, Rectangle, Scenery, Style, asteroids, lander, sphere};
use crate::play::Controls;
use crate::screens::{Graph, Shell};
use crate::settings::Action;
use crate::world::Scene;

const LARGEST_INSET: Vec2 = vec2(224.0, 236.0);
const CAPTION_HEIGHT: f32 = 30.0;
/// Ten units a refresh at 60 Hz: a repeated frame or a tear is plain to see.
const BAR_UNITS_PER_SECOND: f64 = 600.0;

/// Returns where the lander was drawn, if it is the scene.
pub fn paint(canvas: &mut Canvas, area: Rectangle, picture: &Picture<'_>) -> Option<Vec2> {
    let shell: &Shell = picture.shell;
    let controls: Controls = shell.controls();
    let size: Vec2 = (LARGEST_INSET * (area.height() * 0.47 / LARGEST_INSET.y).min(1.0)).max(vec2(150.0, 120.0));
    let inset: Rectangle = Rectangle::new(area.right - 20.0 - size.x, area.top + 16.0, size.x, size.y);
    let scenery: Scenery<'_> = Scenery {
        previous: picture.previous,
        current: picture.current,
        blend: picture.blend,
        time: picture.time,
        extras: picture.extras,
        controls: &controls,
        real_time: picture.real_time,
        reduced_motion: shell.reduced_motion(),
        best: shell.best(),
        key_label: &|player, button| shell.key_label(player, button),
        retry_label: shell.action_label(Action::Retry),
        covered: inset,
    };
    let scene: Scene = picture.current.scene;
    canvas.layer(area);
    match scene {
        Scene::Lander => lander::paint(canvas, area, &scenery),
        Scene::Sphere => sphere::paint(canvas, area, &scenery),
        Scene::Asteroids => asteroids::paint(canvas, area, &scenery),
    }
    if shell.graph == Graph::Detailed {
        paint_aids(canvas, area, &scenery, picture);
    }
    // On a server there is no other scene to go to.
    if !shell.is_connected() {
        paint_inset(canvas, inset, &scenery, shell);
    }
    let position: Vec2 = picture.current.lander.position(&picture.previous.lander, picture.blend);
    (scene == Scene::Lander).then(|| lander::to_screen(area, &scenery, position))
}

fn paint_inset(canvas: &mut Canvas, inset: Rectangle, scenery: &Scenery<'_>, shell: &Shell) {
    let next: Scene = scenery.current.scene.next();
    canvas.panel(inset, SLATE);
    let (name, invitation) = match next {
        Scene::Lander => ("lander", "fly the lander"),
        Scene::Sphere => ("sphere", "fly the sphere"),
        Scene::Asteroids => ("Asteroids", "play Asteroids"),
    };
    let invitation: &str = if scenery.current.is_paused(next) { "resume" } else { invitation };
    let (key, style) = (shell.action_label(Action::NextScene), Style::new(14.0, DIM).centred());
    let fits: bool = style.width(key) + style.width(invitation) + 32.0 < inset.width();
    let at: Vec2 = vec2(inset.centre().x, inset.bottom - CAPTION_HEIGHT / 2.0 - 1.0);
    canvas.text(at, style, format_args!("{key}  {}", if fits { invitation } else { name }));

    let window: Rectangle = Rectangle { bottom: inset.bottom - CAPTION_HEIGHT + 4.0, ..inset }.shrunk(4.0);
    canvas.layer(window);
    match next {
        Scene::Lander => lander::paint_inset(canvas, window, scenery),
        Scene::Sphere => sphere::paint_inset(canvas, window, scenery),
        Scene::Asteroids => asteroids::paint_inset(canvas, window, scenery),
    }
}

fn paint_aids(canvas: &mut Canvas, area: Rectangle, scenery: &Scenery<'_>, picture: &Picture<'_>) {
    canvas.layer(area);
    let project = |position: Vec3| -> Option<Vec2> {
        match scenery.current.scene {
            Scene::Lander => Some(lander::to_screen(area, scenery, position.truncate())),
            Scene::Sphere => None,
            Scene::Asteroids => Some(asteroids::to_screen(area, scenery, position.truncate())),
        }
    };
    for dot in picture.dots.positions().filter_map(project) {
        canvas.disc(dot, 1.3, 0.0, VIOLET);
    }
    // A runaway mode would turn a bright bar into flashes, so it is narrow and dim. It is tall so that a tear cuts it.
    if !scenery.reduced_motion {
        let x: f32 = area.left + (picture.time.seconds() * BAR_UNITS_PER_SECOND % f64::from(area.width())) as f32;
        canvas.line(vec2(x, area.top), vec2(x, area.bottom), 4.0, INK.faded(0.35));
    }
}
