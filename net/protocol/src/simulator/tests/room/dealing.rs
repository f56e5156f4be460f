//! What a player signs, whatever its host sends.

use std::cell::RefCell;
use std::rc::Rc;

use cavalcade_core::Colour::{Red, Yellow};
use cavalcade_core::{Game, Origin, Signatory};

use super::{PLAY, START, after_a_game, lobby, party, short};
use crate::simulator::network::Address;
use crate::simulator::world::{World, seconds, terms};
use crate::wire::{Frame, Lobby};
use crate::{Command, LeftOut, RoomPlan, SeatPlan};

impl World {
    /// Has the host change every lobby that it sends, given for whom.
    fn forge_lobbies(&mut self, mut change: impl FnMut(&mut Lobby, Address) + 'static) {
        self.cheat(0, move |_, to, mut sent| {
            if let Frame::Lobby(lobby) = &mut sent {
                change(lobby, to);
            }
            vec![sent]
        });
    }

    fn forbid_signing(&mut self, address: Address) {
        self.cheat(address, |_, _, sent| {
            assert!(!matches!(&sent, Frame::Presence(_, it) if it.agreement.is_some()));
            vec![sent]
        });
    }

    #[track_caller]
    fn assert_no_game_starts(&mut self) {
        self.run_for(seconds(30));
        assert!(self.machines.iter().all(|it| it.table().is_none()));
    }
}

#[test]
fn whoever_copies_anothers_dice_is_not_dealt_in() {
    let mut world = lobby(2, 2);
    let copied = Rc::new(RefCell::new(None));
    let seen = Rc::clone(&copied);
    world.cheat(0, move |_, _, sent| {
        if let Frame::Presence(_, presence) = &sent {
            seen.replace(presence.offer);
        }
        vec![sent]
    });
    world.cheat(2, move |_, _, mut sent| {
        if let Frame::Presence(_, presence) = &mut sent {
            presence.offer = *copied.borrow();
        }
        vec![sent]
    });
    world.command(0, START);
    world.assert_no_game_starts();
    assert_eq!(world.room_at(1).late, [world.machines[2].key()]);
}

#[test]
fn a_rematch_that_is_held_up_goes_on_saying_by_whom() {
    let (mut world, _) = after_a_game(1, 2);
    world.cheat(1, |_, _, mut sent| {
        if let Frame::Presence(_, presence) = &mut sent {
            presence.offer = None;
        }
        vec![sent]
    });
    (0..2).for_each(|address| world.command(address, Command::Rematch));
    world.run_for(seconds(12));
    for _ in 0..30 {
        world.run_for(seconds(1));
        assert_eq!(world.room_at(0).late, [world.machines[1].key()]);
    }
}

#[test]
fn nobody_signs_a_charter_in_which_the_host_has_copied_an_anchor() {
    let mut world = lobby(1, 1);
    world.forge_lobbies(|lobby, _| {
        if let Some([host, guest]) = lobby.deal.as_mut().map(|it| &mut it.signatories[..]) {
            host.anchor = guest.anchor;
        }
    });
    world.forbid_signing(1);
    world.command(0, START);
    world.assert_no_game_starts();
}

#[test]
fn different_rules_shown_to_different_guests_start_no_game() {
    let mut world = lobby(2, 0);
    world.forge_lobbies(|lobby, to| {
        if to == 2 {
            lobby.seating.terms = terms(Game::PetitsChevaux, 4);
        }
    });
    world.join(1, PLAY);
    world.join(2, PLAY);
    world.command(0, START);
    world.assert_no_game_starts();
}

#[test]
fn dice_are_signed_into_one_draft_so_that_a_host_cannot_choose_between_two() {
    let mut world = lobby(2, 2);
    let shown = Rc::new(RefCell::new(None));
    let seen = Rc::clone(&shown);
    world.cheat(0, move |_, _, sent| match sent {
        Frame::Charter(..) => Vec::new(),
        Frame::Lobby(lobby) if lobby.round.is_some() => Vec::new(),
        Frame::Lobby(lobby) => {
            seen.replace(Some(lobby.clone()));
            vec![Frame::Lobby(lobby)]
        }
        other => vec![other],
    });
    world.ask(0, START);
    let mut second = shown.take().unwrap();
    let own = &mut second.deal.as_mut().unwrap().signatories[0];
    own.anchor = crate::table::chain_cache::remembered_chain(own.key, [9; 32]).anchor();

    let first = world.machines[0].log().charter().id();
    let signed = Rc::new(RefCell::new(Vec::new()));
    let heard = Rc::clone(&signed);
    world.cheat(1, move |_, _, sent| {
        if let Frame::Presence(_, presence) = &sent {
            heard
                .borrow_mut()
                .extend(presence.agreement.map(|it| it.game));
        }
        vec![sent]
    });
    world.deliver(0, 1, &Frame::Lobby(second));
    world.run_for(seconds(5));
    assert!(!signed.borrow().is_empty() && signed.borrow().iter().all(|&it| it == first));
}

#[test]
fn a_deal_that_was_given_up_is_made_again_with_fresh_dice_on_any_network() {
    for seed in 0..10 {
        let mut world = World::new(seed, 4);
        world.host(world.plan(short(), vec![SeatPlan::Open; 3]));
        world.cheat(3, |_, _, sent| match sent {
            Frame::Presence(_, it) if it.agreement.is_some() => Vec::new(),
            other => vec![other],
        });
        (1..=3).for_each(|guest| world.join(guest, PLAY));
        world.run_for(seconds(1));
        let first = world.machines[0]
            .node()
            .unwrap()
            .room
            .lobby()
            .deal
            .clone()
            .unwrap();
        assert_eq!(first.signatories.len(), 4);
        world.crash(3);
        world.machines[3].cheat = None;
        world.network.delay_ms = 1..300;
        world.network.loss_percent = 10;
        world.restart(3);
        world.run_until(seconds(60), |world| {
            world.machines.iter().all(|it| it.table().is_some())
        });
        let charter = world.machines[0].log().charter();
        assert!(
            charter
                .signatories()
                .all(|(_, it)| !first.signatories.contains(it))
        );
    }
}

#[test]
fn no_game_is_dealt_from_the_middle_of_another() {
    let played = World::playing(1, 2).finish(&[0, 1]);
    let origin = Origin::at(played.at(played.steps() / 2).unwrap());
    let mut world = lobby(1, 1);
    world.forge_lobbies(move |lobby, _| {
        lobby.seating.terms = terms(Game::CaNgua, 2);
        lobby.seating.terms.origin = Some(origin.clone());
    });
    world.forbid_signing(1);
    world.command(0, START);
    world.assert_no_game_starts();
    assert_eq!(world.room_at(1).seating.terms, short());
}

#[test]
fn a_host_with_no_seat_cannot_slip_into_the_charter() {
    let mut world = World::new(1, 3);
    world.host(RoomPlan::new(
        short(),
        [Red, Yellow].map(|it| (it, SeatPlan::Open)).into(),
    ));
    let (name, key) = (world.machines[0].name.clone(), world.machines[0].key());
    let anchor = crate::table::chain_cache::remembered_chain(key, [9; 32]).anchor();
    world.forge_lobbies(move |lobby, _| {
        if let Some(deal) = lobby.deal.as_mut().filter(|it| !it.signatories.is_empty()) {
            let name = name.clone();
            deal.signatories.push(Signatory { name, key, anchor });
        }
    });
    (1..3).for_each(|address| world.join(address, PLAY));
    assert_eq!(world.finish(&[1, 2]).charter().player_with(key), None);
}

#[test]
fn a_host_cannot_make_its_guests_shun_each_other() {
    let mut world = lobby(2, 2);
    let other_guest = (world.machines[2].key(), world.machines[2].name.clone());
    world.cheat(0, move |_, to, sent| match &sent {
        Frame::Lobby(lobby) if to == 1 => {
            let mut forged = lobby.clone();
            forged.drop_member(other_guest.0);
            forged.removed.push(other_guest.clone());
            let forged = (lobby.round.is_some()).then_some(Frame::Lobby(forged));
            [sent].into_iter().chain(forged).collect()
        }
        _ => vec![sent],
    });
    world.command(0, START);
    world.run_until(seconds(5), |world| {
        world.machines.iter().all(|it| it.table().is_some())
    });
    world.run_for(seconds(1));
    world.crash(0);
    world.finish(&[1, 2]);
}

#[test]
fn somebody_who_never_signs_misses_the_round_of_a_party_and_is_told_why() {
    let mut world = party(5, 6, 2);
    world.cheat(3, |_, _, mut sent| {
        if let Frame::Presence(_, presence) = &mut sent {
            presence.agreement = None;
        }
        vec![sent]
    });
    world.machines[0].thinking_ms = None;
    world.command(0, START);
    world.run_for(seconds(13));
    assert_eq!(world.tables_at(3), [vec![0, 1, 2], vec![4, 5]]);
    assert_eq!(world.room_at(3).left_out, Some(LeftOut::Late));
}

#[test]
fn a_guest_who_is_killed_once_it_has_signed_comes_back_to_its_seat() {
    let mut world = party(32, 6, 1);
    world.command(0, START);
    world.run_until(seconds(1), |world| world.room_at(0).round == 1);
    world.crash(5);
    assert_eq!(world.machines[5].journal, None);
    world.run_for(seconds(2));
    world.restart(5);
    assert_eq!(world.finish(&[3, 4, 5]).present().len(), 3);
}

#[test]
fn a_command_that_cannot_be_carried_out_is_refused_with_its_reason() {
    use crate::Reason::*;
    let mut world = party(1, 6, 2);
    world.machines[0].thinking_ms = None;
    world.assert_refused(1, Command::Resign, NotPlaying);
    world.assert_refused(0, Command::CloseRound, NoGameOn);
    world.ask(0, START);
    world.assert_refused(1, Command::EndGame, NotHeldUp);
    world.assert_refused(1, Command::Rematch, AtParty);
    world.assert_refused(1, Command::CloseRound, NotHost);
    world.assert_refused(1, Command::Roll(999), NotDue);
    world.assert_refused(0, START, GameOn);
}
