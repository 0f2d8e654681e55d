//! Bevy with bevy_framepace, which sleeps before each frame to hold the monitor's rate.
//! Usage: bevy-framepace SECONDS
use bevy::{core_pipeline::tonemapping::Tonemapping, prelude::*, window::PresentMode};
use bevy_framepace::{FramepacePlugin, FramepaceSettings, Limiter};

const CELLS: u32 = 41;
const CELL: f32 = 8.0;

#[derive(Component)]
struct Cell(u32);

#[derive(Resource)]
struct Seconds(f64);

#[derive(Resource, Default)]
struct Thrust(bool);

fn main() {
    let seconds = std::env::args().nth(1).and_then(|s| s.parse().ok());
    let window = Window { present_mode: PresentMode::Fifo, ..default() };
    // A virtual display reports 0 Hz, on which its default limiter panics. This is what that sets on a real monitor.
    let hertz: Option<f64> = std::env::var("RIG_HZ").ok().and_then(|hertz| hertz.parse().ok());
    let limiter: Limiter = hertz.map_or(Limiter::Auto, |hertz| Limiter::from_framerate(hertz - 0.5));
    App::new()
        .add_plugins(DefaultPlugins.set(WindowPlugin { primary_window: Some(window), ..default() }))
        .add_plugins(FramepacePlugin)
        .insert_resource(FramepaceSettings { limiter })
        .insert_resource(Time::<Fixed>::from_hz(60.0))
        .insert_resource(Seconds(seconds.unwrap_or(10.0)))
        .init_resource::<Thrust>()
        .add_systems(Startup, spawn)
        .add_systems(FixedUpdate, step)
        .add_systems(Update, (draw_timecode, quit_on_time))
        .run();
}

fn spawn(mut commands: Commands) {
    // Multisampling and tone mapping are off, so that a software rasterizer holds the refresh rate.
    commands.spawn((Camera2d, Msaa::Off, Tonemapping::None));
    for index in 0..CELLS {
        commands.spawn((Cell(index), Sprite::from_color(Color::BLACK, Vec2::splat(CELL))));
    }
}

fn step(keys: Res<ButtonInput<KeyCode>>, mut thrust: ResMut<Thrust>) {
    thrust.0 = keys.pressed(KeyCode::Space);
}

fn draw_timecode(
    fixed: Res<Time<Fixed>>,
    thrust: Res<Thrust>,
    window: Single<&Window>,
    mut cells: Query<(&Cell, &mut Sprite, &mut Transform)>,
) {
    let shown = (fixed.elapsed() + fixed.overstep()).saturating_sub(fixed.timestep());
    let micros = shown.as_micros() as u32;
    let check = micros.to_be_bytes().iter().fold(0xA5, |sum, byte| sum ^ byte);
    let code = u64::from(micros) << 9 | u64::from(check) << 1 | u64::from(thrust.0);
    for (Cell(index), mut sprite, mut transform) in &mut cells {
        let set = code >> (CELLS - 1 - index) & 1 == 1;
        sprite.color = if set { Color::WHITE } else { Color::BLACK };
        transform.translation.x = (*index as f32 + 0.5) * CELL - window.width() / 2.0;
        transform.translation.y = (window.height() - CELL) / 2.0;
    }
}

fn quit_on_time(time: Res<Time<Real>>, limit: Res<Seconds>, mut exit: MessageWriter<AppExit>) {
    if time.elapsed_secs_f64() > limit.0 {
        exit.write(AppExit::Success);
    }
}
