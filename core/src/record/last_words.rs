//! What players signed too late for the log: farewells, and their word that somebody walked out.

use super::Record;
use crate::log::{Log, Outcome, Phase};
use crate::players::{Player, Players};
use crate::signed::{Claim, HaltClaim, Signed};

/// A farewell by each player, and a word by each against each other.
pub(super) const MAX_LAST_WORDS: usize = 16;

impl Record {
    /// Adds those of these that bear on the end of an undecided game: a farewell, and a word at
    /// its very end against a player who kept the table waiting.
    #[must_use]
    pub fn with_last_words(mut self, words: impl IntoIterator<Item = Signed>) -> Self {
        for word in words {
            if !is_last_word_of(&self.log, &word) {
                continue;
            }
            let mut kept = self.last_words.iter_mut();
            match kept.find(|kept| subject(kept) == subject(&word)) {
                // Only a cheater signs two farewells, and the earlier stands.
                Some(kept) if farewell_order(&word) < farewell_order(kept) => *kept = word,
                Some(_) => {}
                None => self.last_words.push(word),
            }
        }
        self
    }

    /// The game as it was last seen: the [log](Self::log), and the move after its last roll if a
    /// player made or saw that move and then resigned.
    pub fn log_as_seen(&self) -> Log {
        let mut farewells = self.farewells();
        farewells.sort_by_key(|farewell| farewell.signer);
        let seen = farewells.iter().find_map(|farewell| match farewell.claim {
            Claim::Halt(halt) => move_seen_by(&self.log, &halt),
            _ => None,
        });
        seen.unwrap_or_else(|| self.log.clone())
    }

    /// The result, which counts a resignation that came too late for the log.
    pub fn outcome(&self) -> Outcome {
        let named = self.last_words.iter().filter_map(|word| subject(word).1);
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

/// Who speaks, and of whom unless it is a farewell. A record has one word on each subject.
pub(super) fn subject(word: &Signed) -> (Player, Option<Player>) {
    match word.claim {
        Claim::Vote(_, on) => (word.signer, Some(on)),
        _ => (word.signer, None),
    }
}

/// Tells one player's farewells apart.
pub(super) fn farewell_order(word: &Signed) -> Option<(u32, u32, Vec<u8>)> {
    let Claim::Halt(halt) = word.claim else {
        return None;
    };
    Some((
        word.view,
        halt.reached.steps,
        crate::encoding::encode(&halt),
    ))
}

fn is_last_word_of(log: &Log, word: &Signed) -> bool {
    let members = log.members();
    let fits = match word.claim {
        Claim::Halt(halt) => halt.leaving && reaches(log, &halt),
        Claim::Vote(mark, on) => mark == log.mark() && (members - word.signer).contains(on),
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
