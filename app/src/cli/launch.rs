//! What the window is opened with.

use std::path::PathBuf;
use std::process::ExitCode;

use cavalcade_core::Name;
use cavalcade_net::{InviteError, MeetingPoint, Network, Plan, Preferences, Role, RoomCode};
use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use percent_encoding::percent_decode_str;

use super::WrongCall;
use super::output::tell;
use crate::settings::{Settings, SettingsFile};
use crate::storage::{DataDir, Sitter};

/// What the command line asks of a window, or of a headless table.
#[derive(Debug)]
pub struct Launch {
    pub data: DataDir,
    pub network: Network,
    /// From `--meet`. If there are none, those of the settings are used.
    pub meeting_points: Vec<MeetingPoint>,
    /// From `--name`. Without it, that of the settings is used.
    pub name: Option<Name>,
    pub preferences: Preferences,
    pub opening: Opening,
}

/// The first thing to show.
#[derive(Debug)]
#[expect(clippy::large_enum_variant, reason = "a run has only one")]
pub enum Opening {
    Home,
    Record(PathBuf),
    Table(Plan),
    /// Whoever clicked it has no terminal, so the window says what is wrong.
    BrokenLink(InviteError),
    /// The unfinished game in this journal.
    Resume(PathBuf),
}

/// Where things are kept, and how far the program may reach.
#[derive(Debug, Args)]
pub struct PlaceArgs {
    /// Where the identity, settings, games in progress and records live
    #[arg(long, value_name = "DIR")]
    data_dir: Option<PathBuf>,
    /// loopback: 127.0.0.1 only; lan: adds mDNS and the local addresses; internet: adds the DHT,
    /// relays, hole punching and port mapping
    #[arg(long, default_value = "internet", value_parser = networks())]
    network: Network,
    /// A meeting point to use in place of the built-in ones; may be repeated
    #[arg(long = "meet", value_name = "MULTIADDR")]
    meeting_points: Vec<MeetingPoint>,
}

fn networks() -> impl TypedValueParser<Value = Network> {
    let named = |name: String| Network::ALL.into_iter().find(|each| each.name() == name);
    PossibleValuesParser::new(Network::ALL.map(Network::name))
        .try_map(move |name| named(name).ok_or("unknown network"))
}

impl PlaceArgs {
    pub fn launch(self, opening: Opening) -> anyhow::Result<Launch> {
        if self.network != Network::Internet && !self.meeting_points.is_empty() {
            tell("warning: --meet has no effect without --network internet");
        }
        Ok(Launch {
            data: DataDir::new(self.data_dir)?,
            network: self.network,
            meeting_points: self.meeting_points,
            name: None,
            preferences: Preferences::default(),
            opening,
        })
    }
}

impl Opening {
    /// What the argument in `cavalcade LINK` or `cavalcade FILE` names.
    pub(super) fn of_argument(argument: PathBuf) -> Result<Self, WrongCall> {
        let text = argument.to_string_lossy();
        if text.to_ascii_lowercase().starts_with("cavalcade:") {
            let join = |invitation| Self::Table(Plan::Join(invitation, Role::Play(Vec::new())));
            Ok(text.parse().map_or_else(Self::BrokenLink, join))
        } else if let Some(path) = text.strip_prefix("file://") {
            // A desktop's menu entry passes a file this way.
            let path = percent_decode_str(path.trim_start_matches("localhost")).decode_utf8_lossy();
            Ok(Self::Record(path.into_owned().into()))
        } else if argument.exists() {
            Ok(Self::Record(argument))
        } else if let Ok(code) = text.parse::<RoomCode>() {
            Err(WrongCall(format!(
                "{argument:?} is no link or file; if it is a code, use `cavalcade join {code}`"
            )))
        } else {
            Err(WrongCall(format!(
                "{argument:?} is no link or file; a command goes first: see `cavalcade --help`"
            )))
        }
    }
}

impl Launch {
    /// The player, with whatever the command line left out taken from the settings.
    pub(super) fn sitter(&self) -> Sitter {
        let settings = SettingsFile::open(self.data.path())
            .1
            .unwrap_or_else(|error| {
                tell(format_args!("warning: {error}"));
                Settings::default()
            });
        let name = self.name.clone().or_else(|| Name::new(&settings.name).ok());
        Sitter {
            name: name.unwrap_or_else(|| Name::new("Player").expect("this is plain text")),
            preferences: self.preferences,
            network: self.network,
            meeting_points: settings.network.meeting_points_unless(&self.meeting_points),
        }
    }

    pub(super) fn open_window(self) -> anyhow::Result<ExitCode> {
        if let Opening::BrokenLink(error) = &self.opening {
            tell(format_args!("error: {error}"));
            // With no display, the terminal has had to do.
            crate::window::run(self).ok();
            return Ok(ExitCode::from(WrongCall::EXIT_CODE));
        }
        crate::window::run(self)?;
        Ok(ExitCode::SUCCESS)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn links_and_files_open_as_desktops_and_browsers_pass_them() {
        let open = |argument: &str| Opening::of_argument(argument.into());
        let file = open("file:///home/an/c%C3%A1%20ng%E1%BB%B1a.cavalcade");
        assert!(
            matches!(file, Ok(Opening::Record(path)) if path.as_os_str() == "/home/an/cá ngựa.cavalcade")
        );
        let link = open("cavalcade://join/7KQ2M-X9D4T/");
        assert!(matches!(link, Ok(Opening::Table(Plan::Join(..)))));
        assert!(open("hots").is_err());
        assert!(matches!(
            open("cavalcade://join/7KQ"),
            Ok(Opening::BrokenLink(_))
        ));
        let advice = open("7kq2mx9d4t").unwrap_err().to_string();
        assert!(advice.contains("cavalcade join 7KQ2M-X9D4T"));
    }
}
