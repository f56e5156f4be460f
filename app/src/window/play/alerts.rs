//! What the table has to tell or to ask, beyond whose turn it is.

use cavalcade_core::{Log, Step};
use cavalcade_net::{Command, Prompt, TableView};
use eframe::egui::{Frame, Response, RichText, Ui};

use crate::window::room::Room;
use crate::window::text::{tr, words};
use crate::window::theme::{self, Palette};
use crate::window::widgets::{Button, announce};

/// For how many steps a drop or a return stays in view. After that it is in the move list.
const NEWS: usize = 16;

/// Whether any alert waits for this player's answer.
pub fn asks(table: &TableView) -> bool {
    table.benched || !table.knocking.is_empty() || table.idle.is_some()
}

pub fn show(ui: &mut Ui, room: &mut Room, table: &TableView, shown: &Log) {
    let charter = table.log.charter();
    let name = |player| words::player(charter, player);
    let mut offer = |ui: &mut Ui, text: String, action: Option<(String, Command)>| {
        if let Some(command) = alert(ui, text, action) {
            room.send(command);
        }
    };
    for &(cheat, offence) in &table.caught {
        offer(
            ui,
            tr!(
                "caught",
                name = name(cheat),
                offence = words::offence(offence)
            ),
            None,
        );
    }
    let change = shown.rewind().take(NEWS).find_map(|log| match log.last()? {
        Step::Changed(change) => Some(change),
        _ => None,
    });
    if table.benched {
        offer(
            ui,
            tr!("benched"),
            Some((tr!("benched-return"), Command::Return)),
        );
    } else if let Some(news) = change.and_then(|it| words::roster_news(charter, it, table.me)) {
        // It has been spoken with the other steps.
        notice(ui, |ui| _ = sentence(ui, news));
    }
    let silent = table.silent & table.log.present();
    if !silent.is_empty() && !matches!(table.prompt, Prompt::Paused(_) | Prompt::Finished { .. }) {
        offer(
            ui,
            tr!("silent", names = words::players(charter, silent)),
            None,
        );
    }
    for player in table.knocking.iter() {
        offer(
            ui,
            tr!("knocking", name = name(player)),
            Some((tr!("knocking-welcome"), Command::Welcome(player))),
        );
    }
    if let (Some((idler, voters)), Some(me)) = (table.idle, table.me) {
        let vote = (!voters.contains(me)).then(|| (tr!("idle-vote"), Command::VoteIdle(idler)));
        offer(
            ui,
            tr!("idle", name = name(idler), votes = voters.len()),
            vote,
        );
    }
}

fn alert(ui: &mut Ui, text: String, action: Option<(String, Command)>) -> Option<Command> {
    notice(ui, |ui| {
        announce(&sentence(ui, text));
        let (label, command) = action?;
        let button = Button::new(label).small().wide();
        button.clicked(ui).then_some(command)
    })
}

fn sentence(ui: &mut Ui, text: String) -> Response {
    ui.set_width(ui.available_width());
    ui.label(RichText::new(text).font(theme::body(13.5)))
}

fn notice<R>(ui: &mut Ui, contents: impl FnOnce(&mut Ui) -> R) -> R {
    let palette = Palette::of(ui);
    let frame = Frame::new()
        .fill(palette.highlight)
        .stroke((1.0, palette.accent))
        .corner_radius(12)
        .inner_margin(10);
    frame.show(ui, contents).inner
}
