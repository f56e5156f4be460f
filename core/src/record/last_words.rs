//! What players signed too late for the log: farewells, a last move, and who walked out.

use serde::Serialize;

use super::Record;
use crate::encoding::encode;
use crate::log::{Log, Mover, Outcome, Phase};
use crate::players::{Player, Players};
use crate::signed::{Claim, HaltClaim, Signed};

/// A farewell by each player, a word by each against each other, and one move.
pub(super) const MAX_LAST_WORDS: usize = 17;

/// What a last word is about. A record has one from each player on each subject.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub(super) enum Subject {
    Farewell,
    Move,
    WalkedOut(Player),
}

impl Record {
    /// Adds those of these that bear on the end of an undecided game: a farewell, the move for its
    /// last roll, and a word at its very end that somebody walked out.
    #[must_use]
    pub fn with_last_words(mut self, words: impl IntoIterator<Item = Signed>) -> Self {
        for word in words {
            if !is_last_word_of(&self.log, &word) {
                continue;
            }
            let mut kept = self.last_words.iter_mut();
            match kept.find(|kept| subject(kept) == subject(&word)) {
                // Only a cheater says two things on one subject, and the earlier stands.
                Some(kept) if content(&word) < content(kept) => *kept = word,
                Some(_) => {}
                None => self.last_words.push(word),
            }
        }
        self
    }

    /// The game as it was last seen: the [log](Self::log), and the move for its last roll if that
    /// was made and left the game open. Not everybody has signed that move.
    pub fn log_as_seen(&self) -> Log {
        let mut words = self.last_words.clone();
        words.sort_by_key(|word| (subject(word).1 != Subject::Move, word.signer));
        let signed = words.iter().find_map(|word| match word.claim {
            Claim::Move(_, chosen) => self.log.moved(chosen).ok(),
            Claim::Halt(halt) => move_seen_by(&self.log, &halt),
            _ => None,
        });
        let seen = signed.unwrap_or_else(|| self.log.clone().with_computer_move());
        if seen.is_decided() {
            self.log.clone()
        } else {
            seen
        }
    }

    /// The result, which counts a resignation that came too late for the log.
    pub fn outcome(&self) -> Outcome {
        let named = self.last_words.iter().filter_map(|word| match word.claim {
            Claim::WalkedOut(_, player) => Some(player),
            _ => None,
        });
        let walked_out: Players = named.collect();
        (self.log_as_seen()).outcome_after(&self.farewells(), walked_out)
    }

    pub(crate) fn farewells(&self) -> Vec<Signed> {
        let is_farewell = |word: &&Signed| matches!(word.claim, Claim::Halt(_));
        self.last_words
            .iter()
            .filter(is_farewell)
            .cloned()
            .collect()
    }
}

/// Who speaks in a last word, and of what.
pub(super) fn subject(word: &Signed) -> (Player, Subject) {
    let subject = match word.claim {
        Claim::WalkedOut(_, player) => Subject::WalkedOut(player),
        Claim::Move(..) => Subject::Move,
        _ => Subject::Farewell,
    };
    (word.signer, subject)
}

/// What a last word says of its subject, in a form that puts an earlier farewell first.
pub(super) fn content(word: &Signed) -> (u32, u32, Vec<u8>) {
    let (view, steps) = match word.claim {
        Claim::Halt(halt) => (word.view, halt.reached.steps),
        _ => (0, 0),
    };
    (view, steps, encode(&word.claim))
}

fn is_last_word_of(log: &Log, word: &Signed) -> bool {
    let members = log.members();
    let fits = match word.claim {
        Claim::Halt(halt) => halt.leaving && reaches(log, &halt),
        Claim::Move(mark, chosen) => {
            mark == log.mark()
                && log.mover() == Some(Mover::Person(word.signer))
                && log.moved(chosen).is_ok_and(|after| !after.is_decided())
        }
        Claim::WalkedOut(mark, on) => mark == log.mark() && (members - word.signer).contains(on),
        _ => false,
    };
    fits && !log.is_decided() && members.contains(word.signer) && word.is_genuine(log.charter())
}

/// Whether a log goes as far as a leaver had come. The leaver may have seen a step or two more, but
/// no win: or the loser could cut a record short, and call the winner a quitter. Lengths alone are
/// compared, so that a farewell still counts in a log that went on without its signer.
fn reaches(log: &Log, halt: &HaltClaim) -> bool {
    if log.steps() >= halt.reached.steps || move_seen_by(log, halt).is_some() {
        return true;
    }
    let finishes = |after: &Log| after.position().ranking() != log.position().ranking();
    let may_have_won =
        log.find(halt.settled).is_some() && after_each_move(log).iter().any(finishes);
    log.steps() > halt.settled.steps && !may_have_won
}

/// The log after one more move, if that is where a leaver stopped and the game was still open.
fn move_seen_by(log: &Log, halt: &HaltClaim) -> Option<Log> {
    let mut moved = after_each_move(log).into_iter();
    moved.find(|after| after.mark() == halt.mark() && !after.is_decided())
}

fn after_each_move(log: &Log) -> Vec<Log> {
    let Phase::Move(roll) = log.phase() else {
        return Vec::new();
    };
    let moves = log.position().legal_moves(log.rules(), roll);
    moves.iter().filter_map(|&it| log.moved(it).ok()).collect()
}
