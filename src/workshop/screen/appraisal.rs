//! What is known of the text in the editor: whether it runs, how it was marked, and what to say of that.

use crate::engine::pacing::Mode;
use crate::engine::script::{LineShare, ScriptError, check_syntax};
use crate::game::{Context, Pending};
use crate::lab::PRESETS;
use crate::ui::Colour;
use crate::ui::colour::{DIM, GREEN, RED};
use crate::workshop::{Criterion, MachineMark, Marking, mark};

#[derive(Default)]
pub struct Appraisal {
    /// What to fly under: the newest text that compiles, or the first if none has.
    pub script: Option<&'static Mode>,
    /// The newest text, and what stops it apart from its marking.
    newest: Option<(&'static Mode, Option<ScriptError>)>,
    /// A job says nothing until it is done.
    pending: Option<Pending<Option<Marking>>>,
    marked: Option<(&'static Mode, Marking)>,
    /// For each machine, while it is the one flown on.
    comments: Vec<Comment>,
    /// The default loop, to compare with.
    rival: Option<Marking>,
    pending_rival: Option<Pending<Option<Marking>>>,
    pub summary: String,
}

#[derive(Clone)]
pub struct Comment {
    pub colour: Colour,
    pub headline: String,
    pub sentence: String,
    pub hint: Option<&'static str>,
}

static WAITING: Comment = Comment { colour: DIM, headline: String::new(), sentence: String::new(), hint: None };

fn spawn_marking(mode: &'static Mode, context: &mut Context) -> Pending<Option<Marking>> {
    context.spawn(move |tell| _ = tell(mark(mode, &|| tell(None))))
}

impl Appraisal {
    pub fn forget(&mut self) {
        *self = Appraisal { rival: self.rival.take(), ..Appraisal::default() };
    }

    pub fn begin(&mut self, text: &str, context: &mut Context) {
        let script: &'static Mode = Mode::script("loop.lua", text);
        let error: Option<ScriptError> = check_syntax(script).err();
        self.pending = error.is_none().then(|| spawn_marking(script, context));
        self.script = self.script.filter(|_| error.is_some()).or(Some(script));
        self.newest = Some((script, error));
        if self.pending.is_none() {
            self.judge();
        }
    }

    /// Returns whether a marking has just come.
    pub fn poll(&mut self, context: &mut Context) -> bool {
        let poll = |pending: &mut Option<Pending<Option<Marking>>>| {
            pending.as_ref()?.poll().flatten().inspect(|_| *pending = None)
        };
        if let Some(rival) = poll(&mut self.pending_rival) {
            self.rival = Some(rival);
            self.judge();
        }
        let Some(marked) = self.script.zip(poll(&mut self.pending)) else { return false };
        self.marked = Some(marked);
        if self.rival.is_none() && self.pending_rival.is_none() {
            self.pending_rival = Some(spawn_marking(Mode::DEFAULT, context));
        }
        self.judge();
        true
    }

    /// A flight goes on for longer than a marking, and may find a fault that that did not.
    pub fn note_stop(&mut self, script: &'static Mode, error: ScriptError) {
        if let Some((_, known @ None)) = self.newest.as_mut().filter(|(newest, _)| *newest == script) {
            *known = Some(error);
            self.judge();
        }
    }

    /// The last that there was, even if the text has changed since.
    pub fn marking(&self) -> Option<&Marking> {
        self.marked.as_ref().map(|(_, marking)| marking)
    }

    pub fn is_marked(&self) -> bool {
        self.marked.as_ref().zip(self.newest.as_ref()).is_some_and(|((marked, _), (newest, _))| marked == newest)
    }

    pub fn flies_an_older_text(&self) -> bool {
        self.script != self.newest.as_ref().map(|(newest, _)| *newest)
    }

    pub fn error(&self, machine: usize) -> Option<&ScriptError> {
        let on_machine = || self.spoken_of(machine).filter(|_| self.is_marked())?.error.as_ref();
        self.newest.as_ref()?.1.as_ref().or_else(on_machine)
    }

    /// They are kept through an edit that moves no line.
    pub fn shares(&self, machine: usize, text: &str) -> &[LineShare] {
        let marked = self.marked.as_ref().filter(|(marked, _)| marked.code.lines().count() == text.lines().count());
        marked.map_or(&[], |(_, marking)| &marking.machines[machine].lines)
    }

    pub fn comment(&self, machine: usize) -> &Comment {
        self.comments.get(machine).unwrap_or(&WAITING)
    }

    /// This machine if the loop fails there, or else the worst.
    fn spoken_of(&self, machine: usize) -> Option<&MachineMark> {
        let marking: &Marking = self.marking()?;
        Some(&marking.machines[machine]).filter(|mark| !mark.passed()).or_else(|| marking.worst())
    }

    fn judge(&mut self) {
        self.comments = (0..PRESETS.len()).filter_map(|machine| self.comment_on(machine)).collect();
        self.summary =
            self.marking().map_or(String::new(), |own| format!("{} of {} machines.", own.passes(), PRESETS.len()));
        if let Some(rival) = self.rival.as_ref().filter(|_| self.marked.is_some()) {
            let (passes, delay) = (rival.passes(), mean_delay(rival));
            self.summary += &format!(" The paced loop passes {passes}, with {delay:.0} ms of input delay on average.");
        }
    }

    fn comment_on(&self, machine: usize) -> Option<Comment> {
        let spoken_of: Option<&MachineMark> = self.spoken_of(machine);
        if let Some(error) = self.error(machine) {
            let (headline, sentence) = (error.headline(), error.sentence());
            return Some(Comment { colour: RED, headline, sentence, hint: Some(error.hint()) });
        }
        let Some(mark) = spoken_of else {
            let delay: f64 = mean_delay(self.marking()?);
            return Some(Comment {
                colour: GREEN,
                headline: "Your loop passes on all six machines".to_owned(),
                sentence: format!(
                    "A key takes {delay:.0} ms to reach the screen, on average. Can you bring that down?"
                ),
                hint: Some(
                    "A frame that is drawn early waits for the screen while its keys grow old. Sleep first, and start \
                     as late as is safe. pace() does that, and returns the time that has passed.",
                ),
            });
        };
        let feedback = mark.feedback.as_ref()?;
        let fault: &str = match mark.failures.first() {
            None => "the loop stopped",
            Some(Criterion::Speed) if mark.marks.game_speed > Some(1.0) => "the game runs too fast",
            Some(Criterion::Speed) => "the game runs too slowly",
            Some(Criterion::Tearing) => "the picture tears",
            Some(Criterion::Stutter) => "the motion stutters",
            Some(Criterion::InputDelay) => "the keys feel late",
        };
        let headline: String = format!("{}: {fault}", mark.preset.title);
        Some(Comment { colour: RED, headline, sentence: feedback.sentence.clone(), hint: Some(feedback.hint) })
    }
}

fn mean_delay(marking: &Marking) -> f64 {
    let delays = || marking.machines.iter().filter_map(|machine| machine.marks.input_delay_ms);
    delays().sum::<f64>() / delays().count().max(1) as f64
}
