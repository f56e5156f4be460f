//! A network key, as the peer id that libp2p and links know it by.

use cavalcade_core::PlayerKey;
use multiaddr::PeerId;

/// An identity multihash of 36 bytes, which are a protobuf that holds an Ed25519 key of 32.
const ED25519_PREFIX: [u8; 6] = [0, 36, 8, 1, 18, 32];

/// What libp2p calls this key.
pub fn peer_id(key: PlayerKey) -> PeerId {
    PeerId::from_bytes(&[&ED25519_PREFIX[..], key.as_bytes()].concat())
        .expect("an identity multihash of this length is a peer id")
}

/// Peers with other kinds of key cannot be players.
pub fn player_key(peer: PeerId) -> Option<PlayerKey> {
    let bytes = peer.to_bytes();
    let key = bytes.strip_prefix(&ED25519_PREFIX)?.try_into().ok()?;
    Some(PlayerKey::from_bytes(key))
}
