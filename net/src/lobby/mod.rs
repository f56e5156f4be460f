//! Gathering the players, up to the charter that they all sign.

mod guest;
mod host;
mod pending_charter;
mod signer;
mod succession;
mod wanted_table;

use std::time::Duration;

use cavalcade_core::protocol::Signature;
use cavalcade_core::{Charter, PlayerKey};

pub(crate) use guest::{Guest, GuestKind};
pub(crate) use host::Host;
pub(crate) use pending_charter::{MAX_REDRAFTS, PendingCharter};
pub(crate) use signer::{Signer, SigningDecision};
pub(crate) use succession::HOST_HELD;
pub(crate) use wanted_table::WantedTable;

use crate::model::{Event, LobbyView, Refusal, Seating};
use crate::table::Secrets;
use crate::wire::{Frame, LobbyNews};

/// How long a lobby waits for a host or a guest whose connection is lost. Phones sleep.
pub(crate) const ABSENCE_LIMIT: Duration = Duration::from_secs(120);

#[derive(Debug)]
pub(crate) enum Lobby {
    Hosting(Box<Host>),
    Visiting(Box<Guest>),
}

/// What a lobby or a party wants done.
#[derive(Debug)]
pub(crate) enum Effect {
    Send(PlayerKey, Frame),
    /// Send to every connected peer.
    Broadcast(Frame),
    /// Send to those who are seated or watching.
    Announce(Frame),
    /// Send this host the signature of its draft.
    Agree(PlayerKey, Signature),
    /// The game begins, with these dice unless this is a spectator.
    Begin(Charter, Option<Secrets>),
    /// The guest needs new dice.
    RenewDice,
    /// The guest becomes the host of this lobby.
    TakeOver(Box<Seating>, LobbyNews),
    Tell(Event),
    Refused(Refusal),
}

impl Lobby {
    /// `None` until a guest has been shown one.
    pub fn seating(&self) -> Option<&Seating> {
        match self {
            Self::Hosting(host) => Some(host.seating()),
            Self::Visiting(guest) => guest.seating(),
        }
    }

    pub fn news(&self) -> &LobbyNews {
        match self {
            Self::Hosting(host) => host.news(),
            Self::Visiting(guest) => guest.news(),
        }
    }

    pub fn view(&self) -> Option<LobbyView> {
        let (seating, news) = (self.seating()?.clone(), self.news());
        let guest = match self {
            Self::Hosting(_) => None,
            Self::Visiting(guest) => Some(guest),
        };
        Some(LobbyView {
            seating,
            swaps: news.swaps.clone(),
            earlier_terms: guest.and_then(|it| it.earlier_terms()).cloned(),
            outlives_host: news.claim.is_some(),
        })
    }

    pub fn lost(&self) -> Vec<PlayerKey> {
        let is_host_lost = matches!(self, Self::Visiting(guest) if guest.is_host_lost());
        let host = self.seating().filter(|_| is_host_lost).map(|it| it.host);
        self.news().absent.iter().copied().chain(host).collect()
    }

    pub fn handle_disconnected(&mut self, peer: PlayerKey, now: Duration) {
        match self {
            Self::Hosting(host) => host.handle_disconnected(peer, now),
            Self::Visiting(guest) => guest.handle_disconnected(peer, now),
        }
    }

    pub fn advance(&mut self, now: Duration) -> Vec<Effect> {
        match self {
            Self::Hosting(host) => host.advance(now),
            Self::Visiting(guest) => guest.advance(now),
        }
    }

    pub fn next_deadline(&self) -> Option<Duration> {
        match self {
            Self::Hosting(host) => host.next_deadline(),
            Self::Visiting(guest) => guest.next_deadline(),
        }
    }
}
