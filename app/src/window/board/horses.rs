use cavalcade_core::{Colour, Place, Position, Rules};
use eframe::egui::{Painter, Vec2, vec2};

use super::{Geometry, marks};
use crate::window::art::horse::Horse;

/// A lone horse's height, in squares.
const HEIGHT: f32 = 1.14;

/// Every horse of a position, each where it can be seen.
pub struct PlacedHorses {
    horses: Vec<(Place, Horse)>,
}

impl PlacedHorses {
    pub fn new(board: &Geometry, rules: &Rules, position: &Position) -> Self {
        let of = |colour| {
            position
                .horses(rules, colour)
                .into_iter()
                .map(move |place| (colour, place))
        };
        let all: Vec<(Colour, Place)> = Colour::ALL.into_iter().flat_map(of).collect();
        let stand = |(index, &(colour, place)): (usize, &(Colour, Place))| {
            let beside = |other: &&(Colour, Place)| {
                board.place(other.0, other.1) == board.place(colour, place)
            };
            let rank = all[..index].iter().filter(beside).count();
            let crowd = all.iter().filter(beside).count();
            let mut horse = Self::alone(board, colour, place);
            if place == Place::STABLE {
                horse.centre = board.stall(colour, rank, rules.setup().horses.into());
                horse.height = 1.24 * board.cell;
            } else if place == Place::CENTRE {
                horse.centre = board.place(colour, place);
                horse.height = 0.72 * board.cell;
            } else if crowd > 1 {
                let (offset, height) = share_of_square(rank, crowd);
                horse.centre = board.place(colour, place) + offset * board.cell;
                horse.height = height * board.cell;
            }
            (place, horse)
        };
        Self {
            horses: all.iter().enumerate().map(stand).collect(),
        }
    }

    /// A horse that has a place to itself. It looks the way that it is going.
    pub fn alone(board: &Geometry, colour: Colour, place: Place) -> Horse {
        let spot = board.place(colour, place);
        let ahead =
            Place::new(place.get() + 1).map_or(board.centre, |next| board.place(colour, next));
        let towards = if (ahead.x - spot.x).abs() > 0.5 * board.cell {
            ahead
        } else {
            board.centre
        };
        Horse {
            faces_left: towards.x < spot.x - 0.1,
            ..Horse::new(
                colour,
                spot - vec2(0.0, 0.17 * board.cell),
                HEIGHT * board.cell,
            )
        }
    }

    fn index(&self, colour: Colour, place: Place) -> Option<usize> {
        self.horses
            .iter()
            .rposition(|(at, horse)| *at == place && horse.colour == colour)
    }

    /// Of a colour's horses on a place, the last to come and the first to go.
    pub fn get(&self, colour: Colour, place: Place) -> Option<Horse> {
        Some(self.horses[self.index(colour, place)?].1)
    }

    /// What to light up to point that horse out: in a crowd, the whole square.
    pub fn spotlight(&self, board: &Geometry, colour: Colour, place: Place) -> Option<Horse> {
        let horse = self.get(colour, place)?;
        let whole = Horse::new(colour, board.place(colour, place), 1.35 * board.cell);
        Some(if horse.height < board.cell {
            whole
        } else {
            horse
        })
    }

    /// Takes that horse out, for the caller to paint.
    pub fn take(&mut self, colour: Colour, place: Place) -> Option<Horse> {
        Some(self.horses.remove(self.index(colour, place)?).1)
    }

    pub fn paint(mut self, painter: &Painter) {
        self.horses
            .sort_by(|one, other| one.1.centre.y.total_cmp(&other.1.centre.y));
        for (_, horse) in &self.horses {
            horse.paint(painter);
        }
        // In the centre, a colour's horses stand as one, with their number.
        for colour in Colour::ALL {
            let is_home = |it: &&(Place, Horse)| it.0 == Place::CENTRE && it.1.colour == colour;
            let count = self.horses.iter().filter(is_home).count();
            if count > 1
                && let Some(horse) = self.get(colour, Place::CENTRE)
            {
                marks::tally(painter, &horse, count);
            }
        }
    }
}

/// The offset and height, in squares, of one of several horses that share a place.
fn share_of_square(rank: usize, crowd: usize) -> (Vec2, f32) {
    let columns = (crowd as f32).sqrt().ceil();
    let rows = (crowd as f32 / columns).ceil();
    let row = (rank as f32 / columns).floor();
    let column = rank as f32 % columns;
    let in_row = columns.min(crowd as f32 - row * columns);
    let height = if crowd == 2 { 0.84 } else { 1.36 / columns };
    let offset = vec2(column - (in_row - 1.0) / 2.0, row - (rows - 1.0) / 2.0) * 1.04 / columns;
    (offset - vec2(0.0, 0.06), height)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn horses_that_share_a_square_are_all_seen_and_stay_on_it() {
        for crowd in 2..=16 {
            let spots: Vec<_> = (0..crowd)
                .map(|rank| share_of_square(rank, crowd))
                .collect();
            for (rank, &(offset, height)) in spots.iter().enumerate() {
                assert!(offset.abs().max_elem() < 0.5);
                let clear = |other: &(Vec2, f32)| (other.0 - offset).length() > 0.6 * height;
                assert!(spots[..rank].iter().all(clear), "{rank} of {crowd}");
            }
        }
    }
}
