//! Who came where.

use std::cmp::Reverse;

use cavalcade_core::{Colour, Log};
use eframe::egui::Ui;

use crate::window::text::{tr, words};
use crate::window::widgets;

/// Each colour with its rank, best first. Those who had not finished have none, unless only one is
/// left, and follow by how far they had come.
pub fn standings(log: &Log) -> Vec<(Colour, Option<usize>)> {
    let position = log.position();
    let seated = log.charter().seats().iter().map(|seat| seat.colour);
    let mut rest: Vec<Colour> = seated
        .filter(|colour| !position.ranking().contains(colour))
        .collect();
    rest.sort_by_key(|&colour| Reverse(distance(log, colour)));
    let ranked = position.ranking().len() + usize::from(rest.len() == 1);
    let order = position.ranking().iter().copied().chain(rest);
    order
        .zip(1..)
        .map(|(colour, rank)| (colour, (rank <= ranked).then_some(rank)))
        .collect()
}

/// How much of the whole way a colour's horses have come, in percent.
fn distance(log: &Log, colour: Colour) -> usize {
    let horses = log.position().horses(log.rules(), colour);
    100 * horses
        .iter()
        .map(|place| usize::from(place.get()))
        .sum::<usize>()
        / (63 * horses.len())
}

pub fn headline(log: &Log) -> String {
    match log.position().ranking().first() {
        Some(&winner) => tr!("result-winner", name = words::seat(log.charter(), winner)),
        None => tr!("result-unfinished"),
    }
}

pub fn show(ui: &mut Ui, log: &Log) {
    for (colour, rank) in standings(log) {
        let player = log.charter().seat(colour).and_then(|seat| seat.player());
        let left = player.is_some_and(|player| !log.members().contains(player));
        let name = words::seat(log.charter(), colour);
        let name = if left {
            tr!("result-left", name = name)
        } else {
            name
        };
        let who = |ui: &mut Ui| {
            widgets::emblem(ui, colour, 24.0);
            widgets::name(ui, &name);
        };
        widgets::row_with_end(ui, 26.0, who, |ui| match rank {
            Some(rank) => widgets::badge(ui, &tr!("rank", rank = rank)),
            None => widgets::note(ui, tr!("result-distance", percent = distance(log, colour))),
        });
    }
}
