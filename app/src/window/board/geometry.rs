//! Where things are on the board, in squares from its centre.

use cavalcade_core::{Colour, Game, Place};
use eframe::egui::{Pos2, Rect, Vec2, vec2};

use super::Look;

/// From the centre to the outer edge of the frame.
pub const HALF_SIDE: f32 = 8.0;
pub const CENTRE_RADIUS: f32 = 0.93;
/// The lane is a little squeezed, to make room for the centre.
pub const STEP_DEPTH: f32 = 0.92;
const STABLE_SIDE: f32 = 5.7;

/// Maps the board to the screen.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Geometry {
    pub centre: Pos2,
    /// The side of one square, in points.
    pub cell: f32,
    pub look: Look,
    /// The colour whose stable is at the bottom left.
    pub nearest: Colour,
}

impl Geometry {
    /// The largest board that fits in `rect`.
    pub fn new(rect: Rect, game: Game, nearest: Colour) -> Self {
        let cell = rect.size().min_elem().max(1.0) / (2.0 * HALF_SIDE);
        Self {
            centre: rect.center(),
            cell,
            look: Look::of(game),
            nearest,
        }
    }

    /// The radius of a corner. The Vietnamese board has squarer ones than the French.
    pub fn rounding(&self, cells: f32) -> f32 {
        cells * self.cell * if self.look == Look::French { 1.0 } else { 0.4 }
    }

    /// The board with its frame.
    pub fn whole(&self) -> Rect {
        self.square_at(self.centre, 2.0 * HALF_SIDE)
    }

    /// A square of `side` cells.
    pub fn square_at(&self, centre: Pos2, side: f32) -> Rect {
        Rect::from_center_size(centre, Vec2::splat(side * self.cell))
    }

    /// A point of a colour's quarter, given as it would be for the nearest colour, clockwise.
    pub fn point(&self, colour: Colour, offset: Vec2) -> Pos2 {
        let quarters = (colour as usize + 4 - self.nearest as usize) % 4;
        let turned = (0..quarters).fold(offset, |offset, _| vec2(-offset.y, offset.x));
        let drawn = match self.look {
            Look::French => turned,
            // Mirrored in the diagonal through the nearest stable, which so stays where it is.
            Look::Vietnamese => vec2(-turned.y, -turned.x),
        };
        self.centre + drawn * self.cell
    }

    /// The middle of a place. For the centre, that of the colour's own quarter of it.
    pub fn place(&self, colour: Colour, place: Place) -> Pos2 {
        if let Some(square) = place.square(colour) {
            let along = f32::from(square % 14);
            let offset = match square % 14 {
                0..=6 => vec2(-1.0, 7.0 - along),
                7..=12 => vec2(5.0 - along, 1.0),
                _ => vec2(-7.0, 0.0),
            };
            return self.point(Colour::ALL[usize::from(square / 14)], offset);
        }
        match place.step() {
            Some(step) => self.point(
                colour,
                vec2(0.0, 6.5 - STEP_DEPTH * (f32::from(step) - 0.5)),
            ),
            None if place == Place::STABLE => self.paddock(colour).center(),
            None => self.point(colour, vec2(0.0, 0.52)),
        }
    }

    /// A colour's whole corner. What is in it stays upright however the board is turned.
    pub fn stable(&self, colour: Colour) -> Rect {
        self.square_at(self.point(colour, vec2(-4.58, 4.58)), STABLE_SIDE)
    }

    /// The band of a stable from `top` to `bottom` cells down.
    fn band(&self, colour: Colour, top: f32, bottom: f32) -> Rect {
        let stable = self.stable(colour).shrink2(vec2(0.28 * self.cell, 0.0));
        Rect::from_x_y_ranges(
            stable.x_range(),
            stable.top() + top * self.cell..=stable.top() + bottom * self.cell,
        )
    }

    /// Where the player's picture and name go.
    pub fn nameplate(&self, colour: Colour) -> Rect {
        self.band(colour, 0.22, 1.48)
    }

    /// Where the horses wait.
    pub fn paddock(&self, colour: Colour) -> Rect {
        self.band(colour, 1.68, 3.3)
    }

    pub fn dice_box(&self, colour: Colour) -> Rect {
        self.band(colour, 3.52, STABLE_SIDE - 0.28)
    }

    /// Where one of `count` horses waits.
    pub fn stall(&self, colour: Colour, stall: usize, count: usize) -> Pos2 {
        let from_middle = stall as f32 - (count as f32 - 1.0) / 2.0;
        self.paddock(colour).center() + vec2(from_middle * 1.22 * self.cell, 0.0)
    }
}

/// Every place from `first` to `last`.
pub fn places(first: u8, last: u8) -> impl Iterator<Item = Place> {
    (first..=last).filter_map(Place::new)
}

/// The six numbered steps.
pub fn lane() -> impl Iterator<Item = Place> {
    places(Place::FOOT.get() + 1, Place::CENTRE.get() - 1)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn boards() -> impl Iterator<Item = Geometry> {
        let rect = Rect::from_center_size(Pos2::ZERO, Vec2::splat(2.0 * HALF_SIDE));
        let turned = move |game| Colour::ALL.map(|nearest| Geometry::new(rect, game, nearest));
        [Game::PetitsChevaux, Game::CaNgua]
            .into_iter()
            .flat_map(turned)
    }

    #[test]
    fn each_place_is_next_to_the_one_before_and_on_no_other() {
        for board in boards() {
            for colour in Colour::ALL {
                let way: Vec<Pos2> = places(1, 63)
                    .map(|place| board.place(colour, place))
                    .collect();
                for (index, point) in way.iter().enumerate().skip(1) {
                    assert!(point.distance(way[index - 1]) < 1.01);
                    assert!(
                        way[..index]
                            .iter()
                            .all(|earlier| earlier.distance(*point) > 0.9)
                    );
                }
                assert!(board.stable(colour).distance_to_pos(way[0]) < 1.0);
            }
        }
    }

    #[test]
    fn the_french_game_runs_clockwise_and_the_vietnamese_the_other_way() {
        for board in boards() {
            let way: Vec<Pos2> = places(1, 56)
                .map(|place| board.place(Colour::Red, place))
                .collect();
            let area: f32 = way
                .windows(2)
                .map(|pair| pair[0].x * pair[1].y - pair[1].x * pair[0].y)
                .sum();
            assert_eq!(area > 0.0, board.look == Look::French);
        }
    }

    #[test]
    fn the_nearest_stable_is_at_the_bottom_left() {
        for board in boards() {
            let stable = board.stable(board.nearest);
            assert!(stable.right() < 0.0 && stable.top() > 0.0);
        }
    }
}
