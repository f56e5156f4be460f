//! Parties: rounds at several tables, and standings that nobody keeps.

use std::cell::Cell;
use std::ops::Range;
use std::rc::Rc;

use cavalcade_core::{Game, PlayerKey, Score, Scoreboard};
use rayon::prelude::*;

use super::rooms::PLAY;
use crate::model::Programme;
use crate::simulator::machine::Machine;
use crate::simulator::world::{World, seconds, terms};
use crate::wire::{Frame, LedgerFrame};
use crate::{Command, Event, PartyPlan, Plan, Refusal, Role, Stage};

/// A party that everybody has come to, and that deals by itself or not.
fn party(seed: u64, people: usize, rounds: usize, deals_by_itself: bool) -> World {
    let mut world = World::new(seed, people);
    let mut plan = PartyPlan::new(terms(Game::CaNguaTwoDice, 1), rounds);
    plan.deals_at = deals_by_itself.then_some(people);
    world.launch(0, Plan::Party(plan));
    (1..people).for_each(|address| world.join(address, PLAY));
    if !deals_by_itself {
        world.run_for(seconds(2));
    }
    world
}

fn standings(machine: &Machine) -> Vec<(usize, Vec<Score>)> {
    let told = machine.events.iter().filter_map(|event| match event {
        Event::Standings { round, scores, .. } => Some((*round, scores.clone())),
        _ => None,
    });
    told.collect()
}

impl World {
    fn programme(&self) -> &Programme {
        self.machines[0].node().unwrap().programme().unwrap()
    }

    /// Runs until all who are there follow one of them, and gives that one.
    #[track_caller]
    fn agreed_host(&mut self, limit: u64) -> usize {
        let agreed = |world: &Self| {
            let programmes = world
                .machines
                .iter()
                .filter_map(|it| it.node()?.programme());
            let hosts: Vec<_> = programmes.map(|it| it.host).collect();
            let is_host = |it: &Machine| {
                it.client.is_some() && hosts.iter().all(|&host| host == it.identity.key())
            };
            world.machines.iter().position(is_host)
        };
        self.run_until(seconds(limit), |world| agreed(world).is_some());
        agreed(self).unwrap()
    }

    fn tablemates(&self, table: usize) -> Vec<usize> {
        let address = |key| self.machines.iter().position(|it| it.identity.key() == key);
        let players = self.programme().tables()[table].players.iter();
        players.filter_map(|&key| address(key)).collect()
    }

    /// Runs until every program has told of so many rounds, and gives what they all told.
    #[track_caller]
    fn agreed_standings(&mut self, rounds: usize) -> Vec<(usize, Vec<Score>)> {
        let has_told = |machine: &Machine| {
            let is_it =
                |it: &Event| matches!(it, Event::Standings { round, .. } if *round == rounds);
            machine.client.is_none() || machine.events.iter().rev().any(is_it)
        };
        self.run_until(seconds(400), |world| world.machines.iter().all(has_told));
        let running = self.machines.iter().filter(|it| it.client.is_some());
        let all: Vec<_> = running.map(standings).collect();
        assert!(all.iter().all(|it| *it == all[0]), "seed {}", self.seed);
        all[0].clone()
    }
}

#[test]
fn seven_play_three_rounds_and_the_leaders_meet_in_the_last() {
    let mut world = party(1, 7, 3, true);
    let told = world.agreed_standings(3);
    let (before_last, last) = (&told[1].1, &told[2].1);
    assert!(last.len() == 7 && last.iter().all(|score| score.games == 3));
    assert_eq!(last.iter().map(|it| it.points).sum::<u32>(), 7 * 3 * 3);
    let leaders: Vec<_> = before_last[..4]
        .iter()
        .map(|score| score.person.key)
        .collect();
    assert_eq!(world.programme().tables()[0].players, leaders);

    let mut from_records = Scoreboard::default();
    let scoreboard = world.view_at(5).scoreboard;
    let mut records: Vec<_> = scoreboard.records().cloned().collect();
    records.reverse();
    for record in [records.clone(), records].concat() {
        from_records.add(record);
    }
    assert_eq!(&from_records.scores(), last);
    world.run_until(seconds(3), |world| {
        (world.machines.iter()).all(|it| it.node().unwrap().is_done())
    });
}

#[test]
fn a_party_goes_on_over_a_bad_network_when_its_host_or_a_guest_is_killed_and_resumed() {
    for (people, victim) in [(5, 0), (6, 4), (9, 7)] {
        let mut world = party(2, people, 2, true);
        world.run_until(seconds(60), |world| {
            world.machines[victim]
                .table()
                .is_some_and(|it| it.log().steps() > 4)
        });
        (world.network.delay_ms, world.network.loss_percent) = (1..100, 5);
        world.crash(victim);
        world.run_for(seconds(12));
        world.machines[victim].dice_used = 4;
        world.restart(victim);
        let told = world.agreed_standings(2);
        let games: Vec<usize> = told[1].1.iter().map(|it| it.games).collect();
        assert_eq!(games, vec![2; people]);
    }
}

#[test]
fn a_game_that_was_not_dealt_does_not_count_and_a_withheld_record_comes_from_the_others() {
    let mut elsewhere = World::playing_by(9, 2, terms(Game::CaNguaTwoDice, 1));
    elsewhere.finish(&[0, 1]);
    let forged = elsewhere.machines[0].record.clone().unwrap();

    let mut world = party(3, 6, 1, false);
    world.cheat(1, move |machine, _, sent| {
        let dealt = machine.node().unwrap().programme().unwrap().games();
        let games = dealt.chain([forged.log().charter().id()]);
        let offer = |game| LedgerFrame::Record(game, forged.log().head(), forged.to_bytes());
        match sent {
            Frame::Ledger(_) => (games.map(|game| Frame::Ledger(offer(game)))).collect(),
            other => vec![other],
        }
    });
    world.command(0, Command::Deal);
    let told = world.agreed_standings(1);
    world.run_for(seconds(5));
    assert!(told[0].1.len() == 6 && told[0].1.iter().all(|score| score.games == 1));
    assert!((0..6).all(|address| world.scores_at(address) == told[0].1));
}

#[test]
fn whoever_has_finished_watches_and_the_host_closes_a_round_that_one_table_holds_up() {
    let mut world = party(4, 6, 2, false);
    (3..6).for_each(|address| world.machines[address].thinking_ms = None);
    world.ask(0, Command::Deal);
    assert_eq!(world.tablemates(1), [3, 4, 5]);
    world.finish(&[0, 1, 2]);
    let slow_game = world.programme().tables()[1].game;
    world.command(1, Command::WatchTable(slow_game));
    world.run_for(seconds(6));
    assert_eq!(world.machines[1].log(), world.machines[3].log());

    world.ask(0, Command::Deal);
    assert_eq!(world.programme().rounds.len(), 1);
    world.ask(0, Command::CloseRound);
    assert_eq!(world.agreed_standings(1)[0].1.len(), 3);
    world.ask(0, Command::Deal);
    (3..6).for_each(|address| world.wake(address));
    assert_eq!(world.agreed_standings(2)[1].1.len(), 6);
}

#[test]
fn people_come_and_go_between_rounds_and_one_who_never_signs_only_misses_the_round() {
    let mut world = party(5, 6, 2, false);
    world.command(0, Command::Deal);
    world.agreed_standings(1);
    world.quit(2);
    world.join(6, PLAY);
    world.join(7, Role::Watch);
    world.cheat(3, |_, _, sent| match sent {
        Frame::Agreement(_) => Vec::new(),
        other => vec![other],
    });
    world.run_for(seconds(2));
    world.command(0, Command::Deal);
    world.agreed_standings(2);
    let mut dealt = [world.tablemates(0), world.tablemates(1)].concat();
    dealt.sort();
    assert_eq!(dealt, [0, 1, 4, 5, 6]);
}

#[test]
fn a_party_of_sixteen_is_full_and_costs_each_under_ten_kilobytes_a_second() {
    let mut world = party(6, 16, 1, false);
    world.join(16, PLAY);
    world.run_for(seconds(2));
    assert_eq!(world.machines[16].stage(), Stage::Refused(Refusal::Full));
    world.crash(16);

    let sent: Vec<Rc<Cell<usize>>> = (0..16).map(|_| Rc::default()).collect();
    for (machine, sent) in world.machines.iter_mut().zip(sent.clone()) {
        machine.thinking_ms = Some(300..700);
        machine.cheat = Some(Box::new(move |_, _, frame| {
            sent.set(sent.get() + frame.to_bytes().len());
            vec![frame]
        }));
    }
    let start = world.now;
    world.command(0, Command::Deal);
    world.agreed_standings(1);
    let most = sent.iter().map(|sent| sent.get()).max().unwrap();
    let rate = most as f64 / (world.now - start).as_secs_f64();
    println!("the busiest sent {rate:.0} bytes a second");
    assert!(rate < 10_000.0);
}

#[test]
fn a_host_cannot_take_back_a_round_that_was_dealt() {
    let mut world = party(7, 6, 2, false);
    world.command(0, Command::Deal);
    let told = world.agreed_standings(1);
    let mut rewritten = world.programme().clone();
    rewritten.rounds[0].remove(0);
    let bytes = Frame::Programme(Box::new(rewritten)).to_bytes();
    let host = world.machines[0].identity.key();
    world.drive(4, |node, now| node.handle_frame(host, &bytes, now));
    assert_eq!(world.view_at(4).party.unwrap().programme.tables().len(), 2);
    assert_eq!(world.scores_at(4), told[0].1);
}

#[test]
fn removing_somebody_from_the_hosts_own_table_does_not_stop_the_party() {
    let mut world = party(8, 6, 2, false);
    world.machines[0].thinking_ms = None;
    world.ask(0, Command::Deal);
    assert_eq!(world.tablemates(0), [0, 1, 2]);
    world.ask(0, Command::Remove(world.machines[1].identity.key()));
    world.run_for(seconds(3));
    world.wake(0);
    world.finish(&[0, 2]);
    world.crash(1);
    world.agreed_standings(1);
    world.run_for(seconds(2));
    world.ask(0, Command::Deal);
    assert_eq!(
        (
            world.programme().rounds.len(),
            world.programme().people.len()
        ),
        (2, 5)
    );
}

#[test]
fn the_first_guest_deals_on_when_the_host_has_gone_and_the_hosts_games_still_count() {
    for says_farewell in [true, false] {
        let mut world = party(9, 7, 2, false);
        world.command(0, Command::Deal);
        world.agreed_standings(1);
        match says_farewell {
            true => world.quit(0),
            false => world.crash(0),
        }
        assert_eq!(world.agreed_host(if says_farewell { 1 } else { 22 }), 1);
        world.run_for(seconds(2));
        world.command(1, Command::DealWhenReady);
        let told = world.agreed_standings(2);
        let mut games: Vec<usize> = told[1].1.iter().map(|it| it.games).collect();
        games.sort();
        assert_eq!(games, [1, 2, 2, 2, 2, 2, 2]);
    }
}

#[test]
fn a_host_who_was_cut_off_comes_back_as_a_guest_and_a_guest_who_was_takes_nothing_over() {
    for (away, host) in [(0, 1), (1, 0)] {
        let mut world = party(10, 6, 1, false);
        world.split(&[away]);
        world.run_for(seconds(60));
        world.heal();
        assert_eq!(world.agreed_host(5), host);
        world.run_for(seconds(30));
        world.command(host, Command::Deal);
        assert_eq!(world.agreed_standings(1)[0].1.len(), 6);
    }
}

#[test]
fn a_member_who_calls_itself_the_host_is_followed_by_nobody() {
    let mut world = party(11, 6, 2, false);
    let mut claim = world
        .programme()
        .hosted_by(world.machines[3].identity.key());
    let made_up = |byte| {
        (
            PlayerKey::from_bytes([byte; 32]),
            world.machines[3].name.clone(),
        )
    };
    claim.people.extend((0..9).map(made_up));
    let frame = Frame::Programme(Box::new(claim));
    for _ in 0..30 {
        for victim in [0, 1, 2, 4, 5] {
            world.deliver(3, victim, &frame);
        }
        assert_eq!(world.agreed_host(0), 0);
        world.run_for(seconds(1));
    }
}

#[test]
fn a_guest_who_is_handed_the_party_in_the_middle_of_a_deal_starts_with_none() {
    let mut world = party(11, 6, 2, false);
    let keys = Vec::from_iter(world.machines.iter().map(|it| it.identity.key()));
    let mut handed = world.programme().hosted_by(keys[1]);
    handed.dealing = vec![vec![keys[0], keys[2], keys[3]]];
    world.deliver(0, 1, &Frame::Programme(Box::new(handed)));
    world.deliver(0, 1, &Frame::Farewell);
    world.split(&[1]);
    world.run_for(seconds(2));
    let programme = world.view_at(1).party.unwrap().programme;
    assert_eq!((programme.host, programme.dealing.len()), (keys[1], 0));
}

#[test]
fn somebody_whose_table_finished_out_of_its_reach_is_dealt_into_the_next_round() {
    let mut world = party(13, 6, 2, false);
    world.machines[5].thinking_ms = None;
    world.ask(0, Command::Deal);
    assert_eq!(world.tablemates(1), [3, 4, 5]);
    world.network.cuts.extend([(3, 5), (4, 5), (5, 3), (5, 4)]);
    world.finish(&[0, 1, 2]);
    world.finish(&[3, 4]);
    (3..5).for_each(|address| world.quit(address));
    world.run_for(seconds(30));
    world.ask(0, Command::Deal);
    assert_eq!(world.programme().rounds.len(), 2);
    assert!(world.tablemates(0).contains(&5));
}

#[test]
fn the_last_guest_and_a_newcomer_are_told_that_the_party_has_ended() {
    let mut world = party(12, 2, 2, false);
    world.quit(0);
    world.run_for(seconds(20));
    assert!(world.view_at(1).party.unwrap().is_host_gone);
    world.join(2, PLAY);
    assert_eq!(world.machines[2].stage(), Stage::Refused(Refusal::HostLeft));
}

/// After each round the network breaks in two for a while, and then the host goes.
fn stormy_party(seed: u64) {
    let mut world = party(seed, 8, 3, false);
    let mut host = 0;
    for round in 1..=3 {
        world.command(host, Command::Deal);
        world.agreed_standings(round);
        if round == 3 {
            return;
        }
        (world.network.delay_ms, world.network.loss_percent) =
            (1..400, world.chance.pick(&[0, 10]));
        let side = Vec::from_iter((0..8).filter(|_| world.chance.below(2) == 0));
        world.split(&side);
        let pause = world.chance.millis(0..50_000);
        world.run_for(pause);
        world.heal();
        match world.chance.below(2) {
            0 => world.quit(host),
            _ => world.crash(host),
        }
        world.run_for(seconds(60));
        (world.network.delay_ms, world.network.loss_percent) = (5..6, 0);
        world.run_for(seconds(5));
        host = world.agreed_host(0);
    }
}

fn stormy_parties(seeds: Range<u64>) {
    seeds.into_par_iter().for_each(stormy_party);
}

#[test]
fn four_stormy_parties_end_with_one_host_and_the_same_standings() {
    stormy_parties(0..4);
}

#[test]
#[ignore = "long"]
fn many_stormy_parties_end_with_one_host_and_the_same_standings() {
    stormy_parties(4..100);
}
