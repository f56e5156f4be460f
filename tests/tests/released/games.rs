//! Whole games between today's program and the released one.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};
use std::{fs, process, thread};

use cavalcade_core::{Level, Log};
use cavalcade_net::{
    Command, Config, Journal, Network, Plan, Prompt, Sequel, Session, Stage, TableView,
};
use cavalcade_tests::{
    NoDisk, Player, Process, finish_together, gather, program, released_program,
};
use serde_json::Value;

use crate::screen::Screen;

const TABLE: &str = "--rule horses=2";
const PATIENT: &str = "--pace 20 --patience 600";
/// Where the released window has that button after a game of two.
const REMATCH: [u32; 2] = [380, 480];

/// Two players, of whom the one at this index has the released program. The first is the host.
fn pair(released: usize) -> [Player; 2] {
    [0, 1].map(|index| match index == released {
        true => Player::released(),
        false => Player::local(),
    })
}

fn files(player: &Player, folder: &str, extension: &str) -> Vec<PathBuf> {
    let entries = fs::read_dir(player.data().join(folder)).into_iter();
    let paths = entries.flatten().flatten().map(|entry| entry.path());
    paths
        .filter(|path| path.extension().is_some_and(|its| its == extension))
        .collect()
}

fn verify(program: &Path, record: &Path) -> Value {
    let mut verify = process::Command::new(program);
    let output = verify.args(["verify", "--json"]).arg(record).output();
    serde_json::from_slice(&output.expect("verify runs").stdout).expect("JSON")
}

/// Kills a player, starts it again, and waits until it has played on.
fn restart(table: &mut [Process], players: &[Player], index: usize) {
    table[index].kill();
    let rolls = table[1 - index].rolls_so_far();
    table[index] = players[index].run(&format!("resume {PATIENT}"));
    for player in table {
        player.next_where("roll", |roll| roll["number"].as_u64() > Some(rolls + 8));
    }
}

#[test]
#[ignore = "builds the released program"]
fn with_either_as_host_a_game_goes_through_a_kill_and_a_resume_of_each() {
    for released in [0, 1] {
        let players = pair(released);
        let mut table = gather(&players, "link", "", PATIENT);
        table.iter_mut().for_each(Process::play_a_little);
        restart(&mut table, &players, 0);
        restart(&mut table, &players, 1);
        let verdict = finish_together(&mut table);
        assert_eq!(verdict["confirmed"], true);
        for record in players
            .iter()
            .flat_map(|it| files(it, "records", "cavalcade"))
        {
            assert_eq!(
                verify(&released_program(), &record)["head"],
                verdict["head"]
            );
        }
    }
}

#[test]
#[ignore = "builds the released program"]
fn a_table_of_both_versions_drops_a_player_of_either_and_takes_it_back() {
    for missing in [Player::released, Player::local] {
        let players = [Player::released(), Player::local(), missing()];
        let mut table = gather(&players, "link", "", "--pace 25 --patience 3");
        let colour = table[2].next("started")["colours"][0].clone();
        table[2].play_a_little();
        table[2].kill();
        table[0].next_where("dropped", |drop| drop["colour"] == colour);
        table[2] = players[2].run("resume --patience 3");
        table[0].next_where("returned", |back| back["colour"] == colour);
        finish_together(&mut table);
    }
}

/// Takes up a player's saved game in today's library, which can ask for a rematch.
fn resume_here(player: &Player) -> Session {
    let bytes = fs::read(&files(player, "games", "journal")[0]).expect("a saved game");
    let journal = Journal::read(&bytes).expect("it opens");
    let name = "An".parse().expect("a plain name");
    let mut config = Config::new(journal.identity().clone(), name, Network::Loopback);
    config.preferences.autoplay = Some(Level::Medium);
    config.preferences.patience = Duration::from_secs(600);
    Session::start(config, Plan::Resume(Box::new(journal)), NoDisk, || ())
}

fn wait_until(what: &str, mut is_so: impl FnMut() -> bool) {
    let deadline = Instant::now() + Duration::from_secs(300);
    while !is_so() {
        assert!(Instant::now() < deadline, "it never came to {what}");
        thread::sleep(Duration::from_millis(500));
    }
}

fn table_of(session: &Session) -> Option<Box<TableView>> {
    match session.view().room.stage.clone() {
        Stage::Table(table) => Some(table),
        _ => None,
    }
}

/// Waits for the confirmed end of a game other than `earlier`.
fn finish(session: &Session, earlier: Option<&Log>) -> Log {
    let finished = || {
        let table = table_of(session)?;
        let is_new = earlier.is_none_or(|log| log.charter() != table.log.charter());
        (is_new && table.prompt == Prompt::Finished { confirmed: true }).then_some(table.log)
    };
    wait_until("the end of the game", || finished().is_some());
    finished().expect("a finished game stays so")
}

#[test]
#[ignore = "builds the released program"]
fn with_either_as_host_a_resumed_game_is_followed_by_a_rematch() {
    for released in [0, 1] {
        let players = pair(released);
        let (old, new) = (&players[released], &players[1 - released]);
        let mut table = gather(&players, "link", TABLE, "--pace 200 --patience 600");
        table.iter_mut().for_each(Process::play_a_little);

        // On loopback, one must stay where it is for the other to find it again.
        let screen = Screen::new();
        table[released].kill();
        let today = &mut table[1 - released];
        let rolls = today.rolls_so_far();
        let mut window = old.in_window("resume --autoplay medium --pace 0 --patience 600");
        let _window = Process::spawn(screen.hosts(&mut window));
        today.next_where("roll", |roll| roll["number"].as_u64() > Some(rolls + 12));
        today.kill();
        let session = resume_here(new);

        let first = finish(&session, None);
        wait_until("the window's wish for a rematch", || {
            screen.click(REMATCH);
            table_of(&session).is_some_and(|table| !table.sequels.is_empty())
        });
        session.send(Command::AskFor(Sequel::Rematch));
        let second = finish(&session, Some(&first));
        assert_eq!(second.charter().players().len(), 2);

        let records = || files(old, "records", "cavalcade");
        wait_until("the second record", || records().len() == 2);
        let head = |record: &PathBuf| verify(&program(), record)["head"].clone();
        let heads: Vec<Value> = records().iter().map(head).collect();
        for log in [first, second] {
            assert!(heads.contains(&log.head().to_string().into()), "{heads:?}");
        }
    }
}
