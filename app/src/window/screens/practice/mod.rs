//! Positions to find the best move in: a deal of five, or the mistakes of a review.

mod chooser;
mod deal;

use cavalcade_core::{Advice, Mistake, Move, Rule, Rules};
use eframe::egui::{Context, Key, RichText, Sense, Ui, Vec2, WidgetInfo, WidgetType, vec2};
use jiff::Timestamp;

use crate::platform::Effect;
use crate::window::app_state::{AppState, Destination};
use crate::window::art::Icon;
use crate::window::board::{self, Geometry, reasons};
use crate::window::form;
use crate::window::playback::BoardLayout;
use crate::window::task::Task;
use crate::window::text::{advice, tr, words};
use crate::window::theme::{self, Palette};
use crate::window::widgets::{self, Button, card, note};
use chooser::Chooser;
use deal::{Dealer, Exercise, Source};

const SECONDS_IN_A_DAY: u64 = 86_400;

pub struct PracticeScreen {
    dealing: Option<Task<Vec<Exercise>>>,
    exercises: Vec<Exercise>,
    /// One for each exercise that has been played.
    answers: Vec<Answer>,
    /// The exercise that is on the board.
    current: usize,
    chooser: Chooser,
    /// Whether it came from a review, and so has no more to deal.
    is_retry: bool,
}

struct Answer {
    chosen: Move,
    is_right: bool,
    advice: Advice,
}

/// Where the player wants to go after an answer.
enum Way {
    Next,
    Again,
    Back,
}

impl PracticeScreen {
    pub fn new(ctx: &Context, app: &AppState) -> Self {
        Self::at(ctx, app, now(), true)
    }

    /// The deal of a moment, in seconds since 1970. The day changes at once for the whole world.
    pub fn at(ctx: &Context, app: &AppState, seconds: u64, has_daily: bool) -> Self {
        let dealer = Dealer {
            storage: app.storage.clone(),
            notebook: app.notebook.clone(),
            rules: app.settings.table.rules,
            colours: app.settings.table.colours(),
            // A deal uses a few seeds in a row.
            seed: seconds << 8,
            day: has_daily.then_some(seconds / SECONDS_IN_A_DAY),
        };
        Self::of(Task::spawn(ctx, dealer.deal()), false)
    }

    pub fn retry(ctx: &Context, rules: Rules, mistakes: Vec<Mistake>) -> Self {
        Self::of(Task::spawn(ctx, deal::of_mistakes(rules, mistakes)), true)
    }

    fn of(dealing: Task<Vec<Exercise>>, is_retry: bool) -> Self {
        Self {
            dealing: Some(dealing),
            exercises: Vec::new(),
            answers: Vec::new(),
            current: 0,
            chooser: Chooser::default(),
            is_retry,
        }
    }

    #[cfg(test)]
    pub fn appraisal(&self) -> &cavalcade_core::Appraisal {
        &self.exercises[self.current].appraisal
    }

    fn title(&self) -> String {
        if self.is_retry {
            tr!("mistake-again")
        } else {
            tr!("practice")
        }
    }

    pub fn show(&mut self, ui: &mut Ui, app: &mut AppState) -> bool {
        if let Some(exercises) = Task::finish(&mut self.dealing) {
            self.exercises = exercises;
        }
        if self.exercises.is_empty() {
            let back = widgets::titled_screen(ui, &self.title(), 740.0, |ui| {
                card(ui, |ui| ui.label(tr!("practice-dealing")));
            });
            // Work that has failed is told of by the window.
            return back || self.dealing.is_none();
        }
        widgets::name_screen(ui, &self.title());
        let layout = BoardLayout::of(ui);
        let back = widgets::column(ui, layout.toolbar, |ui| self.toolbar(ui, app));
        let appraisal = &self.exercises[self.current].appraisal;
        let board = Geometry::new(layout.board, appraisal.rules.setup().game, appraisal.colour);
        let (mut played, mut way) = (self.board(ui, app, &board), None);
        widgets::scrolling_column(ui, "practice", layout.panel, |ui| {
            card(ui, |ui| {
                ui.spacing_mut().item_spacing.y = form::either(ui, 10.0, 5.0);
                note(ui, origin(&self.exercises[self.current]));
                match self.answers.get(self.current) {
                    Some(answer) => way = self.verdict(ui, answer),
                    None => played = self.question(ui).or(played),
                }
            });
        });
        if let Some(chosen) = played {
            self.judge(app, chosen);
            ui.request_repaint();
        }
        match way {
            Some(Way::Next) => self.current += 1,
            Some(Way::Again) => *self = Self::at(ui, app, now(), false),
            Some(Way::Back) => return true,
            None => {}
        }
        back || ui.input(|input| input.key_pressed(Key::Escape))
    }

    /// Gives the move that is played on it.
    fn board(&mut self, ui: &Ui, app: &AppState, board: &Geometry) -> Option<Move> {
        let appraisal = &self.exercises[self.current].appraisal;
        let rules = &appraisal.rules;
        let roll = appraisal.roll;
        let painter = ui.painter();
        let Some(Answer { advice, .. }) = self.answers.get(self.current) else {
            let played = (self.chooser).show(ui, board, appraisal, app.settings.window.click_twice);
            reasons::paint_roll(painter, board, board.dice_box(appraisal.colour), roll);
            return played;
        };
        board::paint_move(ui, board, rules, &advice.position, roll, advice.best);
        reasons::paint(painter, board, rules, advice);
        None
    }

    fn judge(&mut self, app: &AppState, chosen: Move) {
        let Exercise { appraisal, source } = &self.exercises[self.current];
        let is_right = appraisal.is_right(chosen) && *source != Source::Review(chosen);
        if let (true, &Source::Own { game, ply, times }) = (is_right, source) {
            app.notebook.put_right(game, ply, times);
        }
        app.play(if is_right { Effect::Home } else { Effect::Hop });
        let compared = match *source {
            Source::Review(played) if chosen == appraisal.best => played,
            _ => chosen,
        };
        self.answers.push(Answer {
            chosen,
            is_right,
            advice: Advice::of(appraisal, compared),
        });
        self.chooser = Chooser::default();
    }

    /// Tells whether the player asked to go back.
    fn toolbar(&self, ui: &mut Ui, app: &mut AppState) -> bool {
        let mut back = false;
        let start = |ui: &mut Ui| {
            back = Button::symbol(Icon::BACK, tr!("back")).clicked(ui);
            self.tally(ui);
        };
        widgets::row_with_end(ui, 36.0, start, |ui| {
            if Button::symbol(Icon::HELP, tr!("how-to-play")).clicked(ui) {
                let rules = self.exercises[self.current].appraisal.rules;
                app.open(Destination::HowToPlay(rules));
            }
        });
        back
    }

    /// A disc for each position, with a tick or a cross once it is played.
    fn tally(&self, ui: &mut Ui) {
        const PITCH: f32 = 28.0;
        let (palette, count) = (Palette::of(ui), self.exercises.len());
        let (rect, response) =
            ui.allocate_exact_size(vec2(PITCH * count as f32, PITCH), Sense::hover());
        let name = tr!("practice-number", number = self.current + 1, count = count);
        response.widget_info(|| WidgetInfo::labeled(WidgetType::Label, true, &name));
        for index in 0..count {
            let centre = rect.left_center() + Vec2::X * PITCH * (index as f32 + 0.5);
            let (icon, ink) = match self.answers.get(index) {
                Some(answer) if answer.is_right => (Some(Icon::CHECK), palette.good),
                Some(_) => (Some(Icon::CLOSE), palette.bad),
                None if index == self.current => (None, palette.accent),
                None => (None, palette.line),
            };
            if let Some(icon) = icon {
                ui.painter().circle_filled(centre, 11.0, ink);
                icon.paint(ui.painter(), centre, 16.0, palette.card);
            } else {
                ui.painter().circle(centre, 8.5, palette.card, (2.5, ink));
            }
        }
    }

    /// Gives the move that its button plays.
    fn question(&self, ui: &mut Ui) -> Option<Move> {
        let appraisal = &self.exercises[self.current].appraisal;
        let (rules, position) = (&appraisal.rules, &appraisal.position);
        widgets::heading(ui, tr!("practice-question"));
        let Some(shown) = self.chooser.shown else {
            let colour = words::colour(appraisal.colour);
            let roll = words::roll(appraisal.roll);
            widgets::announce(&ui.label(tr!("practice-ask", colour = colour, roll = roll)));
            return None;
        };
        let way = advice::horse_and_way(rules, position, shown);
        let moves = appraisal.moves().filter(|step| step.from == shown.from);
        let text = match moves.count() {
            1 => tr!("practice-shown", way = way),
            _ => tr!("practice-shown-of-several", way = way),
        };
        widgets::announce(&ui.label(text));
        let play = Button::new(tr!("play-shown")).icon(Icon::CHECK).primary();
        play.wide().clicked(ui).then_some(shown)
    }

    fn verdict(&self, ui: &mut Ui, answer: &Answer) -> Option<Way> {
        let rules = &self.exercises[self.current].appraisal.rules;
        let palette = Palette::of(ui);
        let (verdict, ink) = if answer.chosen == answer.advice.best {
            (tr!("practice-right"), palette.good)
        } else if answer.is_right {
            (tr!("practice-as-good"), palette.good)
        } else {
            (tr!("practice-wrong"), palette.bad)
        };
        let why = if answer.is_right {
            advice::hint(rules, &answer.advice)
        } else {
            advice::better(rules, &answer.advice)
        };
        widgets::announce(&ui.label(RichText::new(verdict).font(theme::title(22.0)).color(ink)));
        widgets::announce(&ui.label(why));
        ui.add_space(2.0);

        let has_enter = !widgets::has_focus(ui) && ui.input(|it| it.key_pressed(Key::Enter));
        let main = |ui: &mut Ui, label, icon| {
            Button::new(label).icon(icon).primary().wide().clicked(ui) || has_enter
        };
        if self.current + 1 < self.exercises.len() {
            return main(ui, tr!("practice-next"), Icon::NEXT).then_some(Way::Next);
        } else if self.is_retry {
            return main(ui, tr!("practice-to-review"), Icon::CHART).then_some(Way::Back);
        }
        let right = self.answers.iter().filter(|it| it.is_right).count();
        let score = tr!("practice-score", right = right, count = self.answers.len());
        widgets::announce(&widgets::strong(ui, score));
        main(ui, tr!("practice-more"), Icon::AGAIN).then_some(Way::Again)
    }
}

/// In seconds since 1970.
fn now() -> u64 {
    Timestamp::now().as_second().unsigned_abs()
}

/// Where a position comes from, and under which rules it is played.
fn origin(exercise: &Exercise) -> String {
    let setup = exercise.appraisal.rules.setup();
    let mut parts = Vec::from_iter(match exercise.source {
        Source::Own { .. } => Some(tr!("practice-own")),
        Source::Daily => Some(tr!("practice-daily")),
        Source::Review(_) | Source::New => None,
    });
    parts.push(words::game(setup.game));
    let unseen = setup.differences().filter(|&rule| rule != Rule::Horses);
    parts.extend(unseen.map(|rule| words::rule_in(setup, rule)));
    parts.join(" · ")
}
