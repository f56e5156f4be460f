use std::time::Duration;

use cavalcade_core::{Identity, Name};

use crate::client::{Client, Plan};
use crate::invite::RoomCode;
use crate::mesh::{self, MeetingPoint, Network, Voice};
use crate::model::Preferences;
use crate::node::Profile;
use crate::random::random;

/// Who plays, and on which network.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Config {
    /// The player's key. A resumed game uses its journal's instead.
    pub identity: Identity,
    /// The player's name.
    pub name: Name,
    /// How the player plays.
    pub preferences: Preferences,
    /// How far the session may reach.
    pub network: Network,
    /// Used in place of the built-in ones, unless there are none.
    pub meeting_points: Vec<MeetingPoint>,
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
        Client::new(profile, plan, || RoomCode::from_random(random()), now)
    }

    pub(super) fn mesh(&self, meeting_points: Vec<MeetingPoint>, voice: Voice) -> mesh::Setup {
        mesh::Setup {
            identity: self.identity.clone(),
            network: self.network,
            meeting_points,
            voice,
        }
    }
}
