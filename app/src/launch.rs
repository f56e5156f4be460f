//! What a front end is started with, whether by a command line or by a page's address.

use cavalcade_core::Name;
use cavalcade_net::{InviteError, MeetingPoint, Network, Plan, Preferences};

use crate::platform::{FileRef, PlayerConfig, Storage};
use crate::settings::Settings;

#[derive(Debug)]
pub struct Launch {
    pub storage: Storage,
    pub options: Options,
    pub opening: Opening,
}

/// What was asked for this run alone. It outranks the settings, and is not remembered.
#[derive(Debug, Default)]
pub struct Options {
    pub network: Network,
    pub meeting_points: Vec<MeetingPoint>,
    pub name: Option<Name>,
    pub preferences: Preferences,
}

/// The first thing to show.
#[derive(Debug)]
#[expect(clippy::large_enum_variant, reason = "a run has only one")]
pub enum Opening {
    Home,
    Record(FileRef),
    Table(Plan),
    /// Whoever clicked it has no terminal, so the window says what is wrong.
    BrokenLink(InviteError),
    /// The unfinished game in this journal.
    Resume(FileRef),
}

impl Options {
    /// The player, with whatever these options leave out taken from the settings.
    pub fn player(&self, settings: &Settings, usual_name: Name) -> PlayerConfig {
        PlayerConfig {
            name: self.name.clone().unwrap_or(usual_name),
            preferences: self.preferences,
            network: self.network,
            meeting_points: settings.network.meeting_points_unless(&self.meeting_points),
        }
    }
}
