//! Voice chat on a page. The browser removes the echo, encodes, buffers and plays, so all that is
//! left is to say which sound goes where.

mod engine;
mod microphone;
mod talker;

use std::cell::RefCell;
use std::rc::Rc;

use cavalcade_core::PlayerKey;
use cavalcade_net::Session;
use js_sys::{Array, Promise};
use wasm_bindgen::JsCast;
use wasm_bindgen_futures::JsFuture;
use web_sys::{MediaDeviceInfo, MediaDeviceKind};

use super::{Effects, address, loader, sleep, spawn};
pub use crate::platform::conversation::{
    Controls, DeviceError, DeviceName, Direction, Listening, Relation, Trigger, VoicePeer,
    VoiceStatus,
};
use engine::{Engine, Meter};

/// A browser gives no microphone to a page without https, such as one that a player serves.
pub fn is_available() -> bool {
    loader::window().is_secure_context() && !address::origin().is_player()
}

/// The devices to choose from. A browser names them only once it has allowed the microphone.
pub async fn devices(direction: Direction) -> Vec<DeviceName> {
    let kind = match direction {
        Direction::Microphone => MediaDeviceKind::Audioinput,
        Direction::Speakers => MediaDeviceKind::Audiooutput,
    };
    let all = async {
        let devices = loader::window().navigator().media_devices()?;
        JsFuture::from(devices.enumerate_devices()?).await
    };
    let all = all.await.map(|it| Array::from(&it)).unwrap_or_default();
    let all = all.into_iter().map(MediaDeviceInfo::unchecked_from_js);
    let named = all.filter(|it| it.kind() == kind && !it.label().is_empty());
    let name = |it: MediaDeviceInfo| DeviceName {
        id: it.device_id(),
        label: it.label(),
    };
    named.map(name).filter(|it| it.id != "default").collect()
}

/// For a promise whose failure changes nothing. Left alone, it would be the page's error.
fn let_go(promise: Promise) {
    spawn(async { drop(JsFuture::from(promise).await) });
}

/// The browser hears the game's own sounds by itself, and removes their echo.
pub struct Detour;

impl Effects {
    pub fn detour(&self) -> Detour {
        Detour
    }
}

/// One table's voice chat. It opens the microphone only when told to, and dropping it closes that.
pub struct Voice(Rc<RefCell<Engine>>);

impl Voice {
    /// Talks over a session's voice channel. `changed` is called with each new [`VoiceStatus`].
    pub fn at_table(
        session: &Session,
        changed: impl FnMut(&VoiceStatus) + 'static,
        _: Detour,
    ) -> Self {
        Self::start(Engine::new(
            session.voice(),
            Meter::Sending,
            Box::new(changed),
        ))
    }

    /// Talks to nobody, to try a microphone.
    pub fn alone(changed: impl FnMut(&VoiceStatus) + 'static) -> Self {
        Self::start(Engine::new(
            Default::default(),
            Meter::Level,
            Box::new(changed),
        ))
    }

    fn start(engine: Engine) -> Self {
        let engine = Rc::new(RefCell::new(engine));
        let running = Rc::downgrade(&engine);
        spawn(async move {
            while let Some(pause) = running.upgrade().map(|it| it.borrow_mut().step()) {
                sleep(pause).await;
            }
        });
        Self(engine)
    }

    pub fn set_controls(&self, controls: Controls) {
        self.0.borrow_mut().set_controls(controls);
    }

    /// If the microphone fails it goes off again, and no other is opened in its place.
    pub fn set_microphone(&self, on: bool) {
        self.0.borrow_mut().set_microphone(on);
    }

    pub fn is_microphone_on(&self) -> bool {
        self.0.borrow().is_microphone_on()
    }

    /// Says who is at the table. Nobody else is heard, or hears.
    pub fn set_participants(&self, members: &[VoicePeer]) {
        let present = members.iter().map(|member| (member.key, member.relation));
        self.0.borrow_mut().participants.set(present);
    }

    pub fn listening(&self, to: PlayerKey) -> Option<Listening> {
        self.0.borrow().participants.listening(to)
    }

    pub fn set_listening(&self, to: PlayerKey, listening: Listening) {
        (self.0.borrow_mut().participants).set_listening(to, listening);
    }

    pub fn status(&self) -> VoiceStatus {
        self.0.borrow().status.clone()
    }
}
