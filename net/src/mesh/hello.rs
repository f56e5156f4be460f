//! An admitted peer's first message, which says who it is.

use cavalcade_protocol::MeshEvent;
use libp2p::PeerId;
use web_time::Instant;

use super::contacts::Source;
use super::peers::peer::{HelloKind, Liveness};
use super::peers::stream::{Hello, StreamId, StreamMessage};
use super::{DISCONNECTED_IGNORED, Mesh};

impl Mesh {
    pub(super) fn handle_hello(
        &mut self,
        id: PeerId,
        stream: StreamId,
        hello: Hello,
        now: Instant,
    ) {
        let Some(peer) = self.peers.get(id) else {
            return;
        };
        let key = hello.credential.claimed_key();
        if !hello
            .credential
            .is_for(&self.admission.room, peer.network_key)
            || (peer.is_reported() && peer.key != key)
        {
            return self.remove_peer(id, now);
        }
        if key == self.admission.credential.claimed_key() {
            self.admission.has_same_identity = true;
            return self.turn_copy_away(id, stream, now);
        }
        // A player who has come back under a new network key looks like a copy at first.
        if let Some((other, holder)) = self.peers.with_key(key).filter(|it| it.0 != id) {
            match holder.check_liveness(now) {
                Liveness::Answers => return self.turn_copy_away(id, stream, now),
                // It greets again in a moment.
                Liveness::Asked => return self.remove_peer(id, now),
                Liveness::Gone => self.remove_peer(other, now),
            }
        }
        self.welcome(id, stream, hello, now);
    }

    fn welcome(&mut self, id: PeerId, stream: StreamId, hello: Hello, now: Instant) {
        let Some(peer) = self.peers.get_mut(id) else {
            return;
        };
        let kind = peer.receive_hello(stream, hello, now);
        let key = peer.key;
        if let HelloKind::Restarted = kind {
            (self.report)(MeshEvent::Disconnected(key));
        }
        if let HelloKind::First | HelloKind::Restarted = kind {
            (self.report)(MeshEvent::Connected(key));
            self.directory.has_changed = true;
            self.contacts.note_proven(key, id);
            self.contacts.learn(id, &[], Source::Introduction, now);
            self.contacts.set_gone(id, None);
            self.calls.hurry(|each| each == id, now);
        }
        // On every new stream, since one sent on a stream that then died is not sent again.
        let directory = self.directory_message();
        if let Some(peer) = self.peers.get_mut(id) {
            peer.send(&directory);
        }
    }

    fn turn_copy_away(&mut self, id: PeerId, stream: StreamId, now: Instant) {
        if let Some(stream) = self.peers.get_mut(id).and_then(|it| it.stream(stream)) {
            stream.send(&StreamMessage::KeyInUse);
        }
        self.remove_peer(id, now);
        self.contacts.ignore(id, now + DISCONNECTED_IGNORED);
    }
}
