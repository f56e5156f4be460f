//! What has come from each person, and waits for the speakers.

use std::collections::{BTreeMap, VecDeque};

use cavalcade_core::PlayerKey;

use super::packet::{self, OpusFrame};
use crate::platform::conversation;

/// Each person has an inbox of their own, so a flood from one pushes out nobody else's voice.
const INBOX: usize = 16;

pub type Participants = conversation::Participants<VecDeque<OpusFrame>>;

impl Participants {
    /// Whether the packet was taken.
    pub fn receive(&mut self, from: PlayerKey, bytes: &[u8]) -> bool {
        let Some(frames) = packet::unpack(bytes) else {
            return false;
        };
        let Some(inbox) = self.note_speech(from) else {
            return false;
        };
        inbox.extend(frames);
        inbox.drain(..inbox.len().saturating_sub(INBOX));
        true
    }

    /// Empties the inboxes, and gives the gain and the new frames of each person who is heard.
    pub fn collect(&mut self) -> BTreeMap<PlayerKey, (f32, Vec<OpusFrame>)> {
        let emptied = self
            .inboxes()
            .map(|(key, it)| (key, it.drain(..).collect()));
        let emptied = Vec::from_iter(emptied).into_iter();
        (emptied.filter_map(|(key, frames)| Some((key, (self.gain(key)?, frames))))).collect()
    }
}

#[cfg(test)]
mod tests {
    use std::time::Instant;

    use cavalcade_core::Identity;

    use super::*;
    use crate::platform::conversation::participants::SPEAKING_HOLD;
    use crate::platform::conversation::{Listening, Relation};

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
