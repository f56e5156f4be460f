//! How every command writes horses and moves in JSON.

use std::collections::BTreeMap;

use cavalcade_core::{Colour, Move, Place, Position, PositionSetup};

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
