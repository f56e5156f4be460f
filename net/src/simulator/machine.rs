use std::ops::Range;
use std::time::Duration;

use cavalcade_core::protocol::{Claim, Signed, Statement};
use cavalcade_core::{Hash, Identity, Log, Name, Phase, Record};

use super::chance::Chance;
use super::network::Address;
use crate::table::{Replica, Table};
use crate::wire::Frame;
use crate::{
    Command, Event, Journal, JournalWrite, Node, Preferences, Profile, Prompt, Stage, TableView,
};

/// What a dishonest machine sends in place of the frame that its honest node wants to send.
pub type Cheat = Box<dyn FnMut(&Machine, Address, Frame) -> Vec<Frame>>;

/// A computer with its disk, the node that runs on it, and the person in front of it.
pub struct Machine {
    pub identity: Identity,
    pub name: Name,
    pub preferences: Preferences,
    /// `None` while the program is not running.
    pub node: Option<Node>,
    pub journal: Option<Vec<u8>>,
    pub record: Option<Record>,
    /// What the program has told since it was last started.
    pub events: Vec<Event>,
    /// How long the person takes to click. `None` is somebody who has walked away.
    pub thinking_ms: Option<Range<usize>>,
    pub click_at: Option<Duration>,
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
            node: None,
            journal: None,
            record: None,
            events: Vec::new(),
            thinking_ms: Some(0..20),
            click_at: None,
            cheat: None,
            is_honest: true,
            outputs_until_crash: None,
            frames_sent: 0,
        }
    }

    pub fn profile(&self) -> Profile {
        let mut secret = self.identity.seed();
        let entropy = move || {
            secret[0] += 16;
            secret
        };
        Profile::new(
            self.identity.clone(),
            self.name.clone(),
            self.preferences,
            entropy,
        )
    }

    /// Starts the program again on its journal, if it has one.
    pub fn restart(&mut self, now: Duration) {
        if let (None, Some(bytes)) = (&self.node, &self.journal) {
            let journal = Journal::read(bytes).expect("a journal survives any crash");
            self.node = Some(Node::resume(self.profile(), journal, now));
            self.events.clear();
        }
    }

    /// A write that a crash interrupts is lost if it replaces, and torn if it appends.
    pub fn write(&mut self, write: JournalWrite, is_crashing: bool, chance: &mut Chance) {
        match (write, &mut self.journal) {
            (JournalWrite::Replace(_), _) if is_crashing => {}
            (JournalWrite::Replace(bytes), journal) => *journal = Some(bytes),
            (JournalWrite::Append(bytes), journal) => {
                let written = if is_crashing {
                    chance.below(bytes.len())
                } else {
                    bytes.len()
                };
                journal.as_mut().unwrap().extend(&bytes[..written]);
            }
        }
    }

    pub fn table(&self) -> Option<&Table> {
        self.node.as_ref()?.table()
    }

    pub fn replica(&self) -> &Replica {
        self.table().unwrap().replica()
    }

    pub fn log(&self) -> &Log {
        self.replica().log()
    }

    pub fn stage(&self) -> Stage {
        self.node.as_ref().unwrap().view().stage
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
        (record.log().phase() == Phase::Over).then(|| record.log().head())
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
        let is_asked = matches!(self.prompt(), Some(Prompt::Roll | Prompt::Move));
        self.click_at = match self.thinking_ms.clone().filter(|_| is_asked) {
            Some(thinking) => self
                .click_at
                .or_else(|| Some(now + chance.millis(thinking))),
            None => None,
        };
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
