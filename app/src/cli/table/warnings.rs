//! What a headless player is told on standard error, each thing once.

use std::path::PathBuf;

use cavalcade_net::{
    Attendance, Hindrance, LeftOut, Outdated, SessionView, StorageTrouble, TableView,
};

use crate::cli::output::{changed, tell};
use crate::launch::{Launch, Opening};
use crate::platform::DataDir;

#[derive(Default)]
pub struct Warnings {
    data_folder: PathBuf,
    /// The file that was taken up again.
    resumed: Option<PathBuf>,
    storage: Option<StorageTrouble>,
    outdated: Option<Outdated>,
    hindrance: Option<Hindrance>,
    lost_page_port: Option<u16>,
    left_out: Option<LeftOut>,
    is_left_behind: bool,
    may_be_over: bool,
    has_warned_of_seats: bool,
}

impl Warnings {
    pub fn new(launch: &Launch) -> Self {
        Self {
            data_folder: launch.storage.folder().path().to_owned(),
            resumed: match &launch.opening {
                Opening::Resume(file) => Some(file.path().to_owned()),
                _ => None,
            },
            ..Self::default()
        }
    }

    pub fn tell_new(&mut self, view: &SessionView) {
        if let Some(trouble) = changed(&mut self.storage, view.storage).flatten() {
            tell(format_args!("warning: {:?}: {trouble}", self.data_folder));
        }
        if let Some(outdated) = changed(&mut self.outdated, view.outdated).flatten() {
            tell(format_args!("warning: {outdated}"));
        }
        if let Some(cause) = changed(&mut self.hindrance, view.hindrance()).flatten() {
            let consequence = if view.among_strangers {
                "strangers, who meet only through a relay, can be found only on this network"
            } else {
                "players in other homes may not find this one"
            };
            tell(format_args!("warning: {cause}, so {consequence}"));
        }
        if let Some(port) = changed(&mut self.lost_page_port, view.lost_page_port).flatten() {
            tell(format_args!(
                "warning: another program has port {port}, so this room's phones cannot come \
                 back: close that one, and start this one again"
            ));
        }
        // With no rounds planned, a player who is left out gives up, and says why.
        let rounds = view
            .room
            .room
            .as_ref()
            .filter(|it| it.format.rounds().is_some());
        match changed(&mut self.left_out, rounds.and_then(|it| it.left_out)).flatten() {
            Some(LeftOut::Full) => {
                tell("note: every place is taken, and this player gets the first that is free")
            }
            Some(LeftOut::Started) => tell("note: this round began without this player"),
            Some(LeftOut::Late) => {
                tell("note: this player did not answer in time, so the round began without it")
            }
            None => {}
        }
        if let Some(table) = view.room.stage.table() {
            self.tell_of_table(table, view.among_strangers);
        }
    }

    fn tell_of_table(&mut self, table: &TableView, among_strangers: bool) {
        let is_left_behind = !table.who_are(Attendance::MovedOn).is_empty();
        if changed(&mut self.is_left_behind, is_left_behind) == Some(true) {
            tell("warning: another player has gone on from here as a new game");
        }
        let charter = table.log.charter();
        if !std::mem::replace(&mut self.has_warned_of_seats, true) && charter.players().len() > 1 {
            for signatory in charter
                .seatless()
                .iter()
                .filter_map(|it| charter.signatory(it))
            {
                let name = &signatory.name;
                tell(format_args!(
                    "warning: {name} has no seat, but has a hand in the dice and a vote"
                ));
            }
            if among_strangers && charter.players().len() > 2 {
                tell("warning: among more than two strangers, a majority may be one person");
            }
        }
        if changed(&mut self.may_be_over, table.may_be_over) == Some(true) {
            if let Some(Err(error)) = self.resumed.as_deref().map(DataDir::mark_unanswered) {
                tracing::info!(%error, "this game stays the first to be taken up");
            }
            let id = charter.id();
            tell(format_args!(
                "note: nobody has come, so this game may be over: ask its players. `cavalcade \
                 resume --discard {id:.8}` turns it into a record, and `--list` shows your others"
            ));
        }
    }
}
