//! The moments at which a page's connections may have died without a word.

use std::cell::Cell;
use std::rc::Rc;
use std::time::Duration;

use gloo_events::EventListener;
use web_sys::js_sys::Reflect;
use web_sys::wasm_bindgen::JsCast;
use web_sys::{EventTarget, window};
use web_time::Instant;

/// A page that has not run for this long was asleep.
const SLEEP: Duration = Duration::from_secs(4);

pub struct Wakings {
    has_happened: Rc<Cell<bool>>,
    last_taken: Instant,
    _listeners: Vec<EventListener>,
}

impl Wakings {
    pub fn watch() -> Self {
        let has_happened = Rc::new(Cell::new(false));
        let listen = |target: &EventTarget, name| {
            let has_happened = Rc::clone(&has_happened);
            EventListener::new(target, name, move |_| has_happened.set(true))
        };
        let window = window().expect("a page has a window");
        let of_window = ["visibilitychange", "pageshow", "online"].map(|it| listen(&window, it));
        // Only Chromium has this, which tells of a move from Wi-Fi to mobile data.
        let network = Reflect::get(&window.navigator(), &"connection".into()).unwrap_or_default();
        let of_network = network.dyn_ref().map(|it| listen(it, "change"));
        Self {
            _listeners: of_window.into_iter().chain(of_network).collect(),
            has_happened,
            last_taken: Instant::now(),
        }
    }

    /// Whether there has been one since the last call. It is called many times a second.
    pub fn take(&mut self) -> bool {
        let last = std::mem::replace(&mut self.last_taken, Instant::now());
        self.has_happened.take() || last.elapsed() > SLEEP
    }
}
