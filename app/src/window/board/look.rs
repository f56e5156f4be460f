use cavalcade_core::{Colour, Game};
use eframe::egui::Color32;

use crate::window::theme::{PlayerColours, rgb};

/// The tradition that a board is drawn in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Look {
    /// Printed card in a walnut box, run clockwise.
    French,
    /// Red lacquer and gold round the star of a bronze drum, run counter-clockwise.
    Vietnamese,
}

/// What a board is made of.
pub struct Materials {
    pub frame: Color32,
    pub inlay: Color32,
    pub ground: Color32,
    /// Paddocks, and whatever else is lighter than the ground.
    pub paper: Color32,
    /// Text on `paper`.
    pub ink: Color32,
}

pub const GOLD: Color32 = rgb(0xffc93c);

impl Look {
    pub fn of(game: Game) -> Self {
        match game {
            Game::PetitsChevaux | Game::PetitsChevauxTraditional => Self::French,
            _ => Self::Vietnamese,
        }
    }

    pub fn materials(self, dark: bool) -> Materials {
        let [frame, inlay, ground, paper, ink] = match (self, dark) {
            (Self::French, false) => [0x7a4b2a, 0xb98a57, 0xfaf0d9, 0xfffaee, 0x35251a],
            (Self::French, true) => [0x57361f, 0x93693f, 0x30261f, 0x3f332a, 0xfff6e6],
            (Self::Vietnamese, false) => [0x7d1712, 0xe2b04a, 0xf3dfae, 0xfffaee, 0x35251a],
            (Self::Vietnamese, true) => [0x5f1410, 0xc9993d, 0x1c1412, 0x382a24, 0xfff6e6],
        };
        Materials {
            frame: rgb(frame),
            inlay: rgb(inlay),
            ground: rgb(ground),
            paper: rgb(paper),
            ink: rgb(ink),
        }
    }
}

impl Materials {
    /// A colour washed over the paper, with `strength` from 0 to 1.
    pub fn tint(&self, colour: Colour, strength: f32) -> Color32 {
        self.paper
            .lerp_to_gamma(PlayerColours::of(colour).field, strength)
    }
}
