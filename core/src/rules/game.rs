use serde::{Deserialize, Serialize};

use super::{RuleSetup, Rules, UnknownName, named};

/// A named set of rule values.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
#[serde(try_from = "String", into = "&str")]
pub enum Game {
    /// The quick French game: horses pass each other and share squares.
    #[default]
    PetitsChevaux,
    /// The Vietnamese game with one die: no passing, and a finish on the top steps.
    CaNgua,
    /// The Vietnamese game with two dice.
    CaNguaTwoDice,
    /// The French game as printed in most boxes, with bounces and a numbered lane.
    PetitsChevauxTraditional,
    /// The Vietnamese game as most families play it, with leaps and a numbered lane.
    CaNguaTraditional,
}

named!(Game, "game", {
    PetitsChevaux => "petits-chevaux",
    CaNgua => "ca-ngua",
    CaNguaTwoDice => "ca-ngua-two-dice",
    PetitsChevauxTraditional => "petits-chevaux-traditional",
    CaNguaTraditional => "ca-ngua-traditional",
});

impl Game {
    /// The game's rules, with no house rule.
    pub fn rules(self) -> Rules {
        Rules::try_from(RuleSetup::of(self)).expect("the standard games have valid rules")
    }
}

impl TryFrom<String> for Game {
    type Error = UnknownName;

    fn try_from(name: String) -> Result<Self, UnknownName> {
        name.parse()
    }
}

impl From<Game> for &str {
    fn from(game: Game) -> Self {
        game.name()
    }
}
