//! Home, and the screens that are opened over it or over a room.

mod check;
mod fairness;
mod history;
mod home;
mod house_rules;
mod how_to_play;
mod practice;
mod replay;
mod review;
mod settings;
mod share;

use cavalcade_core::{Record, Rules};
use eframe::egui::{Context, Ui};

pub use check::CheckScreen;
pub use fairness::FairnessScreen;
use history::EveningScreen;
pub use history::HistoryScreen;
pub use home::Home;
pub use practice::PracticeScreen;
use replay::ReplayScreen;
pub use review::ReviewScreen;
use settings::SettingsScreen;
use share::ShareScreen;

use super::app_state::{AppState, Destination};
use crate::platform::RecordFile;

/// A screen that lies over Home or over a room, with a way back.
pub enum Subscreen {
    Settings(Box<SettingsScreen>),
    Check(CheckScreen),
    HouseRules,
    HowToPlay(Rules),
    History(Box<HistoryScreen>),
    Evening(Box<EveningScreen>),
    Replay(Box<ReplayScreen>),
    Review(ReviewScreen),
    Practice(Box<PracticeScreen>),
    Fairness(FairnessScreen),
    Share(ShareScreen),
}

impl Subscreen {
    pub fn open(ctx: &Context, app: &AppState, destination: Destination) -> Self {
        match destination {
            Destination::Settings => Self::Settings(Box::default()),
            Destination::HouseRules => Self::HouseRules,
            Destination::HowToPlay(rules) => Self::HowToPlay(rules),
            Destination::History => Self::History(Box::new(HistoryScreen::new(ctx, app))),
            Destination::RoomHistory(room) => {
                Self::History(Box::new(HistoryScreen::new(ctx, app).of_room(room)))
            }
            Destination::Share(poster) => Self::Share(ShareScreen::new(poster)),
            Destination::Replay(record) => Self::replay(*record),
            Destination::Review(log, outcome, subject) => {
                Self::Review(ReviewScreen::new(ctx, app, log, outcome, subject))
            }
            Destination::Practice => Self::Practice(Box::new(PracticeScreen::new(ctx, app))),
            Destination::TryAgain(rules, mistakes) => {
                Self::Practice(Box::new(PracticeScreen::retry(ctx, rules, mistakes)))
            }
            Destination::Fairness { log, steps, me } => {
                Self::Fairness(FairnessScreen::new(log, steps, me))
            }
        }
    }

    pub fn replay(record: Record) -> Self {
        Self::of_file(RecordFile::Game(record), false)
    }

    /// One that came from outside History can be kept there.
    pub fn of_file(file: RecordFile, can_keep: bool) -> Self {
        match file {
            RecordFile::Game(it) => Self::Replay(Box::new(ReplayScreen::new(it, can_keep))),
            RecordFile::Evening(it) => Self::Evening(Box::new(EveningScreen::new(it, can_keep))),
        }
    }

    /// Tells whether the player asked to go back.
    pub fn show(&mut self, ui: &mut Ui, app: &mut AppState) -> bool {
        match self {
            Self::Settings(settings) => settings.show(ui, app),
            Self::Check(check) => check.show(ui, app),
            Self::HouseRules => house_rules::show(ui, app),
            Self::HowToPlay(rules) => how_to_play::show(ui, rules),
            Self::History(history) => history.show(ui, app),
            Self::Evening(evening) => evening.show(ui, app),
            Self::Replay(replay) => replay.show(ui, app),
            Self::Review(review) => review.show(ui, app),
            Self::Practice(practice) => practice.show(ui, app),
            Self::Fairness(fairness) => fairness.show(ui),
            Self::Share(share) => share.show(ui, app),
        }
    }
}
