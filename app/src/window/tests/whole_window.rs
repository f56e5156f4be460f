//! The whole window, with real sessions and a data folder, on loopback.

use std::fs;
use std::path::Path;

use cavalcade_net::Network;
use eframe::egui::{Key, OutputCommand, Ui};
use egui_kittest::Harness;
use tempfile::TempDir;

use super::{DESKTOP, User, run_frame};
use crate::launch::{Launch, Opening, Options};
use crate::platform::Storage;
use crate::settings::{Settings, SettingsFile};
use crate::window::app::App;

pub type Window = Harness<'static, Option<App>>;

/// A data folder for a player who reads English, hears nothing, knows the game and waits for no
/// animation.
/// `more` goes on from the `[window]` table of the settings.
pub fn folder(name: &str, more: &str) -> TempDir {
    let folder = TempDir::new().unwrap();
    let settings = format!(
        "name = '{name}'\n[window]\nlanguage = 'en'\nvolume = 0\nspeed = 'instant'\nexplain = false\n{more}"
    );
    fs::write(folder.path().join("settings.toml"), settings).unwrap();
    folder
}

pub fn saved_settings(folder: &TempDir) -> Settings {
    let storage = Storage::new(Some(folder.path().into())).unwrap();
    SettingsFile::open(&storage).1.unwrap()
}

/// Two seats with one horse each, and red to start.
pub const SHORT_GAME: &str =
    "[table]\nplayers = 'two-opposite'\nfirst = 'red'\n[table.rules]\nhorses = 1\n";

pub fn open(folder: &TempDir) -> Window {
    open_on(folder.path(), Opening::Home)
}

pub fn open_on(folder: &Path, opening: Opening) -> Window {
    let launch = Launch {
        storage: Storage::new(Some(folder.to_owned())).unwrap(),
        options: Options {
            network: Network::Loopback,
            ..Options::default()
        },
        opening,
    };
    let show =
        |ui: &mut Ui, app: &mut Option<App>| app.iter_mut().for_each(|app| run_frame(ui, app));
    let mut window = Harness::builder()
        .with_size(DESKTOP)
        .build_ui_state(show, None);
    *window.state_mut() = Some(App::new(&window.ctx, launch));
    window.settle();
    window
}

/// Rolls with Space, or moves with a number key, if it is this window's turn.
pub fn play_by_key(window: &mut Window) {
    if window.sees("Your dice box") {
        window.key(Key::Space);
    } else if window.sees("Pick a") {
        [Key::Num1, Key::Num2, Key::Num3, Key::Num4]
            .into_iter()
            .for_each(|key| window.key(key));
    }
}

/// Opens a room, and returns the link in what its Copy invitation button copies.
pub fn invite(host: &mut Window) -> String {
    host.click("With friends");
    host.click("Invite friends");
    host.wait_for("Friends on this network can join.");
    let mut link = None;
    host.wait_until("a link with an address", |host| {
        if let Some(button) = host.control("Copy invitation") {
            button.click_accesskit();
            host.step();
        }
        let copied =
            host.output()
                .platform_output
                .commands
                .iter()
                .find_map(|command| match command {
                    OutputCommand::CopyText(text) => text.lines().last().map(str::to_owned),
                    _ => None,
                });
        link = copied.filter(|text| {
            text.parse::<cavalcade_net::Invitation>()
                .unwrap()
                .inviter()
                .is_some()
        });
        link.is_some()
    });
    link.unwrap()
}
