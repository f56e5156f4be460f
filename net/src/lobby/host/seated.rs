use std::time::Duration;

use cavalcade_core::Link;

use crate::model::Refusal;

/// How often a guest's last two anchors may alternate before they are taken for two programs'.
const MAX_ALTERNATIONS: u32 = 3;

/// What a host knows of a guest who has a seat.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Seated {
    /// `None` until a guest whose seat was kept from before has knocked here.
    pub anchor: Option<Link>,
    pub lost_at: Option<Duration>,
    pub redrafts: u32,
    last_anchor: Option<Link>,
    alternations: u32,
}

impl Seated {
    pub fn expected_since(now: Duration) -> Self {
        Self {
            lost_at: Some(now),
            ..Self::default()
        }
    }

    /// The guest after a knock with this anchor.
    pub fn knocking(mut self, anchor: Link) -> Result<Self, Refusal> {
        self.lost_at = None;
        if self.anchor != Some(anchor) {
            let is_earlier = self.last_anchor == Some(anchor);
            self.alternations = if is_earlier { self.alternations + 1 } else { 0 };
            self.last_anchor = self.anchor.replace(anchor);
        }
        (self.alternations <= MAX_ALTERNATIONS)
            .then_some(self)
            .ok_or(Refusal::SameIdentity)
    }
}
