//! A log in a byte for each choice that was made.

use std::iter::successors;
use std::sync::Arc;

use serde::{Deserialize, Serialize, Serializer};

use super::{Change, Log, LogError, Phase, Step};
use crate::charter::Charter;
use crate::dice::Link;
use crate::players::ByPlayer;
use crate::rules::IllegalMove;
use crate::signed::Signed;

/// The least from which a log can be replayed: a player's last link gives all its earlier ones.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct History {
    steps: u32,
    /// For each move that was not forced, its position in the sorted list of legal moves.
    #[serde(serialize_with = "in_one_piece")]
    choices: Vec<u8>,
    /// Each roster change, after the number of steps before it.
    changes: Vec<(u32, Change)>,
    /// The reveal that gave each player's last link. It ties that link, and all the earlier ones,
    /// to the game that its player saw.
    last_reveals: ByPlayer<Option<Signed>>,
}

/// The bytes are those of a list, which would be written one by one at every roll.
fn in_one_piece<S: Serializer>(bytes: &[u8], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_bytes(bytes)
}

/// The choices and changes of some steps. A log keeps one for every [`Stretch::STEPS`] steps, since
/// a table saves its history at each roll, and must not go over the whole game to do so.
#[derive(Debug, Default)]
pub(super) struct Stretch {
    earlier: Option<Arc<Self>>,
    /// The length of the log at its end.
    end: u32,
    choices: Vec<u8>,
    changes: Vec<(u32, Change)>,
}

impl Stretch {
    const STEPS: u32 = 128;

    /// The last whole stretch of a log.
    pub(super) fn last_in(log: &Log) -> Option<Arc<Self>> {
        if log.steps().is_multiple_of(Self::STEPS) {
            Some(Arc::new(Self::up_to(log)))
        } else {
            log.0.stretch.clone()
        }
    }

    /// The steps of a log that follow its stretches.
    fn up_to(log: &Log) -> Self {
        let earlier = log.0.stretch.clone();
        let later = log.since(earlier.as_ref().map_or(0, |it| it.end));
        let mut stretch = Self {
            earlier,
            end: log.steps(),
            ..Self::default()
        };
        for (before, step) in later.iter().filter_map(|log| log.0.last.as_ref()) {
            match step {
                Step::Moved { roll, chosen, .. } => {
                    let moves = before.position().legal_moves(log.rules(), *roll);
                    let index = moves.iter().position(|legal| legal == chosen);
                    let index = index.expect("a logged move is legal") as u8;
                    stretch.choices.extend((moves.len() > 1).then_some(index));
                }
                Step::Changed(roster) => {
                    stretch
                        .changes
                        .push((before.steps(), roster.change.clone()));
                }
                Step::Drew { .. } | Step::Rolled { .. } => {}
            }
        }
        stretch
    }
}

impl History {
    /// The history of a log that was played or replayed up to exactly its end.
    pub fn of(log: &Log) -> Self {
        let last = Stretch::up_to(log);
        let stretches: Vec<&Stretch> =
            successors(Some(&last), |it| it.earlier.as_deref()).collect();
        let (mut choices, mut changes) = (Vec::new(), Vec::new());
        for stretch in stretches.into_iter().rev() {
            choices.extend_from_slice(&stretch.choices);
            changes.extend_from_slice(&stretch.changes);
        }
        Self {
            steps: log.steps(),
            choices,
            changes,
            last_reveals: log.0.state.last_reveals.clone(),
        }
    }

    /// The length of the log, unchecked.
    pub const fn steps(&self) -> u32 {
        self.steps
    }

    /// The reveal that gave each player's last link, unchecked.
    pub(crate) fn last_reveals(&self) -> impl Iterator<Item = &Signed> + Clone {
        self.last_reveals.values()
    }

    /// Plays the game again, and checks every link, move and change.
    pub fn replay(&self, charter: &Charter) -> Result<Log, LogError> {
        let chains = self.revealed_chains(charter)?;
        let mut choices = self.choices.iter();
        let mut changes = self.changes.iter().peekable();
        let mut log = Log::new(charter.clone());
        while log.steps() < self.steps {
            log = if let Some((_, change)) = changes.next_if(|(at, _)| *at == log.steps()) {
                log.changed(change.clone())?
            } else if let Phase::Move(roll) = log.phase() {
                let moves = log.position().legal_moves(log.rules(), roll);
                let index = if moves.len() > 1 {
                    choices.next()
                } else {
                    Some(&0)
                };
                let chosen = index.and_then(|&index| moves.get(usize::from(index)));
                log.moved(*chosen.ok_or(IllegalMove::MustMove)?)?
            } else {
                self.replay_roll(&log, &chains)?
            };
        }
        let is_used_up = choices.next().is_none()
            && changes.next().is_none()
            && log.0.state.last_reveals == self.last_reveals;
        is_used_up.then_some(log).ok_or(LogError::Unexpected)
    }

    /// Each player's links from number 0 to the last revealed, checked against its anchor.
    fn revealed_chains(&self, charter: &Charter) -> Result<ByPlayer<Vec<Link>>, LogError> {
        let empty = Log::new(charter.clone());
        let mut chains = ByPlayer::<Vec<Link>>::default();
        for (player, reveal) in self.last_reveals.filled() {
            let signatory = charter.signatory(player).ok_or(LogError::BadSignature)?;
            if reveal.signer != player || !reveal.is_genuine(charter) {
                return Err(LogError::BadSignature);
            }
            let share = reveal.share().ok_or(LogError::MissingLink)?;
            if !empty.is_true_link(player, share) {
                return Err(LogError::FalseLink);
            }
            let links = share.link.back_to_anchor(signatory.key, share.number);
            chains[player] = links.take(share.number as usize + 1).collect();
            chains[player].reverse();
        }
        Ok(chains)
    }

    fn replay_roll(&self, log: &Log, chains: &ByPlayer<Vec<Link>>) -> Result<Log, LogError> {
        let number = log.roll_number() as usize;
        let mut links = ByPlayer::default();
        let mut reveals = ByPlayer::default();
        for player in log.0.state.contributors.iter() {
            links[player] = Some(*chains[player].get(number).ok_or(LogError::MissingLink)?);
            let is_last = number + 1 == chains[player].len();
            if is_last && let Some(reveal) = &self.last_reveals[player] {
                log.link_in(reveal)?;
                reveals[player] = Some(reveal.clone());
            }
        }
        log.tossed(links, &reveals)
    }
}
