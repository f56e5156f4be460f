//! The table of winning chances, and the numbering of positions in it.

use crate::rules::{ByColour, Colour, PackedHorses, Place, Position, Rules, TRIES};

/// The chance of the player to roll, for its placement, the other placement and its misses.
pub(super) struct Values {
    /// Every placement, the furthest on first.
    placements: Vec<PackedHorses>,
    /// Each placement's number among `placements`, by its first two slots.
    numbers: Vec<u16>,
    /// A row for each placement of the player to roll, then one for each miss in the stable.
    chances: Vec<f64>,
}

/// The number of ways to place one colour's horses.
pub(super) fn placement_count(rules: &Rules) -> u64 {
    let places = u64::from(rules.setup().finish.last_place().get()) + 1;
    (1..=u64::from(rules.setup().horses))
        .fold(1, |count, horse| count * (places + horse - 1) / horse)
}

/// How far a placement has come. Only a capture or a bounce lowers it.
pub(super) fn progress(placement: PackedHorses) -> usize {
    placement
        .places()
        .map(|place| usize::from(place.get()))
        .sum()
}

impl Values {
    /// An even chance everywhere, for one horse a side or two.
    pub fn new(rules: &Rules) -> Self {
        let horses = rules.setup().horses.into();
        let places = || (0..=rules.setup().finish.last_place().get()).filter_map(Place::new);
        let pairs = places().flat_map(|a| {
            places().map(move |b| PackedHorses::new([a, b].into_iter().take(horses)))
        });
        let mut placements: Vec<PackedHorses> = pairs.collect();
        placements.sort_unstable_by_key(|&placement| {
            (std::cmp::Reverse(progress(placement)), placement.word())
        });
        placements.dedup();
        let mut numbers = vec![0; 1 << 16];
        for (number, &placement) in (0..).zip(&placements) {
            numbers[key(placement)] = number;
        }
        let rows = placements.len() + usize::from(TRIES - 1);
        Self {
            chances: vec![0.5; rows * placements.len()],
            placements,
            numbers,
        }
    }

    pub fn placements(&self) -> &[PackedHorses] {
        &self.placements
    }

    pub fn knows(&self, placement: PackedHorses) -> bool {
        self.placements[self.number(placement)] == placement
    }

    /// Where the chance of the player to roll is kept.
    #[inline]
    pub fn index(&self, position: &Position, mover: Colour) -> usize {
        // Misses happen only with every horse in the stable, which is the last placement.
        let row = self.number(position.packed(mover)) + usize::from(position.misses());
        row * self.placements.len() + self.number(position.packed(mover.plus(2)))
    }

    #[inline]
    pub fn chance(&self, position: &Position, colour: Colour) -> f64 {
        let Some(mover) = position.turn() else {
            return f64::from(position.ranking()[0] == colour);
        };
        let chance = self.chances[self.index(position, mover)];
        if mover == colour {
            chance
        } else {
            1.0 - chance
        }
    }

    /// Stores a chance, and returns how far it has moved.
    pub fn replace(&mut self, index: usize, chance: f64) -> f64 {
        (std::mem::replace(&mut self.chances[index], chance) - chance).abs()
    }

    #[inline]
    fn number(&self, placement: PackedHorses) -> usize {
        self.numbers[key(placement)].into()
    }
}

fn key(placement: PackedHorses) -> usize {
    placement.word() as usize & 0xffff
}

/// The board on which these two placements play.
pub(super) fn board(red: PackedHorses, yellow: PackedHorses) -> ByColour<PackedHorses> {
    let mut placements = ByColour::from_fn(|_| PackedHorses::ABSENT);
    placements[Colour::Red] = red;
    placements[Colour::Yellow] = yellow;
    placements
}
