//! A room that outlives its games.

use std::cell::RefCell;
use std::ops::Range;
use std::rc::Rc;

use cavalcade_core::protocol::Draft;
use cavalcade_core::{Colour, Game, Level, Log, Name, Score};
use rayon::prelude::*;

use super::rooms::PLAY;
use crate::simulator::machine::Machine;
use crate::simulator::world::{World, seconds, terms};
use crate::wire::{Frame, LedgerFrame};
use crate::{Chat, Command, Phrase, Plan, Prompt, Role, RoomPlan, SeatPlan, Sequel, Stage, View};

const REMATCH: Command = Command::AskFor(Sequel::Rematch);

fn after_a_game(seed: u64, players: usize) -> (World, Log) {
    let mut world = World::playing_by(seed, players, terms(Game::CaNguaTwoDice, 1));
    let log = world.finish(&Vec::from_iter(0..players));
    world.run_for(seconds(2));
    (world, log)
}

impl World {
    pub(super) fn view_at(&self, address: usize) -> View {
        self.machines[address].node().unwrap().view()
    }

    pub(super) fn scores_at(&self, address: usize) -> Vec<Score> {
        self.view_at(address).scoreboard.scores()
    }

    /// Ends a program as its person would.
    pub(super) fn quit(&mut self, address: usize) {
        self.drive_client(address, |client, now| client.close(now));
        self.machines[address].client = None;
        self.run_for(seconds(1));
        self.crash(address);
    }

    /// The host whom all these machines follow, if they agree.
    fn common_host(&self, addresses: &[usize]) -> Option<usize> {
        let host = |address: usize| Some(self.view_at(address).lobby?.seating.host);
        let key =
            host(addresses[0]).filter(|&key| addresses.iter().all(|&it| host(it) == Some(key)))?;
        (addresses.iter().copied()).find(|&it| self.machines[it].identity.key() == key)
    }

    #[track_caller]
    fn finish_next(&mut self, old: &Log, addresses: &[usize]) -> Log {
        let is_new = |it: &Machine| it.final_head().is_some_and(|head| head != old.head());
        self.run_until(seconds(600), |world| {
            addresses.iter().all(|&it| is_new(&world.machines[it]))
        });
        self.finish(addresses)
    }
}

#[test]
fn after_a_game_the_lobby_is_open_with_the_same_chat_and_the_score() {
    let mut world = World::playing_by(1, 2, terms(Game::CaNguaTwoDice, 1));
    world.command(1, Command::Say(Chat::Phrase(Phrase::Hello)));
    let old = world.finish(&[0, 1]);
    world.run_for(seconds(2));
    assert!(matches!(world.machines[1].stage(), Stage::Table(_)));
    world.ask(1, Command::BackToLobby);
    assert!(matches!(world.machines[1].stage(), Stage::Lobby));

    let new_terms = terms(Game::CaNgua, 1);
    world.ask(0, Command::SetTerms(Box::new(new_terms.clone())));
    world.ask(0, Command::Start(Level::Easy));
    assert_eq!(
        world.finish_next(&old, &[0, 1]).charter().terms(),
        &new_terms
    );
    assert_eq!(world.view_at(0).chat.len(), 1);
    let scores = world.scores_at(0);
    assert_eq!(scores.iter().map(|it| it.wins).sum::<usize>(), 2);
    assert_eq!((scores[0].games, &scores), (2, &world.scores_at(1)));
}

#[test]
fn a_freed_seat_waits_for_the_spectator_and_the_rematch_is_still_one_click() {
    let (mut world, old) = after_a_game(2, 3);
    world.join(3, Role::Watch);
    world.quit(1);
    world.ask(0, REMATCH);
    world.ask(2, REMATCH);
    world.run_for(seconds(30));
    assert!(matches!(world.machines[2].stage(), Stage::Lobby));
    assert_eq!(world.seats_at(3), [Some(0), None, Some(2), None]);

    world.ask(3, Command::Sit);
    assert_eq!(
        world
            .finish_next(&old, &[0, 2, 3])
            .charter()
            .players()
            .len(),
        3
    );
}

#[test]
fn a_rematch_seats_whoever_has_joined_again_after_the_game() {
    for (players, leaver, says_farewell, pause) in [
        (2, 1, true, 0),
        (2, 1, true, 30),
        (2, 1, false, 0),
        (2, 0, true, 5),
        (3, 2, true, 0),
        (3, 1, false, 30),
    ] {
        let (mut world, old) = after_a_game(11, players);
        match says_farewell {
            true => world.quit(leaver),
            false => world.crash(leaver),
        }
        world.run_for(seconds(pause));
        world.machines[leaver].dice_used = 4;
        world.join(leaver, PLAY);
        world.run_for(seconds(pause));
        let all = Vec::from_iter(0..players);
        for &stayer in all.iter().filter(|&&it| it != leaver) {
            world.ask(stayer, REMATCH);
        }
        assert_eq!(
            world.finish_next(&old, &all).charter().players().len(),
            players
        );
    }
}

#[test]
fn somebody_who_came_to_watch_has_the_lobby_at_once_and_takes_the_computers_seat() {
    let mut world = World::new(9, 2);
    let others = vec![SeatPlan::Computer(Level::Easy), SeatPlan::Open];
    let mut plan = world.plan(terms(Game::CaNguaTwoDice, 1), others);
    // The host is not the first to have signed.
    (plan.seats[0].1, plan.seats[2].1) = (SeatPlan::Open, plan.seats[0].1.clone());
    world.host(plan);
    world.join(1, PLAY);
    world.run_until(seconds(5), |world| world.machines[1].table().is_some());
    world.join(2, Role::Watch);
    let old = world.finish(&[0, 1, 2]);
    world.run_for(seconds(2));
    assert_eq!(world.view_at(2).lobby.unwrap().free_seats(), 1);

    world.ask(2, Command::Sit);
    world.ask(0, REMATCH);
    world.ask(1, REMATCH);
    let next = world.finish_next(&old, &[0, 1, 2]);
    assert_eq!(next.charter().players().len(), 3);
}

#[test]
fn the_room_goes_on_without_its_host_and_a_latecomer_learns_the_score() {
    for says_farewell in [true, false] {
        let (mut world, old) = after_a_game(3, 3);
        match says_farewell {
            true => world.quit(0),
            false => world.crash(0),
        }
        world.run_until(seconds(30), |world| world.common_host(&[1, 2]) == Some(1));
        world.run_for(seconds(7));
        world.join(3, PLAY);
        world.run_for(seconds(5));
        assert_eq!(world.seats_at(3), [Some(3), Some(1), Some(2), None]);
        assert_eq!(
            (world.scores_at(3).len(), world.scores_at(3)),
            (3, world.scores_at(1))
        );
        world.ask(1, Command::Start(Level::Easy));
        world.finish_next(&old, &[1, 2, 3]);
    }
}

#[test]
fn a_player_who_resigned_is_back_in_the_lobby_after_the_game_and_in_its_rematch() {
    let mut world = World::playing_by(4, 3, terms(Game::CaNguaTwoDice, 1));
    world.command(2, Command::Resign);
    let old = world.finish(&[0, 1]);
    world.run_for(seconds(6));
    assert_eq!(world.seats_at(2), [Some(0), Some(1), Some(2), None]);
    assert_eq!(world.scores_at(2), world.scores_at(0));
    assert_eq!(
        world.scores_at(2)[2].person.key,
        world.machines[2].identity.key()
    );

    world.ask(0, REMATCH);
    world.ask(1, REMATCH);
    assert_eq!(
        world
            .finish_next(&old, &[0, 1, 2])
            .charter()
            .players()
            .len(),
        3
    );
}

fn reopen(world: &mut World, address: usize) {
    let seats = [
        SeatPlan::Here(world.machines[address].name.clone()),
        SeatPlan::Open,
        SeatPlan::Open,
    ];
    let room = RoomPlan::new(
        terms(Game::CaNguaTwoDice, 1),
        Colour::ALL.into_iter().zip(seats).collect(),
    );
    let name = Name::new("Fridays").unwrap();
    world.launch(address, Plan::Reopen(Machine::room_code(0, 1), name, room));
}

#[test]
fn those_who_open_a_kept_room_before_finding_each_other_end_in_one_lobby() {
    let mut world = World::new(5, 4);
    (0..3).for_each(|address| reopen(&mut world, address));
    world.run_for(seconds(10));
    assert!((0..3).all(|address| world.common_host(&[address]) == Some(address)));
    world.heal();
    world.run_for(seconds(15));
    let host = world.common_host(&[0, 1, 2]).unwrap();
    assert_eq!(world.seats_at(host).iter().flatten().count(), 3);

    world.machines[host].thinking_ms = None;
    world.ask(host, Command::Start(Level::Easy));
    reopen(&mut world, 3);
    world.run_for(seconds(10));
    world.heal();
    world.run_for(seconds(3));
    world.wake(host);
    world.finish(&[0, 1, 2, 3]);
}

#[test]
fn somebody_who_reaches_a_guest_of_a_kept_room_before_its_host_does_not_take_it_over() {
    let (mut world, _) = after_a_game(10, 3);
    world.quit(0);
    world.run_until(seconds(30), |world| world.common_host(&[1, 2]) == Some(1));
    reopen(&mut world, 0);
    world.connect(0, 2);
    world.run_for(seconds(10));
    world.heal();
    world.run_for(seconds(10));
    assert_eq!(world.common_host(&[0, 1, 2]), Some(1));
}

#[test]
fn a_spectator_who_missed_the_end_is_shown_it_and_comes_to_the_lobby() {
    let mut world = World::playing_by(11, 2, terms(Game::CaNguaTwoDice, 4));
    world.join(2, Role::Watch);
    (0..2).for_each(|player| world.disconnect(2, player));
    let log = world.finish(&[0, 1]);
    world.run_for(seconds(5));
    assert_eq!(world.machines[2].final_head(), None);

    world.heal();
    world.run_for(seconds(10));
    assert_eq!(world.machines[2].final_head(), Some(log.head()));
    assert_eq!(world.common_host(&[0, 1, 2]), Some(0));
    assert_eq!(world.scores_at(2), world.scores_at(0));
}

#[test]
fn a_spectator_who_missed_the_end_and_the_next_game_comes_to_the_lobby() {
    for is_next_game_over in [false, true] {
        let mut world = World::playing_by(11, 2, terms(Game::CaNguaTwoDice, 4));
        world.join(2, Role::Watch);
        (0..2).for_each(|player| world.disconnect(2, player));
        let first = world.finish(&[0, 1]);
        (0..2).for_each(|player| world.ask(player, REMATCH));
        if is_next_game_over {
            world.finish_next(&first, &[0, 1]);
            world.run_for(seconds(5));
        }
        world.heal();
        world.finish_next(&first, &[0, 1]);
        world.run_for(seconds(10));
        assert_eq!(
            world.common_host(&[0, 1, 2]),
            Some(0),
            "{is_next_game_over}"
        );
        assert_eq!(world.scores_at(2), world.scores_at(0));
    }
}

#[test]
fn a_host_who_restarts_in_a_game_gets_the_evenings_score_back() {
    let (mut world, first) = after_a_game(12, 2);
    world.machines[1].thinking_ms = None;
    (0..2).for_each(|player| world.ask(player, REMATCH));
    world.crash(0);
    world.restart(0);
    world.wake(1);
    world.finish_next(&first, &[0, 1]);
    world.run_for(seconds(15));
    assert_eq!(world.common_host(&[0, 1]), Some(0));
    for address in 0..2 {
        assert!(world.scores_at(address).iter().all(|it| it.games == 2));
    }
}

#[test]
fn of_two_who_resign_to_the_computer_the_later_ranks_higher_and_both_get_the_rematch() {
    for (first, second) in [(0, 1), (1, 0)] {
        let mut world = World::new(13, 2);
        let computers = vec![SeatPlan::Computer(Level::Easy); 2];
        world.start(terms(Game::CaNguaTwoDice, 1), computers);
        world.stop_at(second, Prompt::Roll);
        for resigner in [first, second] {
            world.command(resigner, Command::Resign);
            world.run_for(seconds(10));
        }
        let record = world.machines[second].record.clone().unwrap();
        let last_two = record.outcome().standings.split_off(2);
        let last_two = Vec::from_iter(last_two.iter().map(|it| it.colour));
        assert_eq!(last_two, [second, first].map(|it| Colour::ALL[it]));
        assert_eq!(world.scores_at(first), world.scores_at(second));

        world.ask(second, REMATCH);
        world.wake(second);
        let next = world.finish_next(record.log(), &[0, 1]);
        assert_eq!(next.charter().players().len(), 2);
    }
}

#[test]
fn a_spectator_comes_to_the_lobby_when_every_player_has_resigned() {
    for players in [1, 2] {
        let mut world = World::new(14, players);
        world.machines[0].thinking_ms = None;
        let computers = vec![SeatPlan::Computer(Level::Easy); 2];
        world.start(terms(Game::CaNguaTwoDice, 4), computers);
        world.join(players, Role::Watch);
        (0..players).for_each(|player| world.command(player, Command::Resign));
        world.run_for(seconds(30));
        let all = Vec::from_iter(0..=players);
        assert!(world.common_host(&all).is_some(), "{players}");
        assert_eq!(world.scores_at(players), world.scores_at(0));
        assert_eq!(world.scores_at(0).len(), players);
    }
}

/// Five people change what they may, and start games, over a bad network. Twice the host leaves.
fn stormy_evening(seed: u64) {
    let (mut world, _) = after_a_game(seed, 3);
    (3..5).for_each(|address| world.join(address, Role::Watch));
    let drafts = Rc::new(RefCell::new(Vec::new()));
    for machine in &mut world.machines {
        let drafts = drafts.clone();
        machine.cheat = Some(Box::new(move |machine, _, frame| {
            check_signing(&drafts, machine, &frame);
            vec![frame]
        }));
    }
    let mut present: Vec<usize> = (0..5).collect();
    for _ in 0..2 {
        (world.network.delay_ms, world.network.loss_percent) =
            (1..400, world.chance.pick(&[0, 10]));
        for _ in 0..25 {
            let address = world.chance.pick(&present);
            let command = any_change(&mut world);
            world.command(address, command);
            let pause = world.chance.millis(0..700);
            world.run_for(pause);
        }
        (world.network.delay_ms, world.network.loss_percent) = (5..6, 0);
        world.run_for(seconds(40));
        world.run_until(seconds(900), |world| world.common_host(&present).is_some());
        world.run_for(seconds(10));
        let scores = world.scores_at(present[0]);
        assert!(
            present.iter().all(|&it| world.scores_at(it) == scores),
            "seed {seed}"
        );
        if let Some(host) = world.common_host(&present) {
            world.quit(host);
            present.retain(|&it| it != host);
        }
    }
}

fn any_change(world: &mut World) -> Command {
    let chance = &mut world.chance;
    let (one, other) = (chance.pick(&Colour::ALL), chance.pick(&Colour::ALL));
    match chance.below(11) {
        0 => Command::Watch,
        1 | 2 => Command::Sit,
        3 => Command::ChangeSeat(one, other),
        4 => Command::SetSeat(one, None),
        5 => Command::CloseSeat(one),
        6 => Command::Rename(Name::new(&format!("Rider {}", chance.below(3))).unwrap()),
        7 => {
            let mut terms = terms(Game::CaNguaTwoDice, 1);
            terms.timer_seconds = Some(30 + chance.below(3) as u32);
            Command::SetTerms(Box::new(terms))
        }
        8 => REMATCH,
        _ => Command::Start(Level::Easy),
    }
}

/// Notes each draft that is sent, and holds each signature against its sender's screen.
fn check_signing(drafts: &RefCell<Vec<Draft>>, machine: &Machine, frame: &Frame) {
    match *frame {
        Frame::Draft(ref draft) if drafts.borrow().last() != Some(draft) => {
            drafts.borrow_mut().push(draft.clone());
        }
        Frame::Agreement(signature) => {
            let Some(shown) = machine.node().unwrap().view().seating().cloned() else {
                panic!("{} signed with no lobby on its screen", machine.name);
            };
            let (drafts, key) = (drafts.borrow(), machine.identity.key());
            let signed = drafts
                .iter()
                .rfind(|it| it.is_signed_by(key, signature))
                .unwrap();
            let anchor_of = |key| Some(signed.signatories.iter().find(|it| it.key == key)?.anchor);
            assert_eq!(shown.draft(anchor_of).as_ref(), Some(signed));
        }
        _ => {}
    }
}

fn stormy_evenings(seeds: Range<u64>) {
    seeds.into_par_iter().for_each(stormy_evening);
}

#[test]
fn twelve_stormy_evenings_end_in_one_lobby_with_one_score() {
    stormy_evenings(0..12);
}

#[test]
#[ignore = "long"]
fn many_stormy_evenings_end_in_one_lobby_with_one_score() {
    stormy_evenings(12..500);
}

#[test]
fn a_members_game_of_its_own_leads_no_spectator_out_of_the_lobby() {
    let mut elsewhere = World::new(6, 2);
    let seats = [
        SeatPlan::Here(Name::new("M").unwrap()),
        SeatPlan::Computer(Level::Easy),
    ];
    let seats = Colour::ALL.into_iter().zip(seats).collect();
    elsewhere.launch(1, Plan::Alone(RoomPlan::new(terms(Game::CaNgua, 1), seats)));
    let bytes = Frame::Charter(elsewhere.machines[1].log().charter().clone()).to_bytes();

    let (mut world, _) = after_a_game(6, 2);
    world.join(2, Role::Watch);
    let member = world.machines[1].identity.key();
    world.drive(2, |node, now| node.handle_frame(member, &bytes, now));
    assert!(matches!(world.machines[2].stage(), Stage::Lobby));
}

#[test]
fn a_guest_gets_no_game_of_its_own_into_the_score_of_a_room_whose_host_opened_it() {
    let mut elsewhere = World::playing_by(7, 2, terms(Game::CaNguaTwoDice, 1));
    let log = elsewhere.finish(&[0, 1]);
    let (game, result) = (log.charter().id(), log.head());
    let record = elsewhere.machines[0].record.as_ref().unwrap().to_bytes();

    let mut world = World::new(8, 2);
    world.host(world.plan(terms(Game::CaNgua, 1), vec![SeatPlan::Open; 2]));
    world.join(1, PLAY);
    for frame in [
        LedgerFrame::Index(vec![(game, result)]),
        LedgerFrame::Record(game, result, record),
    ] {
        world.deliver(1, 0, &Frame::Ledger(frame));
    }
    assert_eq!(world.scores_at(0), []);
}
