use std::fmt;
use std::marker::PhantomData;
use std::str::FromStr;

use anyhow::{Context, anyhow, bail, ensure};
use cavalcade_core::{Colour, Game, Place, Position, PositionSetup, Roll, Rule, RuleSetup, Rules};
use serde::de::{MapAccess, Visitor};
use serde::{Deserialize, Deserializer};
use serde_json::Value;

/// A roll in a valid position.
pub struct Question {
    pub rules: Rules,
    pub position: Position,
    pub roll: Roll,
}

/// A question as it is written. Numbers are checked later, where an error can say what they are.
/// An unknown field is refused, since a misspelt `rules` would give the answer for another game.
#[derive(Deserialize)]
#[serde(
    deny_unknown_fields,
    expecting = "an object with game, horses, turn and roll"
)]
struct WrittenQuestion {
    game: Game,
    rules: Option<Fields<Value>>,
    horses: Fields<Vec<Value>>,
    turn: Option<String>,
    misses: Option<Value>,
    roll: Value,
}

impl FromStr for Question {
    type Err = anyhow::Error;

    fn from_str(line: &str) -> anyhow::Result<Self> {
        ensure!(
            line.starts_with('{'),
            "not a question: each line must be one JSON object"
        );
        let written: WrittenQuestion =
            serde_json::from_str(line).context(if line.contains('\r') {
                "not a valid question (a line ends in LF or CRLF, not in CR alone)"
            } else {
                "not a valid question"
            })?;
        let rules = written.rules()?;
        Ok(Self {
            rules,
            position: written.position(&rules)?,
            roll: written.roll(&rules)?,
        })
    }
}

impl WrittenQuestion {
    fn rules(&self) -> anyhow::Result<Rules> {
        let mut setup = RuleSetup::of(self.game);
        let mut given = Vec::new();
        for (key, value) in self.rules.iter().flat_map(|rules| &rules.0) {
            let rule: Rule = key.parse()?;
            ensure!(!given.contains(&rule), "the rule {rule} is given twice");
            given.push(rule);
            match (byte(value), value) {
                (Some(number), _) => setup.set(key, &number.to_string())?,
                (None, Value::String(word)) => setup.set(key, word)?,
                (None, other) => setup.set(key, &other.to_string())?,
            }
        }
        Ok(setup.try_into()?)
    }

    fn position(&self, rules: &Rules) -> anyhow::Result<Position> {
        let turn = self
            .turn
            .as_ref()
            .context("turn is missing: name the colour that rolls")?;
        let mut setup = PositionSetup {
            turn: Some(turn.parse().context("turn")?),
            ..PositionSetup::default()
        };
        if let Some(misses) = &self.misses {
            setup.misses = byte(misses)
                .with_context(|| format!("misses {misses} is out of range: it is 0, 1 or 2"))?;
        }
        for (name, places) in &self.horses.0 {
            let colour: Colour = name.parse().context("horses")?;
            let place = |written| {
                byte(written).and_then(Place::new).ok_or_else(|| {
                    anyhow!("{colour}'s place {written} is out of range: places are whole numbers from 0 to 63")
                })
            };
            let places = places.iter().map(place).collect::<Result<_, _>>()?;
            ensure!(
                setup.horses[colour].replace(places).is_none(),
                "{colour}'s horses are given twice"
            );
        }
        Ok(setup.position(rules)?)
    }

    fn roll(&self, rules: &Rules) -> anyhow::Result<Roll> {
        let (roll, dice) = (&self.roll, rules.setup().dice);
        let Some(faces) = roll
            .as_array()
            .filter(|faces| faces.len() == usize::from(dice))
        else {
            let example = if dice == 1 {
                "one die, such as [6]"
            } else {
                "two dice, such as [1,6]"
            };
            bail!("the roll {roll} must be a list of {example}, as the rules have dice={dice}");
        };
        let faces: Option<Vec<u8>> = faces.iter().map(byte).collect();
        faces.and_then(|faces| Roll::new(&faces)).with_context(|| {
            format!("the roll {roll} is out of range: a die is a whole number from 1 to 6")
        })
    }
}

/// A small whole number, also as data tools write it: `6.0` or `"6"`.
fn byte(value: &Value) -> Option<u8> {
    let number = value
        .as_f64()
        .or_else(|| value.as_str()?.trim().parse().ok())?;
    Some(number as u8).filter(|&byte| f64::from(byte) == number)
}

/// The fields of a JSON object, with the repeated ones that a map would silently drop.
struct Fields<T>(Vec<(String, T)>);

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Fields<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(FieldsVisitor(PhantomData))
    }
}

struct FieldsVisitor<T>(PhantomData<T>);

impl<'de, T: Deserialize<'de>> Visitor<'de> for FieldsVisitor<T> {
    type Value = Fields<T>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Fields<T>, A::Error> {
        std::iter::from_fn(|| map.next_entry().transpose())
            .collect::<Result<_, _>>()
            .map(Fields)
    }
}
