//! A mission's loop as code, and code as a mission's loop.
//!
//! The collector, the camera and the predictor are no part of the loop, so a script sets them as globals.

use super::{Change, Knob, Tuning};
use crate::engine::pacing::{Mode, Timing};
use crate::engine::script::{ScriptError, Token, check_syntax, read_globals, tokens};
use crate::game::editor::Starter;
use crate::settings::{Choice, Setting};
use crate::time::Rate;

/// Each with what it can be.
const GLOBALS: [(Knob, &str, &str); 3] = [
    (Knob::Budget, "GC_BUDGET", "whole ms a frame; 0 is at once"),
    (Knob::Camera, "CAMERA", "after-step, after-blend"),
    (Knob::Setting(Setting::Predictor), "PREDICTOR", "first-order, arc, held-keys"),
];

fn globals(controls: &[Knob]) -> impl Iterator<Item = (Knob, &'static str, &'static str)> {
    GLOBALS.into_iter().filter(|(knob, ..)| controls.contains(knob))
}

impl Tuning {
    pub fn listing(&self, controls: &[Knob]) -> String {
        let lines = globals(controls).map(|(knob, name, choices)| match self.get(knob) {
            Change::Budget(millis) => format!("{name} = {millis}  -- {choices}\n"),
            value => format!("{name} = \"{value}\"  -- {choices}\n"),
        });
        lines.chain([Starter::of(self.settings.timing).code]).collect()
    }

    /// The loop is the script's alone. A global that it does not set stays as it is here.
    pub fn under(mut self, script: &'static Mode, controls: &[Knob]) -> Result<Tuning, ScriptError> {
        self.settings.timing = Timing::default();
        self.settings.timing.pick(script);
        let usual: Rate = self.settings.timing.tick_rate;
        for (knob, name, choices) in globals(controls) {
            let [Some(value)] = read_globals(script, usual, [name])? else { continue };
            let line: Option<usize> = script.code.lines().position(|line| line.contains(name)).map(|line| line + 1);
            let refusal = |_| ScriptError::new(line, format!("{name} cannot be {value} ({choices})"));
            self = self.with([&Change::try_from(format!("{} {value}", knob.name())).map_err(refusal)?]);
        }
        // The test pilot and the gauges go by the tick rate. That sets `DT` too, which must come out the same.
        let [own] = read_globals(script, usual, ["DT"])?;
        let hertz: f64 = own.as_ref().and_then(|seconds| seconds.parse().ok()).map_or(0.0, f64::recip);
        if let Ok(Choice::TickRate(rate)) = Setting::TickRate.parse(&format!("{hertz:.2}"))
            && read_globals(script, rate, ["DT"])? == [own]
        {
            self.settings.timing.tick_rate = rate;
        }
        Ok(self)
    }
}

/// Whether a script differs from a listing only in its comments and spaces.
pub fn is_same_code(script: &Mode, listing: &str) -> bool {
    fn letters(code: &str) -> impl Iterator<Item = (Token, char)> {
        let pieces = tokens(code).filter(|(token, _)| *token != Token::Comment);
        let letters = pieces.flat_map(|(token, text)| text.chars().map(move |letter| (token, letter)));
        letters.filter(|(_, letter)| !letter.is_whitespace())
    }
    // Lua cannot do without some of the spaces.
    letters(script.code).eq(letters(listing)) && check_syntax(script).is_ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn code_is_the_same_only_if_lua_would_run_the_same() {
        let is_same = |code: &str| is_same_code(Mode::script("a", code), "while true do\n  step(DT)\n  draw()\nend");
        assert!(is_same("while true do step( DT ) --[[ a remark ]] draw() -- another\nend"));
        assert!(!is_same("while true do\n--[[\nstep(DT)\n--]]\ndraw()\nend"));
        assert!(!is_same("whiletrue do step(DT) draw() end"));
    }
}
