//! How every command writes horses, moves and results in JSON.

use std::collections::BTreeMap;

use cavalcade_core::{Colour, Move, Outcome, Place, Position, PositionSetup};
use serde::Serialize;

/// The places of each colour that plays.
pub fn horses(position: &Position) -> BTreeMap<Colour, Vec<Place>> {
    let horses = PositionSetup::from(position).horses;
    let playing = |(colour, places): (Colour, &Option<_>)| Some((colour, places.clone()?));
    horses.iter().filter_map(playing).collect()
}

/// Where a move is from, and where to.
pub fn places(chosen: Move) -> [u8; 2] {
    [chosen.from, chosen.to].map(u8::from)
}

/// Who came where in a game.
#[derive(Debug, PartialEq, Serialize)]
pub struct Placing {
    /// Every colour, best first.
    pub standings: Vec<Colour>,
    pub places: BTreeMap<Colour, Option<usize>>,
    pub forfeits: BTreeMap<Colour, &'static str>,
}

impl From<&Outcome> for Placing {
    fn from(outcome: &Outcome) -> Self {
        let standings = || outcome.standings.iter();
        let forfeits = standings().filter_map(|it| Some((it.colour, it.forfeit?.name())));
        Self {
            standings: standings().map(|it| it.colour).collect(),
            places: standings().map(|it| (it.colour, it.rank)).collect(),
            forfeits: forfeits.collect(),
        }
    }
}
