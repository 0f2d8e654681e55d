//! What a server still owes one client.
//!
//! Dead reckoning speaks rarely, so one lost update would leave metres of error, and waiting a round trip to learn of
//! the loss would leave nearly as much. Each piece of news therefore rides in every snapshot until one is acknowledged.

use arrayvec::ArrayVec;

use super::protocol::{NEWS_BYTES_MAX, NEWS_MAX, News, Receipt};

/// Something about the player in a slot. Only its present state is ever sent.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Topic {
    Motion(u16),
    Occupant(u16),
}

#[derive(Clone, Copy, Debug)]
struct Debt {
    topic: Topic,
    /// Bit n says that the snapshot n before the newest carried it.
    carried: u64,
}

/// A topic is owed at most once, so it never holds more than two debts for each slot.
#[derive(Clone, Debug, Default)]
pub struct Backlog {
    debts: Vec<Debt>,
    sequence: u16,
}

impl Backlog {
    /// `topics` must all differ.
    pub fn new(sequence: u16, topics: impl Iterator<Item = Topic>) -> Backlog {
        Backlog { debts: topics.map(|topic| Debt { topic, carried: 0 }).collect(), sequence }
    }

    pub fn owe(&mut self, topic: Topic) {
        match self.debts.iter_mut().find(|debt| debt.topic == topic) {
            Some(debt) => debt.carried = 0,
            None => self.debts.push(Debt { topic, carried: 0 }),
        }
    }

    pub fn acknowledge(&mut self, receipt: Receipt) {
        let behind: u16 = self.sequence.wrapping_sub(receipt.newest);
        let received: u64 = u64::from(receipt.history).checked_shl(u32::from(behind)).unwrap_or(0);
        self.debts.retain(|debt| debt.carried & received == 0);
    }

    /// The next snapshot's sequence number and news. When not all fits, what has gone longest unsent goes first.
    /// `tell` gives a topic's present state, or `None` if there is no longer anything to say.
    pub fn next_snapshot(&mut self, tell: impl Fn(Topic) -> Option<News>) -> (u16, ArrayVec<News, NEWS_MAX>) {
        self.sequence = self.sequence.wrapping_add(1);
        self.debts.sort_by_key(|debt| std::cmp::Reverse(debt.carried.trailing_zeros()));
        let mut chosen: ArrayVec<News, NEWS_MAX> = ArrayVec::new();
        let (mut bytes, mut is_full): (usize, bool) = (0, false);
        self.debts.retain_mut(|debt| {
            debt.carried <<= 1;
            if is_full {
                return true;
            }
            let Some(news) = tell(debt.topic) else { return false };
            bytes += news.bytes();
            is_full = bytes > NEWS_BYTES_MAX || chosen.try_push(news).is_err();
            debt.carried |= u64::from(!is_full);
            true
        });
        (self.sequence, chosen)
    }

    pub fn len(&self) -> usize {
        self.debts.len()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::world::sphere::Body;

    fn tell(topic: Topic) -> Option<News> {
        let Topic::Motion(slot) = topic else { return None };
        Some(News::Motion { slot, age_ticks: 0, body: Body::default() })
    }

    #[test]
    fn news_is_repeated_until_its_latest_state_is_acknowledged_even_as_the_sequence_wraps() {
        let mut backlog = Backlog::new(u16::MAX - 1, [Topic::Motion(1)].into_iter());
        let (first, _) = backlog.next_snapshot(tell);
        backlog.owe(Topic::Motion(1));
        let (second, _) = backlog.next_snapshot(tell);
        backlog.acknowledge(Receipt { newest: first, history: 1 });
        assert_eq!(backlog.next_snapshot(tell).1.len(), 1);
        backlog.acknowledge(Receipt { newest: second, history: 1 });
        assert_eq!(backlog.next_snapshot(tell).1.len(), 0);
    }

    #[test]
    fn a_crowd_takes_turns() {
        let mut backlog = Backlog::new(0, (0..96).map(Topic::Motion));
        let told: Vec<News> = (0..3).flat_map(|_| backlog.next_snapshot(tell).1).collect();
        assert_eq!(told, (0..96).filter_map(|slot| tell(Topic::Motion(slot))).collect::<Vec<_>>());
    }
}
