use std::collections::VecDeque;
use std::ops::Range;
use std::time::Duration;

use cavalcade_core::protocol::{Claim, Signed, Statement};
use cavalcade_core::{Hash, Identity, Link, Log, Name, Phase, Record};

use super::chance::Chance;
use super::disk::Disk;
use super::network::Address;
use crate::client::{Client, Plan, Venue};
use crate::table::chain_cache::remembered_chain;
use crate::table::{Replica, Table};
use crate::wire::Frame;
use crate::{
    Command, Event, Journal, Node, Preferences, Profile, Prompt, RoomCode, Stage, TableView,
};

/// What a dishonest machine sends in place of the frame that its honest node wants to send.
pub type Cheat = Box<dyn FnMut(&Machine, Address, Frame) -> Vec<Frame>>;

/// A computer with its disk, the client that runs on it, and the person in front of it.
pub struct Machine {
    pub identity: Identity,
    pub name: Name,
    pub preferences: Preferences,
    /// `None` while the program is not running.
    pub client: Option<Client>,
    /// Where its mesh is, and when it gets to the venues that it has been sent on to.
    pub venue: Option<Venue>,
    pub moves: VecDeque<(Duration, Venue)>,
    /// How many dice secrets are passed over when the program next starts.
    pub dice_used: u8,
    pub disk: Disk,
    pub journal: Option<Vec<u8>>,
    pub record: Option<Record>,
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
            venue: None,
            moves: VecDeque::new(),
            dice_used: 0,
            disk: Disk::default(),
            journal: None,
            record: None,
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

    pub fn profile(&self) -> Profile {
        let mut secret = self.identity.seed();
        secret[0] += 16 * self.dice_used;
        let entropy = move || {
            let (next, has_wrapped) = secret[0].overflowing_add(16);
            (secret[0], secret[1]) = (next, secret[1] + u8::from(has_wrapped));
            secret
        };
        Profile::new(
            self.identity.clone(),
            self.name.clone(),
            self.preferences,
            entropy,
        )
    }

    /// The anchor of the first dice that this machine's program makes.
    pub fn first_anchor(&self) -> Link {
        let mut secret = self.identity.seed();
        secret[0] += 16;
        remembered_chain(self.identity.key(), secret).anchor()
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
        self.client = Some(Client::new(self.profile(), plan, new_code, now));
        (self.venue, self.moves) = (None, VecDeque::new());
        self.events.clear();
    }

    /// Starts the program again on its journal, if it has one.
    pub fn restart(&mut self, now: Duration) {
        if let (None, Some(bytes)) = (&self.client, &self.journal) {
            let journal = Journal::read(bytes).expect("a journal survives any crash");
            self.launch(Plan::Resume(Box::new(journal)), now);
        }
    }

    pub fn client(&self) -> &Client {
        self.client.as_ref().unwrap()
    }

    pub fn client_mut(&mut self) -> &mut Client {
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
        if let Some(thinking) = self.thinking_ms.clone().filter(|_| is_asked) {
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
