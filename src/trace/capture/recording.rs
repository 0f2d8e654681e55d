//! A whole file's rows, by swap chain, and the choice of one chain.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::chain::{Chain, ChainName, RawFrame};
use super::{Capture, CaptureError, Facts, MOST_FRAMES, plain_text, timeline};

const MOST_CHAINS: usize = 10_000;
const MOST_ALTERNATIVES: usize = 8;

#[derive(Default)]
pub struct Recording {
    pub format: &'static str,
    /// Those that the format knows of itself. The rest follow from the rows.
    pub facts: Facts,
    pub chains: Vec<Chain>,
    /// Whether the user has named the unit, so that frames of any length are believed.
    pub is_settled: bool,
    places: BTreeMap<Vec<u8>, usize>,
    key: Vec<u8>,
    rows: usize,
}

impl Recording {
    /// `column` is the name of the frame times'.
    pub fn new(format: &'static str, column: String) -> Recording {
        Recording { format, facts: Facts { column, ..Facts::default() }, ..Recording::default() }
    }

    pub fn rows(&self) -> u32 {
        self.rows as u32
    }

    /// `name` is the process, its id and the swap chain. `describe` says where the row is, in case it is rubbish.
    pub fn add(
        &mut self,
        name: [&[u8]; 3],
        row: RawFrame,
        describe: impl FnOnce() -> String,
    ) -> Result<(), CaptureError> {
        self.rows += 1;
        if self.rows > MOST_FRAMES {
            return Err(CaptureError::TooManyFrames);
        }
        let place = self.place_of(name)?;
        let chain = &mut self.chains[place];
        if chain.first_rubbish.is_none() && (row.time.is_nan() || row.time <= 0.0) {
            chain.first_rubbish = Some(describe());
        }
        // Doubling would ask for nearly twice the memory that the longest file needs.
        if chain.rows.len() == chain.rows.capacity() {
            chain.rows.reserve_exact(chain.rows.len() / 4 + 16);
        }
        chain.rows.push(RawFrame { number: self.rows as u32 - 1, ..row });
        Ok(())
    }

    fn place_of(&mut self, name: [&[u8]; 3]) -> Result<usize, CaptureError> {
        self.key.clear();
        for part in name {
            self.key.extend(&part[..part.len().min(256)]);
            self.key.push(0);
        }
        if let Some(place) = self.places.get(&self.key) {
            return Ok(*place);
        }
        if self.chains.len() == MOST_CHAINS {
            return Err(CaptureError::TooManyChains(MOST_CHAINS));
        }
        let [process, process_id, swap_chain] = name.map(|part| plain_text(&String::from_utf8_lossy(part)));
        self.places.insert(self.key.clone(), self.chains.len());
        self.chains.push(Chain { name: ChainName { process, process_id, swap_chain }, ..Chain::default() });
        Ok(self.chains.len() - 1)
    }

    /// Takes the longest chain of `process`, or else the longest that is not the desktop's compositor.
    pub fn into_capture(mut self, process: Option<&str>) -> Result<Capture, CaptureError> {
        self.chains.sort_by_cached_key(|chain| Reverse(chain.frames()));
        if self.chains.is_empty() {
            return Err(CaptureError::NoFrames);
        }
        let place = match process {
            Some(wanted) => self.place_named(wanted)?,
            None => self.chains.iter().position(|chain| !chain.name.is_compositor() && chain.frames() > 1).unwrap_or(0),
        };
        let chain = self.chains.remove(place);
        let others = self.chains.iter().map(|chain| (chain.name.clone(), chain.frames()));
        let others = others.filter(|(_, frames)| *frames > 0).collect();
        let (format, is_settled) = (self.format, self.is_settled);
        let lay_out = |chain: Chain, mut facts: Facts| {
            let name: ChainName = chain.name.clone();
            let (frames, left_out) = timeline::lay_out(chain, &mut facts, is_settled)?;
            Ok(Capture { format, name, frames, facts, left_out, ..Capture::default() })
        };
        // Each timing mode in our own log is an experiment by itself.
        let is_alternative = |other: &Chain| {
            format != "frameburn"
                && !other.name.is_compositor()
                && process.is_none_or(|wanted| other.name.answers_to(wanted))
        };
        let alternatives = self.chains.into_iter().filter(is_alternative).take(MOST_ALTERNATIVES);
        let alternatives: Vec<Capture> =
            alternatives.filter_map(|other| lay_out(other, self.facts.clone()).ok()).collect();
        lay_out(chain, self.facts).map(|capture| Capture { others, alternatives, ..capture })
    }

    fn place_named(&self, wanted: &str) -> Result<usize, CaptureError> {
        self.chains.iter().position(|chain| chain.name.answers_to(wanted)).ok_or_else(|| {
            let known: Vec<String> = self.chains.iter().take(20).map(|chain| chain.name.to_string()).collect();
            CaptureError::NoSuchProcess { wanted: plain_text(wanted), known: known.join(", ") }
        })
    }
}
