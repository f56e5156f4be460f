use std::collections::BTreeSet;

use cavalcade_core::{Colour, PlayerKey, Terms};

use crate::model::Seating;

/// The table that a seeker of a quick match asked for, and the stranger who offered it.
#[derive(Clone, Debug)]
pub(crate) struct WantedTable {
    pub host: PlayerKey,
    pub terms: Terms,
    /// `None` for any number.
    pub seats: Option<usize>,
}

impl WantedTable {
    /// Whether this is such a table, with the host in a seat and no key in two.
    pub fn allows(&self, seating: &Seating) -> bool {
        let colours: Vec<Colour> = seating.seats.iter().map(|seat| seat.colour).collect();
        let keys: BTreeSet<PlayerKey> = seating.people().map(|(key, _)| key).collect();
        let wanted = Seating::colours(self.seats.unwrap_or(colours.len()), false);
        seating.terms == self.terms
            && wanted == Some(&colours)
            && keys.contains(&self.host)
            && keys.len() == seating.people().count()
    }
}
