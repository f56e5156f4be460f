//! What the table has to tell or to ask, beyond whose turn it is.

use cavalcade_core::{Log, Player, Players, Step};
use cavalcade_net::{Attendance, Away, Command, Prompt, TableView};
use eframe::egui::{Frame, RichText, Ui};

use super::go_on;
use crate::window::room::{RoomHandle, status};
use crate::window::text::{narration, tr, words};
use crate::window::theme::{self, Palette};
use crate::window::widgets::{Button, announce};

/// For how many steps a drop or a return stays in view. After that it is in the move list.
const NEWS: u32 = 16;

struct Alert {
    text: String,
    actions: Vec<(String, Command)>,
    /// Not if it is a step of the log, which is spoken with the others.
    is_announced: bool,
}

impl Alert {
    const fn new(text: String) -> Self {
        Self {
            text,
            actions: Vec::new(),
            is_announced: true,
        }
    }

    fn offer(mut self, label: String, command: Command) -> Self {
        self.actions.push((label, command));
        self
    }

    /// The same, if the table offers it now.
    fn offer_if_open(self, table: &TableView, label: String, command: Command) -> Self {
        if table.offers.contains(&command) {
            self.offer(label, command)
        } else {
            self
        }
    }

    fn show(self, ui: &mut Ui, room: &mut RoomHandle) {
        let palette = Palette::of(ui);
        let frame = Frame::new()
            .fill(palette.highlight)
            .stroke((1.0, palette.accent))
            .corner_radius(12)
            .inner_margin(10);
        frame.show(ui, |ui| {
            ui.set_width(ui.available_width());
            ui.spacing_mut().item_spacing.y = 6.0;
            let sentence = ui.label(RichText::new(self.text).font(theme::body(13.5)));
            if self.is_announced {
                announce(&sentence);
            }
            for (label, command) in self.actions {
                let is_offered = command.action().is_none_or(|it| room.offers(it));
                if is_offered && Button::new(label).small().wide().clicked(ui) {
                    room.send(command);
                }
            }
        });
    }
}

/// Whether any alert waits for this player's answer, and no roll or move does.
pub fn asks(table: &TableView) -> bool {
    !matches!(table.prompt, Prompt::Roll | Prompt::Move)
        && (questions(table).iter()).any(|alert| !alert.actions.is_empty())
}

pub fn show(ui: &mut Ui, room: &mut RoomHandle, table: &TableView, shown: &Log) {
    let view = room.view();
    let mut warnings = warnings(table, shown, view.among_strangers);
    if table.outcome.is_none() {
        warnings.extend(status::left_out(&view.room));
    }
    let news = (warnings.into_iter().map(Alert::new)).chain(roster_change(table, shown));
    for alert in questions(table).into_iter().chain(news) {
        alert.show(ui, room);
    }
}

/// Why these players are not at their screens, as far as they have said.
pub fn reasons_away(table: &TableView, players: Players) -> impl Iterator<Item = String> {
    players.iter().filter_map(|player| {
        let Attendance::Away(why) = table.attendance[player] else {
            return None;
        };
        Some(match why {
            Away::Saved => tr!("away-saved", name = name(table, player)),
            Away::Asleep => tr!("away-asleep", name = name(table, player)),
            Away::SteppedAway => tr!("away-stepped", name = name(table, player)),
        })
    })
}

fn name(table: &TableView, player: Player) -> String {
    words::player(table.log.charter(), player)
}

fn names(table: &TableView, players: Players) -> String {
    words::players(table.log.charter(), players)
}

fn roster_change(table: &TableView, shown: &Log) -> Option<Alert> {
    if table.benched || table.outcome.is_some() {
        return None;
    }
    let mut recent = shown.rewind().take(NEWS as usize);
    let change = recent.find_map(|log| match log.last()? {
        Step::Changed(change) => Some(change),
        _ => None,
    })?;
    Some(Alert {
        is_announced: false,
        ..Alert::new(narration::roster_news(shown, change, table.me)?)
    })
}

fn warnings(table: &TableView, shown: &Log, is_among_strangers: bool) -> Vec<String> {
    let charter = table.log.charter();
    let mut warnings = Vec::from_iter(table.caught.iter().map(|&(cheat, offence)| {
        let offence = words::offence(offence);
        tr!("caught", name = name(table, cheat), offence = offence)
    }));
    if shown.steps() < NEWS {
        let seatless = (charter.seatless() & table.log.present()).iter();
        warnings.extend(seatless.map(|it| tr!("seatless", name = name(table, it))));
        if is_among_strangers && charter.players().len() > 2 {
            warnings.push(tr!("strangers"));
        }
    }
    warnings
}

/// All that is about who is missing, idle or coming back. A card over the board tells of a pause.
fn questions(table: &TableView) -> Vec<Alert> {
    if matches!(table.prompt, Prompt::Finished { .. } | Prompt::Left) {
        return Vec::new();
    }
    let mut alerts = Vec::from_iter(about_me(table));
    if !matches!(table.prompt, Prompt::Paused(_)) {
        alerts.extend(absence(table));
        alerts.extend(idleness(table));
        alerts.extend(hold_up(table));
    }
    alerts.extend(returns(table));
    alerts
}

fn about_me(table: &TableView) -> Option<Alert> {
    let is_away = table.away().contains(table.me?);
    let text = match (is_away, table.benched) {
        (true, true) => tr!("away-me-replaced"),
        (true, false) => tr!("away-me"),
        (false, true) => tr!("benched"),
        (false, false) => {
            let votes = table.votes_against_me;
            let needed = table.votes_needed;
            let warning = || Alert::new(tr!("idle-me", votes = votes, needed = needed));
            return (votes > 0 && needed > 0).then(warning);
        }
    };
    Some(Alert::new(text).offer(tr!("benched-return"), Command::Return))
}

fn absence(table: &TableView) -> Option<Alert> {
    let others = table.log.present() - Players::from_iter(table.me);
    let unheard = table.who_are(Attendance::Silent) | table.who_are(Attendance::MovedOn);
    let silent = (unheard & others) - table.waiting_for;
    let mut sentences: Vec<String> = reasons_away(table, others).collect();
    if !silent.is_empty() {
        sentences.push(tr!("silent", names = names(table, silent)));
    }
    if !table.waiting_for.is_empty() {
        sentences.push(tr!("waiting-for", names = names(table, table.waiting_for)));
    }
    if sentences.is_empty() {
        return None;
    }
    let alert = Alert::new(sentences.join(" "))
        .offer_if_open(table, tr!("play-on"), Command::PlayOn)
        .offer_if_open(table, tr!("paused-wait"), Command::Wait);
    Some(alert)
}

fn idleness(table: &TableView) -> Option<Alert> {
    let (idler, voters) = table.idle?;
    let alert = Alert::new(tr!(
        "idle",
        name = name(table, idler),
        votes = voters.len(),
        needed = table.votes_needed
    ));
    Some(alert.offer_if_open(table, tr!("idle-vote"), Command::VoteIdle(idler)))
}

fn hold_up(table: &TableView) -> Option<Alert> {
    if table.me.is_none() || table.held_up_by.is_empty() {
        return None;
    }
    let mut sentences = vec![tr!("held-up", names = names(table, table.held_up_by))];
    sentences.extend(go_on::progress(table));
    let alert = Alert::new(sentences.join(" ")).offer(go_on::label(table), Command::GoOn);
    Some(alert.offer(tr!("end-game"), Command::EndGame))
}

fn returns(table: &TableView) -> impl Iterator<Item = Alert> {
    let absent = table.log.members() - table.log.present();
    absent.iter().filter_map(|player| {
        let name = name(table, player);
        if table.kept_out.contains(player) {
            if Some(player) == table.me {
                return Some(Alert::new(tr!("knocking-me")));
            }
            let alert = Alert::new(tr!("knocking", name = name));
            return Some(alert.offer_if_open(
                table,
                tr!("knocking-welcome"),
                Command::Welcome(player),
            ));
        }
        // While they are at the table, the objection is offered among the people.
        table.offers.contains(&Command::Object(player)).then(|| {
            let rolls = table.log.turns_lost_to(player);
            Alert::new(tr!("objectable", name = name, rolls = rolls))
                .offer(tr!("object"), Command::Object(player))
        })
    })
}
