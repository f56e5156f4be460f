//! Files of each released format, which every later version must open whole.

use std::cell::RefCell;
use std::path::Path;
use std::rc::Rc;

use cavalcade_core::Colour::{Blue, Red};
use cavalcade_core::{Game, Level, Record};

use super::forgeries::eventful_record;
use crate::simulator::world::{World, seconds, terms};
use crate::{Chat, Command, Journal, Phrase, Prompt, SeatPlan};

const RECORD: &[u8] = include_bytes!("../../../../../tests/samples/four-players-v1.cavalcade");
const ALONE: &[u8] = include_bytes!("../../../../../tests/samples/one-player-v1.journal");
const AMONG_THREE: &[u8] = include_bytes!("../../../../../tests/samples/three-players-v1.journal");

#[test]
fn a_version_1_record_opens() {
    let record = Record::from_bytes(RECORD).unwrap();
    let log = record.log();
    assert_eq!(
        log.head().to_string(),
        "eb6e3bf57714a110e235925332e2d660869e5ad6bf8883775355bf8b1b6c1101"
    );
    assert_eq!(
        (
            log.drops()[Red],
            log.members().len(),
            log.position().plays(Blue)
        ),
        (1, 3, true)
    );
    assert_eq!(record.to_bytes(), RECORD);
}

#[test]
fn a_version_1_journal_opens_and_its_game_goes_on() {
    let saved = Journal::read(ALONE).unwrap().log().mark();
    let mut world = World::new(0, 1);
    world.machines[0].journal = Some(ALONE.to_vec());
    world.restart(0);
    assert_eq!(world.machines[0].prompt(), Some(Prompt::Move));
    assert!(world.finish(&[0]).find(saved).is_some());
    assert_eq!(Journal::read(AMONG_THREE).unwrap().log().present().len(), 3);
}

/// Keeps what the other machines send to machine 1, in the form of the wire fuzzer's input.
fn tap(world: &mut World, tape: &Rc<RefCell<Vec<u8>>>) {
    for from in [0, 2] {
        let tape = tape.clone();
        world.cheat(from, move |_, to, frame| {
            let (bytes, mut tape) = (frame.to_bytes(), tape.borrow_mut());
            if to == 1 && tape.len() < 6000 {
                tape.extend([from as u8, 0]);
                tape.extend((bytes.len() as u16).to_be_bytes());
                tape.extend(bytes);
            }
            vec![frame]
        });
    }
}

#[test]
#[ignore = "writes samples of today's formats and the fuzzer's seeds into the folder SAMPLES"]
fn write_samples() {
    let folder = std::env::var("SAMPLES").unwrap();
    let write =
        |name: &str, bytes: &[u8]| std::fs::write(Path::new(&folder).join(name), bytes).unwrap();
    let compact_journal = |world: &mut World, address: usize| {
        world.drive(address, |node, _| node.set_note(b"-".to_vec()));
        world.drive(address, |node, _| node.set_note(Vec::new()));
        world.machines[address].journal.clone().unwrap()
    };
    write("four-players.cavalcade", &eventful_record());

    let mut world = World::new(1, 1);
    world.start(
        terms(Game::PetitsChevaux, 2),
        vec![SeatPlan::Computer(Level::Medium)],
    );
    world.stop_at(0, Prompt::Move);
    write("one-player.journal", &compact_journal(&mut world, 0));

    let (mut world, tape) = (World::new(1, 3), Rc::default());
    tap(&mut world, &tape);
    world.start(terms(Game::CaNgua, 2), Vec::new());
    world.stop_at(0, Prompt::Roll);
    write("wire-lobby", &[vec![128], tape.take()].concat());
    write("three-players.journal", &compact_journal(&mut world, 1));
    world.command(0, Command::Say(Chat::Phrase(Phrase::Sorry)));
    world.click(0);
    world.command(2, Command::Leave);
    world.wake(0);
    world.run_for(seconds(1));
    write("wire-table", &[vec![0], tape.take()].concat());
}
