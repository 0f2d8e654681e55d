//! The three games as one world: which of them run, and who flies each.

use super::asteroids::Asteroids;
use super::lander::{Lander, Launch};
use super::sphere::Sphere;
use super::{Cue, Orders, Rules, Scene};
use crate::math::Checksum;
use crate::time::Span;

/// Who a game belongs to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Seat {
    Autopilot,
    /// A player is at the controls and has not touched them. Passing through a scene leaves no paused game behind.
    Offered,
    Taken,
}

/// The state of all three games.
#[derive(Clone, Debug, PartialEq)]
pub struct World {
    pub scene: Scene,
    pub lander: Lander,
    pub sphere: Sphere,
    pub asteroids: Asteroids,
    /// The orders of the step that made this world.
    pub orders: Orders,
    seed: u64,
    seats: [Seat; 3],
    games_begun: [u32; 3],
}

impl World {
    pub fn new(seed: u64, rules: Rules, scene: Scene) -> World {
        World {
            scene,
            lander: Lander::new(Launch::first(seed, rules)),
            sphere: Sphere::new(seed),
            asteroids: Asteroids::new(seed, rules.rule_set),
            orders: Orders { scene, rules, ..Orders::default() },
            seed,
            seats: [Seat::Autopilot; 3],
            games_begun: [0; 3],
        }
    }

    /// Advances the scene that fills the window, and the inset unless it is paused. Only the former is heard.
    pub fn step(&self, orders: &Orders, dt: Span, cues: &mut Vec<Cue>) -> World {
        let mut next: World = World { scene: orders.scene, orders: *orders, ..self.clone() };
        for scene in Scene::ALL {
            let restarts: bool = next.change_seat(self, scene) | self.is_told_to_restart(orders, scene);
            if restarts {
                next.restart(scene);
            }
            // A flight is recorded from the world in which it is launched, so that step does not move it as well.
            if restarts && scene == Scene::Lander {
                continue;
            } else if scene == next.scene {
                next.advance(&self.orders, scene, dt, cues);
            } else if scene == next.scene.next() && !next.is_paused(scene) {
                let heard: usize = cues.len();
                next.advance(&self.orders, scene, dt, cues);
                cues.truncate(heard);
            }
        }
        next
    }

    /// The next orders if autopilots fly both `scene` and its inset.
    pub fn autopilot(&self, scene: Scene) -> Orders {
        let mut orders: Orders = Orders { scene, player: false, ..self.orders };
        self.fly(scene, &mut orders);
        self.fly(scene.next(), &mut orders);
        orders
    }

    /// Puts the next commands of one game's autopilot into `orders`.
    pub fn fly(&self, scene: Scene, orders: &mut Orders) {
        match scene {
            Scene::Lander => orders.lander = self.lander.autopilot(self.orders.lander),
            Scene::Sphere => orders.sphere = self.sphere.autopilot(self.orders.sphere),
            Scene::Asteroids => orders.asteroids = self.asteroids.autopilot(self.orders.asteroids),
        }
    }

    /// Whether a player left this game unfinished, so that it waits for them.
    pub fn is_paused(&self, scene: Scene) -> bool {
        scene != self.scene && self.seats[scene as usize] == Seat::Taken
    }

    /// Whether the game is a player's, here or paused.
    pub fn is_played(&self, scene: Scene) -> bool {
        self.seats[scene as usize] != Seat::Autopilot
    }

    /// It changes whenever the scene starts a new game.
    pub fn game_number(&self, scene: Scene) -> u32 {
        self.games_begun[scene as usize]
    }

    /// The score or time of a game that is over.
    pub fn result(&self, scene: Scene) -> Option<u32> {
        match scene {
            Scene::Lander => self.lander.result(),
            Scene::Sphere => self.sphere.result(),
            Scene::Asteroids => self.asteroids.result(),
        }
    }

    pub fn checksum(&self) -> u64 {
        let mut checksum: Checksum = Checksum::default();
        checksum.integer(self.scene as u64);
        self.lander.checksum(&mut checksum);
        self.sphere.checksum(&mut checksum);
        self.asteroids.checksum(&mut checksum);
        checksum.finish()
    }

    fn is_told_to_restart(&self, orders: &Orders, scene: Scene) -> bool {
        let (before, after): (Rules, Rules) = (self.orders.rules, orders.rules);
        let rules_changed: bool = match scene {
            Scene::Lander => (before.two_players, before.difficulty) != (after.two_players, after.difficulty),
            Scene::Sphere => false,
            Scene::Asteroids => before.rule_set != after.rule_set,
        };
        rules_changed || (scene == orders.scene && orders.retries != self.orders.retries)
    }

    /// Hands the game to whoever flies it now, and says whether they need a new one.
    fn change_seat(&mut self, old: &World, scene: Scene) -> bool {
        let seat: Seat = old.seats[scene as usize];
        let in_front: bool = scene == self.scene;
        let commands = self.orders.commands(scene).iter().zip(old.orders.commands(scene));
        self.seats[scene as usize] = match (in_front, self.orders.player) {
            (true, true) if seat == Seat::Taken || commands.clone().any(|(now, then)| now.flies(then)) => Seat::Taken,
            (true, true) => Seat::Offered,
            (false, _) if seat == Seat::Taken && old.result(scene).is_none() => Seat::Taken,
            _ => Seat::Autopilot,
        };
        if seat != Seat::Autopilot || !self.is_played(scene) {
            return false;
        }
        let in_mid_air: bool = scene == Scene::Lander && old.scene == scene && old.lander.is_flying();
        let takes_over: bool = in_mid_air && old.lander.time > Span::ZERO;
        self.lander.practice |= takes_over;
        !takes_over
    }

    fn restart(&mut self, scene: Scene) {
        self.count_game(scene);
        match scene {
            Scene::Lander => self.lander = Lander::new(Launch::first(self.seed, self.orders.rules)),
            // Times and scores on the sphere and the moon compare only on one course. Rocks may differ.
            Scene::Sphere => self.sphere = Sphere::new(self.seed),
            Scene::Asteroids => {
                let seed: u64 = self.seed.wrapping_add(u64::from(self.game_number(scene)));
                self.asteroids = Asteroids::new(seed, self.orders.rules.rule_set);
            }
        }
    }

    fn advance(&mut self, then: &Orders, scene: Scene, dt: Span, cues: &mut Vec<Cue>) {
        let (now, was_over): (&Orders, bool) = (&self.orders, self.result(scene).is_some());
        match scene {
            Scene::Lander => self.lander = self.lander.step(&now.lander, &then.lander, dt, cues),
            Scene::Sphere => self.sphere = self.sphere.step(&now.sphere, &then.sphere, dt, cues),
            Scene::Asteroids => self.asteroids = self.asteroids.step(&now.asteroids, &then.asteroids, dt, cues),
        }
        if was_over && self.result(scene).is_none() {
            self.count_game(scene);
        }
    }

    fn count_game(&mut self, scene: Scene) {
        self.games_begun[scene as usize] = self.game_number(scene).wrapping_add(1);
        if self.is_played(scene) {
            self.seats[scene as usize] = if scene == self.scene { Seat::Offered } else { Seat::Autopilot };
        }
    }
}
