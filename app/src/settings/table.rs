//! The game that the player last set up.

use std::collections::BTreeMap;

use cavalcade_core::{Colour, Game, Level, RuleSetup, Rules, RulesError, Teams, Terms};
use cavalcade_net::RoomPlan;
use serde::{Deserialize, Serialize};
use toml::Value;

use super::Face;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct TableSettings {
    pub company: Company,
    pub players: SeatLayout,
    /// The player's own.
    #[serde(skip_serializing_if = "is_red")]
    pub colour: Colour,
    /// The names of the others who last shared this screen.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub companions: Vec<String>,
    /// Their seats, in the same order.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    companion_seats: Vec<CompanionSeat>,
    pub computer: Level,
    /// `None` draws with the shared dice.
    pub first: Option<Colour>,
    #[serde(deserialize_with = "timer")]
    pub timer_seconds: Option<u32>,
    #[serde(with = "written_rules")]
    pub rules: Rules,
    /// The house rules of the games that are not chosen now.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    other_games: Vec<WrittenRules>,
}

/// Who is playing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Company {
    Computer,
    SameScreen,
    Friends,
}

/// One of the other seats at a shared screen.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct CompanionSeat {
    pub face: Option<Face>,
    colour: Option<Colour>,
    /// Whether the computer has it for now.
    pub computer: bool,
}

impl Default for TableSettings {
    fn default() -> Self {
        Self {
            company: Company::Computer,
            players: SeatLayout::Four,
            colour: Colour::Red,
            companions: Vec::new(),
            companion_seats: Vec::new(),
            computer: Level::Medium,
            first: None,
            timer_seconds: None,
            rules: Rules::default(),
            other_games: Vec::new(),
        }
    }
}

impl TableSettings {
    pub fn terms(&self) -> Terms {
        let mut terms = Terms::new(self.rules);
        terms.first = self.first.filter(|first| self.seats().contains(first));
        terms.timer_seconds = self.timer_seconds;
        terms
    }

    /// The colours that play: the player's own, and then each companion's. They are in turn order,
    /// unless those at a shared screen have chosen others.
    pub fn seats(&self) -> Vec<Colour> {
        let turned = |&seat: &Colour| (0..seat as usize).fold(self.colour, |it, _| it.next());
        let usual: Vec<Colour> = self.colours().iter().map(turned).collect();
        if self.company != Company::SameScreen {
            return usual;
        }
        let mut seats = vec![self.colour];
        for companion in 0..usual.len() - 1 {
            let wanted = self.companion_seat(companion).colour;
            let mut choices = wanted.iter().chain(&usual);
            let free = choices.find(|it| !seats.contains(it)).copied();
            seats.extend(free);
        }
        seats
    }

    /// Gives a colour to one of the [seats](Self::seats). Whoever had it gets theirs.
    pub fn choose_colour(&mut self, seat: usize, colour: Colour) {
        if self.company != Company::SameScreen {
            self.colour = colour;
            return;
        }
        let mut seats = self.seats();
        if let Some(holder) = seats.iter().position(|&it| it == colour) {
            seats[holder] = seats[seat];
        }
        seats[seat] = colour;
        self.colour = seats[0];
        for (companion, &colour) in seats[1..].iter().enumerate() {
            self.companion_seat_mut(companion).colour = Some(colour);
        }
    }

    pub fn companion_seat(&self, companion: usize) -> CompanionSeat {
        let seat = self.companion_seats.get(companion);
        seat.copied().unwrap_or_default()
    }

    pub fn companion_seat_mut(&mut self, companion: usize) -> &mut CompanionSeat {
        let count = self.companion_seats.len().max(companion + 1);
        self.companion_seats.resize(count, CompanionSeat::default());
        &mut self.companion_seats[companion]
    }

    /// The colours that play if the player is red. Teams take all four.
    pub fn colours(&self) -> &'static [Colour] {
        if self.rules.has_teams() {
            &Colour::ALL
        } else {
            self.players.colours()
        }
    }

    /// Changes to a game, with the house rules that it last had. Its length stays, and so does
    /// who plays with whom.
    pub fn choose_game(&mut self, game: Game) {
        let RuleSetup {
            game: old,
            teams,
            horses,
            ..
        } = *self.rules.setup();
        self.choose_teams(Teams::Off);
        self.rules = self.rules_with_horses(old.rules().setup().horses);
        self.other_games.retain(|kept| kept.0.setup().game != old);
        if self.rules != old.rules() {
            self.other_games.push(WrittenRules(self.rules));
        }
        let is_chosen = |kept: &mut WrittenRules| kept.0.setup().game == game;
        let kept = self.other_games.extract_if(.., is_chosen).last();
        self.rules = kept.map_or(game.rules(), |kept| kept.0);
        self.rules = self.rules_with_horses(horses);
        self.choose_teams(teams);
    }

    /// Teams put an end to playing on for places.
    pub fn choose_teams(&mut self, teams: Teams) {
        let mut setup = *self.rules.setup();
        setup.teams = teams;
        setup.places &= teams == Teams::Off;
        self.rules = setup.try_into().expect("teams clash with places alone");
    }

    /// The rules with this many horses, from 1 to 4.
    pub fn rules_with_horses(&self, horses: u8) -> Rules {
        let mut setup = *self.rules.setup();
        setup.horses = horses;
        setup.try_into().expect("no rule clashes with the horses")
    }
}

/// How many play, and where they sit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum SeatLayout {
    TwoOpposite,
    TwoSideBySide,
    Three,
    Four,
}

impl SeatLayout {
    pub fn colours(self) -> &'static [Colour] {
        let seats = match self {
            Self::TwoOpposite | Self::TwoSideBySide => 2,
            Self::Three => 3,
            Self::Four => 4,
        };
        RoomPlan::colours(seats, self == Self::TwoSideBySide).expect("two to four can play")
    }
}

fn is_red(colour: &Colour) -> bool {
    *colour == Colour::Red
}

/// A timer of 0 is none.
pub(super) fn timer<'de, D: serde::Deserializer<'de>>(input: D) -> Result<Option<u32>, D::Error> {
    const MAX: u32 = Terms::MAX_TIMER_SECONDS;
    match u32::deserialize(input)? {
        0 => Ok(None),
        seconds @ 1..=MAX => Ok(Some(seconds)),
        _ => Err(serde::de::Error::custom(format!(
            "a turn timer is at most {MAX} seconds"
        ))),
    }
}

/// A game and its house rules as a person would write them: `barrage = true`, `horses = 2`.
#[derive(Serialize, Deserialize)]
#[serde(expecting = "a table with a game and its house rules")]
struct RuleKeys {
    #[serde(default)]
    game: Game,
    #[serde(flatten)]
    house_rules: BTreeMap<String, Value>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "RuleKeys", into = "RuleKeys")]
struct WrittenRules(Rules);

impl TryFrom<RuleKeys> for WrittenRules {
    type Error = RulesError;

    fn try_from(written: RuleKeys) -> Result<Self, RulesError> {
        let mut setup = RuleSetup::of(written.game);
        for (key, value) in written.house_rules {
            match value {
                Value::String(word) => setup.set(&key, &word)?,
                other => setup.set(&key, &other.to_string())?,
            }
        }
        setup.try_into().map(Self)
    }
}

impl From<WrittenRules> for RuleKeys {
    fn from(WrittenRules(rules): WrittenRules) -> Self {
        let setup = rules.setup();
        let house_rules = setup.differences().map(|rule| {
            let word = setup.value_of(rule);
            (
                rule.to_string(),
                word.parse().unwrap_or(Value::String(word)),
            )
        });
        Self {
            game: setup.game,
            house_rules: house_rules.collect(),
        }
    }
}

pub(super) mod written_rules {
    use super::*;

    pub fn serialize<S: serde::Serializer>(rules: &Rules, output: S) -> Result<S::Ok, S::Error> {
        WrittenRules(*rules).serialize(output)
    }

    pub fn deserialize<'de, D: serde::Deserializer<'de>>(input: D) -> Result<Rules, D::Error> {
        WrittenRules::deserialize(input).map(|written| written.0)
    }
}
