use std::cell::OnceCell;
use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::{AtomicU16, Ordering};
use std::time::Duration;

use cavalcade_core::protocol::{Claim, Label, Signed, Statement};
use cavalcade_core::{GameId, Hash, Identity, Log, Name, Phase, PlayerKey, Record};

use super::chance::Chance;
use super::disk::Disk;
use super::network::Address;
use crate::client::{Client, Codes, Plan, Saved, Venue};
use crate::table::{Replica, Table};
use crate::wire::Frame;
use crate::{
    Command, Event, FileId, Journal, Node, Preferences, Profile, Prompt, RoomCode, SavedRoom,
    Stage, TableView,
};

/// The date on which every world begins, as the time since 1970.
const FIRST_DAY: Duration = Duration::from_secs(1_800_000_000);

/// What a dishonest machine sends in place of the frame that its honest node wants to send.
pub type Cheat = Box<dyn FnMut(&Machine, Address, Frame) -> Vec<Frame>>;

/// A computer with its disk, the client that runs on it, and the person in front of it.
pub struct Machine {
    pub identity: Identity,
    pub name: Name,
    pub preferences: Preferences,
    /// `None` while the program is not running.
    pub client: Option<Client>,
    /// When its client is to be woken, if that has been worked out since the client last changed.
    pub deadline: OnceCell<Option<Duration>>,
    /// Where its mesh is, and when it gets to the venues that it has been sent on to.
    pub venue: Option<Venue>,
    pub moves: VecDeque<(Duration, Venue)>,
    /// While it sleeps, its program stands still and hears nothing.
    pub is_asleep: bool,
    /// What its calendar says when the world begins.
    pub first_day: Duration,
    dice_used: Arc<AtomicU16>,
    pub disk: Disk,
    /// The latest journal, and its game.
    pub journal: Option<Vec<u8>>,
    pub journal_of: Option<GameId>,
    /// Every game that has had a journal here.
    pub games: BTreeSet<GameId>,
    /// The record that was saved last, and all of them.
    pub record: Option<Record>,
    pub records: BTreeMap<GameId, Record>,
    pub files: BTreeMap<FileId, Vec<u8>>,
    /// What the program has told since it was last started.
    pub events: Vec<Event>,
    /// How long the person takes to click. `None` is somebody who has walked away.
    pub thinking_ms: Option<Range<usize>>,
    pub click_at: Option<Duration>,
    /// What is left of a thought that was interrupted.
    thinking_left: Option<Duration>,
    pub cheat: Option<Cheat>,
    pub is_honest: bool,
    /// The program dies in the middle of the output after this many more.
    pub outputs_until_crash: Option<usize>,
    pub frames_sent: usize,
}

impl Machine {
    /// The seed goes into the name, and so into the game's id and its dice.
    pub fn new(address: Address, seed: u64) -> Self {
        Self {
            identity: Identity::from_seed([address as u8; 32]),
            name: Name::new(&format!("P{address} of {seed}")).unwrap(),
            preferences: Preferences {
                patience: Duration::from_secs(8),
                ..Preferences::default()
            },
            client: None,
            deadline: OnceCell::new(),
            venue: None,
            moves: VecDeque::new(),
            is_asleep: false,
            first_day: FIRST_DAY,
            dice_used: Arc::default(),
            disk: Disk::default(),
            journal: None,
            journal_of: None,
            games: BTreeSet::new(),
            record: None,
            records: BTreeMap::new(),
            files: BTreeMap::new(),
            events: Vec::new(),
            thinking_ms: Some(0..20),
            click_at: None,
            thinking_left: None,
            cheat: None,
            is_honest: true,
            outputs_until_crash: None,
            frames_sent: 0,
        }
    }

    pub fn key(&self) -> PlayerKey {
        self.identity.key()
    }

    /// Its dice never repeat, but are the same in every world, so that their chains are remembered.
    pub fn profile(&self) -> Profile {
        let (seed, dice_used) = (self.identity.seed(), Arc::clone(&self.dice_used));
        let entropy = move || {
            let nth = dice_used.fetch_add(1, Ordering::Relaxed) + 1;
            let mut secret = seed;
            secret[0] = secret[0].wrapping_add(16 * (nth % 16) as u8);
            secret[1] += (nth / 16) as u8;
            secret
        };
        let (identity, name, first_day) =
            (self.identity.clone(), self.name.clone(), self.first_day);
        let calendar = move |now| first_day + now;
        let mut profile = Profile::new(identity, name, self.preferences, entropy, calendar);
        profile.past_games.extend(self.records.values().cloned());
        profile
    }

    pub fn room_id(code: RoomCode) -> Hash {
        Label::Room.hash(&code)
    }

    /// The code of the nth room that a machine opens.
    pub fn room_code(address: Address, nth: u8) -> RoomCode {
        RoomCode::from_random([address as u8, nth, 0, 0, 0, 0, 0, 0, 0, 0])
    }

    pub fn launch(&mut self, plan: Plan, now: Duration) {
        let (address, mut opened) = (usize::from(self.identity.seed()[0]), 0);
        let new_code = move || {
            opened += 1;
            Self::room_code(address, opened)
        };
        let codes = Codes {
            new_code: Box::new(new_code),
            room_id: Self::room_id,
        };
        if let Plan::Resume(saved) = &plan {
            self.journal_of = saved.journal().map(|it| it.log().charter().id());
        }
        // The world knows each machine by its player's key.
        let network_identity = self.identity.clone();
        self.client = Some(Client::new(
            self.profile(),
            network_identity,
            plan,
            codes,
            now,
        ));
        self.venue = None;
        self.moves = VecDeque::new();
        self.events.clear();
        self.deadline.take();
    }

    /// The game or the room that its disk lets it come back to.
    pub fn saved(&self) -> Option<Saved> {
        let read = |bytes: &Vec<u8>| SavedRoom::read(bytes).expect("a room survives any crash");
        let Some(journal) = &self.journal else {
            return self.room_file().map(read).map(Saved::room);
        };
        let journal = Journal::read(journal).expect("a journal survives any crash");
        let file = (journal.room_code()).map(|code| FileId::Room(Self::room_id(code)));
        let room = file.and_then(|file| self.files.get(&file)).map(read);
        Some(Saved::game(journal, room, |game| {
            self.records.get(&game).cloned()
        }))
    }

    pub fn room_file(&self) -> Option<&Vec<u8>> {
        let room = self
            .files
            .iter()
            .find(|(it, _)| matches!(it, FileId::Room(_)));
        room.map(|(_, bytes)| bytes)
    }

    /// Starts the program again on what it has saved, if anything.
    pub fn restart(&mut self, now: Duration) {
        if self.client.is_none()
            && let Some(saved) = self.saved()
        {
            self.launch(Plan::Resume(Box::new(saved)), now);
        }
    }

    pub const fn is_running(&self) -> bool {
        self.client.is_some() && !self.is_asleep
    }

    pub fn client(&self) -> &Client {
        self.client.as_ref().unwrap()
    }

    pub fn client_mut(&mut self) -> &mut Client {
        self.deadline.take();
        self.client.as_mut().unwrap()
    }

    pub fn is_waiting_for_disk(&self) -> bool {
        (self.client.as_ref()).is_some_and(Client::is_waiting_for_disk)
    }

    pub fn node(&self) -> Option<&Node> {
        self.client.as_ref()?.node()
    }

    pub fn table(&self) -> Option<&Table> {
        self.node()?.table()
    }

    pub fn replica(&self) -> &Replica {
        self.table().unwrap().replica()
    }

    pub fn log(&self) -> &Log {
        self.replica().log()
    }

    pub fn stage(&self) -> Stage {
        self.node().unwrap().view().stage
    }

    pub fn view(&self) -> TableView {
        match self.stage() {
            Stage::Table(view) => *view,
            other => panic!("not at a table: {other:?}"),
        }
    }

    pub fn prompt(&self) -> Option<Prompt> {
        self.table().map(Table::prompt)
    }

    /// The head of the finished game, once everybody present has signed it.
    pub fn final_head(&self) -> Option<Hash> {
        let record = self
            .record
            .as_ref()
            .filter(|record| record.is_confirmed())?;
        record.log().is_decided().then(|| record.log().head())
    }

    /// Signs anything at all in the current game.
    pub fn sign(&self, view: u32, claim: Claim) -> Signed {
        let signer = self.replica().me().unwrap();
        Statement {
            signer,
            view,
            claim,
        }
        .sign(self.log().charter().id(), &self.identity)
    }

    /// Lets the person notice that there is something to click.
    pub fn look(&mut self, now: Duration, chance: &mut Chance) {
        let is_asked = matches!(self.prompt(), Some(Prompt::Roll | Prompt::Move))
            && (self.click_at.is_some() || !self.is_waiting_for_disk());
        let left = (self.click_at.take()).map(|at| at.saturating_sub(now));
        self.thinking_left = left.or(self.thinking_left);
        if is_asked && let Some(thinking) = self.thinking_ms.clone() {
            let left = self.thinking_left.take();
            self.click_at = Some(now + left.unwrap_or_else(|| chance.millis(thinking)));
        }
    }

    pub fn click(&mut self, chance: &mut Chance) -> Command {
        self.click_at = None;
        let log = self.log();
        let Phase::Move(roll) = log.phase() else {
            return Command::Roll(log.roll_number());
        };
        let moves = log.position().legal_moves(log.rules(), roll);
        Command::Move(log.roll_number(), chance.pick(&moves))
    }
}
