use std::time::Duration;

use cavalcade_core::{Identity, Name, Record};
use cavalcade_protocol::{Client, Codes, Plan, Preferences, Profile, RoomCode, RoomKeys};
use web_time::SystemTime;

use crate::mesh::{Identities, MeetingPoint, Network, StunServer};
use crate::random::random;

/// Who plays, and on which network.
#[derive(Clone, Debug)]
pub struct Config {
    /// The player's key. What is resumed uses its saved one instead.
    pub identity: Identity,
    /// What the network knows the player by. It is new for each session, unless that is resumed.
    pub(super) network_identity: Identity,
    /// Whether the others are strangers, who must learn no address of this player's.
    pub(super) is_among_strangers: bool,
    /// The player's name.
    pub name: Name,
    /// How the player plays.
    pub preferences: Preferences,
    /// How far the session may reach.
    pub network: Network,
    /// Used in place of the built-in ones, unless there are none. So is the one in a link.
    pub meeting_points: Vec<MeetingPoint>,
    /// Used in place of the built-in ones, unless there are none.
    pub stun_servers: Vec<StunServer>,
    /// The latest records, so that those who left a game early get its result when they meet again.
    pub past_games: Vec<Record>,
    /// The web page, to serve to the local network while a room of friends is open.
    #[cfg(not(target_family = "wasm"))]
    pub page: Option<crate::mesh::PageFiles>,
}

impl Config {
    /// How many [`past_games`](Self::past_games) of one kind are worth reading. Each takes milliseconds to check.
    pub const PAST_GAMES: usize = 40;

    /// The default preferences and the built-in meeting points.
    pub fn new(identity: Identity, name: Name, network: Network) -> Self {
        Self {
            identity,
            network_identity: Identity::from_seed(random()),
            is_among_strangers: false,
            name,
            preferences: Preferences::default(),
            network,
            meeting_points: Vec::new(),
            stun_servers: Vec::new(),
            past_games: Vec::new(),
            #[cfg(not(target_family = "wasm"))]
            page: None,
        }
    }

    /// This, for a session with that plan.
    pub(super) fn for_plan(mut self, plan: &Plan) -> Self {
        self.is_among_strangers = matches!(plan, Plan::QuickMatch { .. });
        if let Plan::Resume(saved) = plan {
            self.identity = saved.identity();
            self.network_identity = saved.network_identity().unwrap_or(self.network_identity);
            self.is_among_strangers = saved.is_among_strangers();
        }
        self
    }

    pub(super) fn identities(&self) -> Identities {
        Identities {
            player: self.identity.clone(),
            network: self.network_identity.clone(),
        }
    }

    pub(super) fn client(&self, plan: Plan, now: Duration) -> Client {
        let identity = self.identity.clone();
        let name = self.name.clone();
        let calendar = |_| SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default();
        let mut profile = Profile::new(identity, name, self.preferences, random, calendar);
        profile.past_games.clone_from(&self.past_games);
        let codes = Codes {
            new_code: Box::new(|| RoomCode::from_random(random())),
            room_id: |code| RoomKeys::stretch(code).room_id(),
        };
        let mut client = Client::new(profile, self.network_identity.clone(), plan, codes, now);
        let mut named = self.meeting_points.clone();
        // A link has room for one. Pages find theirs by its relays, unless they can dial no other.
        if self.network != Network::Internet || named.iter().any(|it| self.network.uses(it)) {
            named.retain(|point| self.network.uses(point));
        }
        client.set_meeting_points(named.iter().map(MeetingPoint::full_address).collect());
        client
    }
}
