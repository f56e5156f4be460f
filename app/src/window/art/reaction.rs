//! The pictures that one tap sends onto the board.

use cavalcade_net::Phrase;
use eframe::egui::{Painter, Pos2};

use super::sticker::Part::{self, Both, Line, Oval, Patch};
use super::sticker::{self, INK, WHITE};

/// Those that are offered. A saved chat may hold other phrases, which have words only.
pub const OFFERED: [Phrase; 6] = [
    Phrase::Hello,
    Phrase::GoodLuck,
    Phrase::WellPlayed,
    Phrase::HaHa,
    Phrase::OhNo,
    Phrase::Sorry,
];

const EDGE: Part = Oval([0.0, 0.0], [10.0, 10.0], 0xb87a0a);
const HEAD: Part = Oval([0.0, 0.0], [9.3, 9.3], 0xffd23f);
const WATER: u32 = 0x4aa8f0;
const SMILE: Part = Line(
    &[[-4.8, 2.4], [-3.0, 4.8], [0.0, 5.8], [3.0, 4.8], [4.8, 2.4]],
    1.0,
    INK,
);
const GRIN: Part = Patch(
    &[
        [-5.2, 1.6],
        [5.2, 1.6],
        [4.0, 5.0],
        [1.6, 6.8],
        [-1.6, 6.8],
        [-4.0, 5.0],
    ],
    0x6b2414,
);
const TEETH: Part = Patch(&[[-4.4, 2.1], [4.4, 2.1], [4.0, 3.4], [-4.0, 3.4]], WHITE);

const HELLO: &[Part] = &[EDGE, HEAD, Both(&Oval([3.2, -2.2], [1.2, 1.7], INK)), SMILE];
const CLOVER: &[Part] = &[
    Oval([0.0, 0.0], [10.0, 10.0], 0x19633a),
    Oval([0.0, 0.0], [9.3, 9.3], 0xe4f5d8),
    Line(&[[0.0, 0.0], [0.2, 5.0], [1.4, 8.4]], 1.0, 0x19633a),
    Both(&Oval([3.1, -3.6], [3.0, 3.0], 0x35a55f)),
    Both(&Oval([3.1, 2.4], [3.0, 3.0], 0x35a55f)),
    Line(&[[-3.2, -3.8], [3.2, 2.6]], 0.5, 0x19633a),
    Line(&[[3.2, -3.8], [-3.2, 2.6]], 0.5, 0x19633a),
];
const STARRY: &[Part] = &[
    EDGE,
    HEAD,
    Both(&Patch(
        &[[3.6, -6.2], [4.7, -2.8], [3.6, 0.6], [2.5, -2.8]],
        0xd8301f,
    )),
    Both(&Patch(
        &[[0.6, -2.8], [3.6, -3.9], [6.6, -2.8], [3.6, -1.7]],
        0xd8301f,
    )),
    GRIN,
    TEETH,
];
const LAUGH: &[Part] = &[
    EDGE,
    HEAD,
    Both(&Line(&[[5.4, -4.2], [2.0, -2.6], [5.4, -1.2]], 1.0, INK)),
    GRIN,
    TEETH,
    Both(&Oval([7.8, 1.0], [1.5, 2.2], WATER)),
];
const SCREAM: &[Part] = &[
    EDGE,
    HEAD,
    Both(&Oval([3.4, -2.2], [2.3, 2.6], WHITE)),
    Both(&Oval([3.2, -2.0], [0.9, 0.9], INK)),
    Both(&Line(&[[1.6, -6.6], [5.2, -5.4]], 0.7, INK)),
    Oval([0.0, 4.6], [2.2, 3.0], 0x6b2414),
];
const BLUSH: &[Part] = &[
    EDGE,
    HEAD,
    Both(&Line(&[[1.6, -4.6], [5.0, -3.2]], 0.7, INK)),
    Both(&Oval([3.1, -0.8], [1.0, 1.3], INK)),
    Both(&Oval([5.4, 2.4], [2.0, 1.3], 0xf58a6a)),
    Line(
        &[[-2.4, 5.0], [-0.8, 4.3], [0.8, 5.1], [2.4, 4.4]],
        0.8,
        INK,
    ),
    Oval([7.2, -5.0], [1.4, 2.1], WATER),
];

pub fn paint(painter: &Painter, phrase: Phrase, centre: Pos2, radius: f32) {
    let parts = match phrase {
        Phrase::Hello => HELLO,
        Phrase::GoodLuck => CLOVER,
        Phrase::WellPlayed => STARRY,
        Phrase::HaHa => LAUGH,
        Phrase::OhNo => SCREAM,
        Phrase::Sorry => BLUSH,
        Phrase::YourTurn | Phrase::OneMoment | Phrase::GoodGame => &[],
    };
    sticker::paint(painter, parts, centre, radius);
}
