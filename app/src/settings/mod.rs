//! What the player has chosen, kept in a TOML file that a person can read and edit.

mod edit;
mod face;
mod file;
mod parse;
mod rooms;
mod spelling;
mod table;
#[cfg(test)]
mod tests;
mod voice;

use cavalcade_core::Game;
use cavalcade_net::{MeetingPoint, PageUrl, StunServer};
use serde::{Deserialize, Serialize};

pub use face::Face;
pub use file::{SettingsError, SettingsFile};
pub use rooms::KeptRoom;
pub use table::{Company, SeatLayout, TableSettings};
pub use voice::VoiceSettings;

/// Everything that is remembered from one run to the next. Any key may be left out of the file.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    pub version: Version,
    pub name: String,
    /// `None` follows from the name.
    pub face: Option<Face>,
    pub window: WindowSettings,
    pub table: TableSettings,
    pub network: NetworkSettings,
    pub voice: VoiceSettings,
    /// The latest visited comes first.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub rooms: Vec<KeptRoom>,
}

impl Settings {
    /// Somebody who has chosen nothing yet gets the game of their language.
    pub fn welcome(&mut self, language: Language) {
        if *self == Self::default() && language == Language::Vietnamese {
            self.table.choose_game(Game::CaNgua);
        }
    }
}

/// The format of the file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "u32")]
pub struct Version(u32);

impl Default for Version {
    fn default() -> Self {
        Self(1)
    }
}

impl TryFrom<u32> for Version {
    type Error = String;

    fn try_from(version: u32) -> Result<Self, String> {
        let known = Some(Self::default()).filter(|current| current.0 == version);
        known.ok_or_else(|| format!("format {version} needs another version of Cavalcade"))
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct WindowSettings {
    /// `None` follows the system.
    pub language: Option<Language>,
    pub theme: Appearance,
    pub speed: Speed,
    pub reduced_motion: bool,
    pub volume: Percent,
    /// Play a forced move without a click.
    pub auto_move: bool,
    pub auto_roll: bool,
    /// Turn the board so that the player's stable is at the bottom left.
    pub my_stable_nearest: bool,
    /// A first click on a horse only shows its move.
    pub click_twice: bool,
    /// Explain each thing in a game when it first happens.
    pub explain: bool,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub explained: Vec<Lesson>,
    pub text_size: TextSize,
    /// The width and height at which the window was last closed, in points.
    pub size: Option<[u16; 2]>,
}

impl Default for WindowSettings {
    fn default() -> Self {
        Self {
            language: None,
            theme: Appearance::System,
            speed: Speed::Normal,
            reduced_motion: false,
            volume: Percent(70),
            auto_move: true,
            auto_roll: false,
            my_stable_nearest: true,
            click_twice: false,
            explain: true,
            explained: Vec::new(),
            text_size: TextSize::default(),
            size: None,
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct NetworkSettings {
    /// Used in place of the built-in ones, unless there are none.
    pub meeting_points: Vec<MeetingPoint>,
    /// The same.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub stun_servers: Vec<StunServer>,
    /// List the player's rooms for anyone on the local network.
    pub open_rooms: bool,
    /// The published web page, in place of the one that the release was built with.
    pub page: Option<PageUrl>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Language {
    #[serde(rename = "en")]
    English,
    #[serde(rename = "fr")]
    French,
    #[serde(rename = "vi")]
    Vietnamese,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Appearance {
    System,
    Light,
    Dark,
}

/// Something that a first game explains.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Lesson {
    Goal,
    Entry,
    Running,
    RollingAgain,
    Choosing,
    Walking,
    TakingBack,
    Capture,
    Lane,
}

/// How fast rolls and moves are shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Speed {
    Relaxed,
    Normal,
    Fast,
    Instant,
}

/// In percent of the usual size.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "u16")]
pub struct TextSize(u16);

impl TextSize {
    pub const CHOICES: [Self; 5] = [Self(75), Self(100), Self(125), Self(150), Self(200)];

    pub fn percent(self) -> u16 {
        self.0
    }

    pub fn factor(self) -> f32 {
        f32::from(self.0) / 100.0
    }
}

impl Default for TextSize {
    fn default() -> Self {
        Self(100)
    }
}

impl TryFrom<u16> for TextSize {
    type Error = String;

    fn try_from(percent: u16) -> Result<Self, String> {
        let size = (75..=200).contains(&percent).then_some(Self(percent));
        size.ok_or_else(|| format!("{percent} is not from 75 to 200"))
    }
}

/// From 0 to 100.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "usize")]
pub struct Percent(pub usize);

impl Percent {
    pub fn fraction(self) -> f32 {
        self.0 as f32 / 100.0
    }
}

impl TryFrom<usize> for Percent {
    type Error = String;

    fn try_from(value: usize) -> Result<Self, String> {
        let percent = (value <= 100).then_some(Self(value));
        percent.ok_or_else(|| format!("{value} is not from 0 to 100"))
    }
}
