use std::collections::BTreeMap;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::name::quoted;
use super::{Entry, ExtraRoll, Finish, Game, Lane, Rule, RulesError, Teams};
use crate::encoding::NEEDS_UPDATE;

/// A game and its house rules, not yet checked against each other: see [`Rules`](super::Rules).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "EncodedSetup", into = "EncodedSetup")]
pub struct RuleSetup {
    /// The game that the house rules start from.
    pub game: Game,
    /// Dice in a roll: 1 or 2.
    pub dice: u8,
    /// The roll that lets a horse out.
    pub entry: Entry,
    /// What earns another roll.
    pub extra_roll: ExtraRoll,
    /// A player whose horses are all in the stable has up to three rolls.
    pub three_tries: bool,
    /// A horse may go past other horses.
    pub passing: bool,
    /// A square or a step may hold several horses.
    pub sharing: bool,
    /// A horse that leaves the stable captures on its starting square.
    pub entry_capture: bool,
    /// A horse on its own starting square cannot be captured.
    pub protected_starts: bool,
    /// If any move captures, only captures are legal.
    pub compulsory_capture: bool,
    /// A capture earns another roll.
    pub capture_rolls_again: bool,
    /// Two or more horses of one colour on a square of the ring block opponents.
    pub barrage: bool,
    /// Where the horses must stand to finish.
    pub finish: Finish,
    /// The game goes on for second and third place.
    pub places: bool,
    /// Horses of each colour, from 1 to 4.
    pub horses: u8,
    /// How a horse climbs its lane.
    pub lane: Lane,
    /// A horse turns round at another horse, or at the foot of its lane.
    pub bounce: bool,
    /// On a 1, a horse may jump to the next foot of a lane.
    pub leap: bool,
    /// Red and yellow play against green and blue.
    pub teams: Teams,
    /// A horse may go back by the whole roll, if it captures where it lands.
    pub back_capture: bool,
    /// If a horse can come out, it must.
    pub compulsory_entry: bool,
}

impl RuleSetup {
    /// The standard rules of a game.
    ///
    /// Records store only what differs from these values, so they can never change.
    pub const fn of(game: Game) -> Self {
        match game {
            Game::PetitsChevaux => Self {
                game,
                dice: 1,
                entry: Entry::Six,
                extra_roll: ExtraRoll::Six,
                three_tries: true,
                passing: true,
                sharing: true,
                entry_capture: true,
                protected_starts: false,
                compulsory_capture: false,
                capture_rolls_again: false,
                barrage: false,
                finish: Finish::Centre,
                places: false,
                horses: 4,
                lane: Lane::Free,
                bounce: false,
                leap: false,
                teams: Teams::Off,
                back_capture: false,
                compulsory_entry: false,
            },
            Game::CaNgua => Self {
                game,
                entry: Entry::OneOrSix,
                extra_roll: ExtraRoll::Entry,
                three_tries: false,
                passing: false,
                sharing: false,
                finish: Finish::TopSteps,
                ..Self::of(Game::PetitsChevaux)
            },
            Game::CaNguaTwoDice => Self {
                game,
                dice: 2,
                ..Self::of(Game::CaNgua)
            },
            Game::PetitsChevauxTraditional => Self {
                game,
                three_tries: false,
                passing: false,
                sharing: false,
                lane: Lane::Numbered,
                bounce: true,
                ..Self::of(Game::PetitsChevaux)
            },
            Game::CaNguaTraditional => Self {
                game,
                lane: Lane::NumberedSkip,
                leap: true,
                ..Self::of(Game::CaNgua)
            },
        }
    }

    /// Changes one rule, as `--rule KEY=VALUE` does.
    pub fn set(&mut self, key: &str, value: &str) -> Result<(), RulesError> {
        let rule: Rule = key.parse()?;
        match rule {
            Rule::Dice => self.dice = parse(rule, value)?,
            Rule::Entry => self.entry = parse(rule, value)?,
            Rule::ExtraRoll => self.extra_roll = parse(rule, value)?,
            Rule::ThreeTries => self.three_tries = parse(rule, value)?,
            Rule::Passing => self.passing = parse(rule, value)?,
            Rule::Sharing => self.sharing = parse(rule, value)?,
            Rule::EntryCapture => self.entry_capture = parse(rule, value)?,
            Rule::ProtectedStarts => self.protected_starts = parse(rule, value)?,
            Rule::CompulsoryCapture => self.compulsory_capture = parse(rule, value)?,
            Rule::CaptureRollsAgain => self.capture_rolls_again = parse(rule, value)?,
            Rule::Barrage => self.barrage = parse(rule, value)?,
            Rule::Finish => self.finish = parse(rule, value)?,
            Rule::Places => self.places = parse(rule, value)?,
            Rule::Horses => self.horses = parse(rule, value)?,
            Rule::Lane => self.lane = parse(rule, value)?,
            Rule::Bounce => self.bounce = parse(rule, value)?,
            Rule::Leap => self.leap = parse(rule, value)?,
            Rule::Teams => self.teams = parse(rule, value)?,
            Rule::BackCapture => self.back_capture = parse(rule, value)?,
            Rule::CompulsoryEntry => self.compulsory_entry = parse(rule, value)?,
        }
        Ok(())
    }

    /// The value of the rule with this key, as [`set`](Self::set) takes it.
    pub fn get(&self, key: &str) -> Option<String> {
        key.parse().ok().map(|rule| self.value_of(rule))
    }

    /// The value of a rule, as [`set`](Self::set) takes it.
    pub fn value_of(&self, rule: Rule) -> String {
        match rule {
            Rule::Dice => self.dice.to_string(),
            Rule::Entry => self.entry.to_string(),
            Rule::ExtraRoll => self.extra_roll.to_string(),
            Rule::ThreeTries => self.three_tries.to_string(),
            Rule::Passing => self.passing.to_string(),
            Rule::Sharing => self.sharing.to_string(),
            Rule::EntryCapture => self.entry_capture.to_string(),
            Rule::ProtectedStarts => self.protected_starts.to_string(),
            Rule::CompulsoryCapture => self.compulsory_capture.to_string(),
            Rule::CaptureRollsAgain => self.capture_rolls_again.to_string(),
            Rule::Barrage => self.barrage.to_string(),
            Rule::Finish => self.finish.to_string(),
            Rule::Places => self.places.to_string(),
            Rule::Horses => self.horses.to_string(),
            Rule::Lane => self.lane.to_string(),
            Rule::Bounce => self.bounce.to_string(),
            Rule::Leap => self.leap.to_string(),
            Rule::Teams => self.teams.to_string(),
            Rule::BackCapture => self.back_capture.to_string(),
            Rule::CompulsoryEntry => self.compulsory_entry.to_string(),
        }
    }

    /// The rules that differ from the standard game's.
    pub fn differences(&self) -> impl Iterator<Item = Rule> + use<> {
        let (own, standard) = (*self, Self::of(self.game));
        Rule::ALL
            .iter()
            .copied()
            .filter(move |&rule| own.value_of(rule) != standard.value_of(rule))
    }
}

impl Default for RuleSetup {
    fn default() -> Self {
        Self::of(Game::default())
    }
}

fn parse<T: FromStr>(rule: Rule, value: &str) -> Result<T, RulesError> {
    let known = rule
        .values()
        .iter()
        .find(|known| known.eq_ignore_ascii_case(value.trim()));
    known
        .and_then(|known| known.parse().ok())
        .ok_or_else(|| RulesError::bad_value(rule, value))
}

/// The form in records and settings. Only what differs from the game is stored, by name and sorted
/// by key, so that a new house rule leaves the bytes of every older record as they were.
#[derive(Serialize, Deserialize)]
struct EncodedSetup {
    game: String,
    #[serde(default)]
    house_rules: BTreeMap<String, String>,
}

impl From<RuleSetup> for EncodedSetup {
    fn from(setup: RuleSetup) -> Self {
        let pairs = setup
            .differences()
            .map(|rule| (rule.to_string(), setup.value_of(rule)));
        Self {
            game: setup.game.to_string(),
            house_rules: pairs.collect(),
        }
    }
}

/// A stored name that this release lacks: a later one wrote it.
#[derive(Debug, thiserror::Error)]
enum UnknownToThisRelease {
    #[error("the game is {0:?}{NEEDS_UPDATE}")]
    Game(String),
    #[error("the game has the house rule {0:?}{NEEDS_UPDATE}")]
    Rule(String),
}

impl TryFrom<EncodedSetup> for RuleSetup {
    type Error = UnknownToThisRelease;

    fn try_from(stored: EncodedSetup) -> Result<Self, UnknownToThisRelease> {
        let game = stored.game.parse();
        let mut setup =
            Self::of(game.map_err(|_| UnknownToThisRelease::Game(quoted(&stored.game)))?);
        for (key, value) in &stored.house_rules {
            let unknown =
                |_| UnknownToThisRelease::Rule(format!("{}={}", quoted(key), quoted(value)));
            setup.set(key, value).map_err(unknown)?;
        }
        Ok(setup)
    }
}
