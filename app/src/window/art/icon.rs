use std::cell::RefCell;
use std::collections::HashMap;

use eframe::egui::{Color32, Painter, Pos2, Stroke, pos2};

use super::Figure;

/// A line drawing, as an SVG path in a square of 24.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Icon(pub &'static str);

impl Icon {
    pub const AGAIN: Self = Self("M19.5 13.5A7.7 7.7 0 1 1 18.6 8M19.5 3.5V8.5H14.5");
    pub const BACK: Self = Self("M19 12H5M11 6L5 12L11 18");
    pub const BULB: Self = Self("M9 16C9 14 6 13 6 9A6 6 0 0 1 18 9C18 13 15 14 15 16ZM10 20H14");
    pub const CHART: Self = Self("M4 4V20H20M8 15L12 10L15 13L20 6");
    pub const CHAT: Self =
        Self("M6 4H18Q21 4 21 7V14Q21 17 18 17H12L7 21V17H6Q3 17 3 14V7Q3 4 6 4Z");
    pub const CHECK: Self = Self("M5 13L10 18L19 7");
    pub const CLOCK: Self = Self("M12 3A9 9 0 0 1 12 21A9 9 0 0 1 12 3ZM12 7V12L15.5 14");
    pub const CLOSE: Self = Self("M6 6L18 18M18 6L6 18");
    pub const COMPUTER: Self = Self(
        "M7 8H17Q20 8 20 11V17Q20 20 17 20H7Q4 20 4 17V11Q4 8 7 8ZM12 8V4M9 12.5V14.5M15 12.5V14.5",
    );
    pub const COPY: Self = Self(
        "M11 9H18Q20 9 20 11V18Q20 20 18 20H11Q9 20 9 18V11Q9 9 11 9ZM5 15Q4 15 4 13V6Q4 4 6 4H13Q15 4 15 5",
    );
    pub const CUP: Self = Self(
        "M7 4H17V10A5 5 0 0 1 7 10ZM7 6H3.5Q3.5 11 7 11M17 6H20.5Q20.5 11 17 11M12 15V20M8 20H16",
    );
    pub const DIE: Self = Self(
        "M8 4H16Q20 4 20 8V16Q20 20 16 20H8Q4 20 4 16V8Q4 4 8 4ZM8.5 8.5H8.7M12 12H12.2M15.4 15.5H15.6",
    );
    pub const EYE: Self = Self(
        "M2.5 12C7 4 17 4 21.5 12C17 20 7 20 2.5 12ZM12 9.5A2.5 2.5 0 0 1 12 14.5A2.5 2.5 0 0 1 12 9.5Z",
    );
    pub const FIRST: Self = Self("M17 6L11 12L17 18M7 6V18");
    pub const FLAG: Self = Self("M6 21V4H19L16 8.5L19 13H6");
    pub const FOLDER: Self = Self("M3 6H9L11 8.5H21V19H3Z");
    pub const HELP: Self = Self(
        "M12 3A9 9 0 0 1 12 21A9 9 0 0 1 12 3ZM9.4 9.6C9.6 6.4 14.6 6.4 14.6 9.6C14.6 11.5 12 11.5 12 13.4M12 16.8V17",
    );
    pub const HOME: Self = Self("M4 11L12 4L20 11V20H14.5V14H9.5V20H4Z");
    pub const LAST: Self = Self("M7 6L13 12L7 18M17 6V18");
    pub const LIGHTNING: Self = Self("M13.5 3L5 13.5H11L10.5 21L19 10.5H13Z");
    pub const LIST: Self = Self("M9 6.5H20M9 12H20M9 17.5H20M4 6.5H5M4 12H5M4 17.5H5");
    pub const NEXT: Self = Self("M9 6L15 12L9 18");
    pub const NO_CHAT: Self = Self(
        "M6 4H18Q21 4 21 7V14Q21 17 18 17H12L7 21V17H6Q3 17 3 14V7Q3 4 6 4ZM9.5 8L14.5 13M14.5 8L9.5 13",
    );
    pub const PAUSE: Self = Self("M8.5 5V19M15.5 5V19");
    pub const PENCIL: Self = Self("M4 20L5 15.5L16 4.5L19.5 8L8.5 19ZM13.5 7L17 10.5");
    pub const PEOPLE: Self = Self(
        "M9 4.5A3.5 3.5 0 0 1 9 11.5A3.5 3.5 0 0 1 9 4.5ZM2.5 20C2.5 13 15.5 13 15.5 20M16 5C19.5 5.5 19.5 10.5 16 11M18.5 15Q21.5 16.5 21.5 20",
    );
    pub const PERSON: Self =
        Self("M12 4A4 4 0 0 1 12 12A4 4 0 0 1 12 4ZM5 20.5C5 13.5 19 13.5 19 20.5");
    pub const PLAY: Self = Self("M7.5 5L19 12L7.5 19Z");
    pub const PLUS: Self = Self("M12 5V19M5 12H19");
    pub const PREVIOUS: Self = Self("M15 6L9 12L15 18");
    pub const SAVE: Self = Self("M12 4V15M7 10.5L12 15.5L17 10.5M5 20H19");
    pub const SCREEN: Self = Self(
        "M5 4.5H19Q21 4.5 21 6.5V14Q21 16 19 16H5Q3 16 3 14V6.5Q3 4.5 5 4.5ZM12 16V20M8 20H16",
    );
    pub const SEND: Self = Self("M21 3L14.5 21L10.5 13.5L3 9.5ZM10.5 13.5L15 9");
    pub const SHARE: Self = Self("M12 15V3.5M8 7.5L12 3.5L16 7.5M8 11H5V20.5H19V11H16");
    pub const SHIELD: Self = Self(
        "M12 3L19.5 6V11C19.5 16 16.5 19.5 12 21C7.5 19.5 4.5 16 4.5 11V6ZM8.8 12L11.2 14.4L15.4 9.6",
    );
    pub const SLIDERS: Self = Self(
        "M4 7.5H12.5M17.5 7.5H20M4 16.5H6.5M11.5 16.5H20M15 5A2.5 2.5 0 0 1 15 10A2.5 2.5 0 0 1 15 5ZM9 14A2.5 2.5 0 0 1 9 19A2.5 2.5 0 0 1 9 14Z",
    );
    pub const SOUND: Self =
        Self("M4 9.5H7L12 5V19L7 14.5H4ZM15.5 9Q17.5 12 15.5 15M18.5 6.5Q22.5 12 18.5 17.5");
    pub const SWAP: Self = Self("M8 20V4M4 8L8 4L12 8M16 4V20M12 16L16 20L20 16");
    pub const TRASH: Self = Self("M4 7H20M9 7V4H15V7M6 7L7 20H17L18 7M10 11V16M14 11V16");
    pub const TURN: Self = Self(
        "M5 11H12Q13.5 11 13.5 12.5V19.5Q13.5 21 12 21H5Q3.5 21 3.5 19.5V12.5Q3.5 11 5 11ZM9 5Q19 4 19 14M16.2 11.6L19 14.6L21.8 11.6",
    );
    pub const UNDO: Self = Self("M4.5 9H14.5A5.5 5.5 0 0 1 14.5 20H9M9 4.5L4.5 9L9 13.5");
    pub const WARNING: Self = Self("M12 4L21.5 20H2.5ZM12 10.5V14M12 17V17.1");

    pub fn paint(self, painter: &Painter, centre: Pos2, size: f32, ink: Color32) {
        thread_local!(static FIGURES: RefCell<HashMap<Icon, Figure>> = RefCell::default());
        let unit = size / 24.0;
        let place = |point: Pos2| centre + (point - pos2(12.0, 12.0)) * unit;
        FIGURES.with_borrow_mut(|figures| {
            let figure = figures
                .entry(self)
                .or_insert_with(|| Figure::new(self.0, 0.04));
            painter.add(figure.outline(place, Stroke::new(2.0 * unit, ink)));
        });
    }
}
