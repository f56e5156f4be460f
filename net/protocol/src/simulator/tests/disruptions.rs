//! Players who try to keep the game from going on, and what the honest ones see.

use cavalcade_core::Colour::{Green, Red, Yellow};
use cavalcade_core::protocol::{Change, Claim};
use cavalcade_core::{Game, Players};

use super::{frame, player, statement};
use crate::Prompt;
use crate::simulator::world::{World, seconds, terms};
use crate::table::HaltReasons;
use crate::wire::{Frame, Message};

#[test]
fn heartbeats_and_halts_without_a_link_keep_nobody_at_the_table() {
    let mut world = World::playing(9, 3);
    world.stop_at(1, Prompt::Move);
    // It answers every halt, but with one from before it saw the move.
    let stale = world.machines[0].replica().clone();
    world.cheat(0, move |_, _, sent| match sent {
        Frame::Status(..) => vec![sent],
        Frame::Table(game, Message::Halt(halt)) if halt.signed.signer == player(0) => {
            let mut stale = stale.clone();
            stale.halt(halt.signed.view, HaltReasons::default());
            let halts = stale.take_news().1.into_iter();
            halts.map(|halt| Frame::Table(game, halt)).collect()
        }
        _ => Vec::new(),
    });
    world.wake(1);
    world.run_until(seconds(10), |world| {
        !world.machines[2].log().present().contains(player(0))
    });
    assert_eq!(world.finish(&[1, 2]).drops()[Red], 1);
}

#[test]
fn endless_halts_are_soon_ignored_and_their_signer_dropped() {
    let mut world = World::playing(10, 3);
    world.machines[0].is_honest = false;
    for machine in &mut world.machines {
        machine.thinking_ms = Some(100..200);
    }
    let is_over = |world: &World| world.machines[1].final_head().is_some();
    for _ in 0..100 {
        if is_over(&world) {
            break;
        }
        world.drive(0, |node, now| {
            node.table_mut().unwrap().halt_for_no_reason();
            node.handle_time(now);
        });
        let is_in_again = |world: &World| world.machines[0].replica().halted_for().is_none();
        world.run_until(seconds(600), |world| is_over(world) || is_in_again(world));
    }
    let log = world.finish(&[1, 2]);
    assert!(log.drops()[Red] >= 1 && log.drops()[Green] == 0);
    assert!(world.machines[1].replica().current().view() < 30);
}

#[test]
fn a_resume_that_leaves_out_a_live_player_opens_nothing() {
    let mut world = World::playing(11, 3);
    world.stop_at(1, Prompt::Roll);
    world.cheat(0, |machine, _, sent| match statement(&sent) {
        Some(accept) if accept.signer == player(0) && matches!(accept.claim, Claim::Accept(_)) => {
            let present = Players::from(player(0)) | player(2);
            let log = machine.log().changed(Change {
                present,
                ..Change::default()
            });
            let claim = log.map(|log| Claim::Accept(log.mark()));
            claim
                .map(|claim| frame(machine, machine.sign(accept.view, claim)))
                .into_iter()
                .collect()
        }
        _ if matches!(sent, Frame::Table(_, Message::Halt(_)) | Frame::Status(..)) => vec![sent],
        _ => Vec::new(),
    });
    world.drive(0, |node, now| {
        node.table_mut().unwrap().halt_for_no_reason();
        node.handle_time(now);
    });
    world.wake(1);
    let log = world.finish(&[1, 2]);
    assert_eq!(
        (log.drops()[Green], log.present().contains(player(0))),
        (0, false)
    );
}

#[test]
fn a_flood_neither_stops_the_game_nor_fills_memory() {
    let held = |flood: u32| {
        let mut world = World::playing_by(12, 3, terms(Game::CaNguaTwoDice, 1));
        world.stop_at(1, Prompt::Roll);
        let cheater = &world.machines[0];
        let (key, mark) = (cheater.identity.key(), cheater.log().mark());
        let junk = (1..=flood).flat_map(|view| {
            [Claim::Reveal(mark, None), Claim::Accept(mark)].map(|claim| (view, claim))
        });
        let junk: Vec<_> = junk
            .map(|(view, claim)| frame(cheater, cheater.sign(view, claim)).to_bytes())
            .collect();
        world.machines[0].is_honest = false;
        for bytes in junk.iter().chain([&vec![0xFF; 300_000], &Vec::new()]) {
            world.drive(1, |node, now| node.handle_frame(key, bytes, now));
        }
        let held = format!("{:?}", world.machines[1].node()).len();
        world.wake(1);
        world.finish(&[1, 2]);
        held
    };
    let (after_hundreds, after_thousands) = (held(100), held(1000));
    assert!(
        after_thousands < after_hundreds * 11 / 10,
        "{after_hundreds} grew to {after_thousands}"
    );
}

#[test]
fn frames_beyond_a_peers_allowance_are_not_even_read() {
    let mut world = World::playing(13, 2);
    world.stop_at(0, Prompt::Move);
    let key = world.machines[0].identity.key();
    for _ in 0..20 {
        world.drive(1, |node, now| node.handle_frame(key, &[0xFF; 200_000], now));
    }
    let steps = world.machines[1].log().steps();
    world.click(0);
    world.run_for(seconds(1) / 10);
    assert_eq!(world.machines[1].log().steps(), steps);
    world.wake(0);
    world.finish(&[0, 1]);
}

#[test]
fn halts_for_two_views_at_once_do_not_turn_the_honest_against_each_other() {
    let mut world = World::playing(19, 3);
    world.stop_at(1, Prompt::Roll);
    let (mut copy, key) = (
        world.machines[0].replica().clone(),
        world.machines[0].identity.key(),
    );
    let game = copy.log().charter().id();
    world.cheat(0, |_, _, _| Vec::new());
    for _ in 0..6 {
        let replica = world.machines[1].replica();
        let view = replica.halted_for().unwrap_or(replica.next_view());
        let reasons = HaltReasons {
            blames: Players::from(player(1)) | player(2),
            ..HaltReasons::default()
        };
        for (to, view) in [(1, view), (2, view + 1)] {
            copy.halt(view, reasons);
            for message in copy.take_news().1 {
                let bytes = Frame::Table(game, message).to_bytes();
                world.drive(to, |node, now| node.handle_frame(key, &bytes, now));
            }
        }
        let is_next = |world: &World| world.machines[1].replica().halted_for() != Some(view);
        world.run_until(seconds(120), is_next);
    }
    world.wake(1);
    let drops = world.finish(&[1, 2]).drops();
    assert_eq!((drops[Green], drops[Yellow]), (0, 0));
}

#[test]
fn a_flood_is_not_forwarded_at_the_cost_of_an_honest_player() {
    let mut world = World::playing(20, 3);
    world.stop_at(1, Prompt::Roll);
    let (sent, key) = (
        world.machines[1].frames_sent,
        world.machines[0].identity.key(),
    );
    for view in 1..500 {
        let cheater = &world.machines[0];
        let bytes = frame(
            cheater,
            cheater.sign(view, Claim::Accept(cheater.log().mark())),
        )
        .to_bytes();
        world.drive(1, |node, now| node.handle_frame(key, &bytes, now));
    }
    let (allowance, for_the_next_view) = (16, 1);
    assert_eq!(
        world.machines[1].frames_sent - sent,
        allowance + for_the_next_view
    );
}

#[test]
fn the_last_view_number_is_never_halted_for() {
    let world = World::playing(21, 3);
    let mut replica = world.machines[0].replica().clone();
    replica.halt(u32::MAX, HaltReasons::default());
    assert_eq!(replica.halted_for(), None);
    replica.halt(u32::MAX - 1, HaltReasons::default());
    replica.halt(replica.next_view(), HaltReasons::default());
    assert_eq!(replica.halted_for(), Some(u32::MAX - 1));
}
