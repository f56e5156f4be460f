//! Journals that a crash or a failing disk has had its way with.

use cavalcade_core::{Game, Level};

use crate::simulator::world::{World, seconds, terms};
use crate::{Journal, JournalError, Prompt, SeatPlan};

/// One player's journal before and after one more write, and the steps of the game in each.
fn two_writes() -> [(Vec<u8>, u32); 2] {
    let mut world = World::new(1, 1);
    world.start(
        terms(Game::CaNgua, 2),
        vec![SeatPlan::Computer(Level::Medium)],
    );
    world.stop_at(0, Prompt::Roll);
    let now = |world: &World| {
        (
            world.machines[0].journal.clone().unwrap(),
            world.machines[0].log().steps(),
        )
    };
    let before = now(&world);
    world.click(0);
    [before, now(&world)]
}

fn steps_in(bytes: &[u8]) -> Result<u32, JournalError> {
    Journal::read(bytes).map(|journal| journal.log().steps())
}

#[test]
fn a_torn_last_write_is_dropped() {
    let [(before, old_steps), (after, new_steps)] = two_writes();
    assert!(new_steps > old_steps);
    assert_eq!(steps_in(&after), Ok(new_steps));
    for written in before.len()..after.len() {
        assert_eq!(
            steps_in(&after[..written]),
            Ok(old_steps),
            "cut at {written}"
        );
        let mut with_zeros = after[..written].to_vec();
        with_zeros.resize(after.len(), 0);
        assert_eq!(steps_in(&with_zeros), Ok(old_steps), "zeros from {written}");
    }
}

#[test]
fn any_other_damage_is_reported() {
    let [_, (journal, _)] = two_writes();
    for index in 0..journal.len() {
        let mut damaged = journal.clone();
        damaged[index] = damaged[index].checked_add(1).unwrap_or(1);
        assert!(steps_in(&damaged).is_err(), "byte {index}");
    }
    assert_eq!(steps_in(b""), Err(JournalError::NotAJournal));
    assert_eq!(
        steps_in(b"cavalcade journal\0\x09"),
        Err(JournalError::Version(9))
    );
}

#[test]
fn a_long_game_keeps_its_journal_small_and_its_note() {
    let mut world = World::playing_by(2, 2, terms(Game::PetitsChevauxTraditional, 4));
    world.drive(0, |node, _| node.set_note(b"a room code".to_vec()));
    let mut sizes = Vec::new();
    world.run_until(seconds(600), |world| {
        let journal = world.machines[0].journal.as_ref().unwrap();
        sizes.push(journal.len());
        matches!(sizes[..], [.., before, now] if now < before)
    });
    assert!(sizes.into_iter().max() < Some(270_000));
    let journal = Journal::read(world.machines[0].journal.as_ref().unwrap()).unwrap();
    assert_eq!(journal.note(), b"a room code");
}
