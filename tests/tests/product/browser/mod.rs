//! The web page, in real browsers with a phone's screen.

mod errors;
mod homes;
mod mishaps;
mod party;
mod server;

use std::sync::{Mutex, MutexGuard, PoisonError};

use cavalcade_tests::{Phone, verify};
use serde_json::{Value, json};

const SHORT: &str = "--rule horses=1";

/// Browsers that draw in software can starve each other until their players count as gone.
pub fn one_at_a_time() -> MutexGuard<'static, ()> {
    static TURN: Mutex<()> = Mutex::new(());
    TURN.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Waits for the result, exports the record, and gives what `verify` says of it.
pub fn export(phone: &mut Phone) -> Value {
    phone.see("Replay");
    phone.stop_playing();
    phone.tap("Replay");
    phone.tap("Export the record");
    verify(&phone.ask(json!(["downloaded"])))
}
