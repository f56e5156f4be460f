//! The window's top level, which chooses the screen.

mod active_session;
mod backups;
pub mod double_tap;
mod file_dialogs;
mod jobs;
pub mod leaving;
pub mod notices;
mod requests;
pub mod room_screen;
mod settings_saver;
mod updates;

use cavalcade_net::{Plan, Preferences, Search};
use eframe::egui::{
    CentralPanel, Context, Event, Frame, Id, Key, ThemePreference, Ui, UiBuilder, ViewportCommand,
};

use crate::launch::{DOWNLOAD_PAGE, Launch, Opening, Options};
use crate::platform::{self, FileRef, OpenRooms, PlayerConfig, browser};
use crate::settings::{Appearance, Language, SettingsFile};
use crate::window::app_state::{AppRequest, AppState, Departure};
use crate::window::lettering::{self, Lettering};
use crate::window::playback::pace;
use crate::window::room::RoomHandle;
use crate::window::screens::{Home, Subscreen};
use crate::window::text::{self, errors, tr};
use crate::window::viewport::Viewport;
use crate::window::widgets::{self, Tone};
use crate::window::{screen_reader, theme};
use active_session::ActiveSession;
use backups::Backups;
use double_tap::DoubleTap;
use file_dialogs::FileDialogs;
use jobs::Jobs;
use notices::Notices;
use settings_saver::SettingsSaver;

pub struct App {
    state: AppState,
    saver: SettingsSaver,
    system_language: Language,
    /// The command line's. A `--name` is forgotten on going to Home, which shows that of the settings.
    options: Options,
    jobs: Jobs,

    home: Home,
    open_rooms: Option<OpenRooms>,
    session: Option<ActiveSession>,
    /// A finished game's, unseen, until all its players have the record or another game starts.
    lingering: Option<ActiveSession>,
    /// The screens that lie over Home or the room. Only the last is seen. Each has an id of its
    /// own, or it would open where the one before was scrolled to.
    subscreens: Vec<(Id, Subscreen)>,
    double_tap: DoubleTap,
    notices: Notices,
    dialogs: FileDialogs,
    backups: Backups,
    /// Whether the site has been asked for the newer build that somebody in the room has.
    has_sought_update: bool,
    /// Set while the player is asked whether to leave.
    leaving: Option<After>,
    viewport: Viewport,
    lettering: Lettering,
    /// For the work that is left when the window closes.
    ctx: Context,
}

/// What follows leaving a game.
#[derive(Clone, Copy, PartialEq)]
enum After {
    Home,
    Quit,
}

impl App {
    pub fn new(ctx: &Context, launch: Launch) -> Self {
        install(ctx);
        let Launch {
            storage,
            options,
            opening,
        } = launch;
        let (file, settings) = SettingsFile::open(&storage);
        let (mut settings, trouble) = match settings {
            Ok(settings) => (settings, None),
            Err(trouble) => (trouble.usable_settings(), Some(trouble)),
        };
        let system_language = text::best_language(platform::preferred_languages());
        settings.welcome(system_language);
        let mut state = AppState::new(settings, storage.clone());
        state.lacks_page = !platform::IS_PAGE && !platform::serves_page();
        state.download_page = DOWNLOAD_PAGE;
        let mut app = Self {
            home: Home::new(ctx, &state),
            state,
            saver: SettingsSaver::new(file),
            system_language,
            options,
            jobs: Jobs::new(storage),
            open_rooms: None,
            session: None,
            lingering: None,
            subscreens: Vec::new(),
            double_tap: DoubleTap::default(),
            notices: Notices::default(),
            dialogs: FileDialogs::default(),
            backups: Backups::default(),
            has_sought_update: false,
            leaving: None,
            ctx: ctx.clone(),
            viewport: Viewport::new(ctx),
            lettering: Lettering::default(),
        };
        app.apply_settings(ctx);
        if let Some(trouble) = trouble {
            app.notices.tell(
                Tone::Bad,
                tr!("settings-broken", cause = trouble.to_string()),
            );
        }
        let is_nameless = app.options.name.is_none() && !app.state.has_name();
        match opening {
            Opening::Home => {}
            Opening::Record(file) => app.state.ask(AppRequest::OpenRecord(file)),
            // A page opens so only after a reload, and has asked already.
            Opening::Table(plan @ Plan::Join(..)) if is_nameless && !platform::IS_PAGE => {
                app.home.ask_name(plan)
            }
            Opening::Invited(plan) => app.home.ask_name(plan),
            Opening::Table(plan) => app.state.ask(AppRequest::Start(plan)),
            Opening::BrokenLink(error) => {
                let cause = errors::invite_error(&error);
                app.notices
                    .tell(Tone::Bad, tr!("link-broken", cause = cause));
            }
            Opening::Resume(file) => app.state.ask(AppRequest::Resume(file)),
        }
        app.serve(ctx);
        app
    }

    #[cfg(target_family = "wasm")]
    pub fn tell_of_records_taken_in(&mut self, count: usize) {
        if count > 0 {
            self.notices
                .tell(Tone::Good, tr!("records-taken-in", count = count));
        }
    }

    fn apply_settings(&mut self, ctx: &Context) {
        self.state.published_page = self.options.published_page(&self.state.settings);
        let settings = &self.state.settings.window;
        let language = settings.language.unwrap_or(self.system_language);
        text::set_language(language);
        if let Some(locale) = text::LOCALES.iter().find(|it| it.language == language) {
            platform::set_language(locale.tag);
        }
        ctx.set_theme(match settings.theme {
            Appearance::System => ThemePreference::System,
            Appearance::Light => ThemePreference::Light,
            Appearance::Dark => ThemePreference::Dark,
        });
        let fades = if settings.reduced_motion { 0.0 } else { 0.12 };
        if ctx.global_style().animation_time != fades {
            ctx.all_styles_mut(|style| style.animation_time = fades);
        }
        self.state.effects.set_volume(settings.volume.fraction());
        (self.state.effects).set_speakers(self.state.settings.voice.speakers.as_deref());
    }

    fn preferences(&self) -> Preferences {
        let mut preferences = self.options.preferences;
        preferences.computer_pace = pace::quickest_roll(self.state.settings.window.speed);
        preferences.pauses_timer = self.leaving.is_some() || !self.subscreens.is_empty();
        preferences
    }

    fn player(&self) -> PlayerConfig {
        PlayerConfig {
            preferences: self.preferences(),
            ..self.options.player(&self.state.settings, self.state.name())
        }
    }

    fn room(&self) -> Option<&RoomHandle> {
        self.session.as_ref().map(|session| &session.screen.handle)
    }

    fn is_in_room(&self) -> bool {
        self.session.is_some() || self.jobs.is_starting()
    }

    /// Looks round this network for as long as the player has nobody to play with.
    fn watch_neighbours(&mut self, ctx: &Context) {
        let is_seeking =
            |room: &RoomHandle| matches!(room.view().search, Some(Search::Players { .. }));
        if !self.room().is_none_or(is_seeking) {
            self.open_rooms = None;
        } else if self.open_rooms.is_none() && !self.jobs.is_starting() {
            let (network, ctx) = (self.options.network, ctx.clone());
            self.open_rooms = Some(OpenRooms::watch(network, move || ctx.request_repaint()));
        }
        let neighbours = self.open_rooms.as_ref().map(OpenRooms::neighbours);
        self.state.neighbours = neighbours.unwrap_or_default();
    }

    fn must_ask_before_leaving(&self, after: After) -> bool {
        (self.room()).is_some_and(|room| leaving::must_ask(room, after == After::Quit))
    }

    /// A phone's Back button closes what is on top, as Escape does, and else leaves the room.
    fn follow_back_button(&mut self, ctx: &Context) {
        let can_close = widgets::has_dialog(ctx)
            || !self.subscreens.is_empty()
            || (self.session.as_ref()).is_some_and(|it| it.screen.is_covered());
        platform::hold_back_button(can_close || self.session.is_some());
        if can_close {
            ctx.input_mut(|input| input.events.iter_mut().for_each(read_back_as_escape));
        } else if ctx.input(|input| input.key_pressed(Key::BrowserBack)) {
            self.state.ask(AppRequest::Leave);
        }
    }

    fn show_screen(&mut self, ui: &mut Ui) {
        let mut space = ui.max_rect();
        if !self.subscreens.is_empty()
            && self
                .room()
                .is_some_and(|room| leaving::call_back(ui, &mut space, room))
        {
            self.subscreens.clear();
        }
        match (self.subscreens.last_mut(), &mut self.session) {
            (Some((id, subscreen)), _) => {
                let mut own = ui.new_child(UiBuilder::new().id(*id).max_rect(space));
                if subscreen.show(&mut own, &mut self.state) {
                    self.subscreens.pop();
                    ui.request_repaint();
                }
            }
            (None, Some(session)) => session.show(ui, &mut self.state),
            (None, None) if self.jobs.is_starting() => {}
            (None, None) => self.home.show(ui, &mut self.state),
        }
        // The game may have ended, or the guests have gone, while the question was open.
        if (self.leaving).is_some_and(|after| !self.must_ask_before_leaving(after)) {
            self.leaving = None;
        }
        self.double_tap.swallow(ui);
        self.backups.show(ui, &self.state);
        if let (Some(after), Some(session)) = (self.leaving, &mut self.session)
            && leaving::confirm(
                ui,
                &mut self.state,
                &mut session.screen.handle,
                after == After::Quit,
            )
        {
            self.leaving = None;
        }
    }
}

impl eframe::App for App {
    fn logic(&mut self, ctx: &Context, _: &mut eframe::Frame) {
        self.collect(ctx);
        if let Some(session) = self.lingering.take_if(|it| !it.is_needed()) {
            self.jobs.end(ctx, session, Departure::ForNow);
        }
        self.watch_neighbours(ctx);
        let preferences = self.preferences();
        if let Some(session) = &mut self.session {
            session.advance(ctx, &mut self.state, &mut self.notices);
            session.prefer(preferences);
        }
        // A window that is closed from a task bar may be hidden, and Wayland would not raise it for
        // a question. Its game is saved for later.
        let can_ask = ctx.input(|input| input.viewport().close_requested() && input.focused);
        if can_ask && self.must_ask_before_leaving(After::Quit) {
            ctx.send_viewport_cmd(ViewportCommand::CancelClose);
            self.leaving = Some(After::Quit);
        }
    }

    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        ignore_held_keys(ui);
        self.follow_back_button(ui);
        self.viewport.advance(ui, &mut self.state.settings.window);
        self.lettering.advance(ui);
        let dropped = ui.input(|input| input.raw.dropped_files.clone());
        for file in dropped.into_iter().filter_map(FileRef::dropped) {
            self.state.ask(AppRequest::OpenRecord(file));
        }

        self.state.install_offer = browser::install_offer();
        self.state.can_share = browser::can_share();

        let before = self.state.settings.clone();
        let frame = Frame::new().fill(theme::Palette::of(ui).background);
        CentralPanel::default()
            .frame(frame)
            .show(ui, |ui| self.show_screen(ui));
        self.notices.show(ui);
        self.serve(ui);
        if before != self.state.settings {
            self.apply_settings(ui);
            ui.request_repaint();
        }
        // Not at each letter of a name, or each notch of a slider.
        if !ui.text_edit_focused()
            && !ui.egui_is_using_pointer()
            && let Err(error) = self.saver.save(ui, &self.state.settings)
        {
            self.notices.tell(
                Tone::Bad,
                tr!("settings-unsaved", cause = error.to_string()),
            );
        }
        self.update_if_idle(ui);
    }
}

impl Drop for App {
    fn drop(&mut self) {
        self.viewport.remember(&mut self.state.settings.window);
        if let Err(error) = self.saver.finish(&self.ctx, &self.state.settings) {
            tracing::warn!(%error);
        }

        if let Some(session) = self.session.take().or_else(|| self.lingering.take()) {
            self.jobs.end(&self.ctx, session, Departure::ForNow);
        }
        self.jobs.wait();
    }
}

/// What every screen relies on. It takes effect from the next frame.
pub(super) fn install(ctx: &Context) {
    theme::install(ctx);
    lettering::install(ctx);
    screen_reader::install(ctx);
}

fn read_back_as_escape(event: &mut Event) {
    if let Event::Key { key, .. } = event
        && *key == Key::BrowserBack
    {
        *key = Key::Escape;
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
