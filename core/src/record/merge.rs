//! Which of two records of one game is believed.

use std::cmp::Reverse;

use serde::Serialize;

use super::Record;
use super::last_words::{content, subject};
use crate::hash::{Hash, Label};
use crate::players::Players;

/// How well a record's log is vouched for. It is one order over all the records of a game, so the
/// order in which they meet makes no difference.
#[derive(PartialEq, Eq, PartialOrd, Ord, Serialize)]
enum Weight {
    Undecided {
        steps: u32,
        /// A roller who is cut off can make a toss that the table never sees.
        is_settled: bool,
        head: Reverse<Hash>,
    },
    Decided {
        /// How many players signed the deciding step.
        seals: usize,
        is_confirmed: bool,
        head: Reverse<Hash>,
    },
}

impl Record {
    /// What to believe, given this and another record of the same game: a decided log before an
    /// undecided one, then the end that more players signed or the longer undecided log, then the
    /// lower hash. It has the last words of both that fit it. A record of another game is ignored.
    #[must_use]
    pub fn merged(&self, other: &Self) -> Self {
        if self.log.charter().id() != other.log.charter().id() {
            return self.clone();
        }
        let order = |record: &Self| (record.weight(), record.log.steps());
        if order(other) > order(self) {
            other.clone().with_last_words(self.last_words.clone())
        } else {
            self.clone().with_last_words(other.last_words.clone())
        }
    }

    /// A hash that two records share if [merging](Self::merged) them would teach neither anything.
    pub fn summary(&self) -> Hash {
        let words = self.last_words.iter();
        let mut words: Vec<_> = words.map(|it| (subject(it), content(it))).collect();
        words.sort();
        Label::Summary.hash(&(self.weight(), words))
    }

    fn weight(&self) -> Weight {
        let Some(end) = self.log.decided() else {
            return Weight::Undecided {
                steps: self.log.steps(),
                is_settled: !self.log.ends_in_toss(),
                head: Reverse(self.log.mark().head),
            };
        };
        let signatures = self.seals.iter().chain(self.log.last_reveals());
        let sealers: Players = signatures
            .filter(|it| it.revealed_at().is_some_and(|at| at.steps >= end.steps()))
            .map(|it| it.signer)
            .collect();
        Weight::Decided {
            // Whoever was dropped or has left cannot lend weight to an end that they had no part in.
            seals: (sealers & end.present()).len(),
            is_confirmed: self.confirmed,
            head: Reverse(end.mark().head),
        }
    }
}
