//! Rolls and moves: the handlers that both a live table and a verifier go through.

use std::sync::Arc;

use super::{Log, Mark, Moment, Mover, Phase, State, Step, Stretch};
use crate::charter::Holder;
use crate::computer::Level;
use crate::dice::{CHAIN_LENGTH, Link, Toss};
use crate::hash::Label;
use crate::players::{ByPlayer, Player, Players};
use crate::rules::{IllegalMove, Move, PositionSetup};
use crate::signed::{Share, Signed};

/// Why a step cannot follow a log.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[expect(missing_docs, reason = "the messages say it")]
pub enum LogError {
    #[error("a step comes when the game is not waiting for it")]
    Unexpected,
    #[error("a roll lacks a player's dice link")]
    MissingLink,
    #[error("a dice link does not match its player's commitment")]
    FalseLink,
    #[error("a signature is forged, or is for another game or another moment of this one")]
    BadSignature,
    #[error("a move is illegal: {0}")]
    Illegal(#[from] IllegalMove),
    #[error("the table went on without a majority of its players")]
    NoQuorum,
    #[error("an accusation of cheating is not borne out by its proof")]
    BadProof,
    #[error("a change of players changes nothing, or skips too many rolls")]
    BadChange,
}

impl Log {
    /// Who chooses the move for the pending or the current roll.
    pub fn chooser(&self) -> Option<Mover> {
        let state = &self.0.state;
        if !matches!(state.phase, Phase::Roll | Phase::Move(_)) {
            return None;
        }
        Some(match self.charter().seat(state.position.turn()?)?.holder {
            Holder::Computer(level) => Mover::Computer(level),
            Holder::Person(player, _) if self.active().contains(player) => Mover::Person(player),
            Holder::Person(..) => Mover::Computer(Level::STAND_IN),
        })
    }

    /// Who must move now, if a roll is waiting for its move.
    pub fn mover(&self) -> Option<Mover> {
        match self.phase() {
            Phase::Move(_) => self.chooser(),
            _ => None,
        }
    }

    /// Those whose links the pending roll still needs.
    pub fn link_owners(&self) -> Players {
        let state = &self.0.state;
        if state.awaits_links() {
            state.contributors - state.carried.holders()
        } else {
            Players::NONE
        }
    }

    /// Who reveals last for the pending roll: the roller, or else the next player round the board.
    pub fn closer(&self) -> Option<Player> {
        let owners = self.link_owners();
        let turn = self.position().turn()?;
        let round = std::iter::successors(Some(turn), |colour| Some(colour.next()));
        let seats = round
            .take(4)
            .filter_map(|colour| self.charter().seat(colour));
        let mut players = seats.filter_map(|seat| seat.player()).chain(owners.iter());
        players.find(|&player| owners.contains(player))
    }

    /// Whether this is the link that the player committed to for that roll.
    pub fn is_true_link(&self, player: Player, share: Share) -> bool {
        let Some(signatory) = self.charter().signatory(player) else {
            return false;
        };
        let latest = self.0.state.last_reveals[player].as_ref();
        let (known, distance) = match latest.and_then(|reveal| reveal.share()) {
            Some(old) if old.number <= share.number => (old.link, share.number - old.number),
            _ => (signatory.anchor, share.number.saturating_add(1)),
        };
        let mut earlier = share.link.back_to_anchor(signatory.key, share.number);
        share.number < CHAIN_LENGTH && earlier.nth(distance as usize) == Some(known)
    }

    /// The log after the pending roll. The reveals' signatures are the caller's to check.
    pub fn rolled(&self, reveals: &ByPlayer<Option<Signed>>) -> Result<Self, LogError> {
        let state = &self.0.state;
        let mut used = ByPlayer::default();
        let mut links = ByPlayer::default();
        for player in state.contributors.iter() {
            let reveal = state.carried[player].as_ref().or(reveals[player].as_ref());
            let reveal = reveal.ok_or(LogError::MissingLink)?;
            links[player] = Some(self.link_in(reveal)?);
            used[player] = Some(reveal.clone());
        }
        self.tossed(links, &used)
    }

    /// The log after this move.
    pub fn moved(&self, chosen: Move) -> Result<Self, LogError> {
        let mut state = self.0.state.clone();
        let (Phase::Move(roll), Some(colour), Some(by)) =
            (state.phase, state.position.turn(), self.mover())
        else {
            return Err(LogError::Unexpected);
        };
        state.position = state.position.play(self.rules(), roll, Some(chosen))?;
        state.open(Phase::Roll, self.steps() + 1);
        let step = Step::Moved {
            colour,
            roll,
            chosen,
            by,
        };
        Ok(self.followed_by(step, state))
    }

    /// The log after the computer's move, if one is due; otherwise the same log.
    #[must_use]
    pub fn with_computer_move(self) -> Self {
        let (Phase::Move(roll), Some(Mover::Computer(level))) = (self.phase(), self.mover()) else {
            return self;
        };
        let version = self.charter().version();
        let chosen = level.choose_in(version, self.rules(), self.position(), roll);
        let moved = chosen.and_then(|chosen| self.moved(chosen).ok());
        moved.expect("the computer chooses a legal move when there is one")
    }

    /// The link that a reveal gives for the pending roll, if it was made for this very position.
    pub(super) fn link_in(&self, reveal: &Signed) -> Result<Link, LogError> {
        let state = &self.0.state;
        let (Some(mark), Some(share)) = (reveal.revealed_at(), reveal.share()) else {
            return Err(LogError::MissingLink);
        };
        if share.number != state.number || mark.steps < state.opened || self.find(mark).is_none() {
            return Err(LogError::BadSignature);
        }
        let is_true = self.is_true_link(reveal.signer, share);
        is_true.then_some(share.link).ok_or(LogError::FalseLink)
    }

    /// The log after the roll that these checked links make.
    pub(super) fn tossed(
        &self,
        links: ByPlayer<Option<Link>>,
        reveals: &ByPlayer<Option<Signed>>,
    ) -> Result<Self, LogError> {
        let mut state = self.0.state.clone();
        if !state.awaits_links() {
            return Err(LogError::Unexpected);
        }
        let colour = state.position.turn().ok_or(LogError::Unexpected)?;
        for (player, reveal) in reveals.filled() {
            state.last_reveals[player] = Some(reveal.clone());
        }
        let toss = Toss::new(self.charter().id(), state.number, links);
        if state.phase == Phase::Draw {
            return Ok(self.drawn(toss, state));
        }
        let roll = toss.roll(self.rules());
        let lost = state.position.legal_moves(self.rules(), roll).is_empty();
        if lost {
            state.position = state.position.play(self.rules(), roll, None)?;
            state.open(Phase::Roll, self.steps() + 1);
        } else {
            state.phase = Phase::Move(roll);
        }
        let step = Step::Rolled {
            colour,
            roll,
            lost,
            toss,
        };
        Ok(self.followed_by(step, state))
    }

    fn drawn(&self, toss: Toss, mut state: State) -> Self {
        let seats = self.charter().seats();
        let draw = toss.draws(seats.len() as u8).next();
        let first = seats[usize::from(draw.expect("draws never end"))].colour;
        while state.position.turn() != Some(first) {
            state.position = state.position.forfeit_turn();
        }
        state.open(Phase::Roll, self.steps() + 1);
        self.followed_by(Step::Drew { first, toss }, state)
    }

    /// Those who are present, and were so when the current roll opened.
    fn active(&self) -> Players {
        self.0.state.present & self.0.state.contributors
    }

    pub(super) fn followed_by(&self, step: Step, state: State) -> Self {
        // The head covers the position, so that engines which disagree cannot settle anything.
        let setup = PositionSetup::from(&state.position);
        let context = (self.mark().head, setup.horses, setup.turn, setup.misses);
        let head = match &step {
            Step::Drew { toss, .. } | Step::Rolled { toss, .. } => {
                Label::Step.hash(&(context, 0_u8, toss.seed()))
            }
            Step::Moved { chosen, .. } => Label::Step.hash(&(context, 1_u8, chosen)),
            Step::Changed(roster) => Label::Step.hash(&(context, 2_u8, &roster.change)),
        };
        let steps = self.steps() + 1;
        Self(Arc::new(Moment {
            charter: self.charter().clone(),
            last: Some((self.clone(), step)),
            mark: Mark { steps, head },
            stretch: Stretch::last_in(self),
            state,
        }))
    }
}
