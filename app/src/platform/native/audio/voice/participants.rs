//! Who is at the table, who is heard, and who may hear.

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::time::{Duration, Instant};

use cavalcade_core::PlayerKey;

use super::packet::{self, OpusFrame};

/// Each person has an inbox of their own, so a flood from one pushes out nobody else's voice.
const INBOX: usize = 16;
/// How long after a packet its sender is still marked as speaking.
const SPEAKING_HOLD: Duration = Duration::from_millis(250);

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
    pub const LOUDEST: f32 = 2.0;

    fn at_first(relation: Relation) -> Self {
        Self {
            muted: relation == Relation::Stranger,
            volume: 1.0,
        }
    }
}

struct PresentPeer {
    relation: Relation,
    inbox: VecDeque<OpusFrame>,
    last_spoke: Option<Instant>,
}

#[derive(Default)]
pub struct Participants {
    present: BTreeMap<PlayerKey, PresentPeer>,
    /// Kept while a person is away, so that leaving and coming back undoes no mute.
    chosen: BTreeMap<PlayerKey, (Relation, Listening)>,
}

impl Participants {
    pub fn set(&mut self, present: impl IntoIterator<Item = (PlayerKey, Relation)>) {
        let mut before = std::mem::take(&mut self.present);
        for (key, relation) in present {
            let known = before.remove(&key).filter(|old| old.relation == relation);
            let person = known.unwrap_or(PresentPeer {
                relation,
                inbox: VecDeque::new(),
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

    /// Whether the packet was taken.
    pub fn receive(&mut self, from: PlayerKey, bytes: &[u8]) -> bool {
        let (Some(person), Some(frames)) = (self.present.get_mut(&from), packet::unpack(bytes))
        else {
            return false;
        };
        person.inbox.extend(frames);
        person
            .inbox
            .drain(..person.inbox.len().saturating_sub(INBOX));
        person.last_spoke = Some(Instant::now());
        true
    }

    /// Empties the inboxes, and gives the gain and the new frames of each person who is heard.
    pub fn collect(&mut self) -> BTreeMap<PlayerKey, (f32, Vec<OpusFrame>)> {
        let inboxes: Vec<_> = (self.present.iter_mut())
            .map(|(&key, person)| (key, person.inbox.drain(..).collect()))
            .collect();
        let heard = inboxes.into_iter().filter_map(|(key, frames)| {
            let listening = self.listening(key).filter(|how| !how.muted)?;
            Some((key, (listening.volume.powi(2), frames)))
        });
        heard.collect()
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

#[cfg(test)]
mod tests {
    use cavalcade_core::Identity;

    use super::*;

    const PACKET: [u8; 7] = [0, 0, 0, 1, 2, 9 << 3, 0];

    fn key(seed: u8) -> PlayerKey {
        Identity::from_seed([seed; 32]).key()
    }

    fn participants_of(present: &[(PlayerKey, Relation)]) -> Participants {
        let mut participants = Participants::default();
        participants.set(present.iter().copied());
        participants
    }

    fn listening(muted: bool, volume: f32) -> Listening {
        Listening { muted, volume }
    }

    #[test]
    fn a_stranger_neither_is_heard_nor_hears_until_unmuted() {
        let (stranger, start) = (key(1), Instant::now());
        let mut participants = participants_of(&[(stranger, Relation::Stranger)]);
        participants.receive(stranger, &PACKET);
        assert!(participants.collect().is_empty() && participants.audience().is_empty());
        assert!(participants.speaking(start).contains(&stranger));
        assert!(
            participants
                .speaking(Instant::now() + SPEAKING_HOLD)
                .is_empty()
        );

        participants.set_listening(stranger, listening(false, 0.5));
        assert_eq!(participants.collect()[&stranger], (0.25, Vec::new()));
        assert_eq!(participants.audience(), [stranger]);
    }

    #[test]
    fn a_muted_friend_still_hears_and_stays_muted_after_coming_back() {
        let friend = (key(1), Relation::Friend);
        let mut participants = participants_of(&[friend]);
        participants.set_listening(friend.0, listening(true, 1.0));
        participants.set([]);
        assert!(participants.audience().is_empty());
        participants.set([friend]);
        participants.receive(friend.0, &PACKET);
        assert!(participants.collect().is_empty());
        assert_eq!(participants.audience(), [friend.0]);
    }

    #[test]
    fn a_friend_who_becomes_a_stranger_is_shut_out_whatever_their_volume_was() {
        let mut participants = participants_of(&[(key(1), Relation::Friend)]);
        participants.set_listening(key(1), listening(false, 1.5));
        participants.set([(key(1), Relation::Stranger)]);
        assert!(participants.collect().is_empty() && participants.audience().is_empty());
    }

    #[test]
    fn a_flood_fills_only_its_own_inbox_and_outsiders_have_none() {
        let (quiet, flooder) = (key(1), key(2));
        let mut participants =
            participants_of(&[(quiet, Relation::Friend), (flooder, Relation::Friend)]);
        participants.receive(quiet, &PACKET);
        for _ in 0..10_000 {
            participants.receive(flooder, &PACKET);
        }
        assert!(!participants.receive(key(3), &PACKET) && !participants.receive(quiet, b"junk"));
        let heard = participants.collect();
        assert_eq!((heard[&quiet].1.len(), heard[&flooder].1.len()), (1, INBOX));
    }
}
