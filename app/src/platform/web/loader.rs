//! What `app/page/loader.js` does for the game, and the elements of `index.html`.

use std::fmt::Display;

use gloo_events::{EventListener, EventListenerOptions};
use wasm_bindgen::prelude::*;
use web_sys::{Document, HtmlCanvasElement, HtmlElement, Window};

#[wasm_bindgen(js_namespace = cavalcade)]
extern "C" {
    /// Takes the progress bar away.
    pub fn ready();

    #[wasm_bindgen(js_name = stop)]
    fn stop_with(reason: &str, cause: &str);

    /// Changes the address that a reload leads to.
    #[wasm_bindgen(js_name = showAddress)]
    pub fn show_address(href: &str);

    /// Has the browser's Back button send the event `back`, and not leave the page.
    #[wasm_bindgen(js_name = holdBack)]
    pub fn hold_back_button(is_wanted: bool);

    /// Tells screen readers which voice to use.
    #[wasm_bindgen(js_name = setLanguage)]
    pub fn set_language(tag: &str);

    /// Whether the device's main pointer is a finger.
    #[wasm_bindgen(js_name = isForFingers)]
    pub fn is_for_fingers() -> bool;

    #[wasm_bindgen(js_name = keepAwake)]
    pub fn keep_awake(is_wanted: bool);

    /// Has a page that nobody looks at draw attention to itself.
    #[wasm_bindgen(js_name = callPlayer)]
    pub fn call_player(text: &str);

    #[wasm_bindgen(js_name = copyText)]
    pub fn copy_text(text: &str);

    /// Whether the last text was copied, once that is known.
    #[wasm_bindgen(js_name = isCopied)]
    pub fn is_copied() -> Option<bool>;

    #[wasm_bindgen(js_name = canShare)]
    pub fn can_share() -> bool;

    /// Opens the system's share sheet, or copies the text if that is refused.
    pub fn share(text: &str);

    #[wasm_bindgen(js_name = installOffer)]
    pub fn install_offer() -> String;

    pub fn install();

    /// Asks the browser never to clear what is stored.
    #[wasm_bindgen(js_name = persistStorage)]
    pub fn persist_storage();

    /// Whether the page comes from its service worker, so that a reload does not update it.
    #[wasm_bindgen(js_name = isKept)]
    pub fn is_kept() -> bool;

    #[wasm_bindgen(js_name = seekUpdate)]
    pub fn seek_update();

    #[wasm_bindgen(js_name = hasUpdate)]
    pub fn has_update() -> bool;

    #[wasm_bindgen(js_name = takeUpdate)]
    pub fn take_update();

    /// Whether the page's server gives files, and yet no WebSocket to it opens. Asking has it tried.
    #[wasm_bindgen(js_name = isSocketBlocked)]
    pub fn is_socket_blocked() -> bool;

    pub fn download(name: &str, bytes: &[u8]);

    /// Gives a `File`, or nothing if the dialog is cancelled.
    #[wasm_bindgen(js_name = chooseFile)]
    pub async fn choose_file() -> JsValue;
}

/// Why the game gives way to a plain message.
#[derive(Clone, Copy)]
pub enum StopReason {
    NoStorage,
    StorageLost,
    NoWebGl,
    OtherTab,
    Crashed,
}

pub fn stop(reason: StopReason, cause: impl Display) {
    let reason = match reason {
        StopReason::NoStorage => "noStorage",
        StopReason::StorageLost => "storageLost",
        StopReason::NoWebGl => "noWebGl",
        StopReason::OtherTab => "otherTab",
        StopReason::Crashed => "crashed",
    };
    stop_with(reason, &cause.to_string());
}

pub fn window() -> Window {
    web_sys::window().expect("a page has a window")
}

/// Runs in each tap or key press, which is when a browser lets sound start.
pub fn on_gesture(action: impl Fn() + Clone + 'static) -> [EventListener; 3] {
    ["pointerup", "touchend", "keydown"].map(|name| {
        let action = action.clone();
        let first = EventListenerOptions::run_in_capture_phase();
        EventListener::new_with_options(&window(), name, first, move |_| action())
    })
}

pub fn document() -> Document {
    window().document().expect("a page has a document")
}

pub fn canvas() -> HtmlCanvasElement {
    element("game").unchecked_into()
}

pub fn element(id: &str) -> HtmlElement {
    let element = document().get_element_by_id(id);
    element.expect("index.html has it").unchecked_into()
}

pub fn create(tag: &str) -> HtmlElement {
    let element = document().create_element(tag);
    element.expect("this is an HTML tag").unchecked_into()
}

/// `None` removes it.
pub fn set_attribute(element: &HtmlElement, name: &str, value: Option<&str>) {
    if element.get_attribute(name).as_deref() != value {
        let outcome = match value {
            Some(value) => element.set_attribute(name, value),
            None => element.remove_attribute(name),
        };
        outcome.expect("this is an attribute's name");
    }
}
