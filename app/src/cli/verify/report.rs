//! What a valid record shows.

use std::collections::BTreeMap;

use cavalcade_core::{Colour, EndedBy, Forfeit, Name, Record, RuleSetup, Standing};
use serde::Serialize;
use serde_json::Value;

use super::offence_in_words;
use crate::cli::json::Placing;

#[derive(Serialize)]
pub struct VerifyReport {
    valid: bool,
    pub id: String,
    pub head: String,
    pub rolls: usize,
    pub ranking: Vec<Colour>,
    drops: BTreeMap<Colour, u32>,
    pub finished: bool,
    pub confirmed: bool,
    pub left: Vec<Colour>,
    pub cheats: BTreeMap<Colour, &'static str>,
    pub winners: Vec<Colour>,
    pub ended_by: Option<&'static str>,
    #[serde(flatten)]
    pub placing: Placing,
    pub walked_out: Vec<Colour>,
    pub game: String,
    pub rules: BTreeMap<String, Value>,
    pub timer: Option<u32>,
    pub origin: Option<String>,
    pub players: Vec<SignatoryReport>,
    pub rolls_made_alone: usize,
    pub void_rolls: usize,
    kind: &'static str,
}

#[derive(Serialize)]
pub struct SignatoryReport {
    key: String,
    pub fingerprint: String,
    pub name: Name,
    pub colours: Vec<Colour>,
    pub drops: u32,
    pub rolls_without: usize,
}

impl VerifyReport {
    pub fn of(record: &Record) -> Self {
        let (log, outcome) = (record.log(), record.outcome());
        let (charter, terms) = (log.charter(), log.charter().terms());
        let left = log.changes().flat_map(|change| change.left.iter());
        let mut left: Vec<Colour> = left.flat_map(|it| charter.colours_of(it)).collect();
        // A farewell may have come too late for the log.
        for &Standing {
            colour, forfeit, ..
        } in &outcome.standings
        {
            if forfeit == Some(Forfeit::Resigned) && !left.contains(&colour) {
                left.push(colour);
            }
        }
        let expelled = log.changes().flat_map(|change| &change.expelled);
        let cheats = expelled.flat_map(|&(player, offence)| {
            (charter.colours_of(player)).map(move |colour| (colour, offence_in_words(offence)))
        });
        let drops = log.drops();
        let drops = drops.iter().filter(|&(_, &count)| count > 0);
        let players = charter
            .signatories()
            .map(|(player, signatory)| SignatoryReport {
                key: signatory.key.to_string(),
                fingerprint: signatory.key.fingerprint(),
                name: signatory.name.clone(),
                colours: charter.colours_of(player).collect(),
                drops: log.drops_of(player),
                rolls_without: log.rolls_without(player),
            });
        let placing = Placing::from(&outcome);
        Self {
            valid: true,
            id: charter.id().to_string(),
            head: log.head().to_string(),
            rolls: log.rolls(),
            ranking: outcome.ranking,
            drops: drops.map(|(colour, &count)| (colour, count)).collect(),
            finished: outcome.ended_by.is_some(),
            confirmed: record.is_confirmed(),
            left,
            cheats: cheats.collect(),
            winners: outcome.winners,
            ended_by: outcome.ended_by.map(EndedBy::name),
            placing,
            walked_out: outcome.walked_out,
            game: log.rules().setup().game.to_string(),
            rules: house_rules(log.rules().setup()),
            timer: terms.timer_seconds,
            origin: terms.origin.as_ref().map(|it| it.game().to_string()),
            players: players.collect(),
            rolls_made_alone: log.rolls_made_alone(),
            void_rolls: log.void_rolls().len(),
            kind: "game",
        }
    }
}

/// What differs from the standard game, in the form that `cavalcade moves` takes.
fn house_rules(setup: &RuleSetup) -> BTreeMap<String, Value> {
    let typed = |text: String| text.parse().unwrap_or(Value::String(text));
    (setup.differences())
        .map(|rule| (rule.to_string(), typed(setup.value_of(rule))))
        .collect()
}
