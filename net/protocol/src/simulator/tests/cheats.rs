//! Players who cheat at the game, and what the honest ones see.

use std::cell::RefCell;
use std::rc::Rc;

use cavalcade_core::Colour::Red;
use cavalcade_core::protocol::{Claim, Share};
use cavalcade_core::{Game, Log, Move, Mover, Offence, Pending, Phase, Place, Step};

use super::{changes, frame, player, statement};
use crate::simulator::machine::Machine;
use crate::simulator::network::Address;
use crate::simulator::promises::Odds;
use crate::simulator::world::{World, seconds, terms};
use crate::wire::Frame;
use crate::{Command, Event, Prompt};

const TO_THE_CENTRE: Move = Move {
    from: Place::STABLE,
    to: Place::CENTRE,
};

/// Machine 0 sends other claims in place of its own, and keeps quiet about what it really holds.
fn lie(
    world: &mut World,
    mut claims: impl FnMut(&Machine, Address, Claim) -> Vec<Claim> + 'static,
) {
    world.cheat(0, move |machine, to, sent| {
        match (&sent, statement(&sent)) {
            (_, Some(signed)) if signed.signer == player(0) => {
                let claims = claims(machine, to, signed.claim).into_iter();
                claims
                    .map(|claim| frame(machine, machine.sign(signed.view, claim)))
                    .collect()
            }
            (Frame::Status(..), _) => vec![sent],
            _ => Vec::new(),
        }
    });
}

/// Everybody else is told of the offence, finishes without machine 0, and has the proof on record.
#[track_caller]
fn assert_expelled(world: &mut World, offence: Offence) -> Log {
    let honest: Vec<Address> = (1..world.machines.len()).collect();
    let log = world.finish(&honest);
    for address in honest {
        assert!(world.has_told(address, &Event::Expelled(Red, offence)));
    }
    let expelled: Vec<_> = log
        .changes()
        .flat_map(|change| change.expelled.clone())
        .collect();
    assert_eq!(expelled, [(player(0), offence)]);
    assert_eq!(
        (log.members().contains(player(0)), log.drops()[Red]),
        (false, 1)
    );
    log
}

#[test]
fn an_illegal_move_changes_nothing_and_expels_its_signer() {
    for players in 2..=4 {
        let mut world = World::playing(1, players);
        world.stop_at(0, Prompt::Move);
        let before = world.machines[1].log().clone();
        lie(&mut world, |_, _, claim| match claim {
            Claim::Move(mark, _) => vec![Claim::Move(mark, TO_THE_CENTRE)],
            _ => Vec::new(),
        });
        world.click(0);
        let log = assert_expelled(&mut world, Offence::IllegalMove);
        assert_eq!(
            log.at(before.steps() + 1).unwrap().position(),
            before.position()
        );
    }
}

#[test]
fn a_move_out_of_turn_expels_its_signer() {
    let mut world = World::playing(2, 3);
    world.stop_at(1, Prompt::Move);
    world.cheat(0, |machine, _, _| {
        let log = machine.log();
        let Phase::Move(roll) = log.phase() else {
            return Vec::new();
        };
        let legal_for_the_roller = log.position().legal_moves(log.rules(), roll)[0];
        vec![frame(
            machine,
            machine.sign(0, Claim::Move(log.mark(), legal_for_the_roller)),
        )]
    });
    world.run_for(seconds(5));
    assert_eq!(world.machines[1].prompt(), Some(Prompt::Move));
    world.wake(1);
    assert_expelled(&mut world, Offence::OutOfTurn);
}

#[test]
fn a_false_link_makes_no_roll_and_expels_its_signer() {
    let mut world = World::playing(3, 3);
    world.stop_at(0, Prompt::Roll);
    lie(&mut world, |machine, _, claim| match claim {
        Claim::Reveal(mark, Some(Share { number, .. })) => {
            let link = machine
                .replica()
                .secrets()
                .unwrap()
                .chain
                .link(number + 1)
                .unwrap();
            vec![Claim::Reveal(mark, Some(Share { number, link }))]
        }
        _ => Vec::new(),
    });
    world.click(0);
    let log = assert_expelled(&mut world, Offence::FalseLink);
    assert_eq!(changes(&log)[0].pending, Pending::LostTurn(Red));
}

#[test]
fn of_two_different_moves_to_two_peers_neither_stands() {
    let mut world = World::playing(4, 3);
    world.stop_at_choice(0);
    let rolled = world.machines[1].log().clone();
    let Phase::Move(roll) = rolled.phase() else {
        panic!()
    };
    let moves = rolled.position().legal_moves(rolled.rules(), roll);
    lie(&mut world, move |_, to, claim| match claim {
        Claim::Move(mark, _) => vec![Claim::Move(mark, moves[to - 1])],
        _ => Vec::new(),
    });
    world.click(0);
    let log = assert_expelled(&mut world, Offence::TwoStories);
    let next = log.at(rolled.steps() + 2).unwrap();
    assert!(matches!(
        next.last(),
        Some(Step::Moved {
            by: Mover::Computer(_),
            ..
        })
    ));
    assert!(
        next.roll_number() > rolled.roll_number() + 1,
        "a public link is not used again"
    );
}

#[test]
fn messages_replayed_from_another_game_change_nothing() {
    let overheard = Rc::new(RefCell::new(Vec::new()));
    let mut earlier = World::playing(5, 3);
    let tape = overheard.clone();
    earlier.cheat(0, move |_, _, sent| {
        tape.borrow_mut().push(sent.clone());
        vec![sent]
    });
    earlier.disconnect(1, 2);
    earlier.finish(&[1, 2]);

    // The same keys, and even the same dice chains, under another charter.
    let mut world = World::playing(6, 3);
    let mut tape = overheard.take().into_iter();
    world.cheat(0, move |machine, _, sent| {
        let readdressed = |old| match old {
            Frame::Table(_, message) => Frame::Table(machine.log().charter().id(), message),
            other => other,
        };
        let old = tape
            .by_ref()
            .take(3)
            .flat_map(|old| [old.clone(), readdressed(old)]);
        old.chain([sent]).collect()
    });
    assert!(changes(&world.finish(&[1, 2])).is_empty());
    assert_eq!(world.machines[1].replica().current().view(), 0);
}

#[test]
fn a_roller_who_dislikes_the_roll_and_goes_quiet_gets_no_second_try() {
    let mut world = World::playing(7, 3);
    world.stop_at(0, Prompt::Roll);
    world.cheat(0, |_, _, _| Vec::new());
    world.click(0);
    let log = world.finish(&[1, 2]);
    assert_eq!(
        (changes(&log)[0].pending, log.drops()[Red]),
        (Pending::LostTurn(Red), 1)
    );
}

#[test]
fn among_two_a_withheld_roll_stays_owed() {
    let mut world = World::playing(8, 2);
    world.stop_at(0, Prompt::Roll);
    let journal = world.machines[0].journal.clone();
    world.cheat(0, |_, _, _| Vec::new());
    world.click(0);
    let seen = world.machines[0].log().mark();
    world.run_until_told(1, &Event::Paused);

    // It even winds its own journal back, as if it had never looked.
    world.crash(0);
    world.machines[0].journal = journal;
    world.machines[0].cheat = None;
    world.restart(0);
    world.wake(0);
    assert!(world.finish(&[0, 1]).find(seen).is_some());
}

#[test]
fn three_against_one_can_put_it_out_but_not_roll_with_its_links() {
    let mut world = World::playing(14, 4);
    world.stop_at(1, Prompt::Move);
    for colluder in 1..4 {
        world.machines[colluder].is_honest = false;
        world.network.cuts.insert((0, colluder));
    }
    let shut_out_at = world.machines[0].log().clone();
    world.wake(1);
    let log = world.finish(&[0, 1, 2, 3]);
    assert!(world.has_told(0, &Event::Dropped(Red)));
    assert!(log.find(shut_out_at.mark()).is_some());
    let has_our_link = |log: &&Log| matches!(log.last(), Some(Step::Rolled { toss, .. }) if toss.links().any(|(it, _)| it == player(0)));
    assert_eq!(
        log.since(shut_out_at.steps())
            .into_iter()
            .filter(has_our_link)
            .count(),
        0
    );
}

#[test]
fn playing_on_with_both_sides_of_a_split_leaves_a_proof() {
    for seed in 15..19 {
        let mut world = World::playing_by(seed, 3, terms(Game::PetitsChevaux, 4));
        world.stop_at(1, Prompt::Roll);
        world.promises.odds = Odds::Fork;
        let mut twin = Machine::new(0, seed);
        twin.journal.clone_from(&world.machines[0].journal);
        world.machines.push(twin);
        for address in 0..4 {
            world.machines[address].is_honest = matches!(address, 1 | 2);
            world.machines[address].thinking_ms = Some(500..900);
        }
        world.disconnect(0, 2);
        world.disconnect(1, 2);
        world.machines[3].restart(world.now);
        world.drive(3, |_, _| {});
        world.connect(3, 2);
        world.wake(1);
        world.run_for(seconds(5));
        world.command(3, Command::PlayOn);
        world.run_for(seconds(35));
        let [one, other] =
            [1, 2].map(|address| world.machines[address].replica().settled().clone());
        assert!(one.find(other.mark()).is_none() && other.find(one.mark()).is_none());

        world.connect(1, 2);
        let has_proof = |world: &World, address: usize| {
            world.machines[address].view().caught == [(player(0), Offence::TwoStories)]
        };
        world.run_until(seconds(10), |world| {
            has_proof(world, 1) && has_proof(world, 2)
        });
    }
}
