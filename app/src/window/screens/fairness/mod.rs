//! "Are the dice fair?": how any roll was made, and how the faces have fallen.

mod faces;
mod gaps;

use cavalcade_core::{Log, Player, Step, Toss};
use eframe::egui::{Color32, Label, RichText, TextWrapMode, Ui, vec2};

use crate::window::art::Icon;
use crate::window::art::die::Die;
use crate::window::text::{tr, words};
use crate::window::theme::{self, Palette};
use crate::window::widgets::{self, Button, caption, card, heading, note, strong};

pub struct FairnessScreen {
    log: Log,
    /// The player at this screen, if it is known.
    me: Option<Player>,
    gaps: Vec<String>,
    /// The log after each roll.
    rolls: Vec<Log>,
    chosen: usize,
    shows_hashes: bool,
}

impl FairnessScreen {
    /// Opens on the last roll among the first `steps` of the log.
    pub fn new(log: Log, steps: u32, me: Option<Player>) -> Self {
        let is_roll = |step: &&Log| matches!(step.last(), Some(Step::Rolled { .. }));
        let rolls: Vec<Log> = log.since(0).into_iter().filter(is_roll).cloned().collect();
        let chosen = rolls
            .iter()
            .rposition(|roll| roll.steps() <= steps)
            .unwrap_or(0);
        Self {
            gaps: gaps::in_words(&log),
            log,
            me,
            rolls,
            chosen,
            shows_hashes: false,
        }
    }

    pub fn show(&mut self, ui: &mut Ui) -> bool {
        widgets::titled_screen(ui, &tr!("fair"), 760.0, |ui| {
            widgets::scroll(ui, "fairness", |ui| {
                card(ui, |ui| self.explain(ui));
                if !self.rolls.is_empty() {
                    card(ui, |ui| self.one_roll(ui));
                }
                if !self.gaps.is_empty() {
                    card(ui, |ui| {
                        heading(ui, tr!("fair-gaps"));
                        self.gaps.iter().for_each(|gap| doubted(ui, gap));
                    });
                }
                if !self.rolls.is_empty() {
                    card(ui, |ui| faces::show(ui, &self.log));
                }
            });
        })
    }

    fn explain(&self, ui: &mut Ui) {
        ui.spacing_mut().item_spacing.y = 6.0;
        heading(ui, tr!("fair-how"));
        let alone = self.log.charter().players().len() == 1;
        widgets::prose(
            ui,
            &if alone {
                tr!("fair-alone")
            } else {
                tr!("fair-together")
            },
        );
    }

    fn one_roll(&mut self, ui: &mut Ui) {
        let last = self.rolls.len() - 1;
        heading(
            ui,
            tr!("fair-roll", number = self.chosen + 1, count = last + 1),
        );
        ui.horizontal(|ui| {
            self.chosen -= usize::from(
                Button::symbol(Icon::PREVIOUS, tr!("previous"))
                    .enabled(self.chosen > 0)
                    .clicked(ui),
            );
            self.chosen += usize::from(
                Button::symbol(Icon::NEXT, tr!("next"))
                    .enabled(self.chosen < last)
                    .clicked(ui),
            );
            widgets::slider(ui, &mut self.chosen, 0..=last, 1, &tr!("fair-pick"));
        });
        let Some(&Step::Rolled {
            colour, roll, toss, ..
        }) = self.rolls[self.chosen].last()
        else {
            return;
        };
        let charter = self.log.charter();
        ui.horizontal(|ui| {
            for &face in roll.faces() {
                let (_, rect) = ui.allocate_space(vec2(44.0, 44.0));
                Die::new(face, rect.center(), 40.0).paint(ui.painter());
            }
            let name = words::seat(charter, colour);
            let roll = words::roll(roll);
            ui.style_mut().wrap_mode = Some(TextWrapMode::Wrap);
            strong(ui, tr!("step-rolled", name = name, roll = roll));
        });
        self.verdict(ui, &toss);
        let label = if self.shows_hashes {
            tr!("fair-hide-hashes")
        } else {
            tr!("fair-show-hashes")
        };
        self.shows_hashes ^= Button::new(label).small().clicked(ui);
        if self.shows_hashes {
            self.hashes(ui, &toss);
        }
    }

    /// A log holds only links that were checked. They prove a roll fair to those who gave one.
    fn verdict(&self, ui: &mut Ui, toss: &Toss) {
        let charter = self.log.charter();
        let makers = toss.contributors();
        let absent = charter.players() - makers;
        if self.me.is_some_and(|me| absent.contains(me)) {
            let names = words::players(charter, makers);
            return doubted(ui, &tr!("fair-without-you", names = names));
        }
        for player in makers.iter() {
            checked(
                ui,
                &tr!("fair-share", name = words::player(charter, player)),
            );
        }
        if !absent.is_empty() {
            doubted(
                ui,
                &tr!("fair-without", names = words::players(charter, absent)),
            );
        }
        if absent.is_empty() || self.me.is_some() {
            checked(ui, &tr!("fair-checked"));
        }
    }

    fn hashes(&self, ui: &mut Ui, toss: &Toss) {
        let charter = self.log.charter();
        let mut lines = vec![(tr!("fair-game-id"), charter.id().to_string())];
        for (player, link) in toss.links() {
            let name = words::player(charter, player);
            let anchor = charter
                .signatory(player)
                .map(|signatory| signatory.anchor.to_string());
            lines.extend(anchor.map(|anchor| (tr!("fair-anchor", name = name.as_str()), anchor)));
            lines.push((
                tr!("fair-link", name = name, number = toss.number()),
                link.to_string(),
            ));
        }
        lines.push((tr!("fair-seed"), toss.seed().to_string()));
        ui.spacing_mut().item_spacing.y = 6.0;
        for (name, hash) in lines {
            caption(ui, name);
            ui.add(Label::new(RichText::new(hash).font(theme::body(13.0))).selectable(true));
        }
        note(ui, tr!("fair-verify"));
    }
}

fn checked(ui: &mut Ui, fact: &str) {
    marked(ui, Icon::CHECK, Palette::of(ui).good, fact);
}

fn doubted(ui: &mut Ui, fact: &str) {
    marked(ui, Icon::WARNING, Palette::of(ui).bad, fact);
}

fn marked(ui: &mut Ui, icon: Icon, ink: Color32, fact: &str) {
    ui.horizontal_top(|ui| {
        widgets::icon(ui, icon, 19.0, ink);
        ui.add(Label::new(fact).wrap());
    });
}
