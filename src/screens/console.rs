//! The console's line, history and output.

use std::collections::VecDeque;

use super::Field;
use super::commands::completions;
use crate::input::{Key, Keystroke};
use crate::settings::Bindings;

/// The bound on output, history and lines waiting to run: several screens of each.
const LINES_MAX: usize = 200;
/// Less than the smallest console shows, so that no line is skipped.
const PAGE_LINES: usize = 6;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Voice {
    Typed,
    Reply,
    Refusal,
    Notice,
}

#[derive(Debug, Default)]
pub struct Console {
    pub line: Field,
    output: VecDeque<(Voice, String)>,
    /// How many of the newest lines of output are scrolled out of sight.
    scroll: usize,
    history: VecDeque<String>,
    /// How far back in the history the line is from. 0 is `draft`, the line that was being typed.
    recalled: usize,
    draft: String,
    /// Lines wait for the frame's console stage, so that a command always runs at the same point.
    entered: VecDeque<String>,
}

impl Console {
    /// Newest first, from where it is scrolled to.
    pub fn output(&self) -> impl Iterator<Item = (Voice, &str)> {
        self.output.iter().rev().skip(self.scroll).map(|(voice, text)| (*voice, text.as_str()))
    }

    pub(super) fn print(&mut self, voice: Voice, text: &str) {
        text.lines().for_each(|line| push(&mut self.output, (voice, line.to_owned())));
        self.scroll = 0;
    }

    pub(super) fn clear(&mut self) {
        self.output.clear();
    }

    pub(super) fn next_entered(&mut self) -> Option<String> {
        self.entered.pop_front()
    }

    pub(super) fn press(&mut self, stroke: Keystroke, bindings: &Bindings) {
        match stroke.key {
            Key::Enter => self.enter(),
            Key::Tab if !stroke.repeat => self.complete(bindings),
            Key::Up => self.recall((self.recalled + 1).min(self.history.len())),
            Key::Down => self.recall(self.recalled.saturating_sub(1)),
            Key::PageUp => self.scroll = (self.scroll + PAGE_LINES).min(self.output.len().saturating_sub(1)),
            Key::PageDown => self.scroll = self.scroll.saturating_sub(PAGE_LINES),
            _ => _ = self.line.edit(stroke),
        }
    }

    fn enter(&mut self) {
        let line: String = std::mem::take(&mut self.line).text().trim().to_owned();
        self.recalled = 0;
        if !line.is_empty() {
            self.history.retain(|earlier| *earlier != line);
            push(&mut self.history, line.clone());
            push(&mut self.entered, line);
        }
    }

    fn recall(&mut self, back: usize) {
        if self.recalled == 0 {
            self.line.text().clone_into(&mut self.draft);
        }
        self.recalled = back;
        self.line = Field::from(self.history.get(self.history.len() - back).unwrap_or(&self.draft).as_str());
    }

    /// Extends the last word as far as its completions agree, and lists them if there are several.
    fn complete(&mut self, bindings: &Bindings) {
        let text: String = self.line.text().to_owned();
        let (head, word) = text.split_at(text.rfind([' ', ';']).map_or(0, |gap| gap + 1));
        let mut choices: Vec<&str> = completions(head.rsplit(';').next().unwrap_or(head), bindings);
        choices.retain(|choice| choice.get(..word.len()).is_some_and(|start| start.eq_ignore_ascii_case(word)));
        choices.sort_unstable();
        choices.dedup();
        match choices[..] {
            [] => {}
            [only] => self.line = Field::from(format!("{head}{only} ").as_str()),
            [first, .., last] => {
                let agreed = first.chars().zip(last.chars()).take_while(|(one, other)| one == other);
                let agreed: String = agreed.map(|(letter, _)| letter).collect();
                if agreed.len() >= word.len() {
                    self.line = Field::from(format!("{head}{agreed}").as_str());
                }
                self.print(Voice::Reply, &choices.join("  "));
            }
        }
    }
}

fn push<T>(lines: &mut VecDeque<T>, line: T) {
    if lines.len() == LINES_MAX {
        lines.pop_front();
    }
    lines.push_back(line);
}
