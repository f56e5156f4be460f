use std::sync::OnceLock;

use super::network::NeuralNetwork;
use crate::rules::{Game, Lane, Position, Rules, named};

/// The tables that share a network, named for the standard game that they most resemble.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Family {
    /// Horses share squares, and the lane is free.
    PetitsChevaux,
    /// Horses share no squares, and the lane is free.
    CaNgua,
    /// Two dice.
    CaNguaTwoDice,
    /// Horses bounce.
    PetitsChevauxTraditional,
    /// The lane is numbered, and horses do not bounce.
    CaNguaTraditional,
    /// A specialist for those of the first family that have a crowded board, the most played table.
    PetitsChevauxCrowded,
}

named!(Family, "network", {
    PetitsChevaux => "petits-chevaux",
    CaNgua => "ca-ngua",
    CaNguaTwoDice => "ca-ngua-two-dice",
    PetitsChevauxTraditional => "petits-chevaux-traditional",
    CaNguaTraditional => "ca-ngua-traditional",
    PetitsChevauxCrowded => "petits-chevaux-crowded",
});

impl Family {
    /// Horses in the race that make a crowd.
    const CROWD: usize = 12;

    /// The narrowest family of a table.
    pub(super) fn of(rules: &Rules, position: &Position) -> Self {
        let covers = |family: &Self| family.covers(rules, position);
        Self::ALL
            .into_iter()
            .rfind(covers)
            .expect("every table has a family")
    }

    /// Whether a table is of this family. That goes by the rules' values, as house rules can turn
    /// one game into another.
    pub fn covers(self, rules: &Rules, position: &Position) -> bool {
        let horses = position.racers() * usize::from(rules.setup().horses);
        self.covers_rules(rules) && (self != Self::PetitsChevauxCrowded || horses >= Self::CROWD)
    }

    /// Whether any table with these rules could be of this family.
    pub fn covers_rules(self, rules: &Rules) -> bool {
        let setup = rules.setup();
        let nearest = match setup.lane {
            _ if setup.dice == 2 => Game::CaNguaTwoDice,
            _ if setup.bounce => Game::PetitsChevauxTraditional,
            Lane::Numbered | Lane::NumberedSkip => Game::CaNguaTraditional,
            Lane::Free if setup.sharing => Game::PetitsChevaux,
            Lane::Free => Game::CaNgua,
        };
        nearest == self.game()
    }

    /// The standard game of this family.
    pub const fn game(self) -> Game {
        match self {
            Self::PetitsChevaux | Self::PetitsChevauxCrowded => Game::PetitsChevaux,
            Self::CaNgua => Game::CaNgua,
            Self::CaNguaTwoDice => Game::CaNguaTwoDice,
            Self::PetitsChevauxTraditional => Game::PetitsChevauxTraditional,
            Self::CaNguaTraditional => Game::CaNguaTraditional,
        }
    }

    pub(super) fn network(self) -> &'static NeuralNetwork {
        static NETWORKS: [OnceLock<NeuralNetwork>; Family::ALL.len()] =
            [const { OnceLock::new() }; _];
        NETWORKS[self as usize].get_or_init(|| {
            NeuralNetwork::from_bytes(self.weights()).expect("the embedded weights fit the network")
        })
    }

    const fn weights(self) -> &'static [u8] {
        match self {
            Self::PetitsChevaux => include_bytes!("weights/petits-chevaux.bin"),
            Self::CaNgua => include_bytes!("weights/ca-ngua.bin"),
            Self::CaNguaTwoDice => include_bytes!("weights/ca-ngua-two-dice.bin"),
            Self::PetitsChevauxTraditional => {
                include_bytes!("weights/petits-chevaux-traditional.bin")
            }
            Self::CaNguaTraditional => include_bytes!("weights/ca-ngua-traditional.bin"),
            Self::PetitsChevauxCrowded => include_bytes!("weights/petits-chevaux-crowded.bin"),
        }
    }
}
