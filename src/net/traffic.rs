//! How a link is doing, as its client sees it.

use std::collections::VecDeque;

use crate::time::{Moment, Span};

/// Five seconds of snapshots, so that one loss reads as 1%.
const SAMPLES: usize = 100;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct LinkFigures {
    pub round_trip: Span,
    /// Of snapshots, counting those that came too late to use.
    pub loss_percent: f32,
    /// Of messages to this client, without the transport's headers.
    pub bytes_per_second: f32,
}

#[derive(Clone, Copy, Debug)]
struct Sample {
    at: Moment,
    bytes: usize,
    lost_before: u16,
}

#[derive(Clone, Debug)]
pub struct Traffic(VecDeque<Sample>);

impl Default for Traffic {
    fn default() -> Traffic {
        Traffic(VecDeque::with_capacity(SAMPLES))
    }
}

impl Traffic {
    pub fn record(&mut self, at: Moment, bytes: usize, lost_before: u16) {
        if self.0.len() == SAMPLES {
            self.0.pop_front();
        }
        self.0.push_back(Sample { at, bytes, lost_before });
    }

    /// Whether packets go missing here and there. One long gap is a stall, which extra lead would not have helped.
    pub fn is_lossy(&self) -> bool {
        self.0.iter().any(|sample| (1..4).contains(&sample.lost_before))
    }

    pub fn figures(&self, round_trip: Span) -> LinkFigures {
        let lost: f32 = self.0.iter().map(|sample| f32::from(sample.lost_before)).sum();
        let bytes: usize = self.0.iter().skip(1).map(|sample| sample.bytes).sum();
        let span: Span = self.0.front().zip(self.0.back()).map_or(Span::ZERO, |(first, last)| last.at - first.at);
        LinkFigures {
            round_trip,
            loss_percent: 100.0 * lost / (lost + self.0.len() as f32).max(1.0),
            bytes_per_second: if span > Span::ZERO { bytes as f32 / span.seconds_f32() } else { 0.0 },
        }
    }
}
