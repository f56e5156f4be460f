//! A game's result in words. [`Outcome`] has decided all of it.

use cavalcade_core::{Charter, Colour, EndedBy, Forfeit, Log, Outcome, Standing};
use eframe::egui::{Label, RichText, Ui};

use crate::window::text::{tr, words};
use crate::window::{theme, widgets};

pub fn headline(charter: &Charter, outcome: &Outcome) -> String {
    match outcome.winners[..] {
        [] => tr!("result-unfinished"),
        [winner] => tr!("result-winner", name = words::seat(charter, winner)),
        _ => tr!("result-winners", names = names(charter, &outcome.winners)),
    }
}

pub fn heading(ui: &mut Ui, charter: &Charter, outcome: &Outcome) {
    let text = RichText::new(headline(charter, outcome)).font(theme::title(22.0));
    ui.add(Label::new(text).wrap());
}

/// What cut the game short, and how often each player was dropped, unless there is nothing to say.
pub fn remarks(log: &Log, outcome: &Outcome) -> Option<String> {
    let charter = log.charter();
    let cause = match outcome.ended_by {
        Some(EndedBy::Resignation) => Some(tr!("result-by-resignation")),
        Some(EndedBy::Cheating) => Some(tr!("result-by-cheating")),
        Some(EndedBy::Race) | None => None,
    };
    let walkers = (outcome.walked_out.iter())
        .map(|&colour| tr!("result-walked-out", name = words::seat(charter, colour)));
    let drops = charter
        .players()
        .iter()
        .filter_map(|it| words::drops(log, it));
    let sentences: Vec<String> = cause.into_iter().chain(walkers).chain(drops).collect();
    (!sentences.is_empty()).then(|| sentences.join(" "))
}

pub fn show(ui: &mut Ui, charter: &Charter, outcome: &Outcome) {
    for standing in &outcome.standings {
        let Standing { colour, rank, .. } = *standing;
        let name = words::seat(charter, colour);
        let name = match standing.forfeit {
            Some(Forfeit::Expelled) => tr!("result-cheated", name = name),
            Some(Forfeit::Resigned) => tr!("result-resigned", name = name),
            None => name,
        };
        let who = |ui: &mut Ui| {
            widgets::emblem(ui, colour, 24.0);
            widgets::name(ui, &name);
        };
        widgets::row_with_end(ui, 26.0, who, |ui| match rank {
            Some(rank) => widgets::badge(ui, &tr!("rank", rank = rank)),
            None => widgets::note(ui, tr!("result-distance", percent = standing.progress)),
        });
    }
}

fn names(charter: &Charter, colours: &[Colour]) -> String {
    words::list(colours.iter().map(|&colour| words::seat(charter, colour)))
}
