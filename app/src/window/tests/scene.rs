//! One screen by itself, in a state that the test has chosen.

use std::fs;
use std::sync::Arc;

use cavalcade_core::Record;
use cavalcade_net::{Plan, SessionView};
use eframe::egui::{CentralPanel, Context, Frame, Theme, Ui};
use egui_kittest::Harness;
use tempfile::TempDir;

use super::club::Club;
use super::{DESKTOP, Hands, run_frame};
use crate::platform::Storage;
use crate::settings::{Percent, Settings, Speed};
use crate::window::room_screen::RoomScreen;
use crate::window::screens::{History, Home, Page};
use crate::window::shell::Shell;
use crate::window::text::tr;
use crate::window::{app, theme};

pub struct Scene {
    pub shell: Shell,
    pub screen: Screen,
    /// Alters the club's view, for what an honest table in memory does not bring about.
    pub retouch: fn(&mut SessionView),
    _folder: TempDir,
}

pub enum Screen {
    Home(Home),
    Page(Page),
    Room(Box<RoomScreen>, Club),
}

impl Screen {
    pub fn room(club: Club, plan: Option<Plan>) -> Self {
        Self::Room(Box::new(RoomScreen::new(club.view(), plan)), club)
    }
}

impl Scene {
    /// Silent, with no animation and no automatic move.
    pub fn open(screen: Screen, step_seconds: f32) -> Harness<'static, Self> {
        let folder = TempDir::new().unwrap();
        let mut settings = Settings::default();
        (
            settings.window.volume,
            settings.window.speed,
            settings.window.auto_move,
        ) = (Percent(0), Speed::Instant, false);
        let shell = Shell::new(settings, Storage::new(Some(folder.path().into())).unwrap());
        let builder = Harness::builder()
            .with_size(DESKTOP)
            .with_theme(Theme::Light)
            .with_step_dt(step_seconds);
        let mut has_fonts = false;
        let show =
            move |ui: &mut Ui, scene: &mut Self| match std::mem::replace(&mut has_fonts, true) {
                true => run_frame(ui, scene),
                false => app::install(ui),
            };
        let mut window = builder.build_ui_state(
            show,
            Self {
                shell,
                screen,
                retouch: |_| {},
                _folder: folder,
            },
        );
        window.settle();
        window
    }

    pub fn at(club: Club) -> Harness<'static, Self> {
        Self::open(Screen::room(club, None), 0.25)
    }

    pub fn club(&mut self) -> &mut Club {
        match &mut self.screen {
            Screen::Room(_, club) => club,
            _ => panic!("this screen has no table"),
        }
    }
}

impl eframe::App for Scene {
    fn logic(&mut self, ctx: &Context, _: &mut eframe::Frame) {
        if let Screen::Room(screen, club) = &mut self.screen {
            for command in screen.room.take_commands() {
                club.command(0, command);
            }
            let mut view = club.view();
            (self.retouch)(Arc::make_mut(&mut view));
            screen.advance(ctx, &mut self.shell, view, club.now);
        }
    }

    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        app::ignore_held_keys(ui);
        let page = Frame::new().fill(theme::Palette::of(ui).page);
        CentralPanel::default()
            .frame(page)
            .show(ui, |ui| match &mut self.screen {
                Screen::Home(home) => home.show(ui, &mut self.shell),
                Screen::Page(page) => _ = page.show(ui, &mut self.shell),
                Screen::Room(screen, _) => screen.show(ui, &mut self.shell),
            });
    }
}

/// Puts a record in the data folder, and shows the history.
pub fn show_history(window: &mut Harness<'static, Scene>, record: &Record) {
    let folder = window.state().shell.storage.folder().path().join("records");
    fs::create_dir_all(&folder).unwrap();
    fs::write(folder.join("game.cavalcade"), record.to_bytes()).unwrap();
    let history = History::new(&window.ctx, &window.state().shell);
    window.state_mut().screen = Screen::Page(Page::History(Box::new(history)));
    window.settle();
    window.wait_for(&tr!("history-replay"));
}
