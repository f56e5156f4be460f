//! Whether friends in other homes could reach this device, and what to do if not.

use cavalcade_net::{Failure, Findings, Route, Verdict};
use eframe::egui::{Context, Ui};

use crate::platform::{self, PlayerConfig};
use crate::window::app_state::{AppRequest, AppState};
use crate::window::art::Icon;
use crate::window::task::Task;
use crate::window::text::{errors, tr};
use crate::window::theme::Palette;
use crate::window::widgets::{self, Button, announce, card, heading, note};

pub struct CheckScreen(Task<Result<Findings, Failure>>);

impl CheckScreen {
    pub fn start(ctx: &Context, player: PlayerConfig) -> Self {
        Self(Task::spawn(ctx, platform::check_connection(player)))
    }

    #[cfg(test)]
    pub fn showing(ctx: &Context, findings: Findings) -> Self {
        Self(Task::spawn(ctx, async move { Ok(findings) }))
    }

    pub fn show(&mut self, ui: &mut Ui, app: &mut AppState) -> bool {
        let mut is_asked_again = false;
        let is_left = widgets::titled_screen(ui, &tr!("check-title"), 560.0, |ui| {
            widgets::scroll(ui, "check", |ui| {
                let is_over = self.0.is_over();
                match self.0.result() {
                    Some(Ok(findings)) => {
                        card(ui, |ui| verdict(ui, *findings));
                        card(ui, |ui| details(ui, *findings));
                    }
                    Some(Err(Failure::Network(cause))) => {
                        let advice = tr!("advice-network", cause = cause.as_str());
                        card(ui, |ui| widgets::complaint(ui, advice));
                    }
                    _ if is_over => card(ui, |ui| widgets::complaint(ui, tr!("task-failed"))),
                    _ => card(ui, |ui| {
                        announce(&heading(ui, tr!("check-running")));
                        note(ui, tr!("check-running-about"));
                    }),
                }
                let again = Button::new(tr!("check-again")).icon(Icon::AGAIN).wide();
                is_asked_again = is_over && again.clicked(ui);
            });
        });
        if is_asked_again {
            app.ask(AppRequest::CheckConnection);
        }
        is_left || is_asked_again
    }
}

fn verdict(ui: &mut Ui, findings: Findings) {
    let (title, advice) = match findings.verdict {
        Verdict::Reachable(Route::Direct) => (tr!("check-yes"), tr!("check-direct")),
        Verdict::Reachable(Route::Relayed) if findings.udp == Some(false) => {
            (tr!("check-yes"), tr!("check-relayed-only"))
        }
        Verdict::Reachable(Route::Relayed) => (tr!("check-yes"), tr!("check-relayed")),
        Verdict::ByLinkOnly(_) => (tr!("check-link"), tr!("check-link-about")),
        Verdict::Unreachable(cause) => (tr!("check-no"), errors::hindrance(cause)),
        Verdict::KeptNearby => (tr!("check-no"), tr!("check-nearby")),
    };
    announce(&heading(ui, title));
    widgets::prose(ui, &advice);
}

fn details(ui: &mut Ui, findings: Findings) {
    let palette = Palette::of(ui);
    // What friends can do without is no cause for alarm.
    let lacking = match findings.verdict {
        Verdict::Reachable(_) => palette.soft_ink,
        _ => palette.bad,
    };
    let is_direct = findings.verdict.route() == Some(Route::Direct);
    let rows = [
        (
            Some(findings.meeting_point),
            tr!("check-point"),
            tr!("check-no-point"),
        ),
        (
            Some(findings.relay),
            tr!("check-relay"),
            tr!("check-no-relay"),
        ),
        (Some(is_direct), tr!("check-open"), tr!("check-not-open")),
        (findings.udp, tr!("check-udp"), tr!("check-no-udp")),
    ];
    for (answer, yes, no) in rows {
        let (icon, ink, words) = match answer {
            Some(true) => (Icon::CHECK, palette.good, yes),
            Some(false) => (Icon::CLOSE, lacking, no),
            None => continue,
        };
        ui.horizontal_top(|ui| {
            widgets::icon(ui, icon, 20.0, ink);
            ui.vertical(|ui| ui.label(words));
        });
    }
}
