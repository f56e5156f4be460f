use super::Phase;
use crate::charter::Charter;
use crate::dice::CHAIN_LENGTH;
use crate::players::{ByPlayer, Players};
use crate::rules::Position;
use crate::signed::Signed;

/// All that follows from the steps so far.
#[derive(Clone, Debug)]
pub(super) struct State {
    pub position: Position,
    pub phase: Phase,
    /// Those who have neither left nor been expelled.
    pub members: Players,
    /// The members with whom the table is playing.
    pub present: Players,
    pub returns: ByPlayer<u8>,
    /// The number of the pending roll, or of the roll whose move is awaited.
    pub number: u32,
    /// The next roll to open has at least this number, since lower links may be public.
    pub floor: u32,
    /// The length of the log when that roll opened.
    pub opened: u32,
    /// Those present when that roll opened: their links make it.
    pub contributors: Players,
    /// The reveals for the pending roll of contributors who have gone since.
    pub carried: ByPlayer<Option<Signed>>,
    /// The reveal that gave each player's latest link.
    pub last_reveals: ByPlayer<Option<Signed>>,
}

impl State {
    pub fn opening(charter: &Charter) -> Self {
        let terms = charter.terms();
        let draws = terms.first.is_none() && terms.origin.is_none();
        let everyone = charter.players();
        Self {
            position: charter.opening(),
            phase: if draws { Phase::Draw } else { Phase::Roll },
            members: everyone,
            present: everyone,
            returns: ByPlayer::default(),
            number: u32::from(!draws),
            floor: 0,
            opened: 0,
            contributors: everyone,
            carried: ByPlayer::default(),
            last_reveals: ByPlayer::default(),
        }
    }

    /// Opens the next roll or draw, in a log of this length, unless the game is over.
    pub fn open(&mut self, phase: Phase, steps: u32) {
        self.number = self.floor.max(self.number + 1);
        self.opened = steps;
        self.contributors = self.present;
        self.carried = ByPlayer::default();
        let is_over = self.position.turn().is_none() || self.number >= CHAIN_LENGTH;
        self.phase = if is_over { Phase::Over } else { phase };
    }

    pub const fn awaits_links(&self) -> bool {
        matches!(self.phase, Phase::Draw | Phase::Roll)
    }
}
