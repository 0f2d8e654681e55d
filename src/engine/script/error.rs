//! Why a script stopped.

use std::fmt::Display;

use super::limits::{MOST_KEPT_BYTES, MOST_SOURCE_BYTES};
use crate::trace::capture::plain_text;

/// What Lua's own messages call a script. Its file's name may hold anything, so it is added afterwards.
pub(super) const CHUNK: &str = "loop";

/// The parts of Lua that reach outside, that catch errors and so limits, or that do uncounted work.
const WITHHELD: [&str; 23] = [
    "_G",
    "collectgarbage",
    "coroutine",
    "debug",
    "dofile",
    "getmetatable",
    "io",
    "load",
    "loadfile",
    "next",
    "os",
    "package",
    "pcall",
    "print",
    "rawget",
    "rawset",
    "require",
    "select",
    "setmetatable",
    "string",
    "tonumber",
    "tostring",
    "xpcall",
];

#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
pub struct ScriptError {
    /// From 1. There is none where the fault is the whole file's.
    pub line: Option<usize>,
    /// One line, safe to show anywhere.
    pub cause: String,
    /// Whether Lua itself refused it, and not one of the loop's rules.
    #[serde(skip)]
    is_of_lua: bool,
}

impl ScriptError {
    pub fn new(line: Option<usize>, cause: impl Into<String>) -> ScriptError {
        ScriptError { line, cause: cause.into(), is_of_lua: false }
    }

    /// As compilers put it, which editors can follow: `mine.lua:3: the cause`.
    pub fn in_file(&self, file: impl Display) -> String {
        match self.line {
            Some(line) => format!("{file}:{line}: {}", self.cause),
            None => format!("{file}: {}", self.cause),
        }
    }

    pub fn headline(&self) -> String {
        self.line.map_or("The loop stops".to_owned(), |line| format!("The loop stops at line {line}"))
    }

    /// The cause, to follow that.
    pub fn sentence(&self) -> String {
        let stop: &str = if self.cause.ends_with(['.', '?']) { "" } else { "." };
        self.cause.replace("near <eof>", "before the end of the file") + stop
    }

    pub fn hint(&self) -> &'static str {
        if self.is_of_lua {
            "Lua closes each do and then with an end, and a variable needs a value before it is used: local owed = 0, \
             above the loop."
        } else {
            "The shortest loop that runs is: while true do step(DT); draw() end"
        }
    }

    pub fn too_long() -> ScriptError {
        ScriptError::new(None, format!("it is longer than {} KiB, the most for a loop", MOST_SOURCE_BYTES >> 10))
    }

    pub(super) fn out_of_memory(line: Option<usize>) -> ScriptError {
        let limit: usize = MOST_KEPT_BYTES >> 10;
        ScriptError::new(
            line,
            format!("it has filled its {limit} KiB of memory. Does a table or a text grow for ever?"),
        )
    }

    /// `last_line` is where the script was last seen, for an error that names none.
    pub(super) fn from_lua(error: &mlua::Error, last_line: Option<usize>) -> ScriptError {
        let text: String = match error {
            mlua::Error::MemoryError(_) => return ScriptError::out_of_memory(last_line),
            mlua::Error::CallbackError { cause, .. } => return ScriptError::from_lua(cause, last_line),
            mlua::Error::SyntaxError { message, .. } | mlua::Error::RuntimeError(message) => message.clone(),
            other => other.to_string(),
        };
        // An error inside the prelude has the script's line further down, in the traceback.
        let mut places = text.lines().filter_map(|row| split_place(row.trim_start()));
        let line: Option<usize> = places.find(|(chunk, ..)| *chunk == CHUNK).map(|(_, line, _)| line);
        let first: &str = text.lines().next().unwrap_or_default();
        let cause: &str = split_place(first).map_or(first, |(.., cause)| cause);
        // What the prelude and `error` raise has no place before it.
        let is_of_lua: bool = cause != first;
        ScriptError { line: line.or(last_line), cause: plain_text(cause) + &advice(cause), is_of_lua }
    }
}

/// The parts of `chunk:line: message`.
fn split_place(row: &str) -> Option<(&str, usize, &str)> {
    let (chunk, rest) = row.split_once(':')?;
    let (line, message) = rest.split_once(':')?;
    Some((chunk, line.parse().ok()?, message))
}

/// What Lua's message leaves a newcomer to guess.
fn advice(cause: &str) -> String {
    let global: Option<&str> = cause.split_once("a nil value (global '").and_then(|(_, rest)| rest.split('\'').next());
    match global {
        Some(name) if WITHHELD.contains(&name) => format!(". A loop has no {name}: it gets arithmetic and tables"),
        Some(_) if cause.contains("to call") => {
            ". A loop can call now, step, draw, sleep, spin, vsync, queue, pace, timer and thread".to_owned()
        }
        Some(name) => format!(". Nothing has given {} a value", plain_text(name)),
        None if cause.contains("near '<\\") => {
            ". That character is not Lua's. Is it a curly quote or a long dash?".to_owned()
        }
        None if cause.ends_with("near '!'") => ". Lua writes != as ~=, and ! as not".to_owned(),
        None if cause.contains("syntax error near '+'") || cause.contains("syntax error near '-'") => {
            ". Lua has no += or -=: write x = x + 1".to_owned()
        }
        None => String::new(),
    }
}
