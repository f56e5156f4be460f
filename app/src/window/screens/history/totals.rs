//! The player's totals, and the score against each friend.

use cavalcade_core::{GameId, PlayerKey};
use eframe::egui::{RichText, Ui};

use crate::window::art::Icon;
use crate::window::past_games::{Friend, PastGames, WinCount};
use crate::window::text::{tr, words};
use crate::window::theme::{self, Palette};
use crate::window::widgets::{self, Button, caption, card, note};

/// How many friends are shown until the player asks for all.
const FEW: usize = 3;

pub struct TotalsCard {
    past: PastGames,
    friends: Vec<Friend>,
    shows_all: bool,
}

impl TotalsCard {
    pub fn new(past: PastGames) -> Self {
        Self {
            friends: past.friends(),
            past,
            shows_all: false,
        }
    }

    pub fn forget(&mut self, game: GameId) {
        self.past.forget(game);
        self.friends = self.past.friends();
    }

    /// A friend can be `chosen`, to see only the games with them.
    pub fn show(&mut self, ui: &mut Ui, chosen: &mut Option<PlayerKey>) {
        chosen.take_if(|&mut key| self.friends.iter().all(|friend| friend.key != key));
        let totals = self.past.totals();
        let won = |WinCount { games, wins }| (games, tr!("totals-won", wins = wins, games = games));
        let shared = totals.at_shared_screen;
        let lines = [
            (tr!("totals-others"), won(totals.with_others)),
            (tr!("totals-computer"), won(totals.against_computer)),
            (
                tr!("same-screen"),
                (shared, tr!("totals-games", games = shared)),
            ),
        ];
        let lines = Vec::from_iter(lines.into_iter().filter(|(_, (games, _))| *games > 0));
        if lines.is_empty() {
            return;
        }
        card(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 4.0;
            for (name, (_, figure)) in lines {
                let figure = RichText::new(figure).font(theme::strong(15.0));
                widgets::row_with_end(ui, 22.0, |ui| _ = ui.label(name), |ui| ui.label(figure));
            }
            if !self.friends.is_empty() {
                ui.separator();
                self.head_to_head(ui, chosen);
            }
        });
    }

    fn head_to_head(&mut self, ui: &mut Ui, chosen: &mut Option<PlayerKey>) {
        caption(ui, tr!("totals-head-to-head"));
        let shown = if self.shows_all { usize::MAX } else { FEW };
        for friend in self.friends.iter().take(shown) {
            let others = self.friends.iter().map(|it| (it.key, &it.name));
            let name = words::person(friend.key, &friend.name, others);
            let who = |ui: &mut Ui| {
                widgets::icon(ui, Icon::PERSON, 30.0, Palette::of(ui).soft_ink);
                ui.vertical(|ui| {
                    ui.spacing_mut().item_spacing.y = 1.0;
                    widgets::name(ui, &name);
                    note(ui, friend.summary());
                });
            };
            let (button, next) = match *chosen == Some(friend.key) {
                true => (Button::new(tr!("totals-all-games")).small(), None),
                false => {
                    let label = tr!("totals-games-with", name = name.as_str());
                    (Button::symbol(Icon::LIST, label), Some(friend.key))
                }
            };
            if widgets::row_with_end(ui, 40.0, who, |ui| button.clicked(ui)) {
                *chosen = next;
            }
        }
        if self.friends.len() > shown {
            let more = Button::new(tr!("totals-everybody")).quiet().small();
            self.shows_all = more.clicked(ui);
        }
    }
}
