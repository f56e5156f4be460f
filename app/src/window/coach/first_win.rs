//! Beating a level for the first time.

use cavalcade_core::{GameSummary, Holder, Level, Log, Seat, Terms};
use cavalcade_net::{Plan, RoomPlan, SeatPlan};
use eframe::egui::{Context, Ui};

use crate::window::app_state::{AppRequest, AppState};
use crate::window::art::Icon;
use crate::window::catalogue::Catalogue;
use crate::window::task::Task;
use crate::window::text::{tr, words};
use crate::window::widgets::{self, Button};

/// If this game was won against the computer: its level, unless History has a win as good.
pub fn look_for(ctx: &Context, app: &AppState, log: &Log) -> Option<Task<Option<Level>>> {
    let (charter, winners) = (log.charter(), log.outcome().winners);
    let (id, level) = (charter.id(), charter.level_faced()?);
    if winners.iter().all(|&it| charter.person_at(it).is_none()) {
        return None;
    }
    let storage = app.storage.clone();
    Some(Task::spawn(ctx, async move {
        let catalogue = Catalogue::whole(storage).await;
        let is_as_good = |game: &GameSummary| {
            let mut winners = game.people.iter().filter(|it| it.has_won);
            game.id != id
                && game.level >= Some(level)
                && winners.any(|it| catalogue.own_keys.contains(&it.person.key))
        };
        let is_first = !catalogue.games().any(is_as_good);
        is_first.then_some(level)
    }))
}

/// For the card that ends a game. It shows nothing unless the game was such a win.
pub fn offer_next_level(ui: &mut Ui, app: &mut AppState, log: &Log, is_networked: bool) {
    let charter = log.charter();
    let Some((_, level)) = app.first_win.filter(|&(game, _)| game == charter.id()) else {
        return;
    };
    ui.vertical_centered(|ui| {
        let news = tr!("first-win", level = words::level(level));
        widgets::announce(&widgets::badge(ui, &news));
    });
    // The offer would take the player out of a room with friends in it.
    if is_networked {
        return;
    }
    let Some(next) = Level::ALL.into_iter().find(|&it| it > level) else {
        return;
    };
    let offer = Button::new(tr!("first-win-next", level = words::level(next)));
    if offer.icon(Icon::CUP).wide().clicked(ui) {
        let seat = |seat: &Seat| match &seat.holder {
            Holder::Person(_, name) => (seat.colour, SeatPlan::Here(name.clone())),
            Holder::Computer(_) => (seat.colour, SeatPlan::Computer(next)),
        };
        let seats = charter.seats().iter().map(seat).collect();
        let terms = Terms {
            origin: None,
            ..charter.terms().clone()
        };
        app.settings.table.computer = next;
        app.ask(AppRequest::Start(Plan::Alone(RoomPlan::new(terms, seats))));
    }
}
