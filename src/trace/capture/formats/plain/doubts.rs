//! Watches a table's frame times for signs that they could be read in another way.

use super::columns::Candidate;
use crate::trace::capture::CaptureError;
use crate::trace::capture::chain::RawFrame;
use crate::trace::capture::number::Spelling;
use crate::trace::capture::table::{Cells, Header, Table};

/// Two columns tell the same story if their ratio stays within this factor, which allows for rounding.
const AGREEMENT: f64 = 1.2;
/// Windows' `GetTickCount` moves on 64 times a second, and gives whole milliseconds.
const COARSE_TICK_MS: f64 = 15.625;

/// Whether the frames were timed by that clock, by which an even 60 fps has a long frame four times a second.
pub fn are_coarse_ticks(rows: &[RawFrame]) -> bool {
    let times = || rows.iter().map(|row| row.time).filter(|time| !time.is_nan());
    let ticks = |time: f64| (time / COARSE_TICK_MS).round();
    let off = |time: f64| time - ticks(time) * COARSE_TICK_MS;
    let is_on_tick = |time: f64| off(time).abs() < if (time - time.round()).abs() < 1e-6 { 1.0 } else { 0.03 };
    // Rounding cancels over many frames. A finer clock that only comes near the ticks stays to one side of them.
    times().all(is_on_tick)
        && times().map(off).sum::<f64>().abs() < 0.05 * rows.len() as f64
        && times().zip(times().skip(1)).any(|(one, next)| ticks(one) != ticks(next))
}

pub struct Doubts {
    column: usize,
    /// Other columns that may be the frame times, each with its least and greatest ratio to the chosen one.
    rivals: Vec<(usize, f64, f64)>,
    whole: usize,
    fractional: usize,
    either_way: usize,
    has_grouped: bool,
    first_either_way: Option<String>,
}

impl Doubts {
    pub fn new(table: &mut Table<'_>, candidates: &[Candidate]) -> Doubts {
        let rivals = candidates[1..].iter().filter_map(|rival| Some((table.claim(rival.column)?, f64::INFINITY, 0.0)));
        let (column, rivals) = (candidates[0].column, rivals.collect());
        Doubts { column, rivals, whole: 0, fractional: 0, either_way: 0, has_grouped: false, first_either_way: None }
    }

    pub fn note(&mut self, cells: &Cells) -> Result<(), CaptureError> {
        let column: Option<usize> = Some(self.column);
        if cells.may_be_split(self.column) {
            return Err(CaptureError::SplitNumber(cells.line()));
        }
        match cells.spelling(self.column) {
            Spelling::Whole => self.whole += 1,
            Spelling::Fractional => self.fractional += 1,
            Spelling::EitherWay => {
                self.either_way += 1;
                self.first_either_way.get_or_insert_with(|| cells.describe(column));
            }
            Spelling::Grouped => self.has_grouped = true,
            Spelling::Other => {}
        }
        for (rival, least, greatest) in &mut self.rivals {
            let ratio: f64 = cells.quantity(Some(*rival)).0 / cells.quantity(column).0;
            if ratio.is_normal() {
                (*least, *greatest) = (least.min(ratio), greatest.max(ratio));
            }
        }
        Ok(())
    }

    pub fn settle(self, header: &Header) -> Result<(), CaptureError> {
        if let Some((rival, ..)) = self.rivals.iter().find(|(_, least, greatest)| *greatest > AGREEMENT * least) {
            return Err(CaptureError::TwoColumns([self.column, *rival].map(|column| header.title(column))));
        }
        // Where most cells are like 16,667, they would all be seconds long if the mark set off thousands.
        match self.first_either_way {
            Some(first) if self.fractional == 0 && (self.has_grouped || self.whole > self.either_way) => {
                Err(CaptureError::EitherWay(first))
            }
            _ => Ok(()),
        }
    }
}
