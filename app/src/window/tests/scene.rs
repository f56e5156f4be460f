//! One screen by itself, in a state that the test has chosen.

use std::fs;
use std::sync::Arc;
use std::time::Duration;

use cavalcade_core::Record;
use cavalcade_net::{Command, Plan, Preferences, SessionView};
use eframe::egui::{CentralPanel, Context, Frame, Theme, Ui};
use egui_kittest::Harness;
use tempfile::TempDir;

use super::peers::Peers;
use super::{DESKTOP, User, run_frame};
use crate::platform::Storage;
use crate::settings::{Percent, Settings, Speed};
use crate::window::app::notices::Notices;
use crate::window::app::room_screen::{self, RoomScreen};
use crate::window::app_state::{AppRequest, AppState};
use crate::window::screens::{HistoryScreen, Home, Subscreen};
use crate::window::text::tr;
use crate::window::{app, theme};

pub struct Scene {
    pub app: AppState,
    pub screen: Screen,
    /// Alters the peers' view, for what an honest table in memory does not bring about.
    pub retouch: fn(&mut SessionView),
    pub notices: Notices,
    /// What the table was last told.
    preferences: Preferences,
    _folder: TempDir,
}

pub enum Screen {
    Home(Home),
    Subscreen(Subscreen),
    Room(Box<RoomScreen>, Peers),
}

impl Screen {
    pub fn room(peers: Peers, plan: Option<Plan>) -> Self {
        Self::Room(Box::new(RoomScreen::new(peers.view(), plan)), peers)
    }
}

impl Scene {
    /// Silent, with no animation, no explanation and no automatic move.
    pub fn open(screen: Screen, step_seconds: f32) -> Harness<'static, Self> {
        let folder = TempDir::new().unwrap();
        let mut settings = Settings::default();
        (
            settings.window.volume,
            settings.window.speed,
            settings.window.auto_move,
        ) = (Percent(0), Speed::Instant, false);
        settings.window.explain = false;
        let app = AppState::new(settings, Storage::new(Some(folder.path().into())).unwrap());
        let builder = Harness::builder()
            .with_size(DESKTOP)
            .with_theme(Theme::Light)
            .with_step_dt(step_seconds);
        let mut has_fonts = false;
        let show = move |ui: &mut Ui, scene: &mut Self| {
            if std::mem::replace(&mut has_fonts, true) {
                run_frame(ui, scene)
            } else {
                app::install(ui)
            }
        };
        let mut window = builder.build_ui_state(
            show,
            Self {
                app,
                screen,
                retouch: |_| {},
                notices: Notices::default(),
                preferences: Preferences::default(),
                _folder: folder,
            },
        );
        window.settle();
        window
    }

    pub fn at(peers: Peers) -> Harness<'static, Self> {
        Self::open(Screen::room(peers, None), 0.25)
    }

    /// Opens the screen that a click has asked for.
    pub fn follow_request(window: &mut Harness<'static, Self>) {
        let ctx = window.ctx.clone();
        let scene = window.state_mut();
        let Some(AppRequest::Open(destination)) = scene.app.take_requests().pop() else {
            panic!("no screen was asked for");
        };
        scene.screen = Screen::Subscreen(Subscreen::open(&ctx, &scene.app, destination));
        window.settle();
    }

    pub fn peers(&mut self) -> &mut Peers {
        match &mut self.screen {
            Screen::Room(_, peers) => peers,
            _ => panic!("this screen has no table"),
        }
    }
}

impl eframe::App for Scene {
    fn logic(&mut self, ctx: &Context, _: &mut eframe::Frame) {
        if let Screen::Room(screen, peers) = &mut self.screen {
            for command in screen.handle.take_commands() {
                peers.command(0, command);
            }
            let preferences = screen.adjusted(Preferences::default());
            if std::mem::replace(&mut self.preferences, preferences) != preferences {
                peers.command(0, Command::Prefer(preferences));
            }
            for event in peers.events.drain(..) {
                room_screen::tell(&event, &mut self.notices);
            }
            let mut view = peers.view();
            (self.retouch)(Arc::make_mut(&mut view));
            screen.advance(ctx, &mut self.app, &mut self.notices, view, peers.now);
        }
    }

    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        app::ignore_held_keys(ui);
        let frame = Frame::new().fill(theme::Palette::of(ui).background);
        CentralPanel::default()
            .frame(frame)
            .show(ui, |ui| match &mut self.screen {
                Screen::Home(home) => home.show(ui, &mut self.app),
                Screen::Subscreen(subscreen) => _ = subscreen.show(ui, &mut self.app),
                Screen::Room(screen, _) => screen.show(ui, &mut self.app),
            });
        self.notices.show(ui);
    }
}

/// Lets this many seconds pass in the room, and the window see each of them.
pub fn pass(window: &mut Harness<Scene>, seconds: u32) {
    for _ in 0..seconds {
        window.state_mut().peers().pass(Duration::from_secs(1));
        window.step();
    }
    window.settle();
}

/// Red's first move, as places, once it can no longer be taken back.
pub fn played(window: &mut Harness<Scene>) -> Option<(u8, u8)> {
    if let Screen::Room(screen, _) = &mut window.state_mut().screen {
        screen.handle.send_held();
    }
    window.step();
    let plies = window.state_mut().peers().table(0).log.plies();
    let chosen = plies.first()?.chosen?;
    Some((chosen.from.get(), chosen.to.get()))
}

/// Has another node do something, and the room hear of it.
pub fn command(window: &mut Harness<Scene>, node: usize, command: Command) {
    window.state_mut().peers().command(node, command);
    pass(window, 1);
}

/// Puts a record in the data folder, and shows the history.
pub fn show_history(window: &mut Harness<'static, Scene>, record: &Record) {
    let folder = window.state().app.storage.folder().path().join("records");
    fs::create_dir_all(&folder).unwrap();
    fs::write(folder.join("game.cavalcade"), record.to_bytes()).unwrap();
    let history = HistoryScreen::new(&window.ctx, &window.state().app);
    window.state_mut().screen = Screen::Subscreen(Subscreen::History(Box::new(history)));
    window.settle();
    window.wait_for(&tr!("history-replay"));
}
