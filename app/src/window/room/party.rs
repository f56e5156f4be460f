//! A party between its games: the tables of the round, the standings, and who is there.

use cavalcade_core::GameId;
use cavalcade_net::{Command, PartyPlan, PartyView, View};
use eframe::egui::{Context, Ui};

use super::layout::{self, RoomLayout};
use super::questions::Question;
use super::{Room, lobby, people, scores};
use crate::window::app_state::AppState;
use crate::window::art::Icon;
use crate::window::text::{tr, words};
use crate::window::widgets::{self, Button, card, heading, note, strong};

/// How long a result is shown before the screen moves on, in seconds.
const RESULT_TIME: f64 = 8.0;

/// What this player can do to take the party on.
#[derive(Clone, Copy)]
enum NextAction {
    Deal,
    CloseRound,
    Sit,
}

/// How far the party has come, in a few words.
pub fn progress(party: &PartyView) -> String {
    let rounds = party.programme.plan.rounds;
    match party.programme.rounds.len() {
        0 => tr!("party-ahead", rounds = rounds),
        _ if party.is_over() => tr!("party-final"),
        round if party.is_round_on() => tr!("party-round", round = round, rounds = rounds),
        round => tr!("party-after", round = round, rounds = rounds),
    }
}

pub fn show(ui: &mut Ui, app: &mut AppState, room: &mut Room, party: &PartyView) {
    let (view, programme) = (room.view(), &party.programme);
    let is_host = room.is_me(programme.host);
    let host = people::name_of(&view.room, programme.host).unwrap_or_default();
    let action = next_action(&view.room, party);
    let layout = RoomLayout {
        title: match is_host {
            true => tr!("party-yours"),
            false => tr!("party-theirs", name = host.as_str()),
        },
        leads_with_invitation: is_host && programme.rounds.is_empty(),
        status: status(&view.room, party),
        button: action.map(|action| button(action, party)),
    };
    let is_clicked = layout.show(ui, app, room, |ui, app, room| cards(ui, app, room, party));
    match action.filter(|_| is_clicked) {
        Some(NextAction::Deal) => room.send(Command::Deal),
        Some(NextAction::CloseRound) => room.ask(Question::CloseRound),
        Some(NextAction::Sit) => room.send(Command::Sit),
        None => {}
    }
}

fn next_action(view: &View, party: &PartyView) -> Option<NextAction> {
    let programme = &party.programme;
    let has_room = programme.people.len() < *PartyPlan::PEOPLE.end();
    let has_round_to_come = programme.rounds.len() < programme.plan.rounds && !party.is_host_gone;
    match view.key == programme.host {
        true if party.is_round_on() => Some(NextAction::CloseRound),
        true => has_round_to_come.then_some(NextAction::Deal),
        false if programme.name_of(view.key).is_some() => None,
        false => (has_round_to_come && has_room).then_some(NextAction::Sit),
    }
}

fn button(action: NextAction, party: &PartyView) -> Button {
    match action {
        NextAction::Deal => Button::new(tr!("party-deal", round = party.rounds_over + 1))
            .icon(Icon::PLAY)
            .primary()
            .enabled(party.present() > 1 && party.programme.dealing.is_empty()),
        NextAction::CloseRound => Button::new(tr!("party-close")).icon(Icon::CLOCK),
        NextAction::Sit => Button::new(tr!("party-sit")).icon(Icon::PLAY).primary(),
    }
}

fn status(view: &View, party: &PartyView) -> String {
    let programme = &party.programme;
    let running = programme
        .tables()
        .iter()
        .filter(|it| !it.is_over(&view.scoreboard));
    if party.is_over() {
        let leaders = scores::lines(view).into_iter().filter(|it| it.rank == 1);
        match words::list(leaders.map(|line| line.name)) {
            names if names.is_empty() => tr!("party-over"),
            names => tr!("party-won", names = names),
        }
    } else if party.is_round_on() {
        tr!("party-playing", tables = running.count())
    } else if party.is_host_gone {
        tr!("party-host-gone")
    } else if !programme.dealing.is_empty() {
        tr!("party-dealing")
    } else if view.key == programme.host {
        tr!("party-count", count = party.present())
    } else {
        let host = people::name_of(view, programme.host).unwrap_or_default();
        tr!("party-waiting", name = host)
    }
}

fn cards(ui: &mut Ui, app: &mut AppState, room: &mut Room, party: &PartyView) {
    let programme = &party.programme;
    let is_host = room.is_me(programme.host);
    if party.is_round_on() {
        card(ui, |ui| tables(ui, room, party));
        scores::card(ui, app, room, tr!("party-standings"));
    } else {
        scores::card(ui, app, room, progress(party));
    }
    card(ui, |ui| {
        lobby::game(ui, app, &programme.plan.terms, false);
        note(ui, tr!("party-scoring", rounds = programme.plan.rounds));
        ui.separator();
        guests(ui, app, room, party);
    });
    card(ui, |ui| {
        if is_host {
            layout::listing(ui, app, room);
        }
        offer_scoreboard(ui, room);
    });
}

fn offer_scoreboard(ui: &mut Ui, room: &mut Room) {
    let button = Button::new(tr!("scoreboard")).icon(Icon::SCREEN).wide();
    if button.clicked(ui) {
        room.open_scoreboard(ui);
    }
}

fn tables(ui: &mut Ui, room: &mut Room, party: &PartyView) {
    let view = room.view();
    heading(ui, progress(party));
    for (number, table) in (1..).zip(party.programme.tables()) {
        let players = (table.players.iter()).filter_map(|&key| people::name_of(&view.room, key));
        let who = |ui: &mut Ui| {
            ui.vertical(|ui| {
                ui.spacing_mut().item_spacing.y = 1.0;
                strong(ui, tr!("party-table", number = number));
                note(ui, words::list(players));
            });
        };
        let may_watch = !table.players.contains(&view.room.key) && !room.is_playing();
        widgets::row_with_end(ui, 36.0, who, |ui| {
            let watch = Button::new(tr!("party-watch")).icon(Icon::EYE).small();
            if table.is_over(&view.room.scoreboard) {
                widgets::badge(ui, &tr!("party-finished"));
            } else if may_watch && watch.clicked(ui) {
                room.send(Command::WatchTable(table.game));
            }
        });
    }
}

fn guests(ui: &mut Ui, app: &AppState, room: &mut Room, party: &PartyView) {
    let (view, programme) = (room.view(), &party.programme);
    let is_host = room.is_me(programme.host);
    ui.spacing_mut().item_spacing.y = 6.0;
    for (key, name) in &programme.people {
        let label = people::label(&view.room, *key, name);
        people::person(ui, room, *key, None, &label, |ui, room| {
            if room.is_me(*key) {
                if !is_host {
                    people::offer_watching(ui, room);
                }
                people::offer_renaming(ui, room, name);
            } else if is_host {
                people::offer_removal(ui, room, *key, &label);
            }
        });
    }
    if programme.name_of(view.room.key).is_none() {
        people::self_as_spectator(ui, app, room);
    }
    people::spectators(ui, room, is_host);
    people::removed(ui, room);
}

/// What somebody at a table needs of the party: the other tables, and a host the end of the round.
pub fn beside_table(ui: &mut Ui, room: &mut Room, party: &PartyView) {
    ui.separator();
    tables(ui, room, party);
    let may_close = room.is_me(party.programme.host) && party.is_round_on();
    if may_close && button(NextAction::CloseRound, party).wide().clicked(ui) {
        room.ask(Question::CloseRound);
    }
    if !room.is_playing() {
        offer_scoreboard(ui, room);
    }
}

/// Where the screen goes after a result: to a table that still plays, or else to the standings.
pub fn after_result(view: &View, finished: GameId) -> Option<Command> {
    let mut tables = view.party.as_ref()?.programme.tables().iter();
    let next = tables.find(|it| {
        it.game != finished && !it.is_over(&view.scoreboard) && !it.players.contains(&view.key)
    });
    Some(next.map_or(Command::BackToLobby, |it| Command::WatchTable(it.game)))
}

/// Moves the screen on by itself, once a result has been on it for a while.
#[derive(Default)]
pub struct ResultTimer {
    /// The game whose result is shown, and since when.
    shown: Option<(GameId, f64)>,
    sent: Option<Command>,
}

impl ResultTimer {
    pub fn advance(&mut self, ctx: &Context, room: &mut Room, finished: Option<GameId>) {
        if self.shown.map(|it| it.0) != finished {
            (self.shown, self.sent) = (finished.map(|game| (game, ctx.time())), None);
        }
        let Some((game, since)) = self.shown else {
            return;
        };
        let Some(next) = after_result(&room.view.room, game) else {
            return;
        };
        let wait = since + RESULT_TIME - ctx.time();
        if wait > 0.0 {
            ctx.request_repaint_after_secs(wait as f32);
        } else if self.sent.as_ref() != Some(&next) {
            self.sent = Some(next.clone());
            room.send(next);
        }
    }
}
