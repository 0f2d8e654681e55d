//! The editor in which loops are written, in the workshop and in the missions. It saves each edit.

mod buffer;
mod paint;
mod reference;
mod remark;
mod starter;

use std::cell::Cell;

use buffer::{Buffer, Stride};
use paint::Grid;
pub use paint::{Annotations, CODE_GROUND, code_width};
pub use reference::Reference;
pub use remark::{HINT_KEY, Remark};
pub use starter::Starter;

use super::{Context, Gesture, Intent, Mouse, Response};
use crate::engine::input::{Key, Keystroke, Modifiers};
use crate::engine::script::MOST_SOURCE_BYTES;
use crate::settings::{Action, LoopFile, LoopRecord, Save, Saving, Setting, loop_names};
use crate::time::Span;
use crate::ui::Spot;

pub const CODE: Spot = Spot::Own("code", 0);
/// The names of the missions' repairs begin with this.
pub const REPAIR_PREFIX: &str = "mission-";
/// Moves the keys between the code and the ship.
pub const FLY_KEY: Key = Key::F6;
/// Code is run after a pause this long. Its error is marked only after a longer one, or a line would blink as it is typed.
const SETTLING: Span = Span::from_millis(150);
const PATIENCE: Span = Span::from_millis(600);
const DOUBLE_CLICK: Span = Span::from_millis(400);
const NOTCH_LINES: f32 = 3.0;

#[derive(Default)]
pub struct Editor {
    buffer: Buffer,
    file: LoopFile,
    /// Real time, for as long as it has been told of any.
    clock: Span,
    /// When the newest edit was made, until it has been handed on to be run.
    edited: Option<Span>,
    /// No error is marked before this.
    patient_until: Span,
    /// When and where the mouse last went down.
    pressed: Option<(Span, usize)>,
    /// As last painted.
    grid: Cell<Grid>,
    /// Whether the next picture must bring the caret into view.
    seeks_caret: Cell<bool>,
    wheel: f32,
}

impl Editor {
    pub fn of(file: LoopFile) -> Editor {
        let buffer: Buffer = Buffer::new(&file.lock().text);
        Editor { buffer, file, ..Editor::default() }
    }

    /// It has a name that none of the player's loops has, and no file until it is edited.
    pub fn starting_from(name: &str, code: &str, context: &Context) -> Editor {
        Editor::of(new_file(name, code, context))
    }

    /// As [`Editor::starting_from`], but undo brings the old text back.
    pub fn start_again(&mut self, name: &str, code: &str, context: &Context) {
        self.buffer.replace_all(code);
        (self.file, self.edited) = (new_file(name, code, context), None);
        self.seeks_caret.set(true);
    }

    pub fn text(&self) -> &str {
        self.buffer.text()
    }

    pub fn file(&self) -> &LoopFile {
        &self.file
    }

    /// Whether there is an edit that has not been handed on.
    pub fn is_ahead(&self) -> bool {
        self.edited.is_some()
    }

    /// Returns whether the typing has just paused, so that the text should be run.
    pub fn keep_time(&mut self, passed: Span) -> bool {
        self.clock += passed;
        self.edited.take_if(|edited| self.clock - *edited >= SETTLING).is_some()
    }

    /// It takes every key but Esc and the function keys, since even one that types nothing may begin an accent.
    pub fn key(&mut self, stroke: Keystroke, context: &mut Context) -> Response {
        use Key::{F1, F2, F3, F4, F5, F6, F7, F8, F9, F10, F11, F12};
        let (shift, page) = (context.devices.held.modifiers.shift, Stride::Lines(self.grid.get().rows.max(2) - 1));
        if matches!(stroke.key, Key::Escape | F1 | F2 | F3 | F4 | F5 | F6 | F7 | F8 | F9 | F10 | F11 | F12) {
            return Response::Ignored;
        }
        self.edit(context, |buffer| match stroke.key {
            Key::Left | Key::Right => buffer.go(Stride::Character, stroke.key == Key::Right, shift),
            Key::Up | Key::Down => buffer.go(Stride::Lines(1), stroke.key == Key::Down, shift),
            Key::Home | Key::End => buffer.go(Stride::LineEnd, stroke.key == Key::End, shift),
            Key::PageUp | Key::PageDown => buffer.go(page, stroke.key == Key::PageDown, shift),
            Key::Backspace | Key::Delete => buffer.erase(Stride::Character, stroke.key == Key::Delete),
            Key::Enter => buffer.break_line(),
            Key::Tab => buffer.indent(!shift),
            _ => stroke.typed.into_iter().for_each(|typed| buffer.type_in(typed)),
        });
        Response::Taken
    }

    /// A key with Ctrl or Command, whose cap has this `letter`.
    pub fn chord(&mut self, key: Key, letter: Option<char>, context: &mut Context) -> Response {
        let Modifiers { shift, logo, .. } = context.devices.held.modifiers;
        if matches!(letter, Some('c' | 'x')) {
            context.intend(Intent::Copy(self.text()[self.buffer.copied()].to_owned()));
        }
        let across: Stride = if logo { Stride::LineEnd } else { Stride::Word };
        match letter {
            Some('s') => context.intend(Intent::Save(Save::Loop(self.file.clone()))),
            Some('=' | '+') => return Response::Do(Action::Next(Setting::TextSize)),
            Some('-') => return Response::Do(Action::Previous(Setting::TextSize)),
            _ => self.edit(context, |buffer| match (key, letter) {
                (Key::Left | Key::Right, _) => buffer.go(across, key == Key::Right, shift),
                (Key::Home | Key::End, _) => buffer.go(Stride::Whole, key == Key::End, shift),
                (Key::Backspace | Key::Delete, _) => buffer.erase(across, key == Key::Delete),
                (_, Some('a')) => buffer.select(0..buffer.text().len()),
                (_, Some('z')) if !shift => buffer.undo(),
                (_, Some('y' | 'z')) => buffer.redo(),
                (_, Some('x')) => {
                    buffer.select(buffer.copied());
                    buffer.insert("");
                }
                _ => {}
            }),
        }
        Response::Taken
    }

    pub fn paste(&mut self, text: &str, context: &mut Context) -> Response {
        self.edit(context, |buffer| buffer.insert(text));
        Response::Taken
    }

    /// A gesture on [`CODE`].
    pub fn mouse(&mut self, mouse: Mouse, context: &Context) -> Response {
        let grid: Grid = self.grid.get();
        let (line, column) = grid.cell_at(mouse.at);
        let place: usize = self.buffer.place(line, column);
        match mouse.gesture {
            Gesture::Press => {
                self.buffer.go_to(place, context.devices.held.modifiers.shift);
                let last: Option<(Span, usize)> = self.pressed.replace((self.clock, place));
                if last.is_some_and(|(then, there)| there == place && self.clock - then < DOUBLE_CLICK) {
                    self.buffer.select_word();
                }
            }
            Gesture::Drag(_) => {
                self.buffer.go_to(place, true);
                self.seeks_caret.set(true);
            }
            Gesture::Wheel(notches) => {
                self.wheel -= notches.y * NOTCH_LINES;
                self.grid.set(Grid { first_line: grid.first_line.saturating_add_signed(self.wheel as isize), ..grid });
                self.wheel = self.wheel.fract();
            }
            Gesture::Hover | Gesture::Click(_) => return Response::Ignored,
        }
        Response::Taken
    }

    fn edit(&mut self, context: &mut Context, edit: impl FnOnce(&mut Buffer)) {
        let before = (self.buffer.revision, self.buffer.selection());
        edit(&mut self.buffer);
        self.seeks_caret.update(|seeks| seeks || before != (self.buffer.revision, self.buffer.selection()));
        if std::mem::take(&mut self.buffer.has_overflowed) {
            context
                .notices
                .answer(Some(format!("That does not fit: a loop has at most {} KiB", MOST_SOURCE_BYTES >> 10)));
        }
        if self.buffer.revision == before.0 {
            return;
        }
        (self.edited, self.patient_until) = (Some(self.clock), self.clock + PATIENCE);
        let mut record = self.file.lock();
        self.buffer.text().clone_into(&mut record.text);
        if record.saving != Saving::Failed {
            record.saving = Saving::Due;
        }
        context.records.loops.retain(|other| *other != self.file);
        context.records.loops.insert(0, self.file.clone());
        context.intend(Intent::Save(Save::Loop(self.file.clone())));
    }
}

fn new_file(name: &str, code: &str, context: &Context) -> LoopFile {
    // A script's name may be any text, and this one must be a file's on every system.
    let name: String =
        name.trim_end_matches(".lua").replace(|letter: char| !letter.is_alphanumeric() && letter != '_', "-");
    let is_free = |name: &String| context.records.loops.iter().all(|file| file.lock().name != *name);
    let name: String = loop_names(&name).find(is_free).unwrap_or_default();
    LoopFile::new(LoopRecord { name, text: code.to_owned(), ..LoopRecord::default() })
}
