//! For those who use the library in place of the program.

use std::io;
use std::path::PathBuf;

use cavalcade_core::{Colour, Game, GameId, Record, Terms};
use cavalcade_net::{FileId, JournalWrite, Plan, RoomPlan, SeatPlan, Store};

/// A store that keeps nothing.
pub struct NoDisk;

impl Store for NoDisk {
    fn write_journal(&mut self, _: GameId, _: &JournalWrite) -> io::Result<()> {
        Ok(())
    }

    fn remove_journal(&mut self, _: GameId) -> io::Result<()> {
        Ok(())
    }

    fn save_record(&mut self, _: &Record) -> io::Result<PathBuf> {
        Ok(PathBuf::new())
    }

    fn write_file(&mut self, _: FileId, _: &[u8]) -> io::Result<()> {
        Ok(())
    }

    fn remove_file(&mut self, _: FileId) -> io::Result<()> {
        Ok(())
    }
}

/// A game of Cờ cá ngựa that starts when one guest has come.
pub fn room_for_two(host: &str) -> Plan {
    let here = SeatPlan::Here(host.parse().expect("a plain name"));
    let seats = vec![(Colour::Red, here), (Colour::Yellow, SeatPlan::Open)];
    Plan::Host(RoomPlan::new(Terms::new(Game::CaNgua.rules()), seats))
}
