use std::io;
use std::path::PathBuf;

use cavalcade_core::{GameId, Record};
use cavalcade_net::{JournalWrite, Store};

/// A store that keeps nothing, for a session that a test runs through the library.
pub struct NoDisk;

impl Store for NoDisk {
    fn write_journal(&mut self, _: GameId, _: &JournalWrite) -> io::Result<()> {
        Ok(())
    }

    fn remove_journal(&mut self, _: GameId) -> io::Result<()> {
        Ok(())
    }

    fn save_record(&mut self, _: &Record) -> io::Result<PathBuf> {
        Err(io::ErrorKind::Unsupported.into())
    }
}
