//! The rules that a table can change, and the values that they take.

use super::{Place, named};

/// One of the rules in a [`RuleSetup`](super::RuleSetup), whose fields say what each means.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[expect(missing_docs, reason = "each is described at its field of `RuleSetup`")]
pub enum Rule {
    Dice,
    Entry,
    ExtraRoll,
    ThreeTries,
    Passing,
    Sharing,
    EntryCapture,
    ProtectedStarts,
    CompulsoryCapture,
    CaptureRollsAgain,
    Barrage,
    Finish,
    Places,
    Horses,
    Lane,
    Bounce,
    Leap,
    Teams,
    BackCapture,
    CompulsoryEntry,
}

named!(Rule, "rule", {
    Dice => "dice",
    Entry => "entry",
    ExtraRoll => "extra_roll",
    ThreeTries => "three_tries",
    Passing => "passing",
    Sharing => "sharing",
    EntryCapture => "entry_capture",
    ProtectedStarts => "protected_starts",
    CompulsoryCapture => "compulsory_capture",
    CaptureRollsAgain => "capture_rolls_again",
    Barrage => "barrage",
    Finish => "finish",
    Places => "places",
    Horses => "horses",
    Lane => "lane",
    Bounce => "bounce",
    Leap => "leap",
    Teams => "teams",
    BackCapture => "back_capture",
    CompulsoryEntry => "compulsory_entry",
});

impl Rule {
    /// The values that the rule can take, as in `--rule KEY=VALUE`.
    pub const fn values(self) -> &'static [&'static str] {
        match self {
            Self::Dice => &["1", "2"],
            Self::Horses => &["1", "2", "3", "4"],
            Self::Entry => Entry::NAMES,
            Self::ExtraRoll => ExtraRoll::NAMES,
            Self::Finish => Finish::NAMES,
            Self::Lane => Lane::NAMES,
            Self::Teams => Teams::NAMES,
            _ => &["false", "true"],
        }
    }

    /// The lowest format of a record or a journal that holds this rule.
    pub(super) const fn format(self) -> u16 {
        match self {
            Self::Dice
            | Self::Entry
            | Self::ExtraRoll
            | Self::ThreeTries
            | Self::Passing
            | Self::Sharing
            | Self::EntryCapture
            | Self::ProtectedStarts
            | Self::CompulsoryCapture
            | Self::CaptureRollsAgain
            | Self::Barrage
            | Self::Finish
            | Self::Places
            | Self::Horses
            | Self::Lane
            | Self::Bounce
            | Self::Leap => 1,
            Self::Teams | Self::BackCapture | Self::CompulsoryEntry => 2,
        }
    }
}

/// The roll of one die that lets a horse out. With two dice it is always a double, or a 1 and a 6.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Entry {
    /// Only a 6.
    Six,
    /// A 1 or a 6.
    OneOrSix,
}

named!(Entry, "entry roll", { Six => "six", OneOrSix => "one-or-six" });

/// What earns another roll.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ExtraRoll {
    /// No roll does.
    Off,
    /// A 6.
    Six,
    /// Any roll that could let a horse out.
    Entry,
}

named!(ExtraRoll, "extra roll", { Off => "off", Six => "six", Entry => "entry" });

/// Where a player's horses must stand to finish.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Finish {
    /// All on the centre.
    Centre,
    /// On the highest steps of the lane, one to a step.
    TopSteps,
}

named!(Finish, "finish", { Centre => "centre", TopSteps => "top-steps" });

impl Finish {
    /// The furthest that a horse can go.
    pub(crate) const fn last_place(self) -> Place {
        match self {
            Self::Centre => Place::CENTRE,
            Self::TopSteps => Place::TOP_STEP,
        }
    }
}

/// How a horse climbs its lane.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Lane {
    /// By the roll, as on the ring.
    Free,
    /// From a stop at the foot, one step at a time, each on a roll of its number.
    Numbered,
    /// The same, except that from the foot a roll of n goes to step n.
    NumberedSkip,
}

named!(Lane, "lane", { Free => "free", Numbered => "numbered", NumberedSkip => "numbered-skip" });

/// Whether red and yellow play against green and blue, and what a pair needs to win.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Teams {
    /// Everybody plays alone.
    Off,
    /// A pair wins as soon as one of them finishes.
    Either,
    /// A pair wins when both have finished.
    Both,
}

named!(Teams, "teams", { Off => "off", Either => "either", Both => "both" });
