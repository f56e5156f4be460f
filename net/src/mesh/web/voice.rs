use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;

use cavalcade_core::PlayerKey;
use web_sys::RtcRtpTransceiver;

/// The voice channel of a [`Session`](crate::Session): the audio track of each call. The browser
/// encodes, buffers and plays. Clones share it.
#[derive(Clone, Debug, Default)]
pub struct VoiceChannel(Rc<RefCell<BTreeMap<PlayerKey, RtcRtpTransceiver>>>);

/// A track that is in the channel until this is dropped.
pub struct ListedTrack(VoiceChannel, RtcRtpTransceiver);

impl VoiceChannel {
    /// The track to and from each peer who has one. It is another one after each new call.
    pub fn tracks(&self) -> BTreeMap<PlayerKey, RtcRtpTransceiver> {
        self.0.borrow().clone()
    }

    pub(super) fn list(&self, peer: PlayerKey, track: RtcRtpTransceiver) -> ListedTrack {
        self.0.borrow_mut().insert(peer, track.clone());
        ListedTrack(self.clone(), track)
    }
}

impl Drop for ListedTrack {
    fn drop(&mut self) {
        let Self(voice, track) = self;
        voice.0.borrow_mut().retain(|_, each| each != track);
    }
}
