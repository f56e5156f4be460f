//! How well somebody plays, whatever the dice did, and their score against each level.

use std::collections::BTreeMap;

use cavalcade_core::{Level, Name, Skill};
use eframe::egui::{Context, RichText, Ui};
use egui_plot::{FilledArea, GridMark, Line, Points};

use crate::window::app_state::{AppState, Destination};
use crate::window::art::Icon;
use crate::window::catalogue::Catalogue;
use crate::window::coach::studies::{self, LATEST_GAMES, Performance, Study};
use crate::window::past_games::PastGames;
use crate::window::task::Task;
use crate::window::text::{advice, tr, words};
use crate::window::theme::{self, Palette};
use crate::window::widgets::{self, Button, caption, card, note, strong};

/// How many games make the figure of one moment.
const WINDOW: usize = 10;

#[derive(Default)]
pub struct Progress {
    studies: Option<Vec<Study>>,
    studying: Option<Task<Vec<Study>>>,
    is_stale: bool,
}

impl Progress {
    /// Games may have come or gone.
    pub fn refresh(&mut self) {
        self.is_stale = true;
    }

    pub fn study(&mut self, ctx: &Context, app: &AppState, catalogue: &Catalogue) {
        if let Some(studies) = Task::finish(&mut self.studying) {
            self.studies = Some(studies);
        }
        if self.studying.is_none() && std::mem::take(&mut self.is_stale) {
            let storage = app.storage.clone();
            let notebook = app.notebook.clone();
            let catalogue = catalogue.clone();
            self.studying = Some(Task::spawn(ctx, async move {
                studies::latest(&catalogue, &storage, &notebook, LATEST_GAMES).await
            }));
        }
    }

    pub fn show(&self, ui: &mut Ui, app: &mut AppState, past: &PastGames) {
        let games = self.games_of(past.companion.as_ref());
        let is_awaited = self.studies.is_none() && self.studying.is_some();
        if games.is_empty() && past.against_level.is_empty() && !is_awaited {
            return;
        }
        card(ui, |ui| {
            ui.spacing_mut().item_spacing = [16.0, 6.0].into();
            if is_awaited {
                note(ui, tr!("skill-working"));
            } else if !games.is_empty() {
                widgets::pair(ui, |ui, part| match part {
                    0 => now(ui, app, &games, past.companion.is_none()),
                    _ => chart(ui, &games),
                });
            }
            if !past.against_level.is_empty() {
                levels(ui, past);
            }
        });
    }

    /// Those with a real choice, oldest first.
    fn games_of(&self, companion: Option<&Name>) -> Vec<&Performance> {
        let studies = self.studies.iter().flatten().rev();
        let all = studies.flat_map(|study| &study.performances);
        let own = all.filter(|it| it.companion.as_ref() == companion);
        own.filter(|it| it.skill.figure().is_some()).collect()
    }
}

fn latest<'a>(games: &'a [&'a Performance]) -> &'a [&'a Performance] {
    &games[games.len().saturating_sub(WINDOW)..]
}

/// With its margin.
fn skill_at_end(games: &[&Performance]) -> (Skill, Option<f32>) {
    let skills = Vec::from_iter(latest(games).iter().map(|it| it.skill));
    (skills.iter().copied().sum(), Skill::margin(&skills))
}

fn now(ui: &mut Ui, app: &mut AppState, games: &[&Performance], can_practise: bool) {
    let (skill, margin) = skill_at_end(games);
    let (Some(figure), Some(margin), Some(level)) = (skill.figure(), margin, skill.plays_like())
    else {
        return;
    };
    let figure = words::whole(figure);
    let margin = words::whole(margin.ceil());
    // The digits of the headings' font are hard to read.
    let title = tr!("skill-figure", figure = figure, margin = margin);
    ui.label(RichText::new(title).font(theme::strong(22.0)));
    match level {
        Level::Random => strong(ui, tr!("skill-like-random")),
        _ => strong(ui, tr!("skill-like", level = words::level(level))),
    };
    note(ui, tr!("skill-about", games = latest(games).len()));

    let mut counts = BTreeMap::<_, usize>::new();
    for &topic in latest(games).iter().flat_map(|it| &it.topics) {
        *counts.entry(topic).or_default() += 1;
    }
    if let Some((topic, _)) = counts.into_iter().max_by_key(|&(_, count)| count) {
        ui.label(tr!("skill-mistake", topic = advice::topic(topic)));
        let practise = Button::new(tr!("practice")).icon(Icon::BULB).small();
        if can_practise && practise.clicked(ui) {
            app.open(Destination::Practice);
        }
    }
}

/// A dot for each game, and the figure as it stood after it, within its margin.
fn chart(ui: &mut Ui, games: &[&Performance]) {
    if games.len() < 2 {
        return;
    }
    // The chart keeps its scale, so a wild game stays at its edge.
    let y = |figure: f32| f64::from(figure.clamp(-20.0, 100.0));
    let mut xs = Vec::new();
    let mut lows = Vec::new();
    let mut highs = Vec::new();
    let (mut line, mut dots) = (Vec::new(), Vec::new());
    for (index, game) in games.iter().enumerate() {
        let (x, (skill, margin)) = (index as f64, skill_at_end(&games[..=index]));
        let (figure, margin) = skill.figure().zip(margin).unwrap_or_default();
        xs.push(x);
        lows.push(y(figure - margin));
        highs.push(y(figure + margin));
        line.push([x, y(figure)]);
        dots.extend(game.skill.figure().map(|own| [x, y(own)]));
    }
    let palette = Palette::of(ui);
    let mark = |value| GridMark {
        value,
        step_size: 200.0,
    };
    let plot = widgets::chart(ui, "skill", 130.0)
        .default_y_bounds(-26.0, 110.0)
        .show_axes([false, true])
        .show_grid([false, true])
        .grid_color(palette.line)
        .y_grid_spacer(move |_| [0.0, 50.0, 100.0].map(mark).into());
    plot.show(ui, |plot| {
        let band = FilledArea::new("", &xs, &lows, &highs);
        plot.add(band.fill_color(palette.accent.gamma_multiply(0.18)));
        plot.points(Points::new("", dots).color(palette.soft_ink).radius(2.0));
        plot.line(Line::new("", line).color(palette.accent).width(2.5));
    });
    note(ui, tr!("skill-chart", games = games.len()));
}

fn levels(ui: &mut Ui, past: &PastGames) {
    ui.add_space(2.0);
    caption(ui, tr!("skill-levels"));
    let palette = Palette::of(ui);
    let levels = [Level::Easy, Level::Medium, Level::Hard, Level::Champion];
    ui.spacing_mut().item_spacing = [2.0, 4.0].into();
    ui.add_space(2.0);
    ui.columns(levels.len(), |columns| {
        for (ui, level) in columns.iter_mut().zip(levels) {
            let count = past.against_level.get(&level).copied().unwrap_or_default();
            let (score, ink) = match (count.wins, count.games) {
                (_, 0) => ("–".to_owned(), palette.soft_ink),
                (0, games) => (format!("0 / {games}"), palette.ink),
                (wins, games) => (format!("{wins} / {games}"), palette.good),
            };
            ui.vertical_centered(|ui| {
                ui.spacing_mut().item_spacing.y = 0.0;
                note(ui, words::level(level));
                ui.label(RichText::new(score).font(theme::strong(17.0)).color(ink));
            });
        }
    });
}
