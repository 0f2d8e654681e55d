//! A repair under way: the loop as the keys have set it, its code, and what the test flights made of it.

use crate::engine::pacing::Mode;
use crate::engine::script::{ScriptError, check_syntax};
use crate::game::editor::{Editor, REPAIR_PREFIX, Reference};
use crate::game::{Context, Pending};
use crate::missions::listing::is_same_code;
use crate::missions::{Findings, Mission, Ruling, Tuning};
use crate::settings::LoopFile;

pub struct Workbench {
    mission: &'static Mission,
    pub editor: Editor,
    pub reference: Reference,
    /// Whether the keys go into the code.
    pub is_editing: bool,
    pub shows_hint: bool,
    /// It runs for as long as the code is its listing.
    pub keyed: Tuning,
    pub is_written: bool,
    /// What keeps the code from being tried at all.
    refusal: Option<ScriptError>,
    /// A job says nothing until it is done.
    pending: Option<Pending<Option<Findings>>>,
    /// The last that there were, even if the loop has changed since.
    pub findings: Option<Findings>,
    pub ruling: Ruling,
}

fn file_name(mission: &Mission) -> String {
    format!("{REPAIR_PREFIX}{}", mission.name)
}

impl Workbench {
    /// On the newest repair that the player wrote, or else on the broken loop.
    pub fn new(mission: &'static Mission, context: &Context) -> Workbench {
        let (keyed, name) = (mission.flight.tuning(), file_name(mission));
        let saved: Option<&LoopFile> = context.records.loops.iter().find(|file| file.lock().name.starts_with(&name));
        let broken = || Editor::starting_from(&name, &keyed.listing(&mission.controls), context);
        Workbench {
            mission,
            editor: saved.cloned().map_or_else(broken, Editor::of),
            reference: Reference::default(),
            is_editing: false,
            shows_hint: false,
            keyed,
            is_written: false,
            refusal: None,
            pending: None,
            findings: None,
            ruling: Ruling::default(),
        }
    }

    /// What was written stays in its file, and undo brings it back.
    pub fn set_by_keys(&mut self, keyed: Tuning, context: &mut Context) {
        self.keyed = keyed;
        self.editor.start_again(&file_name(self.mission), &keyed.listing(&self.mission.controls), context);
        self.try_out(context);
    }

    /// Starts the test flights of the code as it stands, and returns its loop, unless it cannot run.
    pub fn try_out(&mut self, context: &mut Context) -> Option<Tuning> {
        let (mission, script) = (self.mission, Mode::script("your code", self.editor.text()));
        self.is_written = !is_same_code(script, &self.keyed.listing(&mission.controls));
        let written = || check_syntax(script).and_then(|()| mission.flight.tuning().under(script, &mission.controls));
        let tuning: Result<Tuning, ScriptError> = if self.is_written { written() } else { Ok(self.keyed) };
        (self.pending, self.refusal) = (None, tuning.clone().err());
        let tuning: Tuning = tuning.inspect_err(|error| self.ruling = Ruling::on_error(error)).ok()?;
        self.pending = Some(context.spawn(move |tell| _ = tell(Findings::of(mission, tuning, &|| tell(None)))));
        Some(tuning)
    }

    /// Returns findings that have just come.
    pub fn poll(&mut self) -> Option<&Findings> {
        let findings: Findings = self.pending.as_ref()?.poll()??;
        (self.pending, self.ruling) = (None, Ruling::of(self.mission, &findings));
        Some(self.findings.insert(findings))
    }

    /// The findings, if they are of the code as it stands.
    pub fn fresh(&self) -> Option<&Findings> {
        self.findings.as_ref().filter(|_| self.pending.is_none() && self.refusal.is_none() && !self.editor.is_ahead())
    }

    pub fn error(&self) -> Option<&ScriptError> {
        self.refusal.as_ref().filter(|_| !self.editor.is_ahead()).or_else(|| self.fresh()?.after.error.as_ref())
    }
}
