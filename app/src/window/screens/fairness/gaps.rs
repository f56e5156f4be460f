//! Where a game's dice prove less than usual: rolls made without a player, and rolls given up.

use cavalcade_core::{Log, Pending, VoidRoll};

use crate::window::text::{tr, words};

pub fn in_words(log: &Log) -> Vec<String> {
    let charter = log.charter();
    let absences = charter.players().iter().filter_map(|player| {
        let name = words::player(charter, player);
        let count = log.rolls_without(player);
        (count > 0).then(|| tr!("fair-absent", name = name, count = count))
    });
    let void = |roll: VoidRoll| {
        let before = log.at(roll.steps).map_or(0, Log::rolls);
        let names = words::players(charter, roll.withheld_by);
        let sequel = match roll.pending {
            Pending::LostTurn(it) => tr!("roster-lost-turn", name = words::seat(charter, it)),
            _ => tr!("roster-void"),
        };
        format!(
            "{} {sequel}",
            tr!("fair-void", before = before, names = names)
        )
    };
    absences
        .chain(log.void_rolls().into_iter().map(void))
        .collect()
}
