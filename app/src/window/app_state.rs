//! What every screen has at hand.

use cavalcade_core::{
    Colour, GameId, Hash, Level, Log, Mistake, Name, Outcome, Player, Record, Rules,
};
use cavalcade_net::{Neighbour, PageUrl, Plan, RoomCode};
use eframe::egui::{ColorImage, Context};

use super::playback::length::Lengths;
use super::poster::Poster;
use super::reviews::Reviews;
use super::text::{tr, words};
use super::widgets;
use crate::notes::Notebook;
use crate::platform::{Effect, Effects, FileRef, InstallOffer, RecordFile, Storage};
use crate::settings::{Company, Face, Settings};

pub struct AppState {
    pub settings: Settings,
    pub storage: Storage,
    pub notebook: Notebook,
    pub reviews: Reviews,
    /// The last game that was a first win against a level.
    pub first_win: Option<(GameId, Level)>,
    pub effects: Effects,
    /// The web page that invitations link to.
    pub published_page: Option<PageUrl>,
    /// This is a desktop that was built without the page, and cannot serve it to phones.
    pub lacks_page: bool,
    /// Where the program is to be had, if the build knows.
    pub download_page: Option<&'static str>,
    pub install_offer: Option<InstallOffer>,
    /// Whether the system has a share sheet.
    pub can_share: bool,
    /// Those on this network who can be joined, on Home and during a quick match.
    pub neighbours: Vec<Neighbour>,
    lengths: Lengths,
    requests: Vec<AppRequest>,
}

/// What a screen cannot do by itself. It is done once the frame is drawn.
pub enum AppRequest {
    Open(Destination),
    Start(Plan),
    /// The same, for a player whose identity turned out to be a copy.
    StartWithNewIdentity(Plan),
    /// Goes back to the unfinished game or the saved room in this file.
    Resume(FileRef),
    Discard(FileRef),
    ForgetRoom(RoomCode),
    /// Ends the wait for a quick match.
    FillSeats,
    /// Leaves the room, after a question if a game is on.
    Leave,
    Depart(Departure),
    CheckConnection,
    OpenRecord(FileRef),
    ChooseRecord,
    Export(RecordFile),
    ExportBackup,
    ChooseBackup,
    SavePicture(ColorImage),
}

/// A screen to open over the present one.
pub enum Destination {
    Settings,
    HouseRules,
    HowToPlay(Rules),
    History,
    /// The same, at the running table of the kept room with this id.
    RoomHistory(Hash),
    Replay(Box<Record>),
    Share(Poster),
    /// With the colour whose game is told first.
    Review(Log, Outcome, Option<Colour>),
    Practice,
    /// Some mistakes of a review, to be played again.
    TryAgain(Rules, Vec<Mistake>),
    /// The dice of a game, from the last roll among its first `steps`.
    Fairness {
        log: Log,
        steps: u32,
        me: Option<Player>,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Departure {
    /// The game is kept, to be continued.
    ForNow,
    ForGood,
}

impl AppState {
    pub fn new(settings: Settings, storage: Storage) -> Self {
        let effects = Effects::new(settings.window.volume.fraction());
        Self {
            settings,
            notebook: Notebook::new(storage.clone()),
            reviews: Reviews::default(),
            first_win: None,
            storage,
            effects,
            published_page: None,
            lacks_page: false,
            download_page: None,
            install_offer: None,
            can_share: false,
            neighbours: Vec::new(),
            lengths: Lengths::default(),
            requests: Vec::new(),
        }
    }

    pub fn ask(&mut self, request: AppRequest) {
        self.requests.push(request);
    }

    pub fn open(&mut self, destination: Destination) {
        self.ask(AppRequest::Open(destination));
    }

    pub fn take_requests(&mut self) -> Vec<AppRequest> {
        std::mem::take(&mut self.requests)
    }

    pub fn play(&self, effect: Effect) {
        self.effects.play(effect);
    }

    /// How long these rules take at the table that is set up, once that is worked out.
    pub fn minutes(&mut self, ctx: &Context, rules: Rules) -> Option<f32> {
        let length = self
            .lengths
            .get(ctx, rules, self.settings.table.colours())?;
        Some(length.minutes(self.settings.window.speed))
    }

    pub fn has_name(&self) -> bool {
        !self.settings.name.trim().is_empty()
    }

    /// Nobody has to type a name before playing.
    pub fn name(&self) -> Name {
        widgets::name_or(&self.settings.name, &tr!("unnamed"))
    }

    /// Who has one of the [seats](crate::settings::TableSettings::seats) at a shared screen.
    pub fn name_in(&self, seat: usize) -> Name {
        let table = &self.settings.table;
        let Some(companion) = seat.checked_sub(1) else {
            return self.name();
        };
        let typed = table.companions.get(companion).map_or("", String::as_str);
        let colour = table.seats().get(seat).copied().unwrap_or(table.colour);
        widgets::name_or(typed, &words::colour(colour))
    }

    pub fn picked_face(&self, seat: usize) -> Option<Face> {
        match seat.checked_sub(1) {
            None => self.settings.face,
            Some(companion) => self.settings.table.companion_seat(companion).face,
        }
    }

    /// A seat that has picked none gets a face that nobody else at this screen has.
    pub fn face_in(&self, seat: usize) -> Face {
        const USUAL: [Face; 4] = [Face::Fox, Face::Rabbit, Face::Panda, Face::Frog];
        let others = (0..USUAL.len()).filter(|&it| it != seat);
        let mut taken = Vec::from_iter(others.filter_map(|it| self.picked_face(it)));
        if self.settings.table.company != Company::SameScreen {
            taken.clear();
        }
        taken.extend((0..seat).map(|it| self.face_in(it)));
        (self.picked_face(seat)).unwrap_or_else(|| USUAL[seat].or_free(&taken))
    }

    pub fn choose_face(&mut self, seat: usize, face: Face) {
        match seat.checked_sub(1) {
            None => self.settings.face = Some(face),
            Some(companion) => self.settings.table.companion_seat_mut(companion).face = Some(face),
        }
    }

    /// The seat in which a companion of this name is remembered.
    pub fn seat_of(&self, companion: &Name) -> Option<usize> {
        (1..Colour::ALL.len()).find(|&seat| self.name_in(seat) == *companion)
    }
}
