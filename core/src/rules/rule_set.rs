use serde::{Deserialize, Serialize};

use super::team::Team;
use super::{Entry, ExtraRoll, Finish, Game, Lane, Place, Roll, Rule, RuleSetup, UnknownName};

/// A set of rules that can be played.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "RuleSetup", into = "RuleSetup")]
pub struct Rules {
    setup: RuleSetup,
    // The rest follows from the setup, and is worked out once because every roll asks for it.
    entry_rolls: u64,
    extra_rolls: u64,
    home: Team,
    open_road: bool,
}

/// Why a rule, or a set of rules, is refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RulesError {
    /// No rule has this key.
    #[error(transparent)]
    UnknownRule(#[from] UnknownName),
    /// The rule cannot take this value.
    #[error("{rule}: {cause}")]
    BadValue {
        /// The rule.
        rule: Rule,
        /// The value given, and those that the rule can take.
        cause: UnknownName,
    },
    /// Two rules cannot be played together.
    #[error("{rule}={value} cannot be played with {other}={other_value}: change one of them")]
    Conflict {
        /// One of the rules.
        rule: Rule,
        /// Its value.
        value: String,
        /// The other rule.
        other: Rule,
        /// Its value.
        other_value: String,
    },
}

impl RulesError {
    pub(super) fn bad_value(rule: Rule, value: &str) -> Self {
        Self::BadValue {
            rule,
            cause: UnknownName::new("value", value, rule.values()),
        }
    }
}

impl Rules {
    /// The value of each rule.
    pub const fn setup(&self) -> &RuleSetup {
        &self.setup
    }

    /// Whether this roll can let a horse out.
    pub(crate) const fn is_entry_roll(&self, roll: Roll) -> bool {
        self.entry_rolls & roll.bit() != 0
    }

    /// Whether this roll earns another, whatever is done with it.
    pub(crate) const fn earns_extra_roll(&self, roll: Roll) -> bool {
        self.extra_rolls & roll.bit() != 0
    }

    /// Whether this roll has as many dice as the game.
    pub fn fits(&self, roll: Roll) -> bool {
        roll.faces().len() == usize::from(self.setup.dice)
    }

    /// Each roll that plays differently, with the number of ways to throw it.
    pub(crate) fn rolls(&self) -> &'static [(Roll, u8)] {
        Roll::distinct(self.setup.dice)
    }

    /// The number of ways in which the dice can fall.
    pub(crate) const fn throws(&self) -> u8 {
        6u8.pow(self.setup.dice as u32)
    }

    /// The horses of a player who has finished.
    pub(crate) const fn home(&self) -> Team {
        self.home
    }

    /// Whether a horse's moves are the same wherever the other horses stand.
    pub(crate) const fn has_open_road(&self) -> bool {
        self.open_road
    }
}

impl Default for Rules {
    fn default() -> Self {
        Game::default().rules()
    }
}

impl TryFrom<RuleSetup> for Rules {
    type Error = RulesError;

    fn try_from(setup: RuleSetup) -> Result<Self, RulesError> {
        for rule in [Rule::Dice, Rule::Horses] {
            let value = setup.value(rule);
            if !rule.values().contains(&value.as_str()) {
                return Err(RulesError::bad_value(rule, &value));
            }
        }
        if let Some((rule, other)) = conflict(&setup) {
            let (value, other_value) = (setup.value(rule), setup.value(other));
            return Err(RulesError::Conflict {
                rule,
                value,
                other,
                other_value,
            });
        }
        let entry_rolls = entry_rolls(&setup);
        Ok(Self {
            setup,
            entry_rolls,
            extra_rolls: match setup.extra_roll {
                ExtraRoll::Off => 0,
                ExtraRoll::Six => Roll::one(6).bit(),
                ExtraRoll::Entry => entry_rolls,
            },
            home: Team::new((0..setup.horses).map(|horse| match setup.finish {
                Finish::Centre => Place::CENTRE,
                Finish::TopSteps => Place(Place::TOP_STEP.0 - horse),
            })),
            open_road: setup.passing
                && setup.sharing
                && !(setup.barrage || setup.leap || setup.compulsory_capture),
        })
    }
}

impl From<Rules> for RuleSetup {
    fn from(rules: Rules) -> Self {
        rules.setup
    }
}

fn conflict(setup: &RuleSetup) -> Option<(Rule, Rule)> {
    let two_dice = setup.dice == 2;
    [
        (
            Rule::Barrage,
            Rule::Sharing,
            setup.barrage && !setup.sharing,
        ),
        (
            Rule::Finish,
            Rule::Sharing,
            setup.finish == Finish::TopSteps && setup.sharing,
        ),
        (
            Rule::Dice,
            Rule::ExtraRoll,
            two_dice && setup.extra_roll == ExtraRoll::Six,
        ),
        (Rule::Dice, Rule::Lane, two_dice && setup.lane != Lane::Free),
        (Rule::Dice, Rule::Bounce, two_dice && setup.bounce),
        (Rule::Dice, Rule::Leap, two_dice && setup.leap),
        (Rule::Bounce, Rule::Passing, setup.bounce && setup.passing),
        (Rule::Bounce, Rule::Sharing, setup.bounce && setup.sharing),
        (
            Rule::Bounce,
            Rule::Lane,
            setup.bounce && setup.lane == Lane::Free,
        ),
    ]
    .into_iter()
    .find_map(|(rule, other, clash)| clash.then_some((rule, other)))
}

fn entry_rolls(setup: &RuleSetup) -> u64 {
    match (setup.dice, setup.entry) {
        (1, Entry::Six) => Roll::one(6).bit(),
        (1, Entry::OneOrSix) => Roll::one(1).bit() | Roll::one(6).bit(),
        _ => {
            let doubles: u64 = (1..=6).map(|face| Roll::two(face, face).bit()).sum();
            doubles | Roll::two(1, 6).bit() | Roll::two(6, 1).bit()
        }
    }
}
