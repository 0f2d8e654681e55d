//! Getting what can be got from TOML that was typed by hand.

use toml_edit::{Document, TomlError, Value};

/// Each fault costs at least two parses. This allows one on every line of the template, and gives up on a file that is
/// not settings at all before it can delay the start.
const PARSES_MAX: usize = 300;

/// Parses `text`, mending the lines whose meaning is plain and leaving out the rest, which it returns by line number
/// with the cause. Every line keeps its number.
pub fn parse(text: &str) -> (Option<Document<String>>, Vec<(usize, String)>) {
    let mut lines: Vec<String> = text.split('\n').map(str::to_owned).collect();
    let mut faults: Vec<(usize, String)> = Vec::new();
    // An unclosed bracket is noticed only on a later line, so a line is blamed once all that precedes it parses.
    let mut suspect: Option<(usize, TomlError)> = None;
    for _ in 0..PARSES_MAX {
        let end: usize = suspect.as_ref().map_or(lines.len(), |(place, _)| *place);
        let text: String = lines[..end].join("\n");
        let (place, error) = match (Document::parse(text.clone()), suspect.take()) {
            (Ok(document), None) => return (Some(document), faults),
            (Ok(_), Some(culprit)) => culprit,
            (Err(error), _) => {
                suspect = Some((line_number(&text, error.span().map_or(0, |span| span.start)) - 1, error));
                continue;
            }
        };
        lines[place] = mend(&lines[place]).filter(|mended| *mended != lines[place]).unwrap_or_else(|| {
            let cause: &str = match error.message() {
                message if message.contains("duplicate") => "this is set twice. Remove one of the two",
                _ => "this is not valid TOML. Write it as name = \"value\"",
            };
            faults.push((place + 1, format!("{cause}: {}", lines[place].trim())));
            String::new()
        });
    }
    faults.truncate(1);
    (None, faults)
}

pub fn line_number(text: &str, offset: usize) -> usize {
    text.bytes().take(offset).filter(|byte| *byte == b'\n').count() + 1
}

/// Mends a word processor's quotes and spaces, a name of several words, and words without quotes such as `Hard`.
fn mend(line: &str) -> Option<String> {
    let (code, comment) = line.split_at(line.find('#').unwrap_or(line.len()));
    let code: String = code.replace(['“', '”', '„'], "\"").replace(['‘', '’'], "'").replace('\u{a0}', " ");
    let Some((name, value)) = code.split_once('=') else {
        return Some(format!("{code}{comment}"));
    };
    let plain = |words: &str| -> bool {
        !words.trim().is_empty() && words.chars().all(|letter| letter.is_alphanumeric() || " \t%.-_".contains(letter))
    };
    let gap: &str = &value[value.trim_end().len()..];
    let value: String = match value.trim() {
        value if value.parse::<Value>().is_ok() => value.to_owned(),
        value if plain(value) => format!("\"{value}\""),
        value => {
            let words = value.trim_start_matches('[').trim_end_matches(']').split(',');
            let quoted: Option<Vec<String>> =
                words.map(|word| plain(word).then(|| format!("\"{}\"", word.trim()))).collect();
            // A list that is not closed may have been cut short.
            quoted
                .filter(|_| value.starts_with('[') == value.ends_with(']'))
                .map(|words| format!("[{}]", words.join(", ")))?
        }
    };
    plain(name).then(|| format!("{} = {value}{gap}{comment}", name.split_whitespace().collect::<Vec<&str>>().join("-")))
}
