//! The web page, in real browsers with a phone's screen.

mod homes;
mod mishaps;
mod party;
mod server;

use cavalcade_tests::{Phone, verify};
use serde_json::{Value, json};

const SHORT: &str = "--rule horses=1";

/// Waits for the result, exports the record, and gives what `verify` says of it.
fn export(phone: &mut Phone) -> Value {
    phone.see("Replay");
    phone.stop_playing();
    phone.tap("Replay");
    phone.tap("Export the record");
    verify(&phone.ask(json!(["downloaded"])))
}
