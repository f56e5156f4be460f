//! Turns the arguments into a [`Launch`].

use std::path::PathBuf;
use std::process::ExitCode;

use cavalcade_core::Name;
use cavalcade_net::{Invitation, MeetingPoint, Network, PageUrl, Plan, Role, RoomCode, StunServer};
use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use url::Url;

use super::WrongCall;
use super::output::tell;
use crate::launch::{Launch, Opening, Options};
use crate::platform::{PlayerConfig, Storage};
use crate::settings::SettingsFile;

/// Opens the window, and returns when it is closed.
pub type OpenWindow = fn(Launch) -> anyhow::Result<()>;

/// Where things are kept, and how far the program may reach.
#[derive(Debug, Args)]
pub struct LaunchArgs {
    /// Where the identity, settings, games in progress and records live
    #[arg(long, value_name = "DIR")]
    data_dir: Option<PathBuf>,
    /// loopback: 127.0.0.1 only; lan: adds mDNS and the local addresses; internet: adds the DHT,
    /// relays, hole punching and port mapping [default: internet]
    #[arg(long, value_parser = networks())]
    network: Option<Network>,
    /// A meeting point to use in place of the built-in ones; may be repeated
    #[arg(long = "meet", value_name = "MULTIADDR")]
    meeting_points: Vec<MeetingPoint>,
    /// A STUN server to use in place of the built-in ones; may be repeated
    #[arg(long = "stun", value_name = "HOST:PORT")]
    stun_servers: Vec<StunServer>,
    /// The published web page that invitations link to
    #[arg(long, value_name = "URL")]
    page: Option<PageUrl>,
}

fn networks() -> impl TypedValueParser<Value = Network> {
    let named = |name: String| Network::ALL.into_iter().find(|each| each.name() == name);
    PossibleValuesParser::new(Network::ALL.map(Network::name))
        .try_map(move |name| named(name).ok_or("unknown network"))
}

impl LaunchArgs {
    /// Keeps to loopback, unless a network was asked for.
    pub fn stay_off_the_network(&mut self) {
        self.network.get_or_insert(Network::Loopback);
    }

    pub fn launch(self, opening: Opening) -> anyhow::Result<Launch> {
        let network = self.network.unwrap_or_default();
        if network != Network::Internet && !self.meeting_points.is_empty() {
            tell("warning: --meet has no effect without --network internet");
        }
        Ok(Launch {
            storage: Storage::new(self.data_dir)?,
            options: Options {
                network,
                meeting_points: self.meeting_points,
                stun_servers: self.stun_servers,
                page: self.page,
                ..Options::default()
            },
            opening,
        })
    }
}

impl Opening {
    /// What the argument in `cavalcade LINK` or `cavalcade FILE` names.
    pub(super) fn of_argument(argument: PathBuf) -> Result<Self, WrongCall> {
        let text = argument.to_string_lossy();
        let join = |invitation| Self::Table(Plan::Join(invitation, Role::Play(Vec::new())));
        let is_scheme = |scheme| text.to_ascii_lowercase().starts_with(scheme);
        if ["cavalcade:", "https://", "http://"]
            .into_iter()
            .any(is_scheme)
        {
            Ok(text.parse().map_or_else(Self::BrokenLink, join))
        } else if is_scheme("file://")
            && let Ok(url) = Url::parse(&text)
            && let Ok(path) = url.to_file_path()
        {
            // A desktop's menu entry passes a file this way.
            Ok(Self::Record(path.into()))
        } else if argument.exists() {
            Ok(Self::Record(argument.into()))
        } else if let Ok(link) = text.parse::<Invitation>()
            && link.inviter().is_some()
        {
            Ok(join(link))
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
    pub(super) fn player(&self) -> PlayerConfig {
        let settings = SettingsFile::open(&self.storage).1.unwrap_or_else(|error| {
            tell(format_args!("warning: {error}"));
            error.usable_settings()
        });
        let name = Name::new(&settings.name).or_else(|_| Name::new("Player"));
        self.options
            .player(&settings, name.expect("this is plain text"))
    }

    pub(super) fn show_in(self, window: OpenWindow) -> anyhow::Result<ExitCode> {
        if let Opening::BrokenLink(error) = &self.opening {
            tell(format_args!("error: {error}"));
            // With no display, the terminal has had to do.
            window(self).ok();
            return Ok(ExitCode::from(WrongCall::EXIT_CODE));
        }
        window(self)?;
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
            matches!(file, Ok(Opening::Record(file)) if file.path().as_os_str() == "/home/an/cá ngựa.cavalcade")
        );
        let link = open("cavalcade://join/7KQ2M-X9D4T/");
        assert!(matches!(link, Ok(Opening::Table(Plan::Join(..)))));
        let quoted = open(include_str!(
            "../../../net/protocol/src/invite/samples/link-wrap-quoted.txt"
        ));
        assert!(matches!(quoted, Ok(Opening::Table(Plan::Join(..)))));
        assert!(open("hots").is_err());
        assert!(matches!(
            open("cavalcade://join/7KQ"),
            Ok(Opening::BrokenLink(_))
        ));
        let advice = open("7kq2mx9d4t").unwrap_err().to_string();
        assert!(advice.contains("cavalcade join 7KQ2M-X9D4T"));
    }
}
