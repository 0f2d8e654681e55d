//! Text as editors save it.

/// How a file was saved, so that it can be written back the same way.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Encoding {
    characters: Characters,
    byte_order_mark: bool,
    line_end: &'static str,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Characters {
    Utf8,
    Utf16Little,
    Utf16Big,
    /// Some Windows code page. Settings are ASCII, so the rest need only be written back as it was read.
    SingleBytes,
}

const MARK: char = '\u{feff}';

/// The text with `\n` line ends and no byte-order mark.
pub fn decode(bytes: &[u8]) -> (String, Encoding) {
    let utf16 = |unit: fn([u8; 2]) -> u16| -> String {
        let units = bytes.as_chunks().0.iter().copied().map(unit);
        char::decode_utf16(units).map(|letter| letter.unwrap_or(char::REPLACEMENT_CHARACTER)).collect()
    };
    let (text, characters) = match (bytes, str::from_utf8(bytes)) {
        ([0xff, 0xfe, ..] | [1..=0x7f, 0, ..], _) => (utf16(u16::from_le_bytes), Characters::Utf16Little),
        ([0xfe, 0xff, ..] | [0, 1..=0x7f, ..], _) => (utf16(u16::from_be_bytes), Characters::Utf16Big),
        (_, Ok(text)) => (text.to_owned(), Characters::Utf8),
        (_, Err(_)) => (bytes.iter().copied().map(char::from).collect(), Characters::SingleBytes),
    };
    let line_end: &str = if text.contains("\r\n") { "\r\n" } else { "\n" };
    let encoding: Encoding = Encoding { characters, byte_order_mark: text.starts_with(MARK), line_end };
    (text.trim_start_matches(MARK).replace("\r\n", "\n").replace('\r', "\n"), encoding)
}

impl Encoding {
    pub fn encode(self, text: &str) -> Vec<u8> {
        let mut text: String = text.replace('\n', self.line_end);
        if self.byte_order_mark {
            text.insert(0, MARK);
        }
        match self.characters {
            Characters::Utf8 => text.into_bytes(),
            Characters::Utf16Little => text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            Characters::Utf16Big => text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            Characters::SingleBytes => text.chars().map(|letter| letter as u8).collect(),
        }
    }
}
