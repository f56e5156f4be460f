//! Choosing a move, by pointer, by finger or by key.

use cavalcade_core::{Advice, Colour, Log, Move, Obstacle, Place, Roll};
use eframe::egui::{CursorIcon, Key, Response, Sense, Ui, WidgetInfo, WidgetType, vec2};

use super::tap::{self, Aim};
use super::walk::Walk;
use crate::window::board::marks::{self, Trail};
use crate::window::board::reasons;
use crate::window::form;
use crate::window::playback::BoardView;
use crate::window::text::{narration, tr, words};
use crate::window::widgets;

/// A choice in the making. It lasts for one roll.
#[derive(Default)]
pub struct Picker {
    /// A horse with several moves, which waits for its square.
    held: Option<Place>,
    /// The only move of a horse that was tapped, which waits for a second tap.
    shown: Option<Move>,
    /// Why the horse that was last asked for cannot move.
    refusal: Option<Obstacle>,
    walk: Option<Walk>,
    /// The move that a hint suggests.
    pub hint: Option<Advice>,
}

/// The roll to play, on the board where it is played.
pub struct Choice<'a> {
    pub view: &'a BoardView<'a>,
    pub colour: Colour,
    pub roll: Roll,
    /// Whether the number keys are the picker's, and not a text field's or a dialog's.
    pub has_keys: bool,
    /// Whether a mouse must click twice, as a finger must.
    pub takes_two_clicks: bool,
    /// Whether Space is the picker's, and not a button's.
    pub has_space: bool,
    /// Whether each horse shows its key.
    pub shows_keys: bool,
    pub may_walk: bool,
}

/// What the pointer or the keyboard rests on.
#[derive(Default)]
struct Focus {
    horse: Option<Place>,
    landing: Option<Move>,
}

pub fn moves_from(log: &Log, roll: Roll, place: Place) -> Vec<Move> {
    let moves = log.position().legal_moves(log.rules(), roll).into_iter();
    moves.filter(|step| step.from == place).collect()
}

/// The places of a colour's horses, the leader's first. That order gives them their keys.
pub fn places_by_key(log: &Log, colour: Colour) -> Vec<Place> {
    let mut places = log.position().horses(log.rules(), colour).to_vec();
    places.dedup();
    places.reverse();
    places
}

impl Choice<'_> {
    pub fn moves_from(&self, place: Place) -> Vec<Move> {
        moves_from(self.view.log, self.roll, place)
    }

    pub fn places(&self) -> Vec<Place> {
        places_by_key(self.view.log, self.colour)
    }

    /// Whether this frame's click only shows a move, unless that move is shown already.
    fn is_tapped(&self, ui: &Ui) -> bool {
        let is_clicked = ui.input(|input| input.pointer.primary_clicked());
        form::is_finger(ui) || (self.takes_two_clicks && is_clicked)
    }

    fn obstacle(&self, place: Place) -> Option<Obstacle> {
        let log = self.view.log;
        log.position().obstacle(log.rules(), self.roll, place)
    }

    /// A place as a button. A whole square is one, however many horses crowd it.
    fn target(&self, ui: &Ui, role: &str, place: Place, name: impl Fn() -> String) -> Response {
        let board = &self.view.board;
        let rect = match place {
            Place::STABLE => board.paddock(self.colour),
            _ => board.square_at(board.place(self.colour, place), 1.1),
        };
        let response = ui.interact(rect, ui.id().with((role, place)), Sense::click());
        response.widget_info(|| WidgetInfo::labeled(WidgetType::Button, true, name()));
        response
    }

    fn horse_name(&self, number: usize, place: Place) -> String {
        let log = self.view.log;
        let outcome = match self.obstacle(place) {
            Some(obstacle) => narration::obstacle(log.rules(), obstacle),
            None => narration::move_phrases(log, &self.moves_from(place)),
        };
        tr!(
            "horse-name",
            number = number,
            place = words::place(place),
            outcome = outcome
        )
    }
}

impl Picker {
    pub fn held(&self) -> Option<Place> {
        self.held
    }

    pub fn shown(&self) -> Option<Move> {
        self.shown
    }

    pub fn refusal(&self) -> Option<Obstacle> {
        self.refusal
    }

    pub fn walk(&self) -> Option<&Walk> {
        self.walk.as_ref()
    }

    /// Takes the horse that is walked or shown one square on. The last square gives its move.
    pub fn walk_on(&mut self, log: &Log, roll: Roll) -> Option<Move> {
        if let Some(shown) = self.shown.take() {
            self.walk = Walk::new(log, roll, shown);
        }
        self.walk.as_mut()?.step()
    }

    /// Paints the horses with all that helps to choose among them, and returns the move chosen.
    pub fn show(&mut self, ui: &Ui, choice: &Choice) -> Option<Move> {
        if choice.has_keys && ui.input(|input| input.key_pressed(Key::Escape)) {
            self.held = None;
            self.shown = None;
            self.walk = None;
        }
        let walks = self.walks_on_offer(choice);
        let begun = tap::on_board(ui, &choice.view.board).and_then(|point| {
            let board = &choice.view.board;
            let is_hit = |it: &&Walk| {
                board.place(choice.colour, it.next()).distance(point) < 0.5 * board.cell
            };
            walks.iter().find(is_hit).map(Walk::chosen)
        });
        let mut chosen = None;
        if begun.is_some()
            || self
                .walk
                .as_ref()
                .is_some_and(|it| it.is_urged_on(ui, choice))
        {
            self.shown = begun;
            self.refusal = None;
            chosen = self.walk_on(choice.view.log, choice.roll);
            ui.request_repaint();
        }
        if let Some(walk) = &self.walk {
            walk.paint(ui, choice);
            return chosen;
        }
        let mut focus = Focus::default();
        let chosen = self
            .follow_clicks_and_keys(ui, choice, &mut focus)
            .or_else(|| self.follow_taps(ui, choice));
        self.paint(ui, choice, &focus, &walks);
        chosen
    }

    /// Once a horse is picked, a square in front of another may be where it lands.
    fn walks_on_offer(&self, choice: &Choice) -> Vec<Walk> {
        let mut walks = Walk::on_offer(choice);
        let is_free = self.held.is_none() && self.walk.is_none();
        walks.retain(|walk| is_free && self.shown.is_none_or(|it| it == walk.chosen()));
        walks
    }

    /// A finger cannot hover, so its first tap shows what a pointer would see, and its second plays.
    fn follow_taps(&mut self, ui: &Ui, choice: &Choice) -> Option<Move> {
        if !choice.is_tapped(ui) {
            return None;
        }
        let point = tap::on_board(ui, &choice.view.board)?;
        let landings = self.held.map_or_else(
            || Vec::from_iter(self.shown),
            |held| choice.moves_from(held),
        );
        let shown = self.shown;
        self.held = None;
        self.shown = None;
        self.refusal = None;
        ui.request_repaint();
        match tap::aim(choice, &landings, point)? {
            Aim::Landing(chosen) => return Some(chosen),
            Aim::Horse(place) => match choice.moves_from(place)[..] {
                [] => self.refusal = choice.obstacle(place),
                [only] if shown == Some(only) => return shown,
                [only] => self.shown = Some(only),
                _ => self.held = Some(place),
            },
        }
        None
    }

    fn follow_clicks_and_keys(
        &mut self,
        ui: &Ui,
        choice: &Choice,
        focus: &mut Focus,
    ) -> Option<Move> {
        let pressed = if choice.has_keys {
            widgets::pressed_digit(ui)
        } else {
            None
        };
        let landings = self
            .held
            .map(|held| choice.moves_from(held))
            .unwrap_or_default();
        let (mut asked, is_mouse) = (None, !form::is_finger(ui));
        let plays_at_once = !choice.is_tapped(ui);
        for (index, place) in choice.places().into_iter().enumerate() {
            let response =
                choice.target(ui, "horse", place, || choice.horse_name(index + 1, place));
            if (is_mouse && response.hovered()) || response.has_focus() {
                focus.horse = Some(place);
            }
            if (plays_at_once && response.clicked())
                || (landings.is_empty() && pressed == Some(index))
            {
                asked = Some(place);
            }
            match choice.obstacle(place) {
                Some(obstacle) if focus.horse == Some(place) => {
                    response
                        .show_tooltip_text(narration::obstacle(choice.view.log.rules(), obstacle));
                }
                Some(_) => {}
                None => _ = response.on_hover_cursor(CursorIcon::PointingHand),
            }
        }
        for (index, &landing) in landings.iter().enumerate() {
            let name = || {
                tr!(
                    "landing-name",
                    number = index + 1,
                    place = words::place(landing.to)
                )
            };
            let response = choice
                .target(ui, "landing", landing.to, name)
                .on_hover_cursor(CursorIcon::PointingHand);
            if (plays_at_once && response.clicked()) || pressed == Some(index) {
                return Some(landing);
            } else if (is_mouse && response.hovered()) || response.has_focus() {
                focus.landing = Some(landing);
            }
        }
        let asked = asked?;
        self.refusal = choice.obstacle(asked);
        self.shown = None;
        let moves = choice.moves_from(asked);
        let is_picked_up = moves.len() > 1 && self.held != Some(asked);
        self.held = is_picked_up.then_some(asked);
        ui.request_repaint();
        (moves.len() == 1).then(|| moves[0])
    }

    fn paint(&self, ui: &Ui, choice: &Choice, focus: &Focus, walks: &[Walk]) {
        let Choice {
            view, colour, roll, ..
        } = *choice;
        let board = &view.board;
        let log = view.log;
        let painter = ui.painter();
        let horses = view.horses();
        let pointed = self
            .held
            .or(self.shown.map(|shown| shown.from))
            .or(focus.horse);
        let previews = match (focus.landing, pointed) {
            (Some(landing), _) => vec![landing],
            (None, Some(place)) => choice.moves_from(place),
            (None, None) => self.hint.iter().map(|hint| hint.best).collect(),
        };
        let can_move = |&(_, place): &(usize, Place)| {
            self.held.is_none_or(|held| held == place) && choice.obstacle(place).is_none()
        };
        let movable = (1..).zip(choice.places()).filter(can_move);
        let movable: Vec<_> = movable
            .filter_map(|(key, place)| Some((key, place, horses.spotlight(board, colour, place)?)))
            .collect();

        for &step in &previews {
            if let Some(trail) = Trail::new(board, log.rules(), log.position(), roll, step) {
                trail.paint(painter);
            }
        }
        for (_, place, horse) in &movable {
            marks::glow(painter, horse, pointed == Some(*place));
        }
        for walk in walks {
            marks::hoofprint(painter, board.place(colour, walk.next()), board.cell);
        }
        horses.paint(painter);
        if let (Some(hint), None) = (&self.hint, pointed) {
            reasons::paint(painter, board, log.rules(), hint);
        }

        let captures = previews
            .iter()
            .filter(|&&step| !log.position().captures(log.rules(), step).is_empty());
        let blocker = match focus.horse.and_then(|place| choice.obstacle(place)) {
            Some(Obstacle::Blocked(place)) => Some(place),
            _ => None,
        };
        for place in captures.map(|step| step.to).chain(blocker) {
            marks::cross(painter, board.place(colour, place), board.cell);
        }
        let landings = self.held.map(|held| choice.moves_from(held));
        let mut keys = Vec::new();
        for (key, landing) in (1..).zip(landings.iter().flatten()) {
            let square = board.place(colour, landing.to);
            marks::ring(painter, square, board.cell);
            keys.push((key, square + vec2(0.46, -0.46) * board.cell));
        }
        if landings.is_none() {
            for (key, _, horse) in &movable {
                keys.push((*key, horse.centre + vec2(0.44, -0.44) * horse.height));
            }
        }
        if choice.shows_keys {
            for (key, corner) in keys {
                marks::key(painter, corner, board.cell, key);
            }
        }
    }
}
