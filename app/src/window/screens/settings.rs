//! The settings screen.

use cavalcade_net::{MeetingPoint, PageUrl, StunServer};
use eframe::egui::Ui;

use crate::platform::{self, Effect};
use crate::settings::{Appearance, Speed, TextSize, WindowSettings};
use crate::window::app_state::{AppRequest, AppState};
use crate::window::art::Icon;
use crate::window::parts::check_button;
use crate::window::text::{LOCALES, tr};
use crate::window::voice::VoiceSetup;
use crate::window::widgets::{self, Button, caption, card, heading, segmented, switch_row};

/// Room for a dozen addresses.
const ADDRESS_CHARS: usize = 2048;

#[derive(Default)]
pub struct SettingsScreen {
    voice: VoiceSetup,
    /// The meeting points as they are being typed.
    typed: Option<String>,
    typed_stun: Option<String>,
    typed_page: Option<String>,
}

impl SettingsScreen {
    pub fn show(&mut self, ui: &mut Ui, app: &mut AppState) -> bool {
        widgets::titled_screen(ui, &tr!("settings"), 640.0, |ui| {
            widgets::scroll(ui, "settings", |ui| {
                card(ui, |ui| look_and_sound(ui, app));
                card(ui, |ui| playing(ui, &mut app.settings.window));
                card(ui, |ui| self.voice.show(ui, &mut app.settings.voice));
                card(ui, |ui| self.network(ui, app));
                card(ui, |ui| backup(ui, app));
            });
        })
    }

    fn network(&mut self, ui: &mut Ui, app: &mut AppState) {
        heading(ui, tr!("settings-network"));
        check_button::show(ui, app);
        let settings = &mut app.settings.network;
        // A page cannot be on the list of the rooms of its network.
        if !platform::IS_PAGE {
            let open = &mut settings.open_rooms;
            switch_row(ui, open, &tr!("open-rooms"), &tr!("open-rooms-about"));
        }

        caption(ui, tr!("meeting-points"));
        let written = || Vec::from_iter(settings.meeting_points.iter().map(ToString::to_string));
        let typed = self.typed.get_or_insert_with(|| written().join(" "));
        let field = widgets::code_field(ui, typed, &tr!("meeting-points-field"), ADDRESS_CHARS);
        match meeting_points_in(typed) {
            Some(points) if field.changed => settings.meeting_points = points,
            Some(points) if points.is_empty() => {}
            Some(points) => {
                _ = widgets::badge(ui, &tr!("meeting-points-used", count = points.len()))
            }
            None => widgets::complaint(ui, tr!("meeting-points-wrong")),
        }
        widgets::note(ui, tr!("meeting-points-about"));
        self.stun_servers(ui, &mut settings.stun_servers);
        self.published_page(ui, &mut settings.page);
    }

    fn stun_servers(&mut self, ui: &mut Ui, servers: &mut Vec<StunServer>) {
        caption(ui, tr!("stun-servers"));
        let written = || Vec::from_iter(servers.iter().map(ToString::to_string)).join(" ");
        let typed = self.typed_stun.get_or_insert_with(written);
        let field = widgets::code_field(ui, typed, &tr!("stun-servers-field"), ADDRESS_CHARS);
        let words = typed.split([' ', ',']).filter(|word| !word.is_empty());
        match words.map(str::parse).collect() {
            Ok(read) if field.changed => *servers = read,
            Ok(_) => {}
            Err(_) => widgets::complaint(ui, tr!("stun-servers-wrong")),
        }
        widgets::note(ui, tr!("stun-servers-about"));
    }

    fn published_page(&mut self, ui: &mut Ui, page: &mut Option<PageUrl>) {
        caption(ui, tr!("published-page"));
        let written = || page.as_ref().map(ToString::to_string).unwrap_or_default();
        let typed = self.typed_page.get_or_insert_with(written);
        let field = widgets::code_field(ui, typed, &tr!("published-page-field"), ADDRESS_CHARS);
        match typed.parse().ok() {
            None if !typed.trim().is_empty() => widgets::complaint(ui, tr!("published-page-wrong")),
            address if field.changed => *page = address,
            _ => {}
        }
        widgets::note(ui, tr!("published-page-about"));
    }
}

/// The addresses in a text, which may be the very lines that `cavalcade relay` printed.
fn meeting_points_in(text: &str) -> Option<Vec<MeetingPoint>> {
    let words = text.split(|letter: char| letter.is_whitespace() || "\",".contains(letter));
    let addresses = words.filter(|word| word.contains('/'));
    let points: Vec<_> = addresses
        .map(|word| word.parse().ok())
        .collect::<Option<_>>()?;
    (!points.is_empty() || text.trim().is_empty()).then_some(points)
}

fn backup(ui: &mut Ui, app: &mut AppState) {
    heading(ui, tr!("backup"));
    widgets::note(ui, tr!("backup-about"));
    widgets::pair(ui, |ui, index| {
        let (label, icon, request) = match index {
            0 => (tr!("backup-export"), Icon::SAVE, AppRequest::ExportBackup),
            _ => (tr!("backup-open"), Icon::FOLDER, AppRequest::ChooseBackup),
        };
        if Button::new(label).icon(icon).wide().clicked(ui) {
            app.ask(request);
        }
    });
}

fn look_and_sound(ui: &mut Ui, app: &mut AppState) {
    let settings = &mut app.settings.window;
    heading(ui, tr!("settings-look"));
    caption(ui, tr!("language"));
    let languages = LOCALES
        .iter()
        .map(|locale| (Some(locale.language), locale.name.to_owned()));
    segmented(
        ui,
        &tr!("language"),
        &mut settings.language,
        [(None, tr!("automatic"))].into_iter().chain(languages),
    );
    caption(ui, tr!("theme"));
    let themes = [
        (Appearance::System, tr!("automatic")),
        (Appearance::Light, tr!("theme-light")),
        (Appearance::Dark, tr!("theme-dark")),
    ];
    segmented(ui, &tr!("theme"), &mut settings.theme, themes);
    caption(ui, tr!("text-size"));
    let sizes = TextSize::CHOICES.map(|size| (size, tr!("percent", percent = size.percent())));
    segmented(ui, &tr!("text-size"), &mut settings.text_size, sizes);
    caption(ui, tr!("volume-level", percent = settings.volume.0));
    let volume = widgets::slider(ui, &mut settings.volume.0, 0..=100, 5, &tr!("volume"));
    if volume.drag_stopped() || (volume.changed() && !ui.input(|it| it.pointer.any_down())) {
        app.play(Effect::HorseOut);
    }
}

fn playing(ui: &mut Ui, settings: &mut WindowSettings) {
    heading(ui, tr!("settings-playing"));
    caption(ui, tr!("speed"));
    let speeds = [
        (Speed::Relaxed, tr!("speed-relaxed")),
        (Speed::Normal, tr!("speed-normal")),
        (Speed::Fast, tr!("speed-fast")),
        (Speed::Instant, tr!("speed-instant")),
    ];
    segmented(ui, &tr!("speed"), &mut settings.speed, speeds);
    let (name, about) = (tr!("explain"), tr!("explain-about"));
    if switch_row(ui, &mut settings.explain, &name, &about) {
        settings.explained.clear();
    }
    for (on, name, sentence) in [
        (
            &mut settings.auto_move,
            tr!("auto-move"),
            tr!("auto-move-about"),
        ),
        (
            &mut settings.auto_roll,
            tr!("auto-roll"),
            tr!("auto-roll-about"),
        ),
        (
            &mut settings.click_twice,
            tr!("click-twice"),
            tr!("click-twice-about"),
        ),
        (
            &mut settings.my_stable_nearest,
            tr!("my-stable-nearest"),
            tr!("my-stable-nearest-about"),
        ),
        (
            &mut settings.reduced_motion,
            tr!("reduced-motion"),
            tr!("reduced-motion-about"),
        ),
    ] {
        switch_row(ui, on, &name, &sentence);
    }
}
