use serde::{Deserialize, Serialize};

use super::packed_horses::PackedHorses;
use super::{
    Colour, Entry, ExtraRoll, Finish, Game, Lane, Place, Roll, Rule, RuleSetup, Teams, UnknownName,
};

/// A set of rules that can be played.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "RuleSetup", into = "RuleSetup")]
pub struct Rules {
    setup: RuleSetup,
    // The rest follows from the setup, and is worked out once because every roll asks for it.
    entry_rolls: u64,
    extra_rolls: u64,
    home: PackedHorses,
    only_forward_moves: bool,
    open_road: bool,
    immunity: u8,
}

/// Why a rule, or a set of rules, is refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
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
        let cause = UnknownName::new("value", value, rule.values());
        Self::BadValue { rule, cause }
    }
}

impl Rules {
    /// The value of each rule.
    pub const fn setup(&self) -> &RuleSetup {
        &self.setup
    }

    /// Whether two play against two.
    pub const fn has_teams(&self) -> bool {
        !matches!(self.setup.teams, Teams::Off)
    }

    /// The colour that wins or loses with this one, if the rules have teams.
    pub fn partner(&self, colour: Colour) -> Option<Colour> {
        self.has_teams().then_some(colour.plus(2))
    }

    /// This colour and its partner, if it has one, in turn order from red.
    pub fn side(&self, colour: Colour) -> impl Iterator<Item = Colour> + Clone + use<> {
        let rules = *self;
        Colour::ALL
            .into_iter()
            .filter(move |&other| !rules.are_opponents(colour, other))
    }

    /// Whether these are neither one colour nor partners.
    #[inline]
    pub(crate) fn are_opponents(&self, one: Colour, other: Colour) -> bool {
        one != other && self.partner(one) != Some(other)
    }

    /// The lowest format of a record or a journal that holds these rules.
    pub fn format_needed(&self) -> u16 {
        let formats = self.setup.differences().map(Rule::format);
        formats.fold(1, u16::max)
    }

    /// Whether a game of this many colours is over once these have finished.
    pub(crate) fn is_ended_by(&self, finishers: &[Colour], colours: usize) -> bool {
        if self.setup.places {
            finishers.len() + 1 >= colours
        } else {
            self.winner_among(finishers).is_some()
        }
    }

    /// The colour whose finish won the race, if any of these did.
    pub(crate) fn winner_among(&self, finishers: &[Colour]) -> Option<Colour> {
        let wins = |&(index, colour): &(usize, &Colour)| {
            self.setup.teams != Teams::Both || finishers[..index].contains(&colour.plus(2))
        };
        finishers.iter().enumerate().find(wins).map(|(_, &it)| it)
    }

    /// Which horses cannot be captured: 1 for those on their own start, plus 2 for a partner's.
    pub(super) const fn immunity(&self) -> usize {
        self.immunity as usize % 4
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
    pub(crate) const fn home(&self) -> PackedHorses {
        self.home
    }

    /// Whether the legal moves are the entry and the forward moves, no more and no fewer.
    pub(super) const fn has_only_forward_moves(&self) -> bool {
        self.only_forward_moves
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
            let value = setup.value_of(rule);
            if !rule.values().contains(&value.as_str()) {
                return Err(RulesError::bad_value(rule, &value));
            }
        }
        if let Some((rule, other)) = conflict(&setup) {
            return Err(RulesError::Conflict {
                rule,
                value: setup.value_of(rule),
                other,
                other_value: setup.value_of(other),
            });
        }
        let entry_rolls = entry_rolls(&setup);
        let only_forward_moves =
            !(setup.back_capture || setup.compulsory_capture || setup.compulsory_entry);
        Ok(Self {
            setup,
            entry_rolls,
            extra_rolls: match setup.extra_roll {
                ExtraRoll::Off => 0,
                ExtraRoll::Six => Roll::one(6).bit(),
                ExtraRoll::Entry => entry_rolls,
            },
            home: PackedHorses::new((0..setup.horses).map(|horse| match setup.finish {
                Finish::Centre => Place::CENTRE,
                Finish::TopSteps => Place(Place::TOP_STEP.0 - horse),
            })),
            only_forward_moves,
            open_road: only_forward_moves
                && setup.passing
                && setup.sharing
                && !(setup.barrage || setup.leap),
            immunity: u8::from(setup.protected_starts) + 2 * u8::from(setup.teams != Teams::Off),
        })
    }
}

impl From<Rules> for RuleSetup {
    fn from(rules: Rules) -> Self {
        rules.setup
    }
}

fn conflict(setup: &RuleSetup) -> Option<(Rule, Rule)> {
    use Rule as R;
    let two_dice = setup.dice == 2;
    let top_steps = setup.finish == Finish::TopSteps;
    let free_lane = setup.lane == Lane::Free;
    let six_again = setup.extra_roll == ExtraRoll::Six;
    [
        (R::Barrage, R::Sharing, setup.barrage && !setup.sharing),
        (R::Finish, R::Sharing, top_steps && setup.sharing),
        (R::Dice, R::ExtraRoll, two_dice && six_again),
        (R::Dice, R::Lane, two_dice && !free_lane),
        (R::Dice, R::Bounce, two_dice && setup.bounce),
        (R::Dice, R::Leap, two_dice && setup.leap),
        (R::Bounce, R::Passing, setup.bounce && setup.passing),
        (R::Bounce, R::Sharing, setup.bounce && setup.sharing),
        (R::Bounce, R::Lane, setup.bounce && free_lane),
        (
            R::Teams,
            R::Places,
            setup.teams != Teams::Off && setup.places,
        ),
        (
            R::BackCapture,
            R::Bounce,
            setup.back_capture && setup.bounce,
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
