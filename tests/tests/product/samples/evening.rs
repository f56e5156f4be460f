use std::fs;
use std::process::Command;

use cavalcade_tests::{Lab, Player, Process, program};
use serde_json::json;

use super::{assert_fields, of_players, sample, with_folder};

#[test]
fn an_evening_of_format_1_opens() {
    let mut files = fs::read_dir(sample("evening-game-3/an/evenings")).unwrap();
    let mut command = Command::new(program());
    command.args(["standings", "--json"]);
    let mut count = Process::spawn(command.arg(files.next().unwrap().unwrap().path()));
    assert_eq!(count.end().code, Some(0));
    assert_eq!(of_players(&count.events[0], "wins"), [1, 1]);
}

#[test]
fn two_rooms_of_format_1_play_to_their_end_with_their_score_and_chat() {
    let Some(mut lab) = Lab::new() else { return };
    let players = ["an", "zoe"].map(|folder| {
        let player = Player::on_lan(&lab.on_lan());
        with_folder(player, &format!("evening-game-3/{folder}"))
    });
    let resume = |player: &Player| player.run("resume --commands --patience 120");
    for mut process in players.each_ref().map(resume) {
        let ending = process.end();
        assert_eq!(ending.code, Some(0), "{}", ending.errors);
        let line = json!({"name": "Zoé", "text": "À toi !"});
        assert_fields(process.seen("chat").next().unwrap(), &line);
        let standings: Vec<_> = process.seen("standings").collect();
        assert!(standings.iter().map(|it| &it["round"]).eq([3]));
        assert_eq!(of_players(standings[0], "wins"), [2, 1]);
    }
}
