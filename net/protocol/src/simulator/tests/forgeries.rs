//! Records that have been tampered with, and what a true one gives away.

use cavalcade_core::protocol::{ByPlayer, Change, Claim, History, Label, Share};
use cavalcade_core::{Log, LogError, Phase, Players, Record, RecordError, Step};

use super::player;
use crate::simulator::world::{World, seconds};
use crate::{Command, Prompt};

/// A record with a drop, a return and a farewell in it.
pub fn eventful_record() -> Vec<u8> {
    let mut world = World::playing(1, 4);
    world.stop_at(0, Prompt::Roll);
    world.crash(0);
    world.stop_at(1, Prompt::Roll);
    world.restart(0);
    world.run_for(seconds(5));
    world.command(3, Command::Leave);
    world.wake(0);
    world.wake(1);
    assert_eq!(world.finish(&[0, 1, 2]).changes().count(), 3);
    world.machines[1].record.as_ref().unwrap().to_bytes()
}

#[test]
fn every_single_byte_change_to_a_record_is_refused() {
    let record = eventful_record();
    for index in 0..record.len() {
        assert!(Record::from_bytes(&record[..index]).is_err());
        let mut changed = record.clone();
        for _ in 1..=u8::MAX {
            changed[index] = changed[index].wrapping_add(1);
            assert!(Record::from_bytes(&changed).is_err(), "byte {index}");
        }
    }
    assert_eq!(
        Record::from_bytes(&[&record[..], &[0]].concat()),
        Err(RecordError::Damaged)
    );
}

#[test]
fn a_forger_who_mends_the_checksum_is_refused_too() {
    const HEADER: usize = 18;
    let record = eventful_record();
    let with_checksum = |body: &[u8]| {
        [
            &record[..HEADER],
            body,
            Label::Record.hash_bytes(&[body]).as_bytes(),
        ]
        .concat()
    };
    let body = &record[HEADER..record.len() - 32];
    assert!(Record::from_bytes(&with_checksum(body)).is_ok());
    for index in 0..body.len() {
        let mut changed = body.to_vec();
        changed[index] ^= 1;
        assert!(
            Record::from_bytes(&with_checksum(&changed)).is_err(),
            "byte {index}"
        );
    }
}

#[test]
fn a_shared_record_of_an_unfinished_game_tells_nothing_of_the_rolls_to_come() {
    let mut world = World::playing(2, 3);
    world.stop_at(0, Prompt::Roll);
    let next = world.machines[0].log().roll_number();
    let bytes = world.machines[0].replica().record().to_bytes();
    assert_eq!(
        Record::from_bytes(&bytes).unwrap().log().rolls(),
        world.machines[0].log().rolls()
    );
    let text = hex::encode(&bytes);
    for machine in &world.machines {
        let chain = &machine.replica().secrets().unwrap().chain;
        let holds_link = |number| text.contains(&chain.link(number).unwrap().to_string());
        assert!(holds_link(next - 1));
        assert!(!(next..next + 1000).any(holds_link));
        assert!(!text.contains(&hex::encode(chain.secret())));
    }
}

#[test]
fn three_against_one_cannot_change_their_move_once_they_have_its_link() {
    let mut world = World::playing(3, 4);
    world.stop_at_choice(1);
    let rolled = world.machines[0].log().clone();
    world
        .machines
        .iter_mut()
        .for_each(|machine| machine.thinking_ms = None);
    world.click(1);
    world.run_for(seconds(1));
    let played = world.machines[0].log().clone();
    let victims_reveal = world.machines[0].replica().current().reveals()[player(0)].clone();

    let with_victims_link = |log: &Log| {
        let mut reveals = ByPlayer::from_fn(|_| victims_reveal.clone());
        for colluder in 1..4 {
            let (machine, number) = (&world.machines[colluder], log.roll_number());
            let link = machine
                .replica()
                .secrets()
                .unwrap()
                .chain
                .link(number)
                .unwrap();
            let claim = Claim::Reveal(log.mark(), Some(Share { number, link }));
            reveals[player(colluder)] = Some(machine.sign(0, claim));
        }
        log.rolled(&reveals)
    };
    let Phase::Move(roll) = rolled.phase() else {
        panic!()
    };
    for chosen in rolled.position().legal_moves(rolled.rules(), roll) {
        let log = rolled.moved(chosen).unwrap();
        let expected = (log != played).then_some(LogError::BadSignature);
        assert_eq!(with_victims_link(&log).err(), expected);
    }
}

#[test]
fn a_minority_cannot_write_the_others_out_of_a_game() {
    let mut world = World::playing(4, 4);
    world.stop_at(0, Prompt::Roll);
    let log = world.machines[0].log();
    let keeping = |present: Players| {
        log.changed(Change {
            present,
            ..Change::default()
        })
    };
    assert_eq!(
        keeping(Players::from(player(0)) | player(1)),
        Err(LogError::NoQuorum)
    );

    let unsigned = keeping(log.present() - player(3)).unwrap();
    assert!(History::of(&unsigned).replay(log.charter()).is_ok());
    let own_seal = world.machines[0].sign(1, Claim::Reveal(unsigned.mark(), None));
    assert_eq!(
        Record::new(unsigned, vec![own_seal]),
        Err(RecordError::Unsigned)
    );
}

#[test]
fn a_farewell_cannot_be_moved_to_before_its_signers_last_move() {
    let mut world = World::playing(5, 2);
    world.stop_at(0, Prompt::Move);
    world.split(&[0]);
    world.click(0);
    world.command(0, Command::Leave);
    let leaver = world.machines[0].replica();
    let farewells = leaver
        .halts()
        .map(|halt| halt.message.signed.clone())
        .collect();
    let change = Change {
        present: player(1).into(),
        farewells,
        ..Change::default()
    };
    assert_eq!(
        leaver.settled().changed(change.clone()),
        Err(LogError::BadSignature)
    );
    assert!(leaver.log().changed(change).is_ok());
}

#[test]
fn an_unconfirmed_record_cannot_invent_drops() {
    let mut world = World::playing(6, 3);
    let log = world.finish(&[0, 1, 2]);
    let won = world.machines[0].log();
    let Some(&Step::Moved { chosen, .. }) = log.last() else {
        panic!()
    };
    let claim = |log: Log| {
        let seal = world.machines[0].sign(0, Claim::Reveal(log.mark(), None));
        Record::new(log, vec![seal]).map(|record| record.is_confirmed())
    };
    assert_eq!(claim(won.clone()), Ok(false));
    let drop = Change {
        present: won.present() - player(2),
        ..Change::default()
    };
    let with_drop = won
        .before()
        .unwrap()
        .changed(drop)
        .unwrap()
        .moved(chosen)
        .unwrap();
    assert_eq!(claim(with_drop), Err(RecordError::Unsigned));
}
