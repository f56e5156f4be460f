//! The web page, in real browsers with a phone's screen.

mod homes;
mod mishaps;
mod party;
mod server;

use std::process::Command;

use cavalcade_tests::{Phone, program};
use serde_json::{Value, json};

const SHORT: &str = "--rule horses=1";

/// Waits for the result, exports the record, and gives what `verify` says of it.
fn export(phone: &mut Phone) -> Value {
    phone.see("Export the record");
    phone.stop_playing();
    phone.tap("Export the record");
    let file = phone.ask(json!(["downloaded"]));
    let arguments = ["verify", "--json", file.as_str().expect("a path")];
    let output = Command::new(program()).args(arguments).output();
    let verdict: Value = serde_json::from_slice(&output.expect("it runs").stdout).expect("JSON");
    assert_eq!(verdict["valid"], true, "{verdict}");
    verdict
}
