//! The window's top level: which screen is shown, and what the screens ask for.

use std::time::Duration;

use cavalcade_core::Name;
use cavalcade_net::{MeetingPoint, Network, Plan, Preferences};
use eframe::egui::{
    CentralPanel, Context, Event, Frame, Key, ThemePreference, Ui, ViewportCommand,
};

use super::notices::Notices;
use super::records::{self, Errands};
use super::screens::{Home, Page, Replay};
use super::shell::{Departure, Request, Shell};
use super::sitting::Sitting;
use super::task::Task;
use super::text::{self, tr, words};
use super::widgets::Tone;
use super::{leaving, play, theme};
use crate::cli::{Launch, Opening};
use crate::settings::{Appearance, Language, SettingsError, SettingsFile};
use crate::storage::{self, Sitter};

pub struct App {
    shell: Shell,
    file: SettingsFile,
    system_language: Language,
    network: Network,
    /// From the command line. They outrank the settings, and are not remembered.
    meeting_points: Vec<MeetingPoint>,
    /// Only until the player goes to Home, which shows the name in the settings.
    name: Option<Name>,
    preferences: Preferences,

    home: Home,
    sitting: Option<Sitting>,
    /// A session that is being started, which reads the data folder.
    arrival: Option<Task<Sitting>>,
    /// The screens that lie over Home or the room. Only the last is seen.
    pages: Vec<Page>,
    notices: Notices,
    errands: Errands,
    /// Set while the player is asked whether to leave a game.
    leaving: Option<After>,
    /// The sessions that are saying their last words.
    farewells: Vec<Task<()>>,
    zoom: f32,
}

/// What follows leaving a game.
#[derive(Clone, Copy, PartialEq)]
enum After {
    Home,
    Quit,
}

impl App {
    pub fn new(ctx: &Context, launch: Launch) -> Self {
        theme::install(ctx);
        let Launch {
            data,
            network,
            meeting_points,
            name,
            preferences,
            opening,
        } = launch;
        let (file, settings) = SettingsFile::open(data.path());
        let (settings, trouble) = match settings {
            Ok(settings) => (settings, None),
            Err(trouble) => (Default::default(), Some(trouble)),
        };
        let shell = Shell::new(settings, data);
        let mut app = Self {
            home: Home::new(ctx, &shell),
            shell,
            file,
            system_language: text::best_language(sys_locale::get_locales()),
            network,
            meeting_points,
            name,
            preferences,
            sitting: None,
            arrival: None,
            pages: Vec::new(),
            notices: Notices::default(),
            errands: Errands::default(),
            leaving: None,
            farewells: Vec::new(),
            zoom: 1.0,
        };
        app.apply_settings(ctx);
        if let Some(trouble) = trouble {
            app.notices.tell(
                Tone::Bad,
                tr!("settings-broken", cause = trouble.to_string()),
            );
        }
        let is_nameless = app.name.is_none() && app.shell.settings.name.trim().is_empty();
        match opening {
            Opening::Home => {}
            Opening::Record(path) => app.shell.ask(Request::OpenRecord(path)),
            Opening::Table(plan @ Plan::Join(..)) if is_nameless => app.home.introduce(plan),
            Opening::Table(plan) => app.shell.ask(Request::Sit(plan)),
            Opening::BrokenLink(error) => {
                let cause = words::invite_error(&error);
                app.notices
                    .tell(Tone::Bad, tr!("link-broken", cause = cause));
            }
            Opening::Resume(path) => app.shell.ask(Request::Resume(path)),
        }
        app.serve(ctx);
        app
    }

    fn apply_settings(&mut self, ctx: &Context) {
        let settings = &self.shell.settings.window;
        text::speak(settings.language.unwrap_or(self.system_language));
        ctx.set_theme(match settings.theme {
            Appearance::System => ThemePreference::System,
            Appearance::Light => ThemePreference::Light,
            Appearance::Dark => ThemePreference::Dark,
        });
        let fades = if settings.reduced_motion { 0.0 } else { 0.12 };
        if ctx.global_style().animation_time != fades {
            ctx.all_styles_mut(|style| style.animation_time = fades);
        }
        self.shell.effects.set_volume(settings.volume.fraction());
        (self.shell.effects).set_speakers(self.shell.settings.voice.speakers.as_deref());
    }

    fn save_settings(&mut self) -> Result<(), SettingsError> {
        self.file.save(&self.shell.settings)
    }

    /// A very large window gets larger text too, and not only a larger board.
    fn fit_zoom(&mut self, ctx: &Context) {
        let size = ctx.content_rect().size() * ctx.zoom_factor();
        let zoom = ((size.x / 1150.0).min(size.y / 800.0) * 4.0)
            .floor()
            .max(4.0)
            / 4.0;
        if std::mem::replace(&mut self.zoom, zoom) != zoom {
            ctx.set_zoom_factor(zoom);
        }
    }

    /// The computer's rolls are paced so that the table does not run far ahead of the animation.
    fn preferences(&self) -> Preferences {
        let mut preferences = self.preferences;
        preferences.computer_pace =
            Duration::from_secs_f32(0.8 * play::tempo(self.shell.settings.window.speed));
        preferences
    }

    fn sitter(&self) -> Sitter {
        Sitter {
            name: self.name.clone().unwrap_or_else(|| self.shell.name()),
            preferences: self.preferences(),
            network: self.network,
            meeting_points: (self.shell.settings.network)
                .meeting_points_unless(&self.meeting_points),
        }
    }

    fn serve(&mut self, ctx: &Context) {
        for request in self.shell.take_requests() {
            ctx.request_repaint();
            match request {
                Request::Open(page) => self.pages.push(page),
                Request::Sit(plan) => self.sit(ctx, plan),
                Request::Resume(path) => {
                    match Sitting::resume(ctx, &self.shell.data, &self.sitter(), &path) {
                        Ok(sitting) => self.sitting = Some(sitting),
                        Err(error) => {
                            self.notices
                                .tell(Tone::Bad, records::unopened(&path, &error));
                            // Another window may have finished the game.
                            self.home.refresh(ctx, &self.shell);
                        }
                    }
                }
                Request::Discard(path) => {
                    if let Err(error) = self.shell.data.discard(&path) {
                        self.notices
                            .tell(Tone::Bad, records::unopened(&path, &error));
                    }
                    self.home.refresh(ctx, &self.shell);
                }
                Request::FillSeats => {
                    if let Some(sitting) = &self.sitting {
                        sitting.fill_seats(self.shell.settings.table.computer);
                    }
                }
                Request::Leave if self.is_playing() => self.leaving = Some(After::Home),
                Request::Leave => {
                    if let Some(sitting) = &self.sitting {
                        self.depart(ctx, sitting.room.departure());
                    }
                }
                Request::Depart(departure) => self.depart(ctx, departure),
                Request::OpenRecord(path) => match storage::read_record(&path) {
                    Ok(record) => self.pages.push(Page::Replay(Replay::new(record))),
                    Err(error) => self
                        .notices
                        .tell(Tone::Bad, records::unopened(&path, &error)),
                },
                Request::ChooseRecord => self.errands.choose(ctx),
                Request::Export(record) => self.errands.export(ctx, record),
            }
        }
    }

    fn is_playing(&self) -> bool {
        self.sitting
            .as_ref()
            .is_some_and(|sitting| sitting.room.is_playing())
    }

    /// A session that this one replaces ends first, so that the player keeps their identity.
    fn sit(&mut self, ctx: &Context, plan: Plan) {
        let (previous, data, sitter) =
            (self.sitting.take(), self.shell.data.clone(), self.sitter());
        let waker = ctx.clone();
        self.arrival = Some(Task::spawn(ctx, move || {
            if let Some(previous) = previous {
                previous.end(Departure::ForNow);
            }
            Sitting::start(&waker, &data, &sitter, plan)
        }));
    }

    fn depart(&mut self, ctx: &Context, departure: Departure) {
        self.name = None;
        if let Some(sitting) = self.sitting.take() {
            // Its journal may be gone or still locked until the session has ended.
            self.home.clear_shelf();
            self.farewells
                .push(Task::spawn(ctx, move || sitting.end(departure)));
        }
        if self.leaving.take() == Some(After::Quit) {
            ctx.send_viewport_cmd(ViewportCommand::Close);
        }
    }

    fn show_screen(&mut self, ui: &mut Ui) {
        let depth = self.pages.len();
        match (self.pages.last_mut(), &mut self.sitting) {
            (Some(page), _) => {
                if ui.push_id(depth, |ui| page.show(ui, &mut self.shell)).inner {
                    self.pages.pop();
                    ui.request_repaint();
                }
            }
            (None, Some(sitting)) => sitting.show(ui, &mut self.shell),
            (None, None) if self.arrival.is_some() => {}
            (None, None) => self.home.show(ui, &mut self.shell),
        }
        if let Some(sitting) = self.sitting.as_ref().filter(|_| depth > 0)
            && leaving::call_back(ui, &sitting.room)
        {
            self.pages.clear();
        }
        if let (Some(_), Some(sitting)) = (self.leaving, &self.sitting)
            && leaving::confirm(ui, &mut self.shell, sitting.room.is_networked())
        {
            self.leaving = None;
        }
    }
}

impl eframe::App for App {
    fn logic(&mut self, ctx: &Context, _: &mut eframe::Frame) {
        if let Some(sitting) = self.arrival.as_mut().and_then(Task::take) {
            (self.sitting, self.arrival) = (Some(sitting), None);
        }
        let preferences = self.preferences();
        let is_home = self.sitting.is_none() && self.arrival.is_none();
        self.home.watch_rooms(ctx, is_home.then_some(self.network));
        if let Some(sitting) = &mut self.sitting {
            sitting.advance(ctx, &mut self.shell, preferences, &mut self.notices);
        }
        if self
            .farewells
            .extract_if(.., |farewell| farewell.result().is_some())
            .count()
            > 0
        {
            self.home.refresh(ctx, &self.shell);
        }
        if ctx.input(|input| input.viewport().close_requested()) && self.is_playing() {
            ctx.send_viewport_cmd(ViewportCommand::CancelClose);
            // The question must be seen, even if the window was closed from the task bar.
            ctx.send_viewport_cmd(ViewportCommand::Minimized(false));
            ctx.send_viewport_cmd(ViewportCommand::Focus);
            self.leaving = Some(After::Quit);
        }
    }

    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        ignore_held_keys(ui);
        self.fit_zoom(ui);
        for path in ui
            .input(|input| input.raw.dropped_files.clone())
            .into_iter()
            .filter_map(|file| file.path)
        {
            self.shell.ask(Request::OpenRecord(path));
        }
        self.errands.collect(&mut self.shell, &mut self.notices);

        let before = self.shell.settings.clone();
        let page = Frame::new().fill(theme::Palette::of(ui).page);
        CentralPanel::default()
            .frame(page)
            .show(ui, |ui| self.show_screen(ui));
        self.notices.show(ui);
        self.serve(ui);
        if before != self.shell.settings {
            self.apply_settings(ui);
            ui.request_repaint();
        }
        // Not at each letter of a name, or each notch of a slider.
        if !ui.text_edit_focused()
            && !ui.egui_is_using_pointer()
            && let Err(error) = self.save_settings()
        {
            self.notices.tell(
                Tone::Bad,
                tr!("settings-unsaved", cause = error.to_string()),
            );
        }
    }
}

impl Drop for App {
    fn drop(&mut self) {
        if let Err(error) = self.save_settings() {
            tracing::warn!(%error);
        }

        if let Some(sitting) = self.sitting.take() {
            let departure = sitting.room.departure();
            sitting.end(departure);
        }
        self.farewells.drain(..).for_each(Task::wait);
    }
}

/// Space or Enter held down is one press, so it is one roll.
pub(super) fn ignore_held_keys(ctx: &Context) {
    let is_held = |event: &Event| {
        matches!(
            event,
            Event::Key {
                key: Key::Space | Key::Enter,
                repeat: true,
                ..
            }
        )
    };
    ctx.input_mut(|input| input.events.retain(|event| !is_held(event)));
}
