use std::time::Duration;

use cavalcade_core::{Identity, Name};

use crate::client::{Client, Plan};
use crate::invite::RoomCode;
use crate::mesh::{MeetingPoint, Network};
use crate::model::Preferences;
use crate::node::Profile;
use crate::random::random;

/// Who plays, and on which network.
#[derive(Clone, Debug)]
pub struct Config {
    /// The player's key. A resumed game uses its journal's instead.
    pub identity: Identity,
    /// The player's name.
    pub name: Name,
    /// How the player plays.
    pub preferences: Preferences,
    /// How far the session may reach.
    pub network: Network,
    /// Used in place of the built-in ones, unless there are none. So is the one in a link.
    pub meeting_points: Vec<MeetingPoint>,
    /// The web page, to serve to the local network while a room of friends is open.
    #[cfg(not(target_family = "wasm"))]
    pub page: Option<crate::mesh::PageFiles>,
}

impl Config {
    /// The default preferences and the built-in meeting points.
    pub fn new(identity: Identity, name: Name, network: Network) -> Self {
        Self {
            identity,
            name,
            preferences: Preferences::default(),
            network,
            meeting_points: Vec::new(),
            #[cfg(not(target_family = "wasm"))]
            page: None,
        }
    }

    /// This, for a session with that plan.
    pub(super) fn for_plan(mut self, plan: &Plan) -> Self {
        if let Plan::Resume(journal) = plan {
            self.identity = journal.identity().clone();
        }
        self
    }

    pub(super) fn client(&self, plan: Plan, now: Duration) -> Client {
        let (identity, name) = (self.identity.clone(), self.name.clone());
        let profile = Profile::new(identity, name, self.preferences, random);
        let mut client = Client::new(profile, plan, || RoomCode::from_random(random()), now);
        let points = self.meeting_points.iter();
        let used = points.filter(|point| self.network.uses(point));
        client.set_meeting_points(used.map(MeetingPoint::full_address).collect());
        client
    }
}
