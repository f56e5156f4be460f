//! The settings screen.

use eframe::egui::Ui;

use crate::audio::Effect;
use crate::settings::{Appearance, Speed, WindowSettings};
use crate::window::shell::Shell;
use crate::window::text::{LOCALES, tr};
use crate::window::voice::VoiceSetup;
use crate::window::widgets::{self, caption, card, heading, segmented, switch_row};

pub fn show(ui: &mut Ui, shell: &mut Shell, voice: &mut VoiceSetup) -> bool {
    widgets::page(ui, &tr!("settings"), 640.0, |ui| {
        widgets::scroll(ui, "settings", |ui| {
            card(ui, |ui| look_and_sound(ui, shell));
            card(ui, |ui| playing(ui, &mut shell.settings.window));
            card(ui, |ui| voice.show(ui, &mut shell.settings.voice));
            card(ui, |ui| {
                heading(ui, tr!("settings-network"));
                let open = &mut shell.settings.network.open_rooms;
                switch_row(ui, open, &tr!("open-rooms"), &tr!("open-rooms-about"), true);
            });
        });
    })
}

fn look_and_sound(ui: &mut Ui, shell: &mut Shell) {
    let settings = &mut shell.settings.window;
    heading(ui, tr!("settings-look"));
    caption(ui, tr!("language"));
    let languages = LOCALES
        .iter()
        .map(|locale| (Some(locale.language), locale.name.to_owned()));
    segmented(
        ui,
        &mut settings.language,
        [(None, tr!("automatic"))].into_iter().chain(languages),
    );
    caption(ui, tr!("theme"));
    let themes = [
        (Appearance::System, tr!("automatic")),
        (Appearance::Light, tr!("theme-light")),
        (Appearance::Dark, tr!("theme-dark")),
    ];
    segmented(ui, &mut settings.theme, themes);
    caption(ui, tr!("volume-level", percent = settings.volume.0));
    let volume = widgets::slider(ui, &mut settings.volume.0, 0..=100, 5, &tr!("volume"));
    if volume.drag_stopped() || (volume.changed() && !volume.dragged()) {
        shell.play(Effect::HorseOut);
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
    segmented(ui, &mut settings.speed, speeds);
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
        switch_row(ui, on, &name, &sentence, true);
    }
}
