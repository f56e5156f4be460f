use std::sync::OnceLock;

use super::network::Network;
use crate::rules::{Game, Lane, Rules};

/// The rule sets that share a network, named for the standard game that they most resemble.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Family(pub Game);

impl Family {
    /// The family of a rule set. It goes by the rules' values, as house rules can turn one game
    /// into another.
    pub fn of(rules: &Rules) -> Self {
        let setup = rules.setup();
        Self(match setup.lane {
            _ if setup.dice == 2 => Game::CaNguaTwoDice,
            _ if setup.bounce => Game::PetitsChevauxTraditional,
            Lane::Numbered | Lane::NumberedSkip => Game::CaNguaTraditional,
            Lane::Free if setup.sharing => Game::PetitsChevaux,
            Lane::Free => Game::CaNgua,
        })
    }

    pub(super) fn network(self) -> &'static Network {
        static NETWORKS: [OnceLock<Network>; Game::ALL.len()] = [const { OnceLock::new() }; _];
        NETWORKS[self.0 as usize].get_or_init(|| {
            Network::from_bytes(self.weights()).expect("the embedded weights fit the network")
        })
    }

    const fn weights(self) -> &'static [u8] {
        match self.0 {
            Game::PetitsChevaux => include_bytes!("weights/petits-chevaux.bin"),
            Game::CaNgua => include_bytes!("weights/ca-ngua.bin"),
            Game::CaNguaTwoDice => include_bytes!("weights/ca-ngua-two-dice.bin"),
            Game::PetitsChevauxTraditional => {
                include_bytes!("weights/petits-chevaux-traditional.bin")
            }
            Game::CaNguaTraditional => include_bytes!("weights/ca-ngua-traditional.bin"),
        }
    }
}
