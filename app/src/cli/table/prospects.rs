//! When a headless player stops waiting for a game. Nobody is at its screen to choose that.

use std::time::Duration;

use anyhow::{bail, ensure};
use cavalcade_core::PlayerKey;
use cavalcade_net::{LeftOut, Plan, Refusal, Role, RoomView, Stage, View};

use crate::launch::Opening;

/// How long a guest of one game waits for a host, or for players, who cannot be reached.
const HOST_AWAITED: Duration = Duration::from_secs(120);
const HOST_GONE: &str =
    "the host has closed the room, or cannot be reached any more: ask for a new code";
const CUT_OFF: &str = "nobody in the room has been reached for two minutes: this machine's own \
    connection may be down, or the host's";

#[derive(Default)]
pub struct Prospects {
    /// Whether the player came by an invitation, and has not been in a game since.
    is_invited: bool,
    /// Whether the player has come back to a room, and has not been in a game since.
    is_resumed: bool,
    wants_seat: bool,
    first_host: Option<PlayerKey>,
    host_lost_at: Option<Duration>,
    /// Whether there have been others, to play with or to be a guest of.
    has_had_company: bool,
}

impl Prospects {
    pub fn new(opening: &Opening) -> Self {
        Self {
            is_invited: matches!(opening, Opening::Table(Plan::Join(..))),
            is_resumed: matches!(opening, Opening::Resume(_)),
            wants_seat: matches!(opening, Opening::Table(Plan::Join(_, Role::Play(_)))),
            ..Self::default()
        }
    }

    /// When to [`check`](Self::check) again, even if nothing happens.
    pub fn deadline(&self) -> Option<Duration> {
        if self.is_resumed {
            return Some(HOST_AWAITED);
        }
        let lost_at = self.host_lost_at?;
        self.is_invited.then_some(lost_at + HOST_AWAITED)
    }

    /// Fails, and says why, once there is nothing left to wait for.
    pub fn check(&mut self, view: &View, now: Duration) -> anyhow::Result<()> {
        match view.stage {
            Stage::Refused(refusal @ Refusal::SameIdentity) => bail!("{refusal} (--new-identity)"),
            Stage::Refused(refusal) => bail!(refusal),
            _ => {}
        }
        self.is_resumed &= !view.keeps_game && view.stage.table().is_none();
        let Some(room) = &view.room else {
            return Ok(());
        };
        self.is_resumed &= room.format.rounds().is_none() && room.round > 0;
        if self.is_resumed {
            ensure!(
                room.rounds_over < room.round,
                "the game in that room is over"
            );
            ensure!(
                now < HOST_AWAITED,
                "nobody plays in that room, so its game may be over"
            );
        }
        if room.format.rounds().is_some() {
            let is_alone = view.people.len() < 2;
            self.has_had_company |= !is_alone && (self.is_invited || room.round > 0);
            let lacks_players = room.format.is_party() || room.seating.open_seats() > 0;
            let is_deserted = self.has_had_company && is_alone && lacks_players;
            ensure!(
                !is_deserted || view.is_playing || room.is_over(),
                "the others have left, and too few are there to play on"
            );
            return Ok(());
        }
        if let Some(table) = view.stage.table() {
            self.is_invited &= self.wants_seat && table.me.is_none();
        }
        if self.is_invited && self.wants_seat {
            check_seat(view, room)?;
        }
        if self.is_invited {
            self.check_host(view, room, now)?;
        }
        Ok(())
    }

    /// A room that has a name, or has played, goes on without its host.
    fn check_host(&mut self, view: &View, room: &RoomView, now: Duration) -> anyhow::Result<()> {
        self.first_host = self.first_host.or(view.host().map(|it| it.key));
        let host = self.first_host.and_then(|key| view.member(key));
        if room.round > 0 || room.name.is_some() || host.is_some_and(|it| it.is_here) {
            self.host_lost_at = None;
            return Ok(());
        }
        let lost_at = *self.host_lost_at.get_or_insert(now);
        let is_in_time = now < lost_at + HOST_AWAITED;
        ensure!(is_in_time || !room.is_cut_off, CUT_OFF);
        ensure!(is_in_time && host.is_some(), HOST_GONE);
        Ok(())
    }
}

fn check_seat(view: &View, room: &RoomView) -> anyhow::Result<()> {
    // Until the round is here, it may yet turn out to seat this player.
    let is_settled = !room.is_dealing && (room.round == 0 || !room.tables.is_empty());
    let left_out = match view.stage {
        Stage::Table(_) => Some(LeftOut::Started),
        _ if is_settled => room.left_out,
        _ => None,
    };
    match left_out {
        Some(LeftOut::Full) => {
            bail!("the room is full: ask its host to open a seat, or join as a spectator (--watch)")
        }
        Some(LeftOut::Started | LeftOut::Late) => {
            bail!("that game has already started: you can join it as a spectator (--watch)")
        }
        None => Ok(()),
    }
}
