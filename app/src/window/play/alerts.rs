//! What the table has to tell or to ask, beyond whose turn it is.

use cavalcade_core::{Log, Step};
use cavalcade_net::{Command, Prompt, TableView};
use eframe::egui::{Frame, RichText, Ui};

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
    } else if let Some(change) = change {
        offer(ui, words::roster_change(charter, change), None);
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
    let palette = Palette::of(ui);
    let frame = Frame::new()
        .fill(palette.highlight)
        .stroke((1.0, palette.accent))
        .corner_radius(12)
        .inner_margin(10);
    let contents = |ui: &mut Ui| {
        ui.set_width(ui.available_width());
        announce(&ui.label(RichText::new(text).font(theme::body(13.5))));
        let (label, command) = action?;
        Button::new(label)
            .small()
            .wide()
            .clicked(ui)
            .then_some(command)
    };
    frame.show(ui, contents).inner
}
