//! A record, to watch, or to step and scrub through.

use std::task::Poll;

use cavalcade_core::{ByColour, Colour, Log, Outcome, Record};
use eframe::egui::{Key, RichText, Ui};

use crate::platform::RecordFile;
use crate::settings::Speed;
use crate::window::app_state::{AppRequest, AppState, Destination};
use crate::window::art::Icon;
use crate::window::board::marks::Trail;
use crate::window::board::{Geometry, reasons};
use crate::window::form;
use crate::window::parts::keep::KeepButton;
use crate::window::parts::standings;
use crate::window::playback::{BoardLayout, BoardView, MovesPanel, Playback};
use crate::window::text::{advice, narration, tr};
use crate::window::theme;
use crate::window::widgets::{self, Button, card, note};

/// The room that the list gives up to say what a mistake was.
const REMARK: f32 = 88.0;

pub struct ReplayScreen {
    record: Record,
    /// The record's game, with its last move.
    whole: Log,
    outcome: Outcome,
    playback: Playback,
    is_playing: bool,
    moves: MovesPanel,
    /// Whether the moves are open over the board, in a window with no room for them beside it.
    has_sheet: bool,
    keep: Option<KeepButton>,
}

impl ReplayScreen {
    pub fn new(record: Record, can_keep: bool) -> Self {
        Self {
            keep: can_keep.then(|| KeepButton::new(RecordFile::Game(record.clone()))),
            playback: Playback::new(Log::new(record.log().charter().clone())),
            whole: record.log_as_seen(),
            outcome: record.outcome(),
            record,
            is_playing: false,
            moves: MovesPanel::default(),
            has_sheet: false,
        }
    }

    pub fn show(&mut self, ui: &mut Ui, app: &mut AppState) -> bool {
        widgets::name_screen(ui, &tr!("replay-name"));
        self.advance(ui, app);
        let log = &self.playback.shown().clone();
        let layout = BoardLayout::of(ui);
        let board = Geometry::new(layout.board, log.rules().setup().game, Colour::Red);
        let view = BoardView {
            board,
            log,
            motion: self.playback.motion(ui.time()),
        };
        view.paint_ground(ui, &ByColour::default());
        view.paint_horses(ui.painter());
        // On a phone, the words that explain these marks are out of sight.
        if view.motion.is_none() && !form::is_compact(ui) {
            self.paint_mistake(ui, app, &board, log.steps());
        }

        let back = widgets::column(ui, layout.toolbar, |ui| self.toolbar(ui, app, log));
        let had_sheet = self.has_sheet;
        widgets::column(ui, layout.panel, |ui| {
            if form::is_compact(ui) {
                return self.compact_panel(ui, app, log);
            }
            card(ui, |ui| {
                ui.spacing_mut().item_spacing.y = 6.0;
                self.outcome(ui);
                self.controls(ui, log);
                self.moment(ui, log);
            });
            self.buttons(ui, app);
            widgets::snug_card(ui, |ui| self.list(ui, app, log.steps()));
        });
        back || (!had_sheet && ui.input(|input| input.key_pressed(Key::Escape)))
    }

    /// If the last move was a mistake, what is wrong with it and where the better one went.
    fn paint_mistake(&self, ui: &Ui, app: &mut AppState, board: &Geometry, steps: u32) {
        let rules = self.whole.rules();
        if let Poll::Ready(Some(review)) = app.reviews.of(ui, &self.whole)
            && let Some(mistake) = self.moves.mistake_at(steps, &review.mistakes)
            && let Some(trail) = Trail::new(
                board,
                rules,
                &mistake.position,
                mistake.roll,
                mistake.better,
            )
        {
            trail.paint(ui.painter());
            reasons::paint_fault(ui.painter(), board, &mistake.advice());
            reasons::paint_merit(ui.painter(), board, &mistake.advice());
        }
    }

    /// The controls stay put, and nothing that scrolls lies inside something else that does.
    fn compact_panel(&mut self, ui: &mut Ui, app: &mut AppState, log: &Log) {
        ui.scope(|ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            self.controls(ui, log);
        });
        widgets::scrolling_column(ui, "replay", ui.available_rect_before_wrap(), |ui| {
            card(ui, |ui| {
                self.moment(ui, log);
                self.outcome(ui);
            });
            self.buttons(ui, app);
        });
        if self.has_sheet {
            let mut is_closed = false;
            let is_dismissed = widgets::sheet(ui, &tr!("moves"), |ui| {
                let title = |ui: &mut Ui| _ = widgets::heading(ui, tr!("moves"));
                let close = |ui: &mut Ui| Button::symbol(Icon::CLOSE, tr!("close")).clicked(ui);
                is_closed = widgets::row_with_end(ui, 36.0, title, close);
                self.list(ui, app, log.steps());
            });
            self.has_sheet = !is_closed && !is_dismissed;
        }
    }

    /// Gives the playback one step at a time, so that it never hurries.
    fn advance(&mut self, ui: &Ui, app: &AppState) {
        let mut settings = app.settings.window.clone();
        if settings.speed == Speed::Instant {
            settings.speed = Speed::Fast;
        }
        let mut sounds = self.playback.advance(ui.time(), &settings, false);
        if self.is_playing && self.playback.is_caught_up() {
            match self.whole.at(self.playback.shown().steps() + 1) {
                Some(next) => self.playback.follow(next),
                None => self.is_playing = false,
            }
            sounds.extend(self.playback.advance(ui.time(), &settings, false));
        }
        sounds.into_iter().for_each(|sound| app.play(sound));
        if let Some(seconds) = self.playback.next_frame(ui.time()) {
            ui.request_repaint_after_secs(seconds);
        }
    }

    fn go_to(&mut self, ui: &Ui, steps: u32) {
        let whole = &self.whole;
        self.playback = Playback::new(whole.at(steps).unwrap_or(whole).clone());
        self.is_playing = false;
        ui.request_repaint();
    }

    fn outcome(&self, ui: &mut Ui) {
        let whole = &self.whole;
        standings::heading(ui, whole.charter(), &self.outcome);
        let reasons = standings::reasons(whole.charter(), &self.outcome);
        if !reasons.is_empty() {
            ui.label(reasons.join(" "));
        }
        if whole.position().turn().is_none() && !self.record.is_confirmed() {
            note(ui, tr!("replay-unconfirmed"));
        } else {
            note(ui, tr!("replay-verified"));
        }
    }

    fn buttons(&mut self, ui: &mut Ui, app: &mut AppState) {
        if let Some(keep) = &mut self.keep {
            keep.show(ui, app);
        }
        if Button::new(tr!("review"))
            .icon(Icon::CHART)
            .wide()
            .clicked(ui)
        {
            let whole = self.whole.clone();
            app.open(Destination::Review(whole, self.outcome.clone(), None));
        }
    }

    /// The moves, above a remark on the present one.
    fn list(&mut self, ui: &mut Ui, app: &mut AppState, steps: u32) {
        let whole = &self.whole;
        let review = app.reviews.of(ui, whole);
        let mistakes = match &review {
            Poll::Ready(Some(review)) => &review.mistakes[..],
            _ => &[],
        };
        let remark = match self.moves.mistake_at(steps, mistakes) {
            Some(mistake) => Some(advice::mistake(whole.rules(), mistake)),
            None => review.is_pending().then(|| tr!("review-working")),
        };
        let space = if remark.is_some() { REMARK } else { 0.0 };
        let (_, rect) = ui.allocate_space(ui.available_size());
        let (above, below) = rect.split_top_bottom_at_y(rect.bottom() - space);
        let show = |ui: &mut Ui| self.moves.show_whole(ui, whole, steps, mistakes);
        let clicked = widgets::column(ui, above, show);
        if let Some(remark) = remark {
            let text = RichText::new(remark).font(theme::body(12.5));
            widgets::column(ui, below.shrink(5.0), |ui| {
                widgets::announce(&ui.label(text))
            });
        }
        if let Some(row) = clicked {
            self.go_to(ui, row.steps());
        }
    }

    fn toolbar(&mut self, ui: &mut Ui, app: &mut AppState, log: &Log) -> bool {
        let mut back = false;
        let start = |ui: &mut Ui| {
            back = Button::symbol(Icon::BACK, tr!("back")).clicked(ui);
            let moves = Button::symbol(Icon::LIST, tr!("moves"));
            self.has_sheet = form::is_compact(ui) && (moves.clicked(ui) || self.has_sheet);
        };
        widgets::row_with_end(ui, 36.0, start, |ui| {
            ui.spacing_mut().item_spacing.x = 0.0;
            if Button::symbol(Icon::SHARE, tr!("share")).clicked(ui) {
                let poster = standings::poster(log.charter(), &self.outcome, |_| None);
                app.open(Destination::Share(poster));
            }
            if Button::symbol(Icon::SAVE, tr!("export")).clicked(ui) {
                app.ask(AppRequest::Export(RecordFile::Game(self.record.clone())));
            }
            if Button::symbol(Icon::SHIELD, tr!("fair")).clicked(ui) {
                app.open(Destination::Fairness {
                    log: self.whole.clone(),
                    steps: log.steps(),
                    me: None,
                });
            }
            if Button::symbol(Icon::HELP, tr!("how-to-play")).clicked(ui) {
                app.open(Destination::HowToPlay(*log.rules()));
            }
        });
        back
    }

    fn controls(&mut self, ui: &mut Ui, log: &Log) {
        let (steps, last) = (log.steps(), self.whole.steps());
        let mut wanted = steps as usize;
        let slider = widgets::slider(
            ui,
            &mut wanted,
            0..=last as usize,
            1,
            &tr!("replay-position"),
        );
        if slider.changed() {
            self.go_to(ui, wanted as u32);
        }
        let is_used = |ui: &mut Ui, icon, name, key| {
            // A control that has the keyboard has Space too, and the slider the arrows.
            let is_taken = slider.has_focus() || (key == Key::Space && widgets::has_focus(ui));
            let pressed = !is_taken && ui.input(|input| input.key_pressed(key));
            Button::symbol(icon, name).wide().clicked(ui) || pressed
        };
        ui.scope(|ui| {
            ui.spacing_mut().item_spacing.x = 0.0;
            ui.columns_const(|[first, previous, play, next, end]| {
                for (ui, icon, name, key, steps) in [
                    (first, Icon::FIRST, tr!("replay-first"), Key::Home, 0),
                    (
                        previous,
                        Icon::PREVIOUS,
                        tr!("previous"),
                        Key::ArrowLeft,
                        steps.saturating_sub(1),
                    ),
                    (next, Icon::NEXT, tr!("next"), Key::ArrowRight, steps + 1),
                    (end, Icon::LAST, tr!("replay-last"), Key::End, last),
                ] {
                    if is_used(ui, icon, name, key) {
                        self.go_to(ui, steps);
                    }
                }
                let (icon, name) = if self.is_playing {
                    (Icon::PAUSE, tr!("replay-pause"))
                } else {
                    (Icon::PLAY, tr!("replay-play"))
                };
                if is_used(play, icon, name, Key::Space) {
                    self.play_or_pause(play);
                }
            });
        });
    }

    fn moment(&self, ui: &mut Ui, log: &Log) {
        let count = self.whole.rolls();
        widgets::caption(ui, tr!("fair-roll", number = log.rolls(), count = count));
        let sentence = narration::last_step(log).unwrap_or_else(|| tr!("replay-first"));
        ui.scope(|ui| {
            // Room for two lines, so that what is below stays put.
            ui.set_min_height(34.0);
            widgets::announce(&ui.label(RichText::new(sentence).font(theme::body(13.5))));
        });
    }

    /// At the end, it plays from the start again.
    fn play_or_pause(&mut self, ui: &Ui) {
        let was_playing = self.is_playing;
        if !was_playing && self.playback.shown() == &self.whole {
            self.go_to(ui, 0);
        }
        self.is_playing = !was_playing;
        ui.request_repaint();
    }
}
