//! The name and range of every setting. The file, the menu and the console all read this table.

use std::fmt::{self, Display};

use crate::net::{LINKS, PREDICTORS};
use crate::pacing::MODES;
use crate::world::Scene;

/// Values are numbers: 0 or 1 for a switch, and a place in the list for a choice of words.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Setting {
    Players,
    Difficulty,
    RuleSet,
    Volume,
    Mute,
    TextSize,
    ReducedMotion,
    Scene,
    Mode,
    Vsync,
    Interpolation,
    TickRate,
    FrameLatency,
    Delay,
    Load,
    Jitter,
    Reckoning,
    Predictor,
    Link,
    Graph,
    Fullscreen,
    Pause,
    SlowMotion,
    Autopilot,
}

enum Range {
    Switch,
    Words(fn(usize) -> Option<&'static str>),
    /// Whole numbers, which the menu moves by `step`.
    Whole {
        low: f64,
        high: f64,
        step: f64,
        unit: &'static str,
    },
    Decimal {
        low: f64,
        high: f64,
        unit: &'static str,
    },
}

impl Setting {
    /// Timing is left out on purpose: the game must never start in a broken mode that was left on.
    pub const SAVED: [Setting; 7] = [
        Setting::Players,
        Setting::Difficulty,
        Setting::RuleSet,
        Setting::Volume,
        Setting::Mute,
        Setting::TextSize,
        Setting::ReducedMotion,
    ];
    const UNSAVED: [Setting; 17] = [
        Setting::Scene,
        Setting::Mode,
        Setting::Vsync,
        Setting::Interpolation,
        Setting::TickRate,
        Setting::FrameLatency,
        Setting::Delay,
        Setting::Load,
        Setting::Jitter,
        Setting::Reckoning,
        Setting::Predictor,
        Setting::Link,
        Setting::Graph,
        Setting::Fullscreen,
        Setting::Pause,
        Setting::SlowMotion,
        Setting::Autopilot,
    ];

    pub fn all() -> impl Iterator<Item = Setting> {
        Setting::SAVED.into_iter().chain(Setting::UNSAVED)
    }

    pub fn named(name: &str) -> Option<Setting> {
        Setting::all().find(|setting| same_name(setting.name(), name))
    }

    pub fn name(self) -> &'static str {
        self.row().0
    }

    pub fn purpose(self) -> &'static str {
        self.row().1
    }

    fn row(self) -> (&'static str, &'static str, Range) {
        let whole = |low: f64, high: f64, step: f64, unit: &'static str| Range::Whole { low, high, step, unit };
        // Rates and times have the command line's limits.
        let cost: Range = Range::Decimal { low: 0.0, high: 1000.0, unit: "ms" };
        let rate: Range = Range::Decimal { low: 5.0, high: 1000.0, unit: "Hz" };
        match self {
            Setting::Players => {
                ("players", "Landers flown at once. A change starts a new game", whole(1.0, 2.0, 1.0, ""))
            }
            Setting::Difficulty => (
                "difficulty",
                "How hard the lander is. A change starts a new game",
                Range::Words(|place| ["easy", "normal", "hard"].get(place).copied()),
            ),
            Setting::RuleSet => (
                "rule-set",
                "The rules of Asteroids. A change starts a new game",
                Range::Words(|place| ["classic", "arcade"].get(place).copied()),
            ),
            Setting::Volume => ("volume", "How loud the sound is", whole(0.0, 100.0, 10.0, "%")),
            Setting::Mute => ("mute", "No sound, whatever the volume", Range::Switch),
            Setting::TextSize => {
                ("text-size", "The size of text, as far as the window has room", whole(80.0, 150.0, 10.0, "%"))
            }
            Setting::ReducedMotion => ("reduced-motion", "Less shaking, zooming and debris", Range::Switch),
            Setting::Scene => {
                ("scene", "The game to play", Range::Words(|place| Scene::ALL.get(place).map(|scene| scene.name())))
            }
            Setting::Mode => {
                ("mode", "The game loop that runs it all", Range::Words(|place| MODES.get(place).map(|mode| mode.name)))
            }
            Setting::Vsync => ("vsync", "Wait for the display's refresh", Range::Switch),
            Setting::Interpolation => ("interpolation", "Draw between the last two steps", Range::Switch),
            Setting::TickRate => ("tick-rate", "Steps a second", rate),
            Setting::FrameLatency => ("frame-latency", "Frames that may queue for display", whole(1.0, 3.0, 1.0, "")),
            Setting::Delay => ("delay", "Doublings of the delay loop's count", whole(-6.0, 6.0, 1.0, "")),
            Setting::Load => ("load", "Busy time added to each frame", cost),
            Setting::Jitter => ("jitter", "The most random busy time added to a frame", cost),
            Setting::Reckoning => ("reckoning", "Show dead reckoning on the sphere", Range::Switch),
            Setting::Predictor => (
                "predictor",
                "How a remote viewer guesses your position",
                Range::Words(|place| PREDICTORS.get(place).map(|predictor| predictor.name)),
            ),
            Setting::Link => {
                ("link", "The simulated link's quality", Range::Words(|place| LINKS.get(place).map(|link| link.name)))
            }
            Setting::Graph => (
                "graph",
                "The frame-time graph's detail",
                Range::Words(|place| ["off", "compact", "detailed"].get(place).copied()),
            ),
            Setting::Fullscreen => ("fullscreen", "Fill the display", Range::Switch),
            Setting::Pause => ("pause", "Stop game time", Range::Switch),
            Setting::SlowMotion => ("slow-motion", "Slow game time down", Range::Switch),
            Setting::Autopilot => ("autopilot", "Let the autopilot fly", Range::Switch),
        }
    }

    /// The words that it takes, in order of value. A number has none.
    pub fn words(self) -> impl Iterator<Item = &'static str> {
        let word: fn(usize) -> Option<&'static str> = match self.row().2 {
            Range::Switch => |place| ["off", "on"].get(place).copied(),
            Range::Words(word) => word,
            Range::Whole { .. } | Range::Decimal { .. } => |_| None,
        };
        (0..).map_while(word)
    }

    /// What it takes, to end a sentence with.
    pub fn allowed(self) -> String {
        let (kind, low, high, unit) = match self.row().2 {
            Range::Whole { low, high, unit, .. } => ("a whole number", low, high, unit),
            Range::Decimal { low, high, unit } => ("a number", low, high, unit),
            Range::Switch | Range::Words(_) => {
                let words: Vec<&str> = self.words().collect();
                return format!("{} or {}", words[..words.len() - 1].join(", "), words[words.len() - 1]);
            }
        };
        format!("{kind} from {low} to {high} {unit}").trim_end().to_owned()
    }

    /// Reads a value as people type it, or says what is allowed.
    pub fn parse(self, text: &str) -> Result<f64, String> {
        let among = |words: &[&str]| -> bool { words.iter().any(|word| same_name(word, text)) };
        let number = |low: f64, high: f64, unit: &str| -> Option<f64> {
            let digits: String = text.trim().to_lowercase();
            let digits: &str = digits.strip_suffix(&unit.to_lowercase()).unwrap_or(&digits);
            // Adding zero turns -0 into 0.
            digits.trim().parse().ok().filter(|value| (low..=high).contains(value)).map(|value: f64| value + 0.0)
        };
        let value: Option<f64> = match self.row().2 {
            Range::Switch if among(&["on", "true", "yes", "1"]) => Some(1.0),
            Range::Switch => among(&["off", "false", "no", "0"]).then_some(0.0),
            Range::Words(_) => self.words().position(|word| same_name(word, text)).map(|place| place as f64),
            Range::Whole { low, high, unit, .. } => number(low, high, unit).filter(|value| value.fract() == 0.0),
            Range::Decimal { low, high, unit } => number(low, high, unit),
        };
        value.ok_or_else(|| format!("{} must be {}, not \"{}\"", self.name(), self.allowed(), text.trim()))
    }

    /// The value `steps` along from `value`. Words go round, and numbers stop at their limits.
    pub fn stepped(self, value: f64, steps: i8) -> f64 {
        match self.row().2 {
            Range::Whole { low, high, step, .. } => (value + step * f64::from(steps)).clamp(low, high),
            Range::Decimal { low, high, .. } => (value + f64::from(steps)).clamp(low, high),
            Range::Switch | Range::Words(_) => (value + f64::from(steps)).rem_euclid(self.words().count() as f64),
        }
    }

    /// A value as the player reads it.
    pub fn show(self, value: f64) -> impl Display {
        fmt::from_fn(move |formatter| match self.row().2 {
            Range::Whole { unit, .. } => write!(formatter, "{value}{unit}"),
            Range::Decimal { unit, .. } => write!(formatter, "{} {unit}", (value * 1000.0).round() / 1000.0),
            Range::Switch | Range::Words(_) => formatter.write_str(self.words().nth(value as usize).unwrap_or("?")),
        })
    }

    /// A value as the settings file holds it.
    pub(super) fn to_toml(self, value: f64) -> toml_edit::Value {
        match self.row().2 {
            Range::Switch => (value != 0.0).into(),
            Range::Words(_) => self.show(value).to_string().into(),
            Range::Whole { .. } => (value as i64).into(),
            Range::Decimal { .. } => value.into(),
        }
    }
}

/// Whether two names differ only in letter case and in how their words are joined.
pub fn same_name(one: &str, other: &str) -> bool {
    fn letters(name: &str) -> impl Iterator<Item = char> {
        let name: &str = name.trim();
        // A leading hyphen is a minus sign.
        let joins = |place: usize, letter: char| place > 0 && " -_".contains(letter);
        name.char_indices()
            .filter(move |(place, letter)| !joins(*place, *letter))
            .map(|(_, letter)| letter.to_ascii_lowercase())
    }
    letters(one).eq(letters(other))
}
