//! Each screen in each language, on a small desktop and on phones, with the longest names.
//!
//! A phone's layout is checked in every language, and its pictures are kept in one. `GALLERY=FOLDER`
//! writes them all there, at scales 1 and 3.
//!
//! `UPDATE_SNAPSHOTS=1` accepts a change. Look at the new pictures, then shrink them:
//! `pngquant --nofs --speed 1 --force --ext .png app/tests/snapshots/*.png`.

use std::path::PathBuf;
use std::time::Duration;

use cavalcade_core::{ByColour, Colour, Game, Level, Log, Record, Review, RuleSetup, Rules, Teams};
use cavalcade_net::{
    Away, Chat, Command, Failure, JoinStep, Phrase, Plan, Prompt, Role, Search, SeatPlan, Stage,
};
use eframe::egui::{Key, Rect, Shape, ThemePreference, ViewportId, accesskit};
use egui_kittest::kittest::NodeT;
use egui_kittest::{Harness, SnapshotOptions, SnapshotResults, try_image_snapshot_options};

use super::invitations::at_a_party;
use super::peers::{Peers, name, plan};
use super::phone::{PHONES, check_controls, touch};
use super::scene::{Scene, Screen, show_history};
use super::{DESKTOP, User};
use crate::settings::{Language, Speed};
use crate::window::form::{FINGER, Form, TWO_COLUMNS};
use crate::window::screens::{FairnessScreen, Home, ReviewScreen, Subscreen};
use crate::window::text::{LOCALES, set_language, tr, words};

/// 32 characters each, which is the limit.
pub const HOST: &str = "Marie-Françoise de Châteaubriand";
pub const GUEST: &str = "Nguyễn Hoàng Thị Phương Thảo Vân";

/// A small phone on its side, and about what the largest text leaves of a desktop's window.
const NARROWEST_TWO_COLUMNS: [f32; 2] = [TWO_COLUMNS, 360.0];
const KEPT: [&str; 6] = ["en", "fr", "vi", "fr-360", "vi-390", "en-844"];

pub struct Snapshots {
    pub window: Harness<'static, Scene>,
    tag: String,
    /// The tags whose pictures are compared.
    kept: &'static [&'static str],
    /// Where a date is, which is blacked out.
    date: Option<Rect>,
    results: SnapshotResults,
}

pub fn open_lobby(rules: Rules) -> Peers {
    let seats = vec![
        SeatPlan::Here(name(HOST)),
        SeatPlan::Open,
        SeatPlan::Computer(Level::Medium),
        SeatPlan::Open,
    ];
    let mut plan = plan(rules, seats);
    plan.starts_with = None;
    let mut peers = Peers::host(HOST, plan, 7);
    peers.join(GUEST, Role::Play(Vec::new()));
    peers
}

fn started(rules: Rules) -> Peers {
    let mut peers = open_lobby(rules);
    peers.command(0, Command::Start(Level::Medium));
    peers
}

/// Figures that stay the same when the computer players are trained again.
fn made_up_review(log: &Log) -> Review {
    let plies = log.plies();
    let mut review = Review::of(log.rules(), &plies[..1]);
    review.chances.clear();
    for position in plies.iter().map(|ply| ply.after) {
        let lead = |colour| {
            position
                .horses(log.rules(), colour)
                .iter()
                .map(|place| f32::from(place.get()) + 9.0)
                .sum::<f32>()
        };
        review.chances.push(ByColour::from_fn(|colour| {
            lead(colour) / Colour::ALL.map(lead).iter().sum::<f32>()
        }));
    }
    for colour in Colour::ALL {
        let account = review.accounts[colour].as_mut().unwrap();
        account.start = 0.25;
        account.luck = -0.3;
        account.choices = -0.05;
        account.others_choices = 0.1;
        account.end = 0.0;
        account.best_moves = 14;
        account.decisions = 19;
    }
    review
}

impl Snapshots {
    fn of(window: Harness<'static, Scene>, tag: String) -> Self {
        let (date, results) = (None, SnapshotResults::new());
        Self {
            window,
            tag,
            kept: &KEPT,
            date,
            results,
        }
    }

    /// For screens that take long to reach, and are then shot [`everywhere`](Self::everywhere).
    pub fn on(screen: Screen) -> Self {
        Self {
            window: Scene::open(screen, 0.25),
            tag: String::new(),
            kept: &["en", "fr-360"],
            date: None,
            results: SnapshotResults::new(),
        }
    }

    /// Checks what is shown in each language and at each size. Two of the pictures are kept.
    pub fn everywhere(&mut self, screen: &str) {
        for size in PHONES.into_iter().chain([NARROWEST_TWO_COLUMNS, DESKTOP]) {
            self.window.set_size(size.into());
            for (locale, tag) in LOCALES.iter().zip(["en", "fr", "vi"]).rev() {
                set_language(locale.language);
                self.tag = if size == DESKTOP {
                    tag.to_owned()
                } else {
                    format!("{tag}-{}", size[0])
                };
                self.window.settle();
                self.take(screen);
            }
        }
    }

    /// Only compares the picture, of a window whose size the test has chosen.
    pub fn take_as(&mut self, screen: &str, tag: &str) {
        self.window.remove_cursor();
        self.window.settle();
        self.compare(format!("{screen}-{tag}"));
    }

    /// Keeps a picture in English at this size.
    pub fn take_at(&mut self, size: [f32; 2], screen: &str) {
        self.window.set_size(size.into());
        "en".clone_into(&mut self.tag);
        self.take(screen);
    }

    pub fn keep_no_pictures(&mut self) {
        self.kept = &[];
    }

    pub fn show(&mut self, screen: Screen) {
        self.window.state_mut().screen = screen;
        self.window.settle();
    }

    fn set_scale(&mut self, scale: f32) {
        let viewport = self.window.input_mut().viewports.entry(ViewportId::ROOT);
        viewport.or_default().native_pixels_per_point = Some(scale);
        self.window.settle();
    }

    fn take(&mut self, screen: &str) {
        self.window.remove_cursor();
        self.window.settle();
        let name = format!("{screen}-{}", self.tag);
        if let Some(folder) = std::env::var_os("GALLERY") {
            let path = PathBuf::from(folder).join(format!("{name}.png"));
            self.window.render().unwrap().save(&path).unwrap();
            self.set_scale(3.0);
            self.check_text(&name);
            let image = self.window.render().unwrap();
            image.save(path.with_extension("3x.png")).unwrap();
            self.set_scale(1.0);
        }
        self.check_text(&name);
        self.check_names(&name);
        if Form::of(&self.window.ctx) != Form::Wide {
            check_controls(&self.window, &name);
        }
        if !self.kept.contains(&self.tag.as_str()) {
            return;
        }
        if let Some(date) = self.date.take() {
            self.window.mask(date.with_max_x(date.left() + 210.0));
        }
        self.compare(name);
    }

    fn compare(&mut self, name: String) {
        let image = self.window.render().unwrap();
        // Loose enough for pictures that were cut down to a palette, and too tight for a changed word.
        let options = SnapshotOptions::new()
            .threshold(150.0)
            .failed_pixel_count_threshold(30);
        self.results
            .add(try_image_snapshot_options(&image, name, &options));
    }

    /// Only a name may be cut short, and no text may leave the window at its sides.
    fn check_text(&self, screen: &str) {
        for clipped in &self.window.output().shapes {
            let Shape::Text(text) = &clipped.shape else {
                continue;
            };
            let words = text.galley.text();
            let has_name = words.contains("Châteaubriand") || words.contains("Vân");
            assert!(
                has_name || !text.galley.elided,
                "{screen}: {words:?} is cut short"
            );
            let sides = self.window.ctx.content_rect().x_range();
            let mut bounds = text.visual_bounding_rect();
            let is_in_field = clipped.clip_rect.height() <= FINGER;
            if has_name && is_in_field {
                bounds = bounds.intersect(clipped.clip_rect);
            }
            assert!(
                words.is_empty() || sides.contains(bounds.left()) && sides.contains(bounds.right()),
                "{screen}: {words:?}"
            );
        }
    }

    /// A screen reader is told which screen it is on, and what each choice is about.
    fn check_names(&self, screen: &str) {
        let nodes = self.window.find("");
        let nodes = || nodes.iter().map(NodeT::accesskit_node);
        assert!(
            nodes().any(|it| it.role() == accesskit::Role::Pane && it.label().is_some()),
            "{screen}"
        );
        for choice in nodes().filter(|it| it.role() == accesskit::Role::RadioButton) {
            let mut above = std::iter::successors(choice.parent(), |node| node.parent());
            let is_named = above.any(|it| it.role() == accesskit::Role::RadioGroup);
            assert!(is_named, "{screen}: {:?}", choice.label());
        }
    }

    fn before_the_game(&mut self, rules: Rules) {
        let settings = &mut self.window.state_mut().app.settings;
        settings.name = HOST.to_owned();
        settings.table.rules = rules;
        self.show(Screen::Home(Home::new(
            &self.window.ctx,
            &self.window.state().app,
        )));
        self.window.wait_until("the lengths", |it| !it.sees("…"));
        self.take("home");
        let seat = tr!("seat-look", colour = words::colour(Colour::Red));
        for (button, screen, is_dialog) in [
            (tr!("company-same-screen"), "same-screen", false),
            (seat, "face", true),
            (tr!("company-friends"), "with-friends", false),
            (tr!("join"), "join", true),
        ] {
            self.window.click(&button);
            self.take(screen);
            if is_dialog {
                self.window.key(Key::Escape);
            }
        }
        for (subscreen, screen) in [
            (Subscreen::HouseRules, "house-rules"),
            (Subscreen::HowToPlay(rules), "how-to-play"),
            (Subscreen::Settings(Box::default()), "settings"),
        ] {
            self.show(Screen::Subscreen(subscreen));
            self.take(screen);
        }
    }

    fn meeting(&mut self, rules: Rules) {
        let mut peers = open_lobby(rules);
        peers.command(1, Command::Say(Chat::Phrase(Phrase::Hello)));
        let join = Plan::Join(peers.view().invitation.clone().unwrap(), Role::Watch);
        self.show(Screen::room(peers, Some(join)));
        self.take("lobby");
        self.window.state_mut().retouch = at_a_party;
        self.take("party");
        self.window.state_mut().retouch =
            |view| view.failure = Some(Failure::NotJoined(JoinStep::Connecting));
        self.take("not-joined");
        let players = Some(4);
        self.show(Screen::room(
            open_lobby(rules),
            Some(Plan::QuickMatch { rules, players }),
        ));
        self.window.state_mut().retouch = |view| {
            view.room.stage = Stage::Knocking;
            view.search = Some(Search::Players { gathered: 2 });
        };
        self.take("quick-match");
        self.window.state_mut().retouch = |_| {};
    }

    fn playing(&mut self, rules: Rules) -> Record {
        let mut peers = started(rules);
        peers.play_until(|table| table.log.rolls() > 60 && table.prompt == Prompt::Move);
        self.show(Screen::room(peers, None));
        self.take("game");
        if self.window.control(&tr!("people")).is_none() {
            self.window.click(&tr!("chat"));
            self.take("chat");
            self.window.click(&tr!("people"));
            self.window.click(&tr!("details"));
            self.take("people");
            self.window.click(&tr!("close"));
        }
        self.window
            .state_mut()
            .peers()
            .play_until(|table| matches!(table.prompt, Prompt::Finished { .. }));
        self.take("result");
        let record = self.window.state_mut().peers().record.take().unwrap();

        let mut peers = started(rules);
        peers.play_until(|table| table.log.position().turn() == Some(Colour::Green));
        peers.lose_last();
        peers.pass(Duration::from_secs(120));
        self.show(Screen::room(peers, None));
        self.take("paused");
        self.interrupted(rules);
        record
    }

    fn interrupted(&mut self, rules: Rules) {
        let mut peers = open_lobby(rules);
        peers.join("An", Role::Play(Vec::new()));
        peers.command(0, Command::Start(Level::Medium));
        peers.play_until(|table| table.log.position().turn() == Some(Colour::Green));
        peers.command(1, Command::Away(Away::SteppedAway));
        self.show(Screen::room(peers, None));
        self.take("away");
        self.window.state_mut().peers().command(0, Command::Resign);
        (self.window.state_mut().peers()).pass(Duration::from_secs(10));
        self.take("resigned");
    }

    fn afterwards(&mut self, record: &Record) {
        let log = record.log();
        self.show(Screen::Subscreen(Subscreen::replay(record.clone())));
        self.window
            .wait_until("the mistakes", |it| !it.sees(&tr!("review-working")));
        (0..60).for_each(|_| self.window.key(Key::ArrowRight));
        self.take("replay");
        self.show(Screen::Subscreen(Subscreen::Fairness(FairnessScreen::new(
            log.clone(),
            20,
            None,
        ))));
        self.take("fairness");
        let (ctx, figures) = (&self.window.ctx.clone(), made_up_review(log));
        let app = &mut self.window.state_mut().app;
        app.reviews.begin(ctx, log, async { figures });
        let review = ReviewScreen::new(ctx, app, log.clone(), log.outcome(), None);
        self.show(Screen::Subscreen(Subscreen::Review(review)));
        self.window.wait_for(&tr!("review-chances"));
        self.take("review");

        show_history(&mut self.window, record);
        self.window.settle();
        self.date = Some(self.window.find(&words::game(log.rules().setup().game))[0].rect());
        self.take("history");
    }
}

fn every_screen(language: Language, size: [f32; 2]) {
    let (tag, game, theme) = match language {
        Language::English => ("en", Game::PetitsChevaux, ThemePreference::Dark),
        Language::French => ("fr", Game::PetitsChevauxTraditional, ThemePreference::Light),
        Language::Vietnamese => ("vi", Game::CaNguaTwoDice, ThemePreference::Light),
    };
    set_language(language);
    let mut setup = RuleSetup::of(game);
    setup.horses = 2;
    setup.capture_rolls_again = true;
    if language == Language::Vietnamese {
        setup.teams = Teams::Both;
        setup.back_capture = true;
    }
    let rules = setup.try_into().unwrap();
    let mut window = Scene::open(Screen::Subscreen(Subscreen::Settings(Box::default())), 0.25);
    let mut tag = tag.to_owned();
    if size != DESKTOP {
        window.set_size(size.into());
        touch(&mut window);
        tag = format!("{tag}-{}", size[0]);
    }
    window.ctx.set_theme(theme);
    let mut snapshots = Snapshots::of(window, tag);
    snapshots.before_the_game(rules);
    snapshots.meeting(rules);
    let record = snapshots.playing(rules);
    snapshots.afterwards(&record);
}

#[test]
fn every_screen_in_english() {
    every_screen(Language::English, DESKTOP);
}

#[test]
fn every_screen_in_french() {
    every_screen(Language::French, DESKTOP);
}

#[test]
fn every_screen_in_vietnamese() {
    every_screen(Language::Vietnamese, DESKTOP);
}

#[test]
fn every_screen_on_a_small_phone() {
    LOCALES
        .iter()
        .for_each(|locale| every_screen(locale.language, PHONES[0]));
}

#[test]
fn every_screen_on_a_large_phone() {
    LOCALES
        .iter()
        .for_each(|locale| every_screen(locale.language, PHONES[1]));
}

#[test]
fn every_screen_on_a_phone_on_its_side() {
    LOCALES
        .iter()
        .for_each(|locale| every_screen(locale.language, PHONES[2]));
}

#[test]
fn every_screen_in_the_narrowest_two_columns() {
    LOCALES
        .iter()
        .for_each(|locale| every_screen(locale.language, NARROWEST_TWO_COLUMNS));
}

#[test]
fn crowded_squares_and_a_capture_in_motion() {
    let mut setup = RuleSetup::of(Game::PetitsChevaux);
    setup.protected_starts = true;
    let peers = Peers::posed(
        setup.try_into().unwrap(),
        &[10, 29, 29, 29],
        &[1, 44, 44, 63],
        &[6],
    );
    let window = Scene::open(Screen::room(peers, None), 0.05);
    let mut snapshots = Snapshots::of(window, "en".to_owned());
    snapshots.window.key(Key::Space);
    snapshots.window.settle();
    snapshots.window.control("Horse 2").unwrap().focus();
    snapshots.take("crowd");
    snapshots.window.state_mut().app.settings.window.speed = Speed::Normal;
    snapshots.window.key(Key::Num2);
    snapshots.window.run_steps(18);
    snapshots.take("capture");
}

#[test]
fn finished_horses_stand_as_one_with_their_number() {
    let peers = Peers::posed(Rules::default(), &[9, 63, 63, 63], &[0, 20, 63, 63], &[2]);
    Snapshots::of(Scene::at(peers), "en".to_owned()).take("centre");
}
