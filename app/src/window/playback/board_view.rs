//! The board with its players, at one moment of a game.

use std::f32::consts::PI;

use cavalcade_core::{ByColour, Colour, Log, Move, Place, Roll, Step};
use eframe::egui::{Painter, Ui, lerp};

use super::Motion;
use super::stable::{SeatStatus, Stable};
use crate::window::art::horse::Horse;
use crate::window::board::marks::{self, Trail};
use crate::window::board::{Geometry, PlacedHorses, backdrop};

pub struct BoardView<'a> {
    pub board: Geometry,
    pub log: &'a Log,
    pub motion: Option<Motion<'a>>,
}

impl BoardView<'_> {
    /// Everything that is under the horses.
    pub fn paint_ground(&self, ui: &Ui, status: &ByColour<SeatStatus>) {
        backdrop::paint(ui, &self.board, self.log.position());
        for seat in self.log.charter().seats() {
            Stable {
                view: self,
                seat,
                status: &status[seat.colour],
            }
            .paint(ui);
        }
        let is_galloping = matches!(self.motion, Some(Motion::Gallop(..) | Motion::Flight(..)));
        let last = self
            .log
            .rewind()
            .find_map(last_move)
            .filter(|_| !is_galloping);
        if let Some(trail) = last.and_then(|(before, _, roll, chosen)| {
            Trail::new(&self.board, before.rules(), before.position(), roll, chosen)
        }) {
            trail.paint_faintly(ui.painter());
        }
    }

    pub fn horses(&self) -> PlacedHorses {
        self.horses_of(self.log)
    }

    fn horses_of(&self, log: &Log) -> PlacedHorses {
        PlacedHorses::new(&self.board, log.rules(), log.position())
    }

    pub fn paint_horses(&self, painter: &Painter) {
        let moving = match self.motion {
            Some(Motion::Gallop(after, progress)) => self.gallop(after, progress),
            Some(Motion::Flight(after, progress)) => self.flight(painter, after, progress),
            _ => None,
        };
        let (horses, airborne) = moving.unwrap_or_else(|| (self.horses(), Vec::new()));
        horses.paint(painter);
        for horse in airborne {
            horse.paint(painter);
        }
    }

    /// The horses that stand, and the one that hops square by square.
    fn gallop(&self, after: &Log, progress: f32) -> Option<(PlacedHorses, Vec<Horse>)> {
        let (before, colour, roll, chosen) = last_move(after)?;
        let mut horses = self.horses_of(before);
        let mut poses = vec![horses.take(colour, chosen.from)?];
        let path = before.position().path(before.rules(), roll, chosen);
        poses.extend(
            path[..path.len() - 1]
                .iter()
                .map(|&place| PlacedHorses::alone(&self.board, colour, place)),
        );
        poses.push(self.horses_of(after).get(colour, chosen.to)?);
        let hops = progress * path.len() as f32;
        let hop = (hops as usize).min(path.len() - 1);
        let mut horse = jump(poses[hop], poses[hop + 1], hops - hop as f32);
        horse.tilt = 0.2 * (2.0 * PI * (hops - hop as f32)).sin();
        Some((horses, vec![horse]))
    }

    /// The horses that stand, and those that spin back to their stable.
    fn flight(
        &self,
        painter: &Painter,
        after: &Log,
        progress: f32,
    ) -> Option<(PlacedHorses, Vec<Horse>)> {
        let (before, colour, _, chosen) = last_move(after)?;
        marks::burst(
            painter,
            self.board.place(colour, chosen.to),
            self.board.cell,
            progress,
        );
        let (mut old, mut horses) = (self.horses_of(before), self.horses_of(after));
        let fly = |(victim, place)| {
            let horse = jump(
                old.take(victim, place)?,
                horses.take(victim, Place::STABLE)?,
                progress,
            );
            Some(Horse {
                tilt: 2.0 * PI * progress,
                ..horse
            })
        };
        let victims = before
            .position()
            .captures(before.rules(), chosen)
            .into_iter()
            .filter_map(fly)
            .collect();
        Some((horses, victims))
    }
}

/// If a log ends with a move: the log before it, and the move.
fn last_move(log: &Log) -> Option<(&Log, Colour, Roll, Move)> {
    match *log.last()? {
        Step::Moved {
            colour,
            roll,
            chosen,
            ..
        } => Some((log.before()?, colour, roll, chosen)),
        _ => None,
    }
}

/// A horse in the air between two poses. The further it goes, the higher.
fn jump(from: Horse, to: Horse, progress: f32) -> Horse {
    let way = to.centre - from.centre;
    Horse {
        centre: from.centre + way * progress,
        height: lerp(from.height..=to.height, progress),
        lift: (PI * progress).sin() * (0.2 * from.height + 0.14 * way.length()),
        faces_left: if way.x.abs() > 0.5 * from.height {
            way.x < 0.0
        } else {
            from.faces_left
        },
        ..from
    }
}
