//! Getting what can be got from TOML that was typed by hand.

use toml_edit::{Document, TomlError, Value};

/// Each fault costs another parse. A file with more than one on every line of the template is no settings file.
const FAULTS_MAX: usize = 100;

/// Parses `text`, mending the lines whose meaning is plain and leaving out the rest, which it returns by line number
/// with the cause. Every line keeps its number.
pub fn parse(text: &str) -> (Option<Document<String>>, Vec<(usize, String)>) {
    let mut lines: Vec<String> = text.split('\n').map(str::to_owned).collect();
    let mut faults: Vec<(usize, String)> = Vec::new();
    for _ in 0..FAULTS_MAX {
        let text: String = lines.join("\n");
        let error: TomlError = match Document::parse(text.clone()) {
            Ok(document) => return (Some(document), faults),
            Err(error) => error,
        };
        // An unclosed bracket is noticed only on a later line, so the first line that is wrong alone is blamed.
        let noticed: usize = line_number(&text, error.span().map_or(0, |span| span.start));
        let mut place: usize = noticed - 1;
        while place > 0 && Document::parse(lines[..place].join("\n")).is_err() {
            place -= 1;
        }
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
