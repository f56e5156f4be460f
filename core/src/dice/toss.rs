use rand_chacha::ChaCha20Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

use super::Link;
use crate::hash::{Hash, Label};
use crate::players::{ByPlayer, Player, Players};
use crate::rules::{Roll, Rules};

/// The making of one roll: whose links went into it, and the seed that they gave.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Toss {
    number: u32,
    links: ByPlayer<Option<Link>>,
    seed: Hash,
}

impl Toss {
    pub(crate) fn new(game: Hash, number: u32, links: ByPlayer<Option<Link>>) -> Self {
        let number_bytes = number.to_be_bytes();
        let mut parts = vec![&game.as_bytes()[..], &number_bytes];
        parts.extend(links.filled().map(|(_, link)| &link.as_bytes()[..]));
        let seed = Label::Seed.hash_bytes(&parts);
        Self {
            number,
            links,
            seed,
        }
    }

    /// The roll's number, which is also the index of each link in its chain.
    pub const fn number(&self) -> u32 {
        self.number
    }

    /// Each player who had a hand in the roll, with their link.
    pub fn links(&self) -> impl Iterator<Item = (Player, Link)> {
        self.links.filled().map(|(player, &link)| (player, link))
    }

    /// The players who had a hand in the roll. For anyone else, nothing proves it fair.
    pub fn contributors(&self) -> Players {
        self.links.holders()
    }

    /// The hash of the game's id, the roll's number and the links.
    pub const fn seed(&self) -> Hash {
        self.seed
    }

    pub(crate) fn roll(&self, rules: &Rules) -> Roll {
        let faces = self.draws(6).map(|draw| draw + 1);
        let faces: Vec<u8> = faces.take(rules.setup().dice.into()).collect();
        Roll::new(&faces).expect("rules have one die or two")
    }

    /// Endless fair draws from `0..sides`.
    pub(crate) fn draws(&self, sides: u8) -> impl Iterator<Item = u8> {
        let mut stream = ChaCha20Rng::from_seed(*self.seed.as_bytes());
        std::iter::repeat_with(move || stream.next_u32().to_le_bytes())
            .flatten()
            .filter_map(move |byte| fair_draw(byte, sides))
    }
}

/// The draw that a byte gives. The top few bytes give none, since they would favour low draws.
pub(super) fn fair_draw(byte: u8, sides: u8) -> Option<u8> {
    let fair_bytes = 256 - 256 % u16::from(sides);
    (u16::from(byte) < fair_bytes).then_some(byte % sides)
}
