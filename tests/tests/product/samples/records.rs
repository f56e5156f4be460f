use std::process::Command;

use cavalcade_tests::{Process, program, verify};
use serde_json::json;

use super::{assert_fields, of_players, sample};

#[test]
fn a_record_of_format_1_opens() {
    let verdict = verify(&json!(sample("four-players-v1.cavalcade")));
    let expected = json!({
        "id": "2b9b76f6ace181ec23f4aa71caf0d3cb1054ec98b5d83d4ac033ca5fda1e486e",
        "head": "eb6e3bf57714a110e235925332e2d660869e5ad6bf8883775355bf8b1b6c1101",
        "game": "ca-ngua", "rules": {"horses": 2}, "rolls": 228, "void_rolls": 1,
        "winners": ["yellow"], "ended_by": "race", "confirmed": true,
        "drops": {"red": 1}, "left": ["blue"],
    });
    assert_fields(&verdict, &expected);
    assert_eq!(of_players(&verdict, "rolls_without"), [1, 0, 0, 224]);
}

#[test]
fn a_record_of_format_2_opens() {
    let verdict = verify(&json!(sample("teams-v2.cavalcade")));
    let expected = json!({
        "id": "4b4a459f4b89f4954672afa75a3e196a3eba17c95c80924fb38b6bb67f3cbd42",
        "head": "41ecc63cefd18eddc0895b05a206b11b63287a994a58fcbfae0bcbf52a13b7bc",
        "game": "petits-chevaux", "rules": {"back_capture": true, "horses": 1, "teams": "both"},
        "rolls": 119, "ranking": ["green", "red", "yellow"],
        "winners": ["red", "yellow"], "ended_by": "race", "confirmed": true,
    });
    assert_fields(&verdict, &expected);
    assert_eq!(of_players(&verdict, "name"), ["An", "Zoé"]);
    assert_eq!(
        of_players(&verdict, "fingerprint"),
        ["e83e-9c7b-8c47-3b32-b52e", "d1a3-1a8b-de49-428f-8eec"]
    );
}

#[test]
fn a_record_of_format_3_opens() {
    let verdict = verify(&json!(sample("resigned-v3.cavalcade")));
    let expected = json!({
        "id": "956437494e5cd7cab20be6ecdd132cc87e3cd8627de107aa7ecb21593498e367",
        "head": "0adc8a52130c8f2caada3c6c4ec67ba07a56164267693b3d28a8809980675254",
        "game": "petits-chevaux", "rules": {"horses": 1}, "rolls": 7,
        "winners": ["green"], "ended_by": "resignation", "confirmed": true, "left": ["red"],
    });
    assert_fields(&verdict, &expected);
}

#[test]
fn a_record_of_format_4_opens() {
    let file = sample("walked-out-v4.cavalcade");
    let expected = json!({
        "id": "8d05ac2774bf2073953a7266814ca1f7157fa33d2101f23ca3d23dc717041b49",
        "head": "7371009629948488c8f383fd68eda68795e213cb2eaf0f93156623f13259d117",
        "game": "petits-chevaux", "rules": {"horses": 2}, "rolls": 12,
        "winners": [], "ended_by": null, "confirmed": true, "walked_out": ["yellow"],
    });
    assert_fields(&verify(&json!(file)), &expected);

    // The last roll is reviewed too, so its move was kept.
    let mut review = Process::spawn(Command::new(program()).args(["review", "--json"]).arg(file));
    assert_eq!(review.end().code, Some(0));
    assert_eq!(review.events[0]["rolls"], 12);
}
