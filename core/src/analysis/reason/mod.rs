//! Why one move is better than another.
//!
//! The champion says which move is better, and cannot say why. So the two moves are compared by
//! the rules alone, and the weightiest fact that favours the better one is the reason.

mod comparison;
mod lane;
mod reach;
mod road;

use serde::{Deserialize, Serialize};

use super::{Danger, Odds, Spot};
use crate::rules::{Move, Position, Roll, Rules};
use comparison::Comparison;

/// Moves that differ by less chance than this are close.
const CLOSE: f32 = 0.003;
/// A fact that is worth fewer squares than this explains nothing.
const LEAST_WEIGHT: f32 = 0.25;

/// What tells the better of two moves from the other.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reason {
    /// The better move captures this horse, and the other captures none.
    Capture(Spot),
    /// Both capture, and this victim of the better move has come further.
    BiggerCapture(Spot),
    /// The other move leaves the better move's horse where it is, in more danger.
    LeftInReach(Danger),
    /// The other move takes its own horse into more danger.
    MovedIntoReach(Danger),
    /// After the other move, a horse that neither moves is in more danger.
    Uncovered(Danger),
    /// The same for a horse of the partner's.
    PartnerInReach(Danger),
    /// After the other move, more of the mover's horses share this square, and one capture would
    /// take them all. An opponent has yet to pass it.
    Crowded(Spot),
    /// After the better move, the mover has a better chance to capture this horse.
    Chases(Danger),
    /// The other move passes this opponent, which can then chase it. The better passes none.
    Overtakes(Spot),
    /// The better move lets a horse out, and the other does not.
    HorseOut,
    /// The better move takes a horse off the ring, and the other does not.
    SafeInLane,
    /// The better move takes a horse to where it finishes, and the other does not.
    GoesHome,
    /// After the better move these throws would bring a horse home, and after the other fewer.
    MoreWaysHome(Odds),
    /// The better move lands on the foot of a numbered lane, and the other does not.
    ReachesFoot,
    /// The better move climbs with a horse that only these throws could move, half at most.
    RareNumber(Odds),
    /// After the other move these throws would allow no move, and after the better fewer.
    SavesNumber(Odds),
    /// After the better move these throws would see this opponent held up, and else fewer.
    Blocks(Spot, Odds),
    /// After the other move these throws would see the mover's own horse held up, and else fewer.
    OwnRoad(Spot, Odds),
    /// The same for a horse of the partner's.
    PartnerRoad(Spot, Odds),
    /// The better move gains this many more squares, as by a leap or by not bouncing.
    GoesFurther(u8),
    /// No fact explains it, and there is little between the moves.
    Close,
    /// No fact explains it.
    Better,
    /// There is no other move.
    OnlyMove,
}

/// A kind of reason, and so of mistake.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Topic {
    /// Capturing, and getting ready to.
    Capture,
    /// Not being captured.
    Danger,
    /// Letting horses out.
    Stable,
    /// The lane, and the numbers that it needs.
    Lane,
    /// Standing in the opponents' way, and not in one's own.
    Road,
    /// Helping the partner.
    Partner,
}

impl Reason {
    /// The weightiest fact that favours one legal move over another, if there is one.
    pub fn find(
        rules: &Rules,
        position: &Position,
        roll: Roll,
        better: Move,
        other: Move,
    ) -> Option<Self> {
        let facts = Comparison::new(rules, position, roll, better, other)?.facts();
        let weighty = facts.into_iter().filter(|it| it.weight >= LEAST_WEIGHT);
        let weightiest = weighty.max_by(|a, b| a.weight.total_cmp(&b.weight));
        weightiest.map(|fact| fact.reason)
    }

    /// All that can be said of a move that costs this much, when no fact explains it.
    pub(super) fn without_fact(cost: f32) -> Self {
        if cost < CLOSE {
            Self::Close
        } else {
            Self::Better
        }
    }

    /// The name used on the command line.
    pub const fn key(&self) -> &'static str {
        match self {
            Self::Capture(_) => "capture",
            Self::BiggerCapture(_) => "bigger_capture",
            Self::LeftInReach(_) => "left_in_reach",
            Self::MovedIntoReach(_) => "moved_into_reach",
            Self::Uncovered(_) => "uncovered",
            Self::PartnerInReach(_) => "partner_in_reach",
            Self::Crowded(_) => "crowded",
            Self::Chases(_) => "chases",
            Self::Overtakes(_) => "overtakes",
            Self::HorseOut => "horse_out",
            Self::SafeInLane => "safe_in_lane",
            Self::GoesHome => "goes_home",
            Self::MoreWaysHome(_) => "more_ways_home",
            Self::ReachesFoot => "reaches_foot",
            Self::RareNumber(_) => "rare_number",
            Self::SavesNumber(_) => "saves_number",
            Self::Blocks(..) => "blocks",
            Self::OwnRoad(..) => "own_road",
            Self::PartnerRoad(..) => "partner_road",
            Self::GoesFurther(_) => "goes_further",
            Self::Close => "close",
            Self::Better => "better",
            Self::OnlyMove => "only_move",
        }
    }

    /// What it is about. `None` if it names no fact.
    pub const fn topic(&self) -> Option<Topic> {
        Some(match self {
            Self::Capture(_) | Self::BiggerCapture(_) | Self::Chases(_) => Topic::Capture,
            Self::LeftInReach(_)
            | Self::MovedIntoReach(_)
            | Self::Uncovered(_)
            | Self::Crowded(_)
            | Self::Overtakes(_) => Topic::Danger,
            Self::HorseOut => Topic::Stable,
            Self::SafeInLane
            | Self::GoesHome
            | Self::MoreWaysHome(_)
            | Self::ReachesFoot
            | Self::RareNumber(_)
            | Self::SavesNumber(_) => Topic::Lane,
            Self::Blocks(..) | Self::OwnRoad(..) | Self::GoesFurther(_) => Topic::Road,
            Self::PartnerInReach(_) | Self::PartnerRoad(..) => Topic::Partner,
            Self::Close | Self::Better | Self::OnlyMove => return None,
        })
    }
}
