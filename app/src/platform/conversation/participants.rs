//! Who is at the table, who is heard, and who may hear.

use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

use cavalcade_core::PlayerKey;
use web_time::Instant;

/// How long after a packet its sender is still marked as speaking.
pub const SPEAKING_HOLD: Duration = Duration::from_millis(250);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Relation {
    /// A player who was given the room's code.
    Friend,
    /// Someone from a quick match, or who is not playing. They start muted, and while muted they do not
    /// hear this player either.
    Stranger,
}

/// How one person is heard.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Listening {
    pub muted: bool,
    /// From 0 to [`Self::LOUDEST`]; 1 leaves the voice as it is.
    pub volume: f32,
}

impl Listening {
    /// A browser can only make a voice quieter.
    pub const LOUDEST: f32 = if cfg!(target_family = "wasm") {
        1.0
    } else {
        2.0
    };

    fn at_first(relation: Relation) -> Self {
        Self {
            muted: relation == Relation::Stranger,
            volume: 1.0,
        }
    }
}

struct PresentPeer<Inbox> {
    relation: Relation,
    inbox: Inbox,
    last_spoke: Option<Instant>,
}

/// `Inbox` holds what has come from one person and is not yet played.
#[derive(Default)]
pub struct Participants<Inbox> {
    present: BTreeMap<PlayerKey, PresentPeer<Inbox>>,
    /// Kept while a person is away, so that leaving and coming back undoes no mute.
    chosen: BTreeMap<PlayerKey, (Relation, Listening)>,
}

impl<Inbox: Default> Participants<Inbox> {
    pub fn set(&mut self, present: impl IntoIterator<Item = (PlayerKey, Relation)>) {
        let mut before = std::mem::take(&mut self.present);
        for (key, relation) in present {
            let known = before.remove(&key).filter(|old| old.relation == relation);
            let person = known.unwrap_or(PresentPeer {
                relation,
                inbox: Inbox::default(),
                last_spoke: None,
            });
            self.present.insert(key, person);
        }
    }

    pub fn listening(&self, to: PlayerKey) -> Option<Listening> {
        let relation = self.present.get(&to)?.relation;
        Some(match self.chosen.get(&to) {
            // A volume set for a friend does not let them in once they are a stranger.
            Some(&(then, chosen)) if then == relation || chosen.muted => chosen,
            _ => Listening::at_first(relation),
        })
    }

    pub fn set_listening(&mut self, to: PlayerKey, listening: Listening) {
        if let Some(person) = self.present.get(&to) {
            self.chosen.insert(to, (person.relation, listening));
        }
    }

    /// Notes that somebody's voice has come, and gives their inbox if they are at the table.
    pub fn note_speech(&mut self, from: PlayerKey) -> Option<&mut Inbox> {
        let person = self.present.get_mut(&from)?;
        person.last_spoke = Some(Instant::now());
        Some(&mut person.inbox)
    }

    #[cfg(not(target_family = "wasm"))]
    pub fn inboxes(&mut self) -> impl Iterator<Item = (PlayerKey, &mut Inbox)> {
        (self.present.iter_mut()).map(|(&key, person)| (key, &mut person.inbox))
    }

    /// What a person's sound is multiplied by, unless they are not heard.
    pub fn gain(&self, of: PlayerKey) -> Option<f32> {
        let listening = self.listening(of).filter(|how| !how.muted)?;
        Some(listening.volume.powi(2))
    }

    /// Those to whom this player's voice goes.
    pub fn audience(&self) -> Vec<PlayerKey> {
        let let_in = |key| self.listening(key).is_some_and(|how| !how.muted);
        (self.present.iter())
            .filter(|&(&key, person)| person.relation == Relation::Friend || let_in(key))
            .map(|(&key, _)| key)
            .collect()
    }

    pub fn speaking(&self, now: Instant) -> BTreeSet<PlayerKey> {
        (self.present.iter())
            .filter(|(_, person)| person.last_spoke.is_some_and(|at| now < at + SPEAKING_HOLD))
            .map(|(&key, _)| key)
            .collect()
    }
}
