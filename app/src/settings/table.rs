//! The game that the player last set up.

use std::collections::BTreeMap;

use cavalcade_core::{Colour, Game, Level, RuleSetup, Rules, RulesError, Terms};
use cavalcade_net::RoomPlan;
use serde::{Deserialize, Serialize};
use toml::Value;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct TableSettings {
    pub players: SeatLayout,
    pub computer: Level,
    /// `None` draws with the shared dice.
    pub first: Option<Colour>,
    #[serde(deserialize_with = "timer")]
    pub timer_seconds: Option<u32>,
    #[serde(with = "written_rules")]
    pub rules: Rules,
}

impl Default for TableSettings {
    fn default() -> Self {
        Self {
            players: SeatLayout::Four,
            computer: Level::Medium,
            first: None,
            timer_seconds: None,
            rules: Rules::default(),
        }
    }
}

impl TableSettings {
    pub fn terms(&self) -> Terms {
        let mut terms = Terms::new(self.rules);
        terms.first = self
            .first
            .filter(|first| self.players.colours().contains(first));
        terms.timer_seconds = self.timer_seconds;
        terms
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

/// A timer of 0 is none.
fn timer<'de, D: serde::Deserializer<'de>>(input: D) -> Result<Option<u32>, D::Error> {
    const MAX: u32 = Terms::MAX_TIMER_SECONDS;
    match u32::deserialize(input)? {
        0 => Ok(None),
        seconds @ 1..=MAX => Ok(Some(seconds)),
        _ => Err(serde::de::Error::custom(format!(
            "a turn timer is at most {MAX} seconds"
        ))),
    }
}

/// The game and its house rules as a person would write them: `barrage = true`, `horses = 2`.
mod written_rules {
    use super::*;

    #[derive(Serialize, Deserialize)]
    struct Written {
        #[serde(default)]
        game: Game,
        #[serde(flatten)]
        house_rules: BTreeMap<String, Value>,
    }

    impl Written {
        fn rules(self) -> Result<Rules, RulesError> {
            let mut setup = RuleSetup::of(self.game);
            for (key, value) in self.house_rules {
                match value {
                    Value::String(word) => setup.set(&key, &word)?,
                    other => setup.set(&key, &other.to_string())?,
                }
            }
            setup.try_into()
        }
    }

    pub fn serialize<S: serde::Serializer>(rules: &Rules, output: S) -> Result<S::Ok, S::Error> {
        let setup = rules.setup();
        let house_rules = setup.house_rules().map(|rule| {
            let word = setup.value(rule);
            (
                rule.key().to_owned(),
                word.parse().unwrap_or(Value::String(word)),
            )
        });
        Written {
            game: setup.game,
            house_rules: house_rules.collect(),
        }
        .serialize(output)
    }

    pub fn deserialize<'de, D: serde::Deserializer<'de>>(input: D) -> Result<Rules, D::Error> {
        Written::deserialize(input)?
            .rules()
            .map_err(serde::de::Error::custom)
    }
}
