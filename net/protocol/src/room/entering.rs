//! The ways into a room: opening it, joining it, and coming back to it.

use std::sync::Arc;
use std::time::Duration;

use cavalcade_core::protocol::Label;
use cavalcade_core::{
    Charter, CharterError, Colour, DealtTable, Game, Hash, Name, PlayerKey, Record, Round,
    RoundDraft, Terms,
};

use super::rounds::EVENING_GAP;
use super::saved::SavedRoom;
use super::succession::Succession;
use super::{Profile, Room};
use crate::model::{Format, LobbySeat, Occupant, Role, RoomPlan, SeatPlan, Seating, View};
use crate::wire::{Activity, Entry, LatestRound, Lobby, Serial, Wishes};

/// Which room this is.
#[derive(Clone, Debug)]
pub(crate) struct Setting {
    /// It follows from the code. Rounds and chat are signed for it.
    pub id: Hash,
    pub company: Company,
    /// A few bytes that are saved with the room and its games: how to find it again.
    pub note: Vec<u8>,
}

/// Who else may be in a room.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Company {
    /// Nobody: there is no network.
    Alone,
    Friends,
    Strangers(Box<Sought>),
}

/// The table that a seeker of a quick match asked for, and the stranger who offered it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Sought {
    /// The only host whom a newcomer follows.
    pub leader: Option<PlayerKey>,
    pub terms: Terms,
    /// `None` for any number.
    pub seats: Option<usize>,
}

/// A party as a journal alone may tell it, with no signed rounds.
#[derive(Clone, Debug)]
pub(crate) struct EarlierParty {
    pub host: PlayerKey,
    pub terms: Terms,
    pub rounds: u32,
    pub people: Vec<(PlayerKey, Name)>,
    pub tables: Vec<Vec<DealtTable>>,
}

impl Setting {
    pub fn without_code(company: Company) -> Self {
        Self {
            id: Label::Room.hash_bytes(&[]),
            company,
            note: Vec::new(),
        }
    }
}

impl Company {
    pub const fn is_strangers(&self) -> bool {
        matches!(self, Self::Strangers(_))
    }
}

impl Sought {
    /// What the strangers at this table had sought.
    pub fn as_in(seating: &Seating) -> Self {
        Self {
            leader: None,
            seats: Some(seating.seats.len()),
            terms: seating.terms.clone(),
        }
    }

    /// Whether a lobby plays this and nothing else, with no key in two seats.
    pub(super) fn allows(&self, lobby: &Lobby) -> bool {
        let allows = |seating: &Seating| {
            let colours: Vec<Colour> = seating.seats.iter().map(|seat| seat.colour).collect();
            let wanted = RoomPlan::colours(self.seats.unwrap_or(colours.len()), false);
            seating.terms == self.terms
                && wanted == Some(&colours)
                && seating.keys().len() == seating.people().count()
                && (lobby.round.is_some() || seating.keys().contains(&lobby.host))
        };
        lobby.format == Format::Table(None)
            && allows(&lobby.seating)
            && lobby.dealt_tables().all(|(seating, _)| allows(&seating))
    }
}

impl Role {
    fn wishes(self, owner: Name) -> Wishes {
        let (companions, plays) = match self {
            Self::Play(companions) => (companions, true),
            Self::Watch => (Vec::new(), false),
        };
        let mut names = vec![owner];
        for name in companions.into_iter().take(Colour::ALL.len() - 1) {
            names.push(unlike(name, &names));
        }
        Wishes::new(names, plays)
    }
}

/// The lobby of a plan, and what its host's screen wishes in it.
fn planned(plan: RoomPlan, host: PlayerKey, name: &Name) -> Result<(Lobby, Wishes), CharterError> {
    let mut names = Vec::new();
    let mut seats = Vec::new();
    for (colour, seat) in plan.seats {
        let occupant = match seat {
            SeatPlan::Open => Occupant::Open,
            SeatPlan::Computer(level) => Occupant::Computer(level),
            SeatPlan::Here(name) => {
                let name = unlike(name, &names);
                names.push(name.clone());
                Occupant::Person(host, name)
            }
        };
        seats.push(LobbySeat { colour, occupant });
    }
    let plays = !names.is_empty() || plan.format.is_party();
    names.sort_by_key(|it| it != name);
    if names.is_empty() {
        names.push(name.clone());
    }
    let mut seating = Seating {
        terms: plan.terms,
        seats,
    };
    // A first game that nobody else is invited to may start from a position.
    let is_private = plan.format == Format::Table(None) && seating.open_seats() == 0;
    let mut origin = None;
    if is_private {
        seating.check()?;
        origin = seating.terms.origin.take();
    }
    let mut lobby = Lobby::new(host, plan.format, seating);
    lobby.starts_with = plan.starts_with;
    lobby.check_plan()?;
    lobby.seating.terms.origin = origin;
    Ok((lobby, Wishes::new(names, plays)))
}

/// Two people at one screen are told apart by their names, so a second "An" is "An 2".
fn unlike(name: Name, taken: &[Name]) -> Name {
    let stem: String = name.as_str().chars().take(Name::MAX_CHARS - 2).collect();
    let numbered = (2..10).filter_map(|number| Name::new(&format!("{stem} {number}")).ok());
    let mut names = [name.clone()].into_iter().chain(numbered);
    names.find(|it| !taken.contains(it)).unwrap_or(name)
}

impl Room {
    /// Asks whichever host answers for a place.
    pub fn join(profile: Profile, role: Role, setting: Setting, now: Duration) -> Self {
        let (key, date) = (profile.key(), profile.date(now));
        let mut room = Self {
            wishes: role.wishes(profile.name.clone()),
            profile,
            key,
            setting,
            now,
            peers: Default::default(),
            link_maker: None,
            activity: Activity::Free,
            serial: Serial {
                run: date.as_micros() as u64,
                count: 0,
            },
            chosen_game: None,
            follows_all: false,
            faces: Default::default(),
            lobby: no_lobby(key),
            has_been_admitted: false,
            earlier_terms: None,
            succession: Succession::since(now),
            absences: Default::default(),
            dealing: Default::default(),
            closing: Default::default(),
            signer: Default::default(),
            charters: Vec::new(),
            evening: Arc::default(),
            played_at: date.as_secs(),
            set_aside_before: Round::UNDATED,
            rounds_told: 0,
            over_since: None,
            chat: Default::default(),
            sharing: Default::default(),
            written: Default::default(),
            exit: None,
            view: View::knocking(key),
            has_news: true,
            next_tick: now,
            outputs: Vec::new(),
        };
        room.peers.set_clock(now);
        room.sharing.index_evening(&room.evening);
        room
    }

    /// Opens a room. If it is open elsewhere already, the two become one when they meet.
    pub fn host(
        profile: Profile,
        plan: RoomPlan,
        name: Option<Name>,
        setting: Setting,
        now: Duration,
    ) -> Result<Self, CharterError> {
        let (lobby, wishes) = planned(plan, profile.key(), &profile.name)?;
        let mut room = Self::join(profile, Role::Watch, setting, now);
        room.wishes = wishes;
        room.lobby = Lobby { name, ..lobby };
        room.open();
        Ok(room)
    }

    /// Makes the lobby a new one, with this member first in it.
    fn open(&mut self) {
        self.lobby.opened_at = self.date().as_millis() as u64;
        self.lobby.host = self.key;
        self.lobby.handovers = 0;
        self.list_self();
        self.lobby.members.sort_by_key(|it| it.key != self.key);
        self.has_been_admitted = true;
    }

    /// Comes back as this member was. With a role it has come by an invitation, and takes that role.
    pub fn resume(
        profile: Profile,
        saved: SavedRoom,
        role: Option<Role>,
        game: Option<&Charter>,
        now: Duration,
    ) -> Self {
        let state = saved.state;
        let company = if state.is_among_strangers {
            Company::Strangers(Box::new(Sought::as_in(&state.lobby.seating)))
        } else {
            Company::Friends
        };
        let setting = Setting {
            id: state.id,
            company,
            note: state.note,
        };
        let is_invited = role.is_some();
        let mut room = Self::join(profile, role.unwrap_or(Role::Watch), setting, now);
        if !is_invited || game.is_some() {
            room.wishes = state.wishes;
        }
        room.set_aside_before = state.lobby.score_since;
        room.lobby = state.lobby;
        room.has_been_admitted = true;
        room.signer = state.signer;
        room.charters = state.charters;
        room.evening = Arc::new(saved.evening);
        #[cfg(test)]
        if crate::sabotage::is_active(crate::sabotage::Sabotage::ForgetScore) {
            room.evening = Arc::default();
        }
        room.sharing.index_evening(&room.evening);
        room.rounds_told = state.rounds_told;
        room.chat = saved.chat;
        room.written.evening_file = state.evening_file;
        let is_long_ago = state.played_at.saturating_add(EVENING_GAP) < room.played_at;
        if !room.evening.rounds().is_empty() {
            room.played_at = state.played_at;
        }
        if let Some(game) = game {
            room.note_seat_taken(game);
        } else if state.has_left || (is_long_ago && !room.has_rounds_left()) {
            // Nobody is keeping this member's place.
            room.signer = Default::default();
            if is_invited {
                room.lobby = no_lobby(room.key);
                room.has_been_admitted = false;
            } else {
                room.open();
            }
        }
        room
    }

    /// Comes back to a game whose room was not saved, in the room that the game itself tells of.
    pub fn rebuild(
        profile: Profile,
        game: &Charter,
        party: Option<EarlierParty>,
        records: &[Record],
        setting: Setting,
        now: Duration,
    ) -> Self {
        let seating = Seating::of(game);
        let mut members = Vec::new();
        for (_, signatory) in game.signatories() {
            let seated = seating.people().filter(|it| it.1 == signatory.key);
            let mut names: Vec<Name> = seated.map(|it| it.2.clone()).collect();
            let plays = !names.is_empty();
            names.retain(|name| *name != signatory.name);
            names.dedup();
            let wishes = Role::Play(names).wishes(signatory.name.clone());
            members.push(Entry::new(signatory.key, Wishes { plays, ..wishes }));
        }
        let table = DealtTable {
            game: game.id(),
            keys: members.iter().map(|it| it.key).collect(),
        };
        let mut room = Self::join(profile, Role::Watch, setting, now);
        if let Some(own) = members.iter().find(|it| it.key == room.key) {
            room.wishes = own.wishes.clone();
        }
        let mut rounds = vec![vec![table]];
        room.lobby = Lobby::new(members[0].key, Format::Table(None), seating);
        room.lobby.members = members;
        if let Some(party) = party {
            let (terms, seats) = (party.terms, Vec::new());
            room.lobby = Lobby::new(
                party.host,
                Format::Party(party.rounds),
                Seating { terms, seats },
            );
            let entry = |(key, name)| Entry::new(key, Wishes::new(vec![name], true));
            room.lobby.members = party.people.into_iter().map(entry).collect();
            rounds = party.tables;
        }
        for member in &mut room.lobby.members {
            member.has_place = member.wishes.plays;
        }
        // A lobby that was saved whole is the better one, and an older one wins.
        room.lobby.opened_at = u64::MAX;
        for (number, tables) in (1..).zip(rounds) {
            let draft = RoundDraft {
                room: room.setting.id,
                opened_at: Round::UNDATED,
                number,
                tables,
            };
            if let Ok(round) = Round::try_from((draft, Vec::new())) {
                room.set_latest_round(LatestRound::of(&round));
                room.add_round(round);
            }
        }
        for record in records {
            room.count_record(record);
        }
        room.rounds_told = room.lobby.dealt().saturating_sub(1);
        room.has_been_admitted = true;
        room.note_seat_taken(game);
        room
    }

    pub fn set_note(&mut self, note: Vec<u8>) {
        self.setting.note = note;
        self.has_news = true;
    }
}

/// What a newcomer holds in place of a lobby.
fn no_lobby(key: PlayerKey) -> Lobby {
    let seating = Seating {
        terms: Terms::new(Game::PetitsChevaux.rules()),
        seats: Vec::new(),
    };
    Lobby::new(key, Format::Table(None), seating)
}

#[cfg(test)]
#[test]
fn a_guests_companion_of_the_same_name_is_numbered() {
    let [an, second] = ["An", "An 2"].map(|it| Name::new(it).unwrap());
    let wishes = Role::Play(vec![an.clone()]).wishes(an.clone());
    assert_eq!(wishes.names, [an, second]);
}
