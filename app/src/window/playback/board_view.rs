//! The board with its players, at one moment of a game.

use std::f32::consts::PI;

use cavalcade_core::{ByColour, Colour, Log, Move, Place, Roll, Step};
use eframe::egui::emath::easing;
use eframe::egui::{Painter, Ui, lerp, vec2};

use super::Motion;
use super::stable::{SeatStatus, Stable};
use crate::window::art::horse::{Horse, Mood};
use crate::window::art::reaction;
use crate::window::board::marks::{self, Trail};
use crate::window::board::{Geometry, PlacedHorses, backdrop};
use crate::window::text::tr;

/// The part of a capture for which the victim reels on its square.
const REELING: f32 = 0.4;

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
        if !matches!(self.motion, None | Some(Motion::Tumble(..))) {
            return;
        }
        let last = self.log.rewind().find_map(last_move);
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
            Some(Motion::Flight(after, progress)) => self.flight(after, progress),
            Some(Motion::Cheer(after, progress)) => self.cheer(after, progress),
            _ => None,
        };
        let (horses, airborne) = moving.unwrap_or_else(|| (self.horses(), Vec::new()));
        horses.paint(painter);
        let moment = match self.motion {
            Some(Motion::Flight(after, progress)) => Some((after, progress, tr!("shout-capture"))),
            Some(Motion::Cheer(after, progress)) => Some((after, progress, tr!("shout-home"))),
            _ => None,
        };
        if let Some((after, progress, word)) = moment
            && let Some((_, colour, _, chosen)) = last_move(after)
        {
            let square = self.board.place(colour, chosen.to);
            marks::burst(painter, square, self.board.cell, (2.0 * progress).min(1.0));
            marks::shout(painter, &self.board, square, word, progress);
        }
        for horse in airborne {
            horse.paint(painter);
        }
    }

    /// Each lies over its sender's stable, and over the horses there.
    pub fn paint_reactions(&self, painter: &Painter, status: &ByColour<SeatStatus>) {
        for colour in Colour::ALL {
            if let Some((phrase, growth)) = status[colour].reaction {
                let centre = self.board.stable(colour).center() + vec2(0.0, 0.1 * self.board.cell);
                let radius = 1.45 * self.board.cell * easing::back_out(growth);
                reaction::paint(painter, phrase, centre, radius);
            }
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

    /// The horses that stand, the one that rears, and those that reel and spin back to their stable.
    fn flight(&self, after: &Log, progress: f32) -> Option<(PlacedHorses, Vec<Horse>)> {
        let (before, colour, _, chosen) = last_move(after)?;
        let mut old = self.horses_of(before);
        let mut horses = self.horses_of(after);
        let captor = horses.take(colour, chosen.to)?;
        let ahead = if captor.faces_left { -1.0 } else { 1.0 };
        let mut moving = vec![rejoicing(captor, (PI * progress).sin(), 0.45)];
        for (victim, place) in before.position().captures(before.rules(), chosen) {
            let mut horse = old.take(victim, place)?;
            let stall = horses.take(victim, Place::STABLE)?;
            let knocked = easing::cubic_out((progress / REELING).min(1.0));
            horse.centre.x += ahead * knocked * 0.9 * self.board.cell;
            horse.height *= 1.0 + 0.3 * knocked;
            horse.mood = Mood::Dazed;
            horse.tilt = 0.35 * (3.0 * PI * progress / REELING).sin();
            if progress > REELING {
                let flown = (progress - REELING) / (1.0 - REELING);
                horse = jump(horse, stall, flown);
                horse.tilt = 2.0 * PI * flown;
            }
            moving.push(horse);
        }
        Some((horses, moving))
    }

    /// The horses that stand, and the last one home, which grows and prances.
    fn cheer(&self, after: &Log, progress: f32) -> Option<(PlacedHorses, Vec<Horse>)> {
        let (_, colour, _, chosen) = last_move(after)?;
        let mut horses = self.horses_of(after);
        let joy = (4.0 * progress.min(1.0 - progress)).min(1.0);
        let mut horse = rejoicing(horses.take(colour, chosen.to)?, joy, 1.3);
        horse.lift = 0.25 * horse.height * (4.0 * PI * progress).sin().abs();
        Some((horses, vec![horse]))
    }
}

/// A horse that rears, and grows by so much of its height, as its `joy` goes from 0 to 1.
fn rejoicing(horse: Horse, joy: f32, growth: f32) -> Horse {
    Horse {
        height: horse.height * (1.0 + growth * joy),
        tilt: 0.4 * joy,
        mood: Mood::Proud,
        ..horse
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
