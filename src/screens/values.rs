//! Getting and setting each setting, and what a network game forbids.

use super::{Graph, Intent, Screen, Shell};
use crate::net;
use crate::pacing::{MODES, Mode};
use crate::play::Pilot;
use crate::settings::{Edit, Save, Setting};
use crate::time::{Rate, Span};
use crate::world::Scene;

impl Shell {
    pub fn value(&self, setting: Setting) -> f64 {
        if let Some(value) = self.comparison.value(setting).filter(|_| self.screen == Screen::Compare) {
            return value;
        }
        match setting {
            Setting::Players
            | Setting::Difficulty
            | Setting::RuleSet
            | Setting::Volume
            | Setting::Mute
            | Setting::TextSize
            | Setting::ReducedMotion => self.preferences.get(setting),
            Setting::Scene => f64::from(self.scene as u8),
            Setting::Mode => MODES.iter().position(|mode| mode == self.timing.mode).unwrap_or(0) as f64,
            Setting::Vsync => self.timing.vsync.into(),
            Setting::Interpolation => self.timing.interpolation.into(),
            Setting::TickRate => self.timing.tick_rate.per_second(),
            Setting::FrameLatency => self.timing.frame_latency.into(),
            Setting::Delay => self.timing.delay_doublings.into(),
            Setting::Load => self.timing.load.millis(),
            Setting::Jitter => self.timing.jitter.millis(),
            Setting::Reckoning => self.reckoning.into(),
            Setting::Predictor => self.predictor as f64,
            Setting::Link => self.link as f64,
            Setting::Graph => f64::from(self.graph as u8),
            Setting::Fullscreen => self.fullscreen.into(),
            Setting::Pause => self.paused.into(),
            Setting::SlowMotion => self.slow_motion.into(),
            Setting::Autopilot => (self.pilot() == Pilot::Autopilot).into(),
        }
    }

    pub fn is_on(&self, setting: Setting) -> bool {
        self.value(setting) != 0.0
    }

    pub(super) fn set(&mut self, setting: Setting, value: f64) -> Result<(), String> {
        if self.screen == Screen::Compare && self.set_in_comparison(setting, value)? {
            return Ok(());
        }
        let (on, place) = (value != 0.0, value as usize);
        let changes: bool = value != self.value(setting);
        match setting {
            Setting::Scene if changes => self.check_local("A network game is played on the sphere")?,
            Setting::TickRate if changes => self.check_local("The server sets the tick rate")?,
            Setting::Pause | Setting::SlowMotion if changes => {
                self.check_local("The server's clock waits for nobody")?
            }
            Setting::Mode => self.check_mode(&MODES[place])?,
            _ => {}
        }
        match setting {
            Setting::Volume => {
                self.keep(Setting::Volume, value);
                // Whoever turns the volume wants to hear the result.
                self.keep(Setting::Mute, 0.0);
            }
            Setting::Players
            | Setting::Difficulty
            | Setting::RuleSet
            | Setting::Mute
            | Setting::TextSize
            | Setting::ReducedMotion => self.keep(setting, value),
            Setting::Scene => {
                if self.screen == Screen::Compare {
                    self.show(Screen::Play);
                }
                self.scene = Scene::ALL[place];
                // Only a step brings the new scene up.
                (self.paused, self.stepped) = (false, false);
            }
            Setting::Mode => self.timing.pick(&MODES[place]),
            Setting::Vsync => self.timing.vsync = on,
            Setting::Interpolation => self.timing.interpolation = on,
            Setting::TickRate => self.timing.tick_rate = Rate::from_decimal(value),
            Setting::FrameLatency => self.timing.frame_latency = value as u8,
            Setting::Delay => self.timing.change_delay(value as i8 - self.timing.delay_doublings),
            Setting::Load => self.timing.load = Span::from_millis_f64(value),
            Setting::Jitter => self.timing.jitter = Span::from_millis_f64(value),
            Setting::Reckoning if on => self.reckoning = true,
            Setting::Reckoning => (self.reckoning, self.predictor) = (false, net::DEFAULT_PREDICTOR),
            Setting::Predictor => (self.reckoning, self.predictor) = (true, place),
            Setting::Link => (self.reckoning, self.link) = (true, place),
            Setting::Graph => self.graph = [Graph::Off, Graph::Compact, Graph::Detailed][place],
            Setting::Fullscreen => self.fullscreen = on,
            Setting::Pause => (self.paused, self.stepped) = (on, self.stepped && on),
            Setting::SlowMotion => self.slow_motion = on,
            Setting::Autopilot => {
                self.pilots[self.scene as usize] = if on { Pilot::Autopilot } else { Pilot::Player };
                // Asking for the controls outranks the command line.
                self.autopilot_for_ever &= on;
            }
        }
        self.seat_players();
        Ok(())
    }

    fn keep(&mut self, setting: Setting, value: f64) {
        if value != self.preferences.get(setting) {
            self.preferences.set(setting, value);
            self.intend(Intent::Save(Save::Setting(Edit::Preference(setting, value))));
        }
    }

    pub(super) fn check_local(&self, reason: &str) -> Result<(), String> {
        if self.is_connected() { Err(format!("{reason}. To leave, use Network in the menu")) } else { Ok(()) }
    }

    pub(super) fn check_mode(&self, mode: &Mode) -> Result<(), String> {
        if self.is_connected() && !mode.keeps_fixed_time {
            return Err(format!("{} does not keep real time in fixed steps, as a network game must", mode.name));
        }
        Ok(())
    }
}
