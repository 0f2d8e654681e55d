//! Sentences that appear over the game for a while. The console keeps them afterwards.

use std::collections::VecDeque;

use super::{Overlay, Shell, Voice};
use crate::settings::Action;
use crate::time::{Moment, Span};

/// More would hide the game. The rest wait their turn.
const SHOWN_MAX: usize = 2;
const WAITING_MAX: usize = 8;
/// Room for a long path and its remedy.
const CHARACTERS_MAX: usize = 400;
/// The time to notice a sentence, and then to read it at about 200 words a minute.
const GLANCE: Span = Span::from_millis(1500);
const EACH_CHARACTER: Span = Span::from_millis(55);
/// A badly damaged file must not fill the first minute with notices.
const PROBLEMS_SHOWN_MAX: usize = 3;

#[derive(Debug)]
struct Notice {
    text: String,
    /// Its time starts when it is first shown.
    until: Option<Moment>,
}

impl Notice {
    fn start(&mut self, now: Moment) {
        self.until.get_or_insert_with(|| now + GLANCE + EACH_CHARACTER * self.text.len() as i64);
    }

    fn is_over(&self, now: Moment) -> bool {
        self.until.is_some_and(|until| until <= now)
    }
}

#[derive(Debug, Default)]
pub struct Notices {
    queue: VecDeque<Notice>,
    /// The answer to the last key. It does not wait, and the next one replaces it.
    answer: Option<Notice>,
}

impl Shell {
    /// Help and the menu hide the notices, so new ones wait until they close. The console shows them itself.
    pub(super) fn advance_notices(&mut self, now: Moment) {
        let Notices { queue, answer } = &mut self.notices;
        let shown: usize = if matches!(self.overlay, None | Some(Overlay::Console)) { SHOWN_MAX } else { 0 };
        queue.retain(|notice| !notice.is_over(now));
        queue.iter_mut().take(shown).chain(answer).for_each(|notice| notice.start(now));
    }

    pub fn notify(&mut self, text: impl Into<String>, now: Moment) {
        self.advance_notices(now);
        self.post(text.into());
        self.advance_notices(now);
    }

    /// The sentences to show now, oldest first.
    pub fn notices(&self, now: Moment) -> impl Iterator<Item = &str> {
        let shown = self.notices.queue.iter().take(SHOWN_MAX).chain(&self.notices.answer);
        shown.filter(move |notice| !notice.is_over(now)).map(|notice| notice.text.as_str())
    }

    /// The answer to the last key, while it lasts.
    pub fn last_answer(&self, now: Moment) -> Option<&str> {
        self.notices.answer.as_ref().filter(|notice| !notice.is_over(now)).map(|notice| notice.text.as_str())
    }

    pub(super) fn post(&mut self, text: String) {
        let text: String = plain(&text);
        if self.notices.queue.iter().any(|notice| notice.text == text) {
            return;
        }
        self.console.print(Voice::Notice, &text);
        if self.notices.queue.len() == SHOWN_MAX + WAITING_MAX {
            self.notices.queue.pop_front();
        }
        self.notices.queue.push_back(Notice { text, until: None });
    }

    pub(super) fn answer(&mut self, text: Option<String>) {
        self.notices.answer = text.map(|text| Notice { text: plain(&text), until: None });
    }

    pub(super) fn report_problems(&mut self, problems: Vec<String>) {
        let mut problems = problems.into_iter();
        problems.by_ref().take(PROBLEMS_SHOWN_MAX).for_each(|problem| self.post(problem));
        if problems.len() > 0 {
            let key: &str = self.action_label(Action::Console);
            self.post(format!("The console ({key}) lists {} more", problems.len()));
            problems.for_each(|problem| self.console.print(Voice::Notice, &plain(&problem)));
        }
    }
}

/// Text from files and servers is cut to length, and loses whatever would move the cursor.
fn plain(text: &str) -> String {
    text.chars().take(CHARACTERS_MAX).map(|letter| if letter.is_control() { ' ' } else { letter }).collect()
}
