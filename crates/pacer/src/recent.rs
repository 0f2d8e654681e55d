//! The last few of a series of spans.

use std::collections::VecDeque;

use crate::Span;

/// Oldest first. It allocates only when it is made.
#[derive(Debug)]
pub struct Recent<const COUNT: usize>(VecDeque<Span>);

/// How a series is spread. All are zero for an empty one.
#[derive(Clone, Copy, Debug, Default)]
pub struct Spread {
    pub low: Span,
    pub median: Span,
    /// A little above all but the rare outliers.
    pub high: Span,
    /// At least `high`.
    pub worst: Span,
}

impl<const COUNT: usize> Default for Recent<COUNT> {
    fn default() -> Self {
        Recent(VecDeque::with_capacity(COUNT))
    }
}

impl<const COUNT: usize> Recent<COUNT> {
    pub fn push(&mut self, span: Span) {
        self.keep_newest(COUNT - 1);
        self.0.push_back(span);
    }

    pub fn keep_newest(&mut self, count: usize) {
        self.0.drain(..self.0.len().saturating_sub(count));
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    pub fn iter(&self) -> impl DoubleEndedIterator<Item = Span> + ExactSizeIterator + Clone {
        self.0.iter().copied()
    }

    pub fn spread(&self) -> Spread {
        let mut sorted = [Span::ZERO; COUNT];
        let sorted = &mut sorted[..self.len().max(1)];
        sorted.iter_mut().zip(self.iter()).for_each(|(place, span)| *place = span);
        sorted.sort_unstable();
        let percentile = |percent: usize| sorted[sorted.len() * percent / 100];
        // A sample's top falls short of the series' own, by more the wider it is spread.
        let high = percentile(94) + (percentile(94) - percentile(50)).scaled(0.35);
        Spread { low: percentile(2), median: percentile(50), high, worst: high.max(sorted[sorted.len() - 1]) }
    }
}
