//! The way into a room: how far it has come, or where it stopped and what to try.

use cavalcade_core::{Colour, PlayerKey, Terms};
use cavalcade_net::{
    Failure, JoinStep, Neighbour, Offer, Plan, Refusal, Search, SessionView, Stage,
};
use eframe::egui::{Key, Rect, RichText, Ui, vec2};

use crate::window::app_state::{AppRequest, AppState};
use crate::window::art::Icon;
use crate::window::art::horse::Horse;
use crate::window::form;
use crate::window::parts::{house_rules, nearby};
use crate::window::text::{errors, tr, words};
use crate::window::theme::Palette;
use crate::window::widgets::{self, Button, announce, card, heading, note, strong};

pub fn show(ui: &mut Ui, app: &mut AppState, view: &SessionView, plan: Option<&Plan>) {
    let is_damaged = matches!(plan, Some(Plan::Join(link, _)) if link.is_damaged());
    let trouble = match (&view.failure, &view.room.stage) {
        (Some(Failure::NotJoined(step)), _) if is_damaged && *step < JoinStep::Entering => {
            Some(tr!("advice-damaged"))
        }
        (Some(failure), _) => Some(errors::failure(failure)),
        (None, Stage::Refused(refusal)) => Some(errors::refusal(*refusal)),
        _ => None,
    };
    // A host's own room opens in an instant, and a card would only flash.
    if trouble.is_none()
        && view.search.is_none()
        && !matches!(plan, Some(Plan::Join(..) | Plan::QuickMatch { .. }))
    {
        return;
    }
    let is_seeking = matches!(plan, Some(Plan::QuickMatch { .. }));
    let name = if is_seeking {
        tr!("seeking")
    } else {
        tr!("joining")
    };
    widgets::name_screen(ui, &name);
    let screen = ui.max_rect().shrink(10.0);
    let height = if app.neighbours.is_empty() {
        440.0
    } else {
        580.0
    };
    let rect =
        Rect::from_center_size(screen.center(), vec2(460.0, height)).with_max_y(screen.bottom());
    widgets::scrolling_column(ui, "joining", rect.intersect(screen), |ui| {
        card(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 10.0;
            match view.search {
                Some(Search::Players { gathered }) if trouble.is_none() => {
                    seeking(ui, app, gathered, plan);
                    if view.hindrance().is_some() {
                        widgets::complaint(ui, tr!("seeking-no-relay"));
                    }
                    other_games(ui, app, view.network_key, plan);
                }
                _ => joining(ui, view, plan, trouble.as_deref()),
            }
            if trouble.is_some() {
                second_chance(ui, app, view, plan);
            }
            let label = if trouble.is_some() {
                tr!("back")
            } else {
                tr!("cancel")
            };
            if Button::new(label).wide().clicked(ui)
                || ui.input(|input| input.key_pressed(Key::Escape))
            {
                app.ask(AppRequest::Leave);
            }
        });
    });
}

fn seeking(ui: &mut Ui, app: &mut AppState, gathered: usize, plan: Option<&Plan>) {
    let seats = match plan {
        Some(&Plan::QuickMatch {
            players: Some(players),
            ..
        }) => players,
        _ => Colour::ALL.len(),
    };
    heading(ui, tr!("seeking"));
    note(ui, tr!("seeking-about"));
    if seats > 2 {
        note(ui, tr!("strangers"));
    }
    if let Some(&Plan::QuickMatch { rules, .. }) = plan {
        strong(ui, words::game(rules.setup().game));
        house_rules::differences(ui, &Terms::new(rules));
    }
    let stall = (ui.available_width() / 4.0).min(form::either(ui, 90.0, 76.0));
    let (_, stalls) = ui.allocate_space(vec2(ui.available_width(), stall));
    for (index, colour) in Colour::ALL.into_iter().enumerate().take(seats) {
        let centre =
            stalls.center() + vec2(stall * (index as f32 - (seats as f32 - 1.0) / 2.0), 0.0);
        ui.painter()
            .circle_filled(centre, stall / 2.0 - 5.0, Palette::of(ui).well);
        if index < gathered {
            Horse::new(colour, centre, stall * 0.69).paint(ui.painter());
        }
    }
    ui.vertical_centered(|ui| announce(&strong(ui, tr!("seeking-count", count = gathered))));
    if Button::new(tr!("seeking-fill"))
        .icon(Icon::COMPUTER)
        .primary()
        .large()
        .wide()
        .clicked(ui)
    {
        app.ask(AppRequest::FillSeats);
    }
}

/// Offers to join those on this network who wait for something else.
fn other_games(ui: &mut Ui, app: &mut AppState, me: PlayerKey, plan: Option<&Plan>) {
    let wants_the_same = |it: &Neighbour| {
        matches!(plan, Some(&Plan::QuickMatch { rules, players })
            if (it.listing.rules, it.listing.offer) == (rules, Offer::QuickMatch { players }))
    };
    let mut others = app.neighbours.clone();
    others.retain(|it| it.has_seat() && it.key != me && !wants_the_same(it));
    if !others.is_empty() {
        announce(&strong(ui, tr!("seeking-others")));
    }
    for other in &others {
        if let Some(plan) = nearby::row(ui, other) {
            app.ask(AppRequest::Start(plan));
        }
    }
}

fn joining(ui: &mut Ui, view: &SessionView, plan: Option<&Plan>, trouble: Option<&str>) {
    let is_stuck = trouble.is_some();
    // A phone sleeps while its owner sends the invitation, and its guests may meet meanwhile.
    let is_waiting = match view.failure {
        Some(Failure::NotJoined(JoinStep::Entering)) => true,
        Some(Failure::NotJoined(JoinStep::Connecting)) => {
            !matches!(plan, Some(Plan::Join(link, _)) if link.is_damaged())
        }
        _ => false,
    };
    let title = match plan {
        _ if is_waiting => tr!("joining-waiting"),
        _ if !is_stuck => tr!("joining"),
        _ if view.room.stage == Stage::Refused(Refusal::Removed) => tr!("joining-removed"),
        Some(Plan::Join(..)) => tr!("joining-failed"),
        _ => tr!("room-failed"),
    };
    heading(ui, title);
    if let Some(Plan::Join(invitation, _)) = plan {
        // Of several codes in one message, this is the one that is being tried.
        let tried = view.invitation.as_ref().unwrap_or(invitation);
        widgets::badge(ui, &tried.code().to_string());
        if invitation.is_damaged() {
            widgets::complaint(ui, tr!("joining-damaged"));
        }
    }
    let reached = match (&view.failure, view.search) {
        (Some(Failure::NotJoined(step)), _) => Some(*step),
        (None, Some(Search::Room(step))) if trouble.is_none() => Some(step),
        _ => None,
    };
    if let Some(reached) = reached {
        steps(ui, reached, is_stuck && !is_waiting);
    }
    if let Some(trouble) = trouble {
        announce(&ui.label(RichText::new(trouble).line_height(Some(21.0))));
    }
}

fn steps(ui: &mut Ui, reached: JoinStep, is_stuck: bool) {
    let palette = Palette::of(ui);
    for (step, name) in [
        (JoinStep::ReachingMeetingPoint, tr!("joining-meeting-point")),
        (JoinStep::Searching, tr!("joining-searching")),
        (JoinStep::Connecting, tr!("joining-connecting")),
        (JoinStep::Entering, tr!("joining-entering")),
    ] {
        let (icon, ink) = match step {
            _ if step < reached => (Icon::CHECK, palette.good),
            _ if step > reached => (Icon::NEXT, palette.soft_ink),
            _ if is_stuck => (Icon::WARNING, palette.bad),
            _ => (Icon::CLOCK, palette.accent),
        };
        ui.horizontal(|ui| {
            widgets::icon(ui, icon, 20.0, ink);
            ui.label(RichText::new(name).color(ink));
        });
    }
}

/// Offers to try again where that could help.
fn second_chance(ui: &mut Ui, app: &mut AppState, view: &SessionView, plan: Option<&Plan>) {
    let (label, request) = match (&view.failure, &view.room.stage, plan) {
        (_, Stage::Refused(Refusal::SameIdentity), Some(plan)) => (
            tr!("new-identity"),
            AppRequest::StartWithNewIdentity(plan.clone()),
        ),
        (Some(Failure::NotJoined(_) | Failure::Network(_)), _, Some(plan))
        | (_, Stage::Refused(Refusal::Removed | Refusal::Crowded), Some(plan)) => {
            (tr!("try-again"), AppRequest::Start(plan.clone()))
        }
        _ => return,
    };
    if Button::new(label).primary().wide().clicked(ui) {
        app.ask(request);
    }
}
