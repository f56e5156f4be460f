//! Drops, pauses, votes and cheats, and the results that follow.

use std::time::Duration;

use cavalcade_core::{Colour, Game, Level, Offence, Phase, Place, Player, RuleSetup, Rules};
use cavalcade_net::{Command, Prompt, Role, SeatPlan, Stage, TableView};

use super::User;
use super::peers::{Peers, name, plan};
use super::scene::{Scene, Screen, show_history};
use crate::window::app_state::{AppRequest, Departure};
use crate::window::room::RoomHandle;
use crate::window::screens::Subscreen;

pub const LONG: Duration = Duration::from_secs(120);

pub fn table_of(guests: &[&str], rules: Rules) -> Peers {
    let seats = [SeatPlan::Here(name("Zoé"))]
        .into_iter()
        .chain(guests.iter().map(|_| SeatPlan::Open));
    let mut peers = Peers::host("Zoé", plan(rules, seats.collect()), 1);
    for guest in guests {
        peers.join(guest, Role::Play(Vec::new()));
    }
    peers
}

pub fn until_the_turn_of(peers: &mut Peers, colour: Colour) {
    peers.play_until(|table| table.log.position().turn() == Some(colour));
}

#[test]
fn a_table_of_two_pauses_and_offers_ways_on() {
    let mut peers = table_of(&["An"], Rules::default());
    until_the_turn_of(&mut peers, Colour::Yellow);
    let paused = peers.table(0).log;
    peers.lose_last();
    peers.pass(Duration::from_secs(8));
    let mut window = Scene::at(peers);
    assert!(window.sees("No news from An"));
    window.state_mut().peers().pass(LONG);

    window.wait_for("An cannot be reached");

    window.click("Wait");
    assert!(!window.sees("Save for later") && window.sees("Waiting for An to come back."));
    window.click("What now?");
    window.click("Save for later");
    assert!(matches!(
        window.state_mut().app.take_requests()[..],
        [AppRequest::Depart(Departure::ForNow)]
    ));
    window.click("Finish against the computer");
    window.wait_for("Your turn");
    let sequel = window.state_mut().peers().table(0).log;
    assert_eq!(
        sequel.charter().terms().origin.as_ref().unwrap().game(),
        paused.charter().id()
    );
}

#[test]
fn a_paused_table_says_when_the_other_has_gone_on_without_it() {
    let mut peers = table_of(&["An"], Rules::default());
    until_the_turn_of(&mut peers, Colour::Yellow);
    peers.set_online(1, false);
    peers.play(1);
    peers.pass(LONG);
    peers.command(1, Command::GoOn);
    peers.set_online(1, true);
    peers.pass(Duration::from_secs(10));
    let mut window = Scene::at(peers);
    window.wait_for("An went on from here as a new game");
}

#[test]
fn a_drop_is_told_in_plain_words() {
    let mut peers = table_of(&["An", "Léo"], Rules::default());
    until_the_turn_of(&mut peers, Colour::Yellow);
    peers.lose_last();
    peers.pass(Duration::from_secs(8));
    let mut window = Scene::at(peers);
    assert!(window.sees("No news from Léo"));
    window.state_mut().peers().pass(Duration::from_secs(32));
    window.wait_for("The table goes on without Léo; the computer stands in. Léo loses the turn.");
}

#[test]
fn an_idle_player_can_be_voted_out() {
    let mut peers = table_of(&["An", "Léo"], Rules::default());
    until_the_turn_of(&mut peers, Colour::Green);
    peers.pass(LONG);
    let mut window = Scene::at(peers);
    assert!(window.sees("An has not played for a while. Votes: 0 of the 2 needed."));
    window.click("Vote for the computer to play");
    assert!(window.sees("Votes: 1 of the 2 needed."));
    window
        .state_mut()
        .peers()
        .command(2, Command::VoteIdle(Player::ALL[1]));
    window.state_mut().peers().pass(Duration::from_secs(30));
    window.wait_for("The table goes on without An");
}

#[test]
fn a_player_who_was_voted_out_takes_the_seat_back() {
    let mut peers = table_of(&["An", "Léo"], Rules::default());
    peers.pass(LONG);
    let mut window = Scene::at(peers);

    (window.state_mut().peers()).command(1, Command::VoteIdle(Player::ALL[0]));
    window.wait_for("voting for the computer to play. Votes: 1 of the 2 needed.");
    let peers = window.state_mut().peers();
    peers.command(2, Command::VoteIdle(Player::ALL[0]));
    peers.pass(Duration::from_secs(30));
    window.click("Take my seat back");
    let peers = window.state_mut().peers();
    peers.play_until(|table| table.log.present().len() == 3);
    window.click("Moves");
    // Only the move list keeps it.
    assert_eq!(window.find("Zoé is back.").len(), 1);
    assert!(window.control("Zoé is back.").is_some());
}

#[test]
fn leaving_keeps_a_game_until_its_end_is_confirmed() {
    let mut setup = RuleSetup::of(Game::PetitsChevaux);
    setup.horses = 1;
    let mut peers = table_of(&["An"], setup.try_into().unwrap());
    let departure = |peers: &Peers| RoomHandle::new(peers.view()).departure();
    assert_eq!(departure(&peers), Departure::ForNow);
    // The loser hears nothing of the last move, and so cannot sign it.
    peers.play_until(is_about_to_win);
    let winner = usize::from(peers.table(0).prompt != Prompt::Move);
    peers.bring_to_window(winner);
    peers.set_online(1, false);
    peers.play(0);
    assert_eq!(peers.table(0).prompt, Prompt::Confirming);
    assert_eq!(departure(&peers), Departure::ForNow);
    peers.pass(LONG);
    assert_eq!(peers.table(0).prompt, Prompt::Finished { confirmed: false });
    assert_eq!(departure(&peers), Departure::ForNow);
    peers.set_online(1, true);
    peers.pass(Duration::from_secs(10));
    assert_eq!(peers.table(0).prompt, Prompt::Finished { confirmed: true });
    assert_eq!(departure(&peers), Departure::ForGood);
}

fn is_about_to_win(table: &TableView) -> bool {
    let Phase::Move(roll) = table.log.phase() else {
        return false;
    };
    let moves = table.log.position().legal_moves(table.log.rules(), roll);
    moves.iter().any(|it| it.to == Place::CENTRE)
}

#[test]
fn a_cheat_is_named_with_the_offence() {
    let mut window = Scene::at(table_of(&["An", "Léo"], Rules::default()));
    window.state_mut().retouch = |view| {
        if let Stage::Table(table) = &mut view.room.stage {
            table.caught = vec![(Player::ALL[2], Offence::FalseLink)];
        }
    };
    window.wait_for("Léo was caught cheating: their program tried to change its share of a roll.");
}

#[test]
fn the_result_is_right_where_someone_left_and_where_places_were_played_for() {
    for places in [false, true] {
        let mut setup = RuleSetup::of(Game::PetitsChevaux);
        setup.horses = 1;
        setup.places = places;
        let seats = vec![
            SeatPlan::Here(name("Zoé")),
            SeatPlan::Open,
            SeatPlan::Computer(Level::Medium),
            SeatPlan::Open,
        ];
        let mut peers = Peers::host("Zoé", plan(setup.try_into().unwrap(), seats), 3);
        peers.join("An", Role::Play(Vec::new()));
        peers.join("Léo", Role::Play(Vec::new()));
        peers.play_until(|table| table.log.rolls() > 20);
        peers.command(2, Command::Leave);
        peers.play_until(|table| matches!(table.prompt, Prompt::Finished { .. }));
        let log = peers.table(0).log;

        // Who finished when is read off the board here, and not taken from the engine's ranking.
        let mut order = Vec::new();
        for ply in log
            .plies()
            .into_iter()
            .filter(|ply| ply.chosen.is_some_and(|chosen| chosen.to.get() == 63))
        {
            let stayer = ply.before.turn().filter(|&it| it != Colour::Blue);
            order.extend(stayer.map(|colour| (colour, Some(order.len() + 1))));
        }
        let shown = Vec::from_iter(
            log.outcome()
                .standings
                .iter()
                .map(|it| (it.colour, it.rank)),
        );
        assert_eq!(
            (order.len(), &shown[..order.len()]),
            (if places { 2 } else { 1 }, &order[..])
        );
        assert_eq!(shown[3], (Colour::Blue, Some(4)));

        let mut window = Scene::open(Screen::Subscreen(Subscreen::Settings(Box::default())), 0.25);
        show_history(&mut window, &peers.record.unwrap());
        let winner = ["Zoé", "An", "Sunny", "Léo"][order[0].0 as usize];
        assert!(window.sees(&format!("{winner} wins!")) && window.sees("Léo (resigned)"));
        assert!(window.sees("3rd"));
    }
}
