//! The web page, in real browsers with a phone's screen.

mod app;
mod benchmarks;
mod calls;
mod champion;
mod errors;
mod evening;
mod homes;
mod mishaps;
mod next_host;
mod party;
mod public_dht;
mod quirks;
mod server;
mod voice;
mod webkit;

use std::sync::{Mutex, MutexGuard, PoisonError};

use cavalcade_tests::{Phone, verify};
use serde_json::{Value, json};

const SHORT: &str = "--rule horses=1";

/// Browsers that draw in software can starve each other until their players count as gone.
pub fn one_at_a_time() -> MutexGuard<'static, ()> {
    static TURN: Mutex<()> = Mutex::new(());
    TURN.lock().unwrap_or_else(PoisonError::into_inner)
}

/// The code that a lobby shows.
fn code_on(phone: &mut Phone) -> String {
    let texts = phone.ask(json!(["texts"]));
    let mut texts = texts.as_array().unwrap().iter().filter_map(Value::as_str);
    let code = texts.find(|it| it.len() == 11 && it.find('-') == Some(5));
    code.unwrap().to_owned()
}

/// Waits for the result, exports the record, and gives what `verify` says of it.
pub fn export(phone: &mut Phone) -> Value {
    phone.see("Replay");
    phone.stop_playing();
    phone.tap("Replay");
    phone.tap("Export the record");
    verify(&phone.ask(json!(["downloaded"])))
}
