//! Nobody adds a game to the score, takes one out or changes one.

use std::cell::Cell;
use std::rc::Rc;

use cavalcade_core::protocol::Label;
use cavalcade_core::{Colour, Game, Log, Phase, Record, Round, Rules, Terms};

use super::{PLAY, START, after_a_game, party, party_of, reopen, short};
use crate::SeatPlan;
use crate::client::Plan;
use crate::simulator::machine::Machine;
use crate::simulator::network::Address;
use crate::simulator::room_storm::{evening_of_last_week, played_again};
use crate::simulator::world::{World, seconds, terms};
use crate::wire::{Frame, digest};
use crate::{Command, Event, Prompt, RoomPlan};

const SIX: [Address; 6] = [0, 1, 2, 3, 4, 5];

impl World {
    /// Has a machine get everybody to ask it for items, and answer with these.
    fn offer(&mut self, address: Address, rounds: &[Round], record: &Record) {
        assert!(self.try_to_offer(address, rounds, record));
    }

    /// Returns whether anybody asked.
    fn try_to_offer(&mut self, address: Address, rounds: &[Round], record: &Record) -> bool {
        let (rounds, record) = (rounds.to_vec(), record.to_bytes());
        let asked = Rc::new(Cell::new(false));
        let answered = Rc::clone(&asked);
        self.cheat(address, move |machine, _, mut sent| {
            match &mut sent {
                Frame::Presence(_, presence) => {
                    presence.holds.evening[0] ^= 1;
                    let mut lobby = machine.node().unwrap().room.lobby().clone();
                    if lobby.host == machine.key() {
                        lobby.score_since = 0;
                    }
                    presence.holds.lobby = Some(digest(Label::Room.hash(&lobby)));
                }
                Frame::Lobby(lobby) => lobby.score_since = 0,
                Frame::Items(items) => {
                    items.rounds.clone_from(&rounds);
                    items.records = vec![record.clone()];
                    answered.set(true);
                }
                _ => {}
            }
            vec![sent]
        });
        // Somebody who has been away is believed more.
        self.reload(address);
        self.run_for(seconds(20));
        self.machines[address].cheat = None;
        self.run_for(seconds(3));
        asked.get()
    }

    fn offer_last_week(&mut self, address: Address) {
        let evening = evening_of_last_week();
        self.offer(
            address,
            evening.rounds(),
            evening.records().next().unwrap().0,
        );
    }
}

/// The machine whose colour won, in a game with machine `n` in seat `n`.
fn winner_of(log: &Log) -> Address {
    let winner = log.outcome().winners[0];
    Colour::ALL.iter().position(|&it| it == winner).unwrap()
}

/// A party at which one of these machines is far behind in the first round, and has stopped.
fn party_with_one_behind(people: usize, among: &[Address]) -> (World, Address) {
    let is_far_behind = |machine: &Machine| {
        let (log, standings) = (machine.log(), machine.log().outcome().standings);
        let (first, last) = (standings[0], standings[standings.len() - 1]);
        machine.prompt() == Some(Prompt::Roll)
            && log.position().turn() == Some(last.colour)
            && log.charter().seat(first.colour).unwrap().player().is_some()
            && first.progress >= last.progress + 40
    };
    let behind = |world: &World| {
        among
            .iter()
            .copied()
            .find(|&it| is_far_behind(&world.machines[it]))
    };
    let attempt = |seed| {
        let mut world = party_of(
            seed,
            people,
            RoomPlan::party(terms(Game::CaNguaTwoDice, 2), 2),
        );
        world.ask(0, START);
        (world.try_until(seconds(10), |world| behind(world).is_some())).unwrap();
        let address = behind(&world)?;
        let machine = &mut world.machines[address];
        machine.thinking_ms = None;
        machine.click_at = None;
        Some((world, address))
    };
    (2..20).find_map(attempt).unwrap()
}

#[test]
fn two_losers_cannot_rewrite_a_game_that_all_three_signed() {
    let mut world = party(1, 6, 1);
    world.ask(0, START);
    let scores = world.agreed_standings(1);
    let real = world.machines[0].log().clone();
    let winner = winner_of(&real);
    let pair = [(winner + 1) % 3, (winner + 2) % 3];
    let other = played_again(&world, &real, pair).unwrap();
    world.offer(pair[0], &[], &other);
    assert_eq!(world.assert_one_score(&SIX), scores);
    assert_eq!(world.score(5, winner), (1, 1, 6));
    assert_eq!(world.machines[winner].final_head(), Some(real.head()));
}

#[test]
fn a_host_who_is_behind_and_closes_the_round_gets_the_points_of_one_who_is_behind() {
    let (mut world, _) = party_with_one_behind(6, &[0]);
    world.finish(&[3, 4, 5]);
    world.ask(0, Command::CloseRound);
    world.agreed_standings(1);
    let points = [0, 1, 2].map(|it| world.score(5, it).2);
    assert!(points[0] < 3 && points[1].max(points[2]) > 3, "{points:?}");
    world.ask(0, START);
    world.wake(0);
    assert!(world.agreed_standings(2).iter().all(|it| it.games == 2));
}

#[test]
fn whoever_is_behind_at_a_table_of_two_gains_nothing_by_vanishing_and_the_party_goes_on() {
    let (mut world, leaver) = party_with_one_behind(5, &[3, 4]);
    let stayer = 7 - leaver;
    world.crash(leaver);
    world.run_until_told(stayer, &Event::Paused);
    world.command(stayer, Command::EndGame);
    world.finish(&[0, 1, 2]);
    world.run_for(seconds(3));
    assert_eq!(world.room_at(0).rounds_over, 1);
    assert!(world.score(0, stayer).2 > 3 && world.score(0, leaver).2 < 3);
}

#[test]
fn a_first_place_that_all_have_signed_is_a_win_though_the_others_do_not_play_on() {
    let mut setup = *terms(Game::CaNguaTwoDice, 2).rules.setup();
    setup.places = true;
    let mut world = World::playing_by(4, 3, Terms::new(Rules::try_from(setup).unwrap()));
    let first = |world: &World| {
        let settled = world.machines[0].replica().settled();
        settled.position().ranking().first().copied()
    };
    world.run_until(seconds(600), |world| first(world).is_some());
    let colour = first(&world).unwrap();
    let winner = Colour::ALL.iter().position(|&it| it == colour).unwrap();
    let (stayer, leaver) = ((winner + 1) % 3, (winner + 2) % 3);
    let machine = &mut world.machines[leaver];
    machine.thinking_ms = None;
    machine.click_at = None;
    world.ask(winner, Command::Leave);
    world.crash(leaver);
    world.run_until_told(stayer, &Event::Paused);
    world.command(stayer, Command::EndGame);
    let scores = world.machines[stayer].record.as_ref().unwrap().scores();
    let best = &scores[0];
    assert_eq!(
        (best.person.key, best.wins, best.points),
        (world.machines[winner].key(), 1, 6)
    );
}

#[test]
fn a_party_whose_halves_each_deal_a_round_becomes_one_with_the_games_of_both() {
    let mut world = party(9, 6, 3);
    world.ask(0, START);
    world.agreed_standings(1);
    world.split(&[3, 4, 5]);
    world.run_for(seconds(40));
    for host in [0, 3] {
        world.ask(
            host,
            Command::StartWithoutAwaited(cavalcade_core::Level::Easy),
        );
    }
    assert!((0..6).all(|it| world.view_at(it).is_playing));
    world.heal();
    world.run_for(seconds(30));
    assert_eq!(world.common_host(&SIX), Some(0));
    assert!(world.assert_one_score(&SIX).iter().all(|it| it.games == 2));
    world.ask(0, START);
    assert!(world.agreed_standings(3).iter().all(|it| it.games == 3));
}

#[test]
fn a_guest_of_a_kept_room_cannot_bring_a_game_of_last_week() {
    let mut world = World::new(12, 3);
    for address in 0..3 {
        reopen(&mut world, address);
        world.connect_to_all(address);
        world.run_for(seconds(10));
    }
    world.offer_last_week(1);
    assert_eq!(world.assert_one_score(&[0, 2]), []);
}

#[test]
fn a_partys_host_cannot_bring_a_game_of_last_week() {
    let mut world = party(13, 6, 2);
    world.ask(0, START);
    let scores = world.agreed_standings(1);
    world.offer_last_week(0);
    assert_eq!(world.assert_one_score(&SIX), scores);
}

#[test]
fn a_host_cannot_bring_back_a_game_that_a_new_score_has_set_aside() {
    for do_guests_reload in [false, true] {
        let (mut world, old) = after_a_game(8, 3);
        let evening = world.room_at(0).evening;
        world.ask(0, Command::NewScore);
        world.ask(0, START);
        world.finish_next(&old, &[0, 1, 2]);
        let scores = world.scores_at(1);
        if do_guests_reload {
            (1..3).for_each(|it| world.reload(it));
            world.run_for(seconds(1));
        }
        world.try_to_offer(0, evening.rounds(), evening.records().next().unwrap().0);
        assert_eq!(world.assert_one_score(&[1, 2]), scores);
        assert_eq!(world.common_host(&[0, 1, 2]), Some(1));
    }
}

#[test]
fn a_split_in_which_one_side_starts_a_new_score_ends_with_the_larger_sides() {
    for (side, people) in [(&[0][..], 3), (&[0, 1], 0)] {
        let (mut world, _) = after_a_game(8, 3);
        world.split(side);
        world.run_for(seconds(30));
        world.ask(0, Command::NewScore);
        world.heal();
        world.run_for(seconds(10));
        assert!(world.common_host(&[0, 1, 2]).is_some());
        assert_eq!(world.assert_one_score(&[0, 1, 2]).len(), people);
    }
}

#[test]
fn a_game_that_was_not_dealt_does_not_count() {
    let (elsewhere, _) = after_a_game(9, 2);
    let (mut world, _) = after_a_game(8, 3);
    let scores = world.scores_at(0);
    world.offer(1, &[], elsewhere.machines[0].record.as_ref().unwrap());
    assert_eq!(world.assert_one_score(&[0, 1, 2]), scores);
}

#[test]
fn a_guest_who_joins_again_gets_from_the_others_what_the_host_withholds() {
    let (mut world, _) = after_a_game(15, 3);
    world.cheat(0, |_, _, sent| {
        Vec::from_iter((!matches!(sent, Frame::Items(_))).then_some(sent))
    });
    world.leave(1);
    world.join(1, PLAY);
    world.run_for(seconds(20));
    assert_eq!(world.assert_one_score(&[1, 2]).len(), 3);
}

#[test]
fn a_host_cannot_take_back_a_round_or_have_it_played_again() {
    let mut world = party(7, 6, 2);
    world.command(0, START);
    let scores = world.agreed_standings(1);
    world.cheat(0, |_, _, mut sent| {
        if let Frame::Lobby(lobby) = &mut sent {
            lobby.round = None;
            lobby.deal.iter_mut().for_each(|it| it.number = 1);
        }
        vec![sent]
    });
    world.command(0, START);
    world.run_for(seconds(15));
    assert_eq!(world.assert_one_score(&SIX[1..]), scores);
    assert!(world.machines.iter().all(|it| it.games.len() == 1));
}

#[test]
fn two_who_both_resign_unheard_agree_that_nobody_has_won() {
    let mut world = World::playing_by(19, 2, short());
    world.stop_at(0, Prompt::Roll);
    world.disconnect(0, 1);
    for address in 0..2 {
        world.command(address, Command::Resign);
        world.run_for(seconds(40));
    }
    world.heal();
    world.run_for(seconds(5));
    let scores = world.assert_one_score(&[0, 1]);
    assert_eq!(
        Vec::from_iter(scores.iter().map(|it| (it.games, it.wins))),
        [(1, 0); 2]
    );
}

#[test]
fn a_win_that_its_table_never_saw_does_not_end_the_party() {
    let mut world = party(17, 6, 1);
    world.ask(0, START);
    let is_about_to_win = |machine: &Machine| {
        let log = machine.log();
        let Phase::Move(roll) = log.phase() else {
            return false;
        };
        let moves = log.position().legal_moves(log.rules(), roll);
        machine.prompt() == Some(Prompt::Move)
            && moves.iter().all(|&it| log.moved(it).unwrap().is_decided())
    };
    let roller = |world: &World| (3..6).find(|&it| is_about_to_win(&world.machines[it]));
    world.run_until(seconds(600), |world| roller(world).is_some());
    let roller = roller(&world).unwrap();
    // It wins, and only the other table hears of it.
    for other in (3..6).filter(|&it| it != roller) {
        world
            .network
            .cuts
            .extend([(roller, other), (other, roller)]);
        (
            world.machines[other].thinking_ms,
            world.machines[other].click_at,
        ) = (None, None);
        world.machines[other].preferences.patience = seconds(3600);
        world.command(other, Command::Prefer(world.machines[other].preferences));
    }
    world.run_for(seconds(40));
    assert!(
        world.machines[roller]
            .record
            .as_ref()
            .is_some_and(|it| !it.is_confirmed())
    );
    assert!(!world.room_at(0).is_over());
    assert_eq!(world.score(0, roller), (0, 0, 0));
}

#[test]
fn whoever_left_early_gets_the_result_from_a_player_whom_they_meet_in_another_room() {
    let mut world = World::playing_by(23, 3, short());
    world.stop_at(2, Prompt::Roll);
    world.command(2, Command::Leave);
    world.run_until(seconds(30), |world| world.machines[2].journal.is_none());
    world.crash(2);
    let log = world.finish(&[0, 1]);
    let game = log.charter().id();
    assert!(!world.machines[2].records[&game].log().is_decided());
    for machine in &world.machines {
        assert!(Record::is_end_missed(&machine.records[&game].to_bytes()));
    }

    world.crash(0);
    world.crash(1);
    let mut plan = world.plan(short(), vec![SeatPlan::Open]);
    plan.starts_with = None;
    world.launch(1, Plan::Host(plan));
    world.launch(2, Plan::Join(Machine::room_code(1, 1).into(), PLAY));
    world.run_for(seconds(1));
    world.connect(1, 2);
    world.run_for(seconds(3));
    assert_eq!(world.machines[2].records[&game].log().head(), log.head());
    assert_eq!(world.scores_at(2), []);
}

#[test]
fn a_game_that_all_saw_to_its_end_or_that_one_played_alone_is_of_no_use_to_anybody_later() {
    let mut alone = World::new(1, 1);
    alone.start(
        short(),
        vec![SeatPlan::Computer(cavalcade_core::Level::Easy)],
    );
    alone.stop_at(0, Prompt::Roll);
    alone.ask(0, Command::Resign);
    for world in [alone, after_a_game(8, 3).0] {
        for machine in &world.machines {
            assert!(!Record::is_end_missed(
                &machine.record.as_ref().unwrap().to_bytes()
            ));
        }
    }
}
