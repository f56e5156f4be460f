//! Cheaters who try to have an honest player dropped, convicted or played for.

use std::cell::Cell;
use std::rc::Rc;
use std::time::Duration;

use cavalcade_core::protocol::{Change, Claim};
use cavalcade_core::{Mover, Phase, Players};

use super::{changes, frame, player, statement};
use crate::Prompt;
use crate::sabotage::{self, Sabotage};
use crate::simulator::network::Address;
use crate::simulator::promises::Broken;
use crate::simulator::world::{World, seconds};
use crate::table::{Checkpoint, HaltReasons};
use crate::wire::{Frame, Message, Transcript};

impl World {
    fn halt_blaming(&mut self, cheater: Address, victim: Address) {
        self.drive(cheater, |node, now| {
            let table = node.table_mut().unwrap();
            table.replica_mut().forced_reasons = Some(HaltReasons {
                blames: player(victim).into(),
                ..HaltReasons::default()
            });
            table.halt_for_no_reason();
            node.handle_time(now);
        });
    }

    /// Hands over a machine's latest halt, ahead of all that it has sent before.
    fn deliver_halt(&mut self, from: Address, to: Address) {
        let replica = self.machines[from].replica();
        let halt = replica.halts().find(|it| it.signer() == player(from));
        let message = Message::Halt(halt.unwrap().message.clone());
        let frame = Frame::Table(replica.log().charter().id(), message);
        self.deliver(from, to, &frame);
    }

    fn send_only_heartbeats(&mut self, cheater: Address) {
        self.cheat(cheater, |_, _, sent| {
            Vec::from_iter(matches!(sent, Frame::Status(..)).then_some(sent))
        });
    }
}

/// Machine 0 floods machine 1, who has been thinking for 11 s, and lets it alone hear a halt that
/// blames it.
fn ambush(world: &mut World, round: u32) {
    world.stop_at(1, Prompt::Roll);
    world.run_for(seconds(10));
    world.machines[0].is_honest = false;
    for view in 1..=16 {
        let cheater = &world.machines[0];
        let junk = cheater.sign(100 * round + view, Claim::Accept(cheater.log().mark()));
        world.deliver(0, 1, &frame(&world.machines[0], junk));
    }
    let others = 2..world.machines.len();
    world.network.cuts.extend(others.map(|other| (0, other)));
    world.halt_blaming(0, 1);
    world.run_for(Duration::from_millis(12));
    world.network.cuts.clear();
    world.run_for(seconds(5));
    world.wake(1);
}

fn drops_after_four_ambushes(players: usize) -> u32 {
    let mut world = World::patient(1, players, None);
    for round in 1..=4 {
        ambush(&mut world, round);
    }
    world.machines[2].log().drops_of(player(1))
}

#[test]
fn thinking_is_never_held_against_a_player() {
    assert_eq!([3, 4].map(drops_after_four_ambushes), [0, 0]);
    sabotage::commit(Sabotage::BlameThinking);
    assert!(drops_after_four_ambushes(3) > 0);
}

#[test]
fn a_cheater_who_halts_in_time_and_never_accepts_stalls_no_honest_majority() {
    for players in [3, 4] {
        let mut world = World::patient(1, players, None);
        world.cheat(0, |_, _, sent| match statement(&sent).map(|it| it.claim) {
            Some(Claim::Accept(_)) => Vec::new(),
            _ if matches!(sent, Frame::Table(_, Message::Transcript(_))) => Vec::new(),
            _ => vec![sent],
        });
        ambush(&mut world, 1);
        let log = world.finish(&[1, 2]);
        assert_eq!([1, 2].map(|it| log.drops_of(player(it))), [0, 0]);
    }
}

#[test]
fn a_player_who_is_the_first_to_learn_that_a_view_has_opened_is_not_blamed() {
    let mut world = World::patient(2, 3, None);
    world.stop_at(1, Prompt::Roll);
    world.send_only_heartbeats(0);
    // The cheater's acceptance of each view comes only with its halt for the next.
    for _ in 0..4 {
        world.halt_blaming(0, 2);
        world.deliver_halt(0, 2);
        world.deliver_halt(2, 1);
        world.run_for(Duration::from_millis(100));
        let (_, proposed) = world.machines[1].replica().proposal().unwrap();
        assert!(proposed.present().contains(player(2)));
    }
}

#[test]
fn a_returner_who_lets_only_one_player_hear_it_in_time_sets_nobody_against_another() {
    let mut world = World::patient(3, 3, None);
    world.stop_at(0, Prompt::Roll);
    world.crash(0);
    world.stop_at(1, Prompt::Roll);
    world.send_only_heartbeats(0);
    world.restart(0);
    world.run_for(seconds(5));
    world.network.cuts.insert((1, 2));
    world.deliver_halt(0, 1);
    world.network.cuts.clear();
    world.deliver_halt(1, 2);
    world.run_for(seconds(7));
    let replica = world.machines[1].replica();
    assert_eq!(replica.halted_for(), Some(replica.current().view() + 2));
    assert!(!(world.machines[1].table().unwrap()).holds_anything_against(player(2)));
}

/// Machine 2 has moved. The other two show it a checkpoint of the same view without it.
fn rewrite_the_roster() -> World {
    let mut world = World::playing(1, 3);
    world.stop_at(2, Prompt::Move);
    world.cheat(0, |_, _, _| Vec::new());
    world.cheat(1, |_, _, _| Vec::new());
    world.click(2);
    let change = Change {
        present: Players::from(player(0)) | player(1),
        ..Change::default()
    };
    let log = (world.machines[2].replica().settled().changed(change)).unwrap();
    let accept = |address: usize| world.machines[address].sign(0, Claim::Accept(log.mark()));
    let (game, certificate) = (log.charter().id(), vec![accept(0), accept(1)]);
    let transcript = Transcript::of(&Checkpoint {
        view: 0,
        log,
        certificate,
    });
    let message = Message::Transcript(transcript.into());
    world.deliver(1, 2, &Frame::Table(game, message));
    world
}

#[test]
fn a_majority_cannot_make_an_honest_program_convict_itself() {
    let mut world = rewrite_the_roster();
    world.run_for(seconds(60));
    assert_eq!(world.machines[2].log().present().len(), 3);
    sabotage::commit(Sabotage::TrustAnyCheckpoint);
    let verdict = rewrite_the_roster().promises.verdict();
    assert_eq!(verdict, Err(Broken::HonestPlayerConvicted));
}

/// How long machine 1 has for its roll, when machine 0's link comes as a timer of 15 s runs out.
fn time_left_after_a_late_link(players: usize) -> Option<Duration> {
    let mut world = World::patient(5, players, Some(15));
    let is_muted = Rc::new(Cell::new(true));
    let flag = is_muted.clone();
    let withheld = Rc::new(Cell::new(None));
    let number = withheld.clone();
    world.cheat(0, move |machine, _, sent| {
        let log = machine.log();
        let share = statement(&sent)
            .filter(|it| it.signer == player(0))
            .and_then(|it| it.share());
        let is_victims = log.chooser() == Some(Mover::Person(player(1)));
        let is_pending = share.is_some_and(|share| share.number == log.roll_number());
        if is_victims && log.phase() == Phase::Roll && is_pending {
            number.set(number.get().or(share));
        }
        let is_late = flag.get() && number.get().is_some() && !matches!(sent, Frame::Status(..));
        (!is_late).then_some(sent).into_iter().collect()
    });
    world.run_until(seconds(60), |_| withheld.get().is_some());
    world.machines[1].thinking_ms = None;
    world.run_for(seconds(15));
    is_muted.set(false);
    let rolls = world.machines[1].log().rolls();
    world.run_until(seconds(5), |world| {
        let victim = &world.machines[1];
        victim.view().timer_ends > Some(world.now) || victim.log().rolls() > rolls
    });
    assert!(changes(world.machines[1].log()).is_empty());
    let view = world.machines[1].view();
    let is_asked = view.log.rolls() == rolls;
    is_asked.then(|| view.timer_ends.unwrap() - world.now)
}

#[test]
fn the_turn_timer_counts_only_while_the_roller_alone_is_awaited() {
    let whole = Some(seconds(15));
    assert_eq!([2, 3].map(time_left_after_a_late_link), [whole; 2]);
    sabotage::commit(Sabotage::TimeTheWait);
    assert!(time_left_after_a_late_link(2) < Some(seconds(1)));
}
