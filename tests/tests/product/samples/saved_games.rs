use cavalcade_tests::{Lab, Player, Process, finish_together, verify};
use serde_json::json;

use super::{assert_fields, copy, of_players, sample, saved_game, with_folder};

fn with_journal(name: &str) -> Player {
    let player = Player::local();
    copy(&sample(name), &player.data().join("games").join(name));
    player
}

#[test]
fn a_journal_of_format_1_plays_to_its_end() {
    let id = "32081f9c35624e4bb4adf5455dc0240bdf18073126c01aa03bf9fb463e1763cc";
    let player = with_journal("one-player-v1.journal");
    let saved = json!({
        "id": id, "game": "petits-chevaux", "players": ["P0 of 1"],
        "rolls": 3, "colours": ["red"], "state": "open",
    });
    assert_fields(&saved_game(&player), &saved);

    let verdict = finish_together(&mut [player.run("resume")]);
    assert_fields(&verdict, &json!({"id": id, "ended_by": "race"}));
}

#[test]
fn a_journal_of_format_1_goes_on_to_an_end_without_its_other_players() {
    let id = "7cc3277a8272382b48c19f0e81be5b0f12eb06fe32267660538d21d312ea753f";
    let player = with_journal("three-players-v1.journal");
    let saved = json!({
        "id": id, "game": "ca-ngua", "players": ["P0 of 1", "P1 of 1", "P2 of 1"],
        "rolls": 6, "colours": ["green"], "state": "open",
    });
    assert_fields(&saved_game(&player), &saved);

    let mut game = player.scripted("resume --autoplay medium --patience 0.5");
    game.next("paused");
    game.send(json!({"command": "go_on"}));
    let verdict = verify(&game.next("finished")["record"]);
    assert_fields(&verdict, &json!({"origin": id, "ended_by": "race"}));
}

#[test]
fn a_game_with_two_dice_against_hard_plays_to_its_end_under_each_charter() {
    for (name, id, rolls) in [
        (
            "two-dice-hard.journal",
            "97f45e0d3373be75d11e43ab4834503026eeeaa4b54c97a515f68483d96c7f78",
            132,
        ),
        (
            "two-dice-hard-charter-2.journal",
            "41924f42fe8fa6dc2fa99fc4392ffc6f2ee4ce729ffe465e59a9e09b954c46a0",
            102,
        ),
    ] {
        let player = with_journal(name);
        assert_fields(&saved_game(&player), &json!({"id": id, "rolls": rolls}));
        let verdict = finish_together(&mut [player.run("resume")]);
        assert_fields(&verdict, &json!({"id": id, "ended_by": "race"}));
    }
}

#[test]
fn two_journals_of_format_2_play_to_their_end() {
    let id = "3c72435033ba223bf7b4b503081b03155a076fc4aa654fa61a2f56e3b3eaf8f9";
    let Some(mut lab) = Lab::new() else { return };
    let players = [("an", "red"), ("zoe", "green")].map(|(folder, colour)| {
        let player = Player::on_lan(&lab.on_lan());
        let player = with_folder(player, &format!("saved-teams-v2/{folder}"));
        let saved = json!({
            "id": id, "game": "petits-chevaux", "players": ["An", "Zoé"],
            "rolls": 25, "colours": [colour], "state": "open",
        });
        assert_fields(&saved_game(&player), &saved);
        player
    });

    let mut table: Vec<Process> = players.iter().map(|it| it.run("resume")).collect();
    let verdict = finish_together(&mut table);
    let expected = json!({
        "id": id, "rules": {"back_capture": true, "horses": 1, "teams": "both"},
        "ended_by": "race", "confirmed": true,
    });
    assert_fields(&verdict, &expected);
    assert_eq!(of_players(&verdict, "rolls_without"), [0, 0]);
}
