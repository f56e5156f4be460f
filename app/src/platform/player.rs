use cavalcade_core::{Identity, Name};
use cavalcade_net::{Config, MeetingPoint, Network, PageUrl, Preferences, StunServer};

/// Who plays, and on which network: a session's [`Config`], less the identity that storage gives.
#[derive(Clone, Debug)]
pub struct PlayerConfig {
    pub name: Name,
    pub preferences: Preferences,
    pub network: Network,
    /// The published page, which invitations link to.
    #[cfg_attr(target_family = "wasm", expect(dead_code))]
    pub page: Option<PageUrl>,
    pub meeting_points: Vec<MeetingPoint>,
    pub stun_servers: Vec<StunServer>,
}

impl PlayerConfig {
    pub(super) fn config(&self, identity: Identity) -> Config {
        let mut config = Config::new(identity, self.name.clone(), self.network);
        config.preferences = self.preferences;
        config.meeting_points.clone_from(&self.meeting_points);
        config.stun_servers.clone_from(&self.stun_servers);
        config
    }
}
