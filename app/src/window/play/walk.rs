//! Walking a horse square by square, while the game counts.

use cavalcade_core::{Log, Move, Place, Roll};
use eframe::egui::{Key, Ui, vec2};

use super::picker::Choice;
use super::tap;
use crate::window::board::{PlacedHorses, marks};
use crate::window::form::FINGER;

pub struct Walk {
    chosen: Move,
    path: Vec<Place>,
    /// How many squares of the path are behind the horse, or under it.
    count: usize,
}

impl Walk {
    /// `None` for a move that has nothing to count.
    pub fn new(log: &Log, roll: Roll, chosen: Move) -> Option<Self> {
        let path = log.position().path(log.rules(), roll, chosen);
        (path.len() > 1).then_some(Self {
            chosen,
            path,
            count: 0,
        })
    }

    /// The walks that a click on the square in front of a horse would begin.
    pub fn on_offer(choice: &Choice) -> Vec<Self> {
        let places = choice.places();
        let walk = |&place: &Place| match choice.moves_from(place)[..] {
            [only] if choice.may_walk => Self::new(choice.view.log, choice.roll, only),
            _ => None,
        };
        let walks = places.iter().filter_map(walk);
        walks.filter(|it| !places.contains(&it.next())).collect()
    }

    pub fn chosen(&self) -> Move {
        self.chosen
    }

    /// The squares that are counted so far, and how many there are in all.
    pub fn count(&self) -> (usize, usize) {
        (self.count, self.path.len())
    }

    pub fn next(&self) -> Place {
        self.path[self.count.min(self.path.len() - 1)]
    }

    /// Gives the move with its last square.
    pub fn step(&mut self) -> Option<Move> {
        if self.count + 1 == self.path.len() {
            return Some(self.chosen);
        }
        self.count += 1;
        None
    }

    /// A small hand is not exact, so any tap near the next square will do.
    pub fn is_urged_on(&self, ui: &Ui, choice: &Choice) -> bool {
        let board = &choice.view.board;
        let next = board.place(choice.colour, self.next());
        let tap = tap::on_board(ui, board);
        tap.is_some_and(|point| point.distance(next) <= FINGER.max(board.cell))
            || (choice.has_space && ui.input(|input| input.key_pressed(Key::Space)))
    }

    pub fn paint(&self, ui: &Ui, choice: &Choice) {
        let board = &choice.view.board;
        let colour = choice.colour;
        let painter = ui.painter();
        let mut horses = choice.view.horses();
        horses.take(colour, self.chosen.from);
        let (&here, behind) = self.path[..self.count]
            .split_last()
            .expect("a step is made");
        for (count, &place) in (1..).zip(behind) {
            marks::counted(painter, board.place(colour, place), board.cell, count);
        }
        horses.paint(painter);
        marks::ring(painter, board.place(colour, self.next()), board.cell);
        let horse = PlacedHorses::alone(board, colour, here);
        horse.paint(painter);
        // Above the horse, unless that would hide the square that it has just counted.
        let has_come_down = (behind.last())
            .is_some_and(|&it| board.place(colour, it).y < board.place(colour, here).y - 1.0);
        let offset = if has_come_down {
            vec2(1.0, 0.0)
        } else {
            vec2(0.0, -0.9)
        };
        let number = horse.centre + offset * board.cell;
        let inside = board.whole().shrink(0.5 * board.cell);
        marks::counted(painter, inside.clamp(number), 1.2 * board.cell, self.count);
    }
}
