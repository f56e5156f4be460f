//! What a front end is started with, whether by a command line or by a page's address.

use cavalcade_core::Name;
use cavalcade_net::{InviteError, MeetingPoint, Network, PageUrl, Plan, Preferences, StunServer};

use crate::platform::{FileRef, PlayerConfig, Storage};
use crate::settings::Settings;

/// Where the program is to be had, if the release was built with that.
pub const DOWNLOAD_PAGE: Option<&str> = option_env!("CAVALCADE_DOWNLOAD_URL");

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
    pub stun_servers: Vec<StunServer>,
    pub page: Option<PageUrl>,
    pub name: Option<Name>,
    pub preferences: Preferences,
}

/// The first thing to show.
#[derive(Debug)]
pub enum Opening {
    Home,
    #[cfg_attr(target_family = "wasm", expect(dead_code))]
    Record(FileRef),
    Table(Plan),
    /// The same, after the player has been asked for a name.
    #[cfg_attr(not(target_family = "wasm"), expect(dead_code))]
    Invited(Plan),
    /// Whoever clicked it has no terminal, so the window says what is wrong.
    BrokenLink(InviteError),
    /// This journal's game, or this saved room.
    Resume(FileRef),
}

impl Options {
    /// Where the web page is published: as asked, as set, or else as the release was built.
    pub fn published_page(&self, settings: &Settings) -> Option<PageUrl> {
        let built_in = || option_env!("CAVALCADE_PAGE_URL")?.parse().ok();
        let chosen = self.page.as_ref().or(settings.network.page.as_ref());
        chosen.cloned().or_else(built_in)
    }

    /// The player, with whatever these options leave out taken from the settings.
    pub fn player(&self, settings: &Settings, usual_name: Name) -> PlayerConfig {
        PlayerConfig {
            name: self.name.clone().unwrap_or(usual_name),
            preferences: self.preferences,
            network: self.network,
            page: self.published_page(settings),
            meeting_points: asked_or_set(&self.meeting_points, &settings.network.meeting_points),
            stun_servers: asked_or_set(&self.stun_servers, &settings.network.stun_servers),
        }
    }
}

fn asked_or_set<T: Clone>(asked: &[T], set: &[T]) -> Vec<T> {
    if asked.is_empty() { set } else { asked }.to_vec()
}
