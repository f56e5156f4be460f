//! Home, and the screens that are opened over it or over a room.

mod check;
mod fairness;
mod history;
mod home;
pub mod house_rules;
mod how_to_play;
mod replay;
mod review;
mod settings;

use cavalcade_core::{Record, Rules};
use eframe::egui::Ui;

pub use check::CheckScreen;
pub use fairness::Fairness;
pub use history::History;
pub use home::{Home, choose_game};
use replay::Replay;
pub use review::ReviewScreen;
use settings::SettingsScreen;

use super::shell::Shell;

/// A screen with a way back.
pub enum Page {
    Settings(Box<SettingsScreen>),
    Check(CheckScreen),
    HouseRules,
    HowToPlay(Rules),
    History(Box<History>),
    Replay(Box<Replay>),
    Review(ReviewScreen),
    Fairness(Fairness),
}

impl Page {
    pub fn replay(record: Record) -> Self {
        Self::Replay(Box::new(Replay::new(record)))
    }

    /// Tells whether the player asked to go back.
    pub fn show(&mut self, ui: &mut Ui, shell: &mut Shell) -> bool {
        match self {
            Self::Settings(settings) => settings.show(ui, shell),
            Self::Check(check) => check.show(ui, shell),
            Self::HouseRules => house_rules::show(ui, shell),
            Self::HowToPlay(rules) => how_to_play::show(ui, rules),
            Self::History(history) => history.show(ui, shell),
            Self::Replay(replay) => replay.show(ui, shell),
            Self::Review(review) => review.show(ui),
            Self::Fairness(fairness) => fairness.show(ui),
        }
    }
}
