//! Real tables in memory, with seeded dice and a clock that the test winds.

use std::collections::BTreeSet;
use std::sync::{Arc, LazyLock};
use std::time::Duration;

use cavalcade_core::{Colour, Identity, Level, Name, Phase, PlayerKey, Record, Rules, Step, Terms};
use cavalcade_net::{
    Command, Event, Network, Node, Output, Part, PeerStatus, Plan, Preferences, Profile, Prompt,
    Reach, Role, RoomPlan, RoomView, Route, SeatPlan, SessionView, Stage, TableView, View,
};
use serde_json::json;

use crate::platform::{DataDir, PlayerConfig};

/// A view has no constructor, so one is borrowed from a real session and filled in.
static BLANK: LazyLock<SessionView> = LazyLock::new(|| {
    let folder = tempfile::TempDir::new().unwrap();
    let plan = Plan::Alone(plan(
        Rules::default(),
        vec![SeatPlan::Here(name("Nobody")), SeatPlan::Open],
    ));
    let session =
        DataDir::new(Some(folder.path().into()))
            .unwrap()
            .start(&player("Nobody"), plan, || {});
    let view = SessionView::clone(&session.view());
    session.close();
    view
});

/// When every test begins, since 1970.
const DATE: Duration = Duration::from_secs(1_800_000_000);

/// The first node is the one at the window under test.
pub struct Peers {
    nodes: Vec<(PlayerKey, Node)>,
    /// Those whose line is down.
    offline: BTreeSet<PlayerKey>,
    /// What the node at the window has told, and the window has yet to hear.
    pub events: Vec<Event>,
    pub now: Duration,
    pub record: Option<Record>,
    is_networked: bool,
}

pub fn name(text: &str) -> Name {
    Name::new(text).unwrap()
}

/// Somebody with a real session, on loopback.
pub fn player(who: &str) -> PlayerConfig {
    PlayerConfig {
        name: name(who),
        preferences: Preferences::default(),
        network: Network::Loopback,
        meeting_points: Vec::new(),
        stun_servers: Vec::new(),
        page: None,
    }
}

/// Red starts.
pub fn plan(rules: Rules, seats: Vec<SeatPlan>) -> RoomPlan {
    let mut terms = Terms::new(rules);
    terms.first = Some(Colour::Red);
    let colours = RoomPlan::colours(seats.len(), false).unwrap();
    RoomPlan::new(terms, colours.iter().copied().zip(seats).collect())
}

fn profile(who: &str, key: u8, dice: u8) -> (PlayerKey, Profile) {
    let identity = Identity::from_seed([key; 32]);
    let mut secret = [dice; 32];
    let entropy = move || {
        secret[0] = secret[0].wrapping_add(1);
        secret
    };
    (
        identity.key(),
        Profile::new(
            identity,
            name(who),
            Preferences::default(),
            entropy,
            |now| DATE + now,
        ),
    )
}

impl Peers {
    pub fn host(who: &str, plan: RoomPlan, dice: u8) -> Self {
        let is_networked = plan.seats.iter().any(|seat| seat.1 == SeatPlan::Open);
        let (key, profile) = profile(who, 0, dice);
        let node = Node::host(profile, plan, Duration::ZERO).unwrap();
        Self::of(key, node, is_networked)
    }

    /// A party that these people have come to. The first is its host.
    pub fn party(people: &[&str], plan: RoomPlan) -> Self {
        let (key, profile) = profile(people[0], 0, 0);
        let node = Node::host(profile, plan, Duration::ZERO).unwrap();
        let mut peers = Self::of(key, node, true);
        for who in &people[1..] {
            peers.join(who, Role::Play(Vec::new()));
        }
        peers.pass(Duration::from_secs(2));
        peers
    }

    fn of(key: PlayerKey, node: Node, is_networked: bool) -> Self {
        let mut peers = Self {
            nodes: vec![(key, node)],
            offline: BTreeSet::new(),
            events: Vec::new(),
            now: Duration::ZERO,
            record: None,
            is_networked,
        };
        peers.pass(Duration::ZERO);
        peers
    }

    /// This node and the one at the window change places.
    pub fn bring_to_window(&mut self, node: usize) {
        self.nodes.swap(0, node);
    }

    /// These nodes play by themselves until this many games of the room are finished.
    pub fn finish_games(&mut self, nodes: impl IntoIterator<Item = usize> + Clone, games: usize) {
        let prefer = |peers: &mut Self, autoplay| {
            let preferences = Preferences {
                autoplay,
                ..Preferences::default()
            };
            for node in nodes.clone() {
                peers.command(node, Command::Prefer(preferences));
            }
            peers.pass(Duration::from_secs(2));
        };
        prefer(self, Some(Level::Easy));
        prefer(self, None);
        assert_eq!(self.lobby(0).evening.records().count(), games);
    }

    pub fn room(&self, node: usize) -> View {
        self.nodes[node].1.view()
    }

    pub fn lobby(&self, node: usize) -> RoomView {
        self.room(node).room.unwrap()
    }

    /// The nodes that play in the same game as this one, itself included.
    pub fn tablemates(&self, node: usize) -> Vec<usize> {
        let view = self.room(node);
        let part = |node: usize| view.member(self.nodes[node].0).map(|it| it.part);
        assert!(matches!(part(node), Some(Part::Playing(_))));
        Vec::from_iter((0..self.nodes.len()).filter(|&it| part(it) == part(node)))
    }

    /// Zoé as red against the computer as yellow, in this position, about to roll these faces.
    pub fn posed(rules: Rules, red: &[u8], yellow: &[u8], faces: &[u8]) -> Self {
        let mut plan = plan(
            rules,
            vec![
                SeatPlan::Here(name("Zoé")),
                SeatPlan::Computer(Level::Medium),
            ],
        );
        let nothing = [0; 32];
        let origin = json!({
            "game": nothing, "mark": {"steps": 0, "head": nothing},
            "horses": [red, null, yellow, null], "turn": "red", "misses": 0, "ranking": [],
        });
        plan.terms.origin = Some(serde_json::from_value(origin).unwrap());
        let rolls_them = |&dice: &u8| {
            let mut peers = Self::host("Zoé", plan.clone(), dice);
            peers.play(0);
            peers
                .table(0)
                .log
                .since(0)
                .iter()
                .find_map(|log| match log.last()? {
                    Step::Rolled { roll, .. } => Some(roll.faces() == faces),
                    _ => None,
                })
                == Some(true)
        };
        let dice = (0..=u8::MAX).find(rolls_them).unwrap();
        Self::host("Zoé", plan, dice)
    }

    pub fn join(&mut self, who: &str, role: Role) {
        let (key, profile) = profile(who, self.nodes.len() as u8, self.nodes.len() as u8);
        let mut newcomer = Node::join(profile, role, self.now);
        for (other, node) in &mut self.nodes {
            node.handle_connected(key, self.now);
            newcomer.handle_connected(*other, self.now);
        }
        self.nodes.push((key, newcomer));
        self.pass(Duration::ZERO);
    }

    /// The last to have joined is gone without a word.
    pub fn lose_last(&mut self) {
        let (gone, _) = self.nodes.pop().unwrap();
        for (_, node) in &mut self.nodes {
            node.handle_disconnected(gone, self.now);
        }
    }

    /// Takes a node's line down, or brings it back. The node runs on.
    pub fn set_online(&mut self, node: usize, is_online: bool) {
        let key = self.nodes[node].0;
        for other in 0..self.nodes.len() {
            let theirs = self.nodes[other].0;
            if other == node || self.offline.contains(&theirs) {
                continue;
            }
            for (at, peer) in [(node, theirs), (other, key)] {
                if is_online {
                    self.nodes[at].1.handle_connected(peer, self.now);
                } else {
                    self.nodes[at].1.handle_disconnected(peer, self.now);
                }
            }
        }
        if is_online {
            self.offline.remove(&key);
        } else {
            self.offline.insert(key);
        }
        self.pass(Duration::ZERO);
    }

    fn are_connected(&self, one: PlayerKey, other: PlayerKey) -> bool {
        one != other && !self.offline.contains(&one) && !self.offline.contains(&other)
    }

    pub fn command(&mut self, node: usize, command: Command) {
        self.nodes[node].1.handle_command(command, self.now);
        self.pass(Duration::ZERO);
    }

    pub fn pass(&mut self, time: Duration) {
        let end = self.now + time;
        loop {
            while self.deliver() {}
            let due = self
                .nodes
                .iter()
                .filter_map(|(_, node)| node.next_deadline())
                .min();
            let Some(due) = due.filter(|&due| due <= end) else {
                break;
            };
            self.now = self.now.max(due);
            self.nodes
                .iter_mut()
                .for_each(|(_, node)| node.handle_time(self.now));
        }
        self.now = end;
    }

    /// Tells whether there was anything to deliver.
    fn deliver(&mut self) -> bool {
        let poll = |(key, node): &mut (PlayerKey, Node)| Some((*key, node.poll_output()?));
        match self.nodes.iter_mut().find_map(poll) {
            Some((from, Output::Send(to, frame))) => {
                if self.are_connected(from, to)
                    && let Some((_, node)) = self.nodes.iter_mut().find(|node| node.0 == to)
                {
                    node.handle_frame(from, &frame, self.now);
                }
            }
            Some((_, Output::Record(record))) => self.record = Some(record),
            Some((key, Output::Event(event))) if key == self.nodes[0].0 => self.events.push(event),
            other => return other.is_some(),
        }
        true
    }

    /// Makes the roll or the move that is asked of this node, as Medium would.
    pub fn play(&mut self, node: usize) {
        let TableView { log, prompt, .. } = self.table(node);
        match (prompt, log.phase()) {
            (Prompt::Roll, _) => self.command(node, Command::Roll(log.roll_number())),
            (Prompt::Move, Phase::Move(roll)) => {
                let chosen = Level::Medium
                    .choose(log.rules(), log.position(), roll)
                    .unwrap();
                self.command(node, Command::Move(log.roll_number(), chosen));
            }
            _ => {}
        }
    }

    /// Everybody plays until the first node's table is as wanted.
    pub fn play_until(&mut self, is_so: impl Fn(&TableView) -> bool) {
        for node in (0..self.nodes.len()).cycle().take(100_000) {
            if is_so(&self.table(0)) {
                return;
            }
            self.play(node);
            self.pass(Duration::from_millis(100));
        }
        panic!("the game never came to that");
    }

    pub fn table(&self, node: usize) -> TableView {
        match self.nodes[node].1.view().stage {
            Stage::Table(table) => *table,
            other => panic!("no table, but {other:?}"),
        }
    }

    pub fn view(&self) -> Arc<SessionView> {
        let mut view = BLANK.clone();
        view.room = self.nodes[0].1.view();
        view.invitation = self.is_networked.then(|| "7KQ2M-X9D4T".parse().unwrap());
        let status = PeerStatus {
            route: Route::Direct,
            round_trip: Some(Duration::from_millis(12)),
            carries_voice: true,
        };
        let keys = self.nodes.iter().map(|it| it.0);
        let connected = keys.filter(|&key| self.are_connected(key, view.room.key));
        view.peers = connected.map(|key| (key, status)).collect();
        view.reach = Reach::Internet;
        Arc::new(view)
    }
}
