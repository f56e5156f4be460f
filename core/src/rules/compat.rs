//! Released enums that cannot gain a variant, and how they map to the open ones that replace them.

use super::{
    HouseRule, NoMoveReason, Place, Position, Roll, RuleSetup, Rules, RulesError, UnknownName,
    named,
};

/// One of the rules of the first release. [`HouseRule`] has them all.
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
});

impl Rule {
    /// The rule's key, as in `--rule KEY=VALUE`.
    pub const fn key(self) -> &'static str {
        self.name()
    }

    /// The values that the rule can take, as in `--rule KEY=VALUE`.
    pub const fn values(self) -> &'static [&'static str] {
        self.widened().values()
    }

    /// [`HouseRule`] begins with the same rules in the same order.
    const fn widened(self) -> HouseRule {
        HouseRule::ALL[self as usize]
    }

    fn narrowed(rule: HouseRule) -> Option<Self> {
        Self::ALL.get(rule as usize).copied()
    }
}

impl From<Rule> for HouseRule {
    fn from(rule: Rule) -> Self {
        rule.widened()
    }
}

impl RuleSetup {
    /// [`value_of`](Self::value_of) for a rule of the first release.
    pub fn value(&self, rule: Rule) -> String {
        self.value_of(rule.into())
    }

    /// Those of the [`differences`](Self::differences) that are rules of the first release.
    pub fn house_rules(&self) -> impl Iterator<Item = Rule> + use<> {
        self.differences().filter_map(Rule::narrowed)
    }
}

/// An error about rules of the first release keeps the variant that it had there.
impl RulesError {
    pub(super) fn bad_value(rule: HouseRule, value: &str) -> Self {
        let cause = UnknownName::new("value", value, rule.values());
        match Rule::narrowed(rule) {
            Some(rule) => Self::BadValue { rule, cause },
            None => Self::UnknownValue { rule, cause },
        }
    }

    pub(super) fn conflict(setup: &RuleSetup, rule: HouseRule, other: HouseRule) -> Self {
        let (value, other_value) = (setup.value_of(rule), setup.value_of(other));
        match Rule::narrowed(rule).zip(Rule::narrowed(other)) {
            Some((rule, other)) => Self::Conflict {
                rule,
                value,
                other,
                other_value,
            },
            None => Self::Incompatible {
                rule,
                value,
                other,
                other_value,
            },
        }
    }

    /// The two rules that cannot be played together, if that is what is wrong.
    pub fn conflicting_rules(&self) -> Option<[HouseRule; 2]> {
        match *self {
            Self::Conflict { rule, other, .. } => Some([rule.into(), other.into()]),
            Self::Incompatible { rule, other, .. } => Some([rule, other]),
            _ => None,
        }
    }
}

/// Why a horse cannot move, in the terms of the first release. [`NoMoveReason`] has every reason.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Obstacle {
    /// It is in the stable, and this roll lets no horse out.
    NeedsEntryRoll,
    /// A horse that it may not go over or land on stands at this place, counted as its own.
    Blocked(Place),
    /// It would go past the end of its lane.
    Overshoots,
    /// It must stop at the foot of its lane, and would go past it.
    MustStopAtFoot,
    /// The next step of its lane needs a roll of this number.
    NeedsNumber(u8),
    /// It would bounce back to where it began, or behind its starting square.
    BouncesNowhere,
    /// Another move captures, and a capture is compulsory.
    CaptureIsCompulsory,
    /// It has gone as far as it ever will.
    AlreadyHome,
}

impl Position {
    /// [`no_move_reason`](Self::no_move_reason) in the terms of the first release, in which any
    /// other move that is compulsory is [`Obstacle::CaptureIsCompulsory`].
    pub fn why_not(&self, rules: &Rules, roll: Roll, from: Place) -> Option<Obstacle> {
        Some(match self.no_move_reason(rules, roll, from)? {
            NoMoveReason::NeedsEntryRoll => Obstacle::NeedsEntryRoll,
            NoMoveReason::Blocked(place) => Obstacle::Blocked(place),
            NoMoveReason::Overshoots => Obstacle::Overshoots,
            NoMoveReason::MustStopAtFoot => Obstacle::MustStopAtFoot,
            NoMoveReason::NeedsNumber(number) => Obstacle::NeedsNumber(number),
            NoMoveReason::BouncesNowhere => Obstacle::BouncesNowhere,
            NoMoveReason::CaptureIsCompulsory | NoMoveReason::EntryIsCompulsory => {
                Obstacle::CaptureIsCompulsory
            }
            NoMoveReason::AlreadyHome => Obstacle::AlreadyHome,
        })
    }
}
