use cavalcade_core::{Game, Level, RuleSetup, Rules};
use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};

use super::WrongCall;

/// The choice of a game and its house rules.
#[derive(Debug, Args)]
pub struct GameArgs {
    /// The game to play
    #[arg(long, value_name = "NAME", default_value_t, ignore_case = true, value_parser = games())]
    game: Game,
    /// A house rule, such as barrage=true or horses=2; may be repeated
    #[arg(long = "rule", value_name = "KEY=VALUE", value_parser = key_and_value)]
    house_rules: Vec<(String, String)>,
}

impl GameArgs {
    /// The rules that the arguments describe.
    pub(super) fn rules(&self) -> Result<Rules, WrongCall> {
        let mut setup = RuleSetup::of(self.game);
        for (key, value) in &self.house_rules {
            setup.set(key, value).map_err(WrongCall::new)?;
        }
        Rules::try_from(setup).map_err(WrongCall::new)
    }
}

fn games() -> impl TypedValueParser<Value = Game> {
    PossibleValuesParser::new(Game::ALL.map(Game::name)).try_map(|name| name.parse::<Game>())
}

/// Parses a computer level, and lists the levels in the help.
pub fn levels() -> impl TypedValueParser<Value = Level> {
    PossibleValuesParser::new(Level::ALL.map(Level::name)).try_map(|name| name.parse::<Level>())
}

fn key_and_value(rule: &str) -> Result<(String, String), &'static str> {
    let (key, value) = rule
        .split_once('=')
        .ok_or("write a house rule as KEY=VALUE, such as barrage=true")?;
    Ok((key.to_owned(), value.to_owned()))
}
