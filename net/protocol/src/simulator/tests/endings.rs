//! Games that end early: a player resigns, walks out or sits idle.

use cavalcade_core::Colour::{Green, Red, Yellow};
use cavalcade_core::{EndedBy, Forfeit, Holder, Level, Log, Outcome, Players, Record};

use super::player;
use crate::simulator::network::Address;
use crate::simulator::world::{World, seconds};
use crate::table::chain_cache::remembered_chain;
use crate::wire::{DiceOffer, Frame, Purpose};
use crate::{Attendance, Command, Event, Prompt};

impl World {
    /// What anybody who is given this machine's record reads in it.
    fn verified_outcome(&self, address: Address) -> Outcome {
        let bytes = self.machines[address].record.as_ref().unwrap().to_bytes();
        Record::from_bytes(&bytes).unwrap().outcome()
    }
}

#[test]
fn whoever_resigns_or_leaves_a_game_of_two_loses_it_at_once_in_both_records() {
    for command in [Command::Resign, Command::Leave] {
        for (thinker, prompt) in [(0, Prompt::Roll), (0, Prompt::Move), (1, Prompt::Move)] {
            let mut world = World::playing(1, 2);
            world.stop_at(thinker, prompt);
            world.command(0, command.clone());
            world.run_for(seconds(1));
            for address in 0..2 {
                let outcome = world.verified_outcome(address);
                assert_eq!(outcome.winners, [Green]);
                assert_eq!(outcome.ended_by, Some(EndedBy::Resignation));
                let machine = &world.machines[address];
                assert_eq!(machine.prompt(), Some(Prompt::Finished { confirmed: true }));
                assert_eq!(
                    (machine.view().outcome, &machine.journal),
                    (Some(outcome), &None)
                );
            }
        }
    }
}

#[test]
fn a_resignation_that_nobody_hears_is_still_in_the_resigners_record() {
    let mut world = World::playing(2, 2);
    world.stop_at(0, Prompt::Move);
    world.crash(1);
    world.command(0, Command::Resign);
    world.run_for(seconds(5));
    assert_eq!(world.verified_outcome(0).winners, [Green]);
}

#[test]
fn among_three_the_others_play_on_and_the_resigner_comes_last() {
    let mut world = World::playing(3, 3);
    world.stop_at(1, Prompt::Roll);
    world.command(0, Command::Resign);
    world.wake(1);
    let outcome = world.finish(&[1, 2]).outcome();
    let last = outcome.standings[2];
    assert_eq!(outcome.ended_by, Some(EndedBy::Race));
    assert_eq!((last.colour, last.forfeit), (Red, Some(Forfeit::Resigned)));
}

#[test]
fn a_player_who_resigned_may_have_a_rematch() {
    let mut world = World::playing(4, 2);
    world.stop_at(0, Prompt::Roll);
    world.command(0, Command::Resign);
    let old = world.finish(&[0, 1]);
    world.command(1, Command::Rematch);
    world.run_for(seconds(10));
    world.command(0, Command::Rematch);
    assert_eq!(world.players_after(&old, &[0, 1]), 2);
}

/// Machine 0 sees its die, keeps it, waits for the pause, and then sends heartbeats only.
fn stalled_duel() -> (World, Log) {
    let mut world = World::patient(8, 2, None);
    world.stop_at(0, Prompt::Roll);
    world.cheat(0, |_, _, _| Vec::new());
    world.click(0);
    let old = world.machines[1].log().clone();
    assert!(world.machines[0].log().rolls() > old.rolls());
    world.run_until_told(1, &Event::Paused);
    world.cheat(0, |_, _, sent| {
        let is_harmless = matches!(sent, Frame::Status(..) | Frame::Presence(..));
        is_harmless.then_some(sent).into_iter().collect()
    });
    world.run_for(seconds(3));
    (world, old)
}

#[test]
fn whoever_a_pause_waits_for_neither_blocks_the_new_game_nor_gets_into_it() {
    for stallers_wish in [false, true] {
        let (mut world, old) = stalled_duel();
        if stallers_wish {
            let (game, key) = (old.charter().id(), world.machines[0].key());
            let offer = DiceOffer {
                purpose: Purpose::GoOn { game, attempt: 0 },
                anchor: remembered_chain(key, [9; 32]).anchor(),
            };
            world.cheat(0, move |_, _, sent| match sent {
                Frame::Presence(serial, mut presence) => {
                    presence.offer = Some(offer);
                    vec![Frame::Presence(serial, presence)]
                }
                Frame::Status(..) => vec![sent],
                _ => Vec::new(),
            });
            world.run_for(seconds(3));
        }
        world.command(1, Command::GoOn);
        assert_eq!(world.players_after(&old, &[1]), 1);
        let seat = world.machines[1].log().charter().seat(Red).unwrap();
        assert_eq!(seat.holder, Holder::Computer(Level::STAND_IN));
        assert_eq!(world.verified_outcome(1).walked_out, [Red]);
    }
}

#[test]
fn ending_a_stalled_game_hands_the_staller_nothing() {
    let (mut world, old) = stalled_duel();
    world.command(1, Command::EndGame);
    assert!(world.has_told(1, &Event::WalkedOut(Red)));
    let outcome = world.verified_outcome(1);
    assert_eq!((outcome.ended_by, outcome.walked_out), (None, vec![Red]));
    assert_eq!(world.machines[1].journal, None);

    world.machines[0].cheat = None;
    world.wake(0);
    world.run_for(seconds(600));
    let staller = world.machines[0].view();
    assert_eq!(staller.who_are(Attendance::MovedOn), player(1).into());
    assert_eq!(staller.log.members(), old.members());
    assert!(world.machines[0].record.is_none());
}

#[test]
fn a_staller_who_answers_every_halt_still_holds_nobody_for_more_than_two_minutes() {
    let mut world = World::patient(9, 2, None);
    world.stop_at(1, Prompt::Move);
    let stale = world.machines[0].replica().clone();
    world.cheat(0, |_, _, _| Vec::new());
    world.click(1);
    world.machines[0].thinking_ms = None;
    let started = world.now;
    while world.machines[1].view().held_up_by.is_empty() {
        assert!(world.now < started + seconds(125));
        let (mut copy, honest) = (stale.clone(), world.machines[1].replica());
        let game = honest.log().charter().id();
        if let Some(view) = honest.halted_for() {
            copy.halt(view, crate::table::HaltReasons::default());
        }
        for message in copy.take_news().1 {
            world.deliver(0, 1, &Frame::Table(game, message));
        }
        world.run_for(seconds(1));
    }
}

#[test]
fn an_opponent_who_sits_idle_for_two_minutes_can_be_left_to_the_computer() {
    let mut world = World::patient(10, 2, None);
    world.stop_at(0, Prompt::Roll);
    let old = world.machines[1].log().clone();
    world.run_for(seconds(115));
    for too_early in [Command::EndGame, Command::GoOn] {
        world.command(1, too_early);
    }
    assert!(world.machines[1].record.is_none() && !world.has_told(1, &Event::Idle(Red)));
    world.run_for(seconds(5));
    assert!(world.has_told(1, &Event::Idle(Red)));
    assert_eq!(world.machines[0].view().held_up_by, Players::NONE);
    assert_eq!(world.machines[1].view().held_up_by, player(0).into());
    world.command(1, Command::GoOn);
    assert_eq!(world.players_after(&old, &[1]), 1);
    assert_eq!(world.verified_outcome(1).walked_out, [Red]);
}

#[test]
fn the_idle_vote_says_what_it_needs_and_warns_the_idle_player() {
    let mut world = World::patient(11, 4, None);
    world.stop_at(1, Prompt::Roll);
    world.run_for(seconds(20));
    assert_eq!(world.machines[0].view().votes_needed, 3);
    world.command(0, Command::VoteIdle(player(1)));
    world.run_for(seconds(1));
    assert_eq!(world.machines[1].view().votes_against_me, 1);
}

#[test]
fn somebody_who_is_absent_does_not_block_the_idle_vote() {
    // Of three, the one voter that is left must wait longer, since it may be a cheater.
    for (players, needed, wait) in [(4, 2, 20), (3, 1, 120)] {
        let mut world = World::patient(12, players, None);
        world.stop_at(1, Prompt::Roll);
        world.crash(0);
        world.run_for(seconds(wait - 5));
        assert_eq!(world.machines[2].view().idle, None);
        world.run_for(seconds(5));
        assert_eq!(world.machines[2].view().votes_needed, needed);
        for voter in 2..players {
            world.command(voter, Command::VoteIdle(player(1)));
        }
        world.run_for(seconds(1));
        assert!(world.machines[1].view().benched);
        let log = world.finish(&[1, 2]);
        assert_eq!((log.drops()[Green], log.drops()[Yellow]), (0, 0));
    }
}

#[test]
fn a_player_who_missed_the_end_gets_the_record_from_any_other() {
    for helper in [0, 1] {
        let mut world = World::playing(13, 3);
        world.stop_at(2, Prompt::Roll);
        world.crash(2);
        let log = world.finish(&[0, 1]);
        world.run_for(seconds(5));
        world.crash(1 - helper);
        world.run_for(seconds(3600));
        assert_eq!(
            world.machines[helper].view().missed_the_end,
            player(2).into()
        );
        world.restart(2);
        world.run_for(seconds(3));
        assert_eq!(world.machines[2].final_head(), Some(log.head()));
        assert_eq!(world.machines[helper].view().missed_the_end, Players::NONE);
    }
}

#[test]
fn a_program_that_stays_only_for_one_who_missed_the_end_blocks_no_next_game() {
    let mut world = World::playing(14, 3);
    world.stop_at(2, Prompt::Roll);
    world.crash(2);
    let old = world.finish(&[0, 1]);
    world.ask(0, Command::Leave);
    world.command(1, Command::StartWithoutAwaited(Level::Easy));
    assert_eq!(world.players_after(&old, &[1]), 1);
    world.crash(1);
    world.restart(2);
    world.run_for(seconds(3));
    assert_eq!(world.machines[2].final_head(), Some(old.head()));
}
