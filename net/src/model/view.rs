//! What there is to show. A view changes only when something visible does.

use std::sync::Arc;
use std::time::Duration;

use cavalcade_core::{
    Colour, Log, Name, Offence, Outcome, Player, PlayerKey, Players, Scoreboard, Terms,
};

use super::{Away, ChatLine, Occupant, PartyView, Refusal, Seating, Sequel};

/// A room, as one node sees it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct View {
    /// This node's own key.
    pub key: PlayerKey,
    /// How far things have come.
    pub stage: Stage,
    /// The latest lines of chat, oldest first.
    pub chat: Vec<ChatLine>,
    /// The others who are only watching.
    pub spectators: Vec<(PlayerKey, Name)>,
    /// Those whom a lobby waits for, since their connection is lost: its host, or guests with a seat.
    pub lost: Vec<PlayerKey>,
    /// The lobby, also while the stage is still a finished game.
    pub lobby: Option<LobbyView>,
    /// The party, if this room is one.
    pub party: Option<PartyView>,
    /// The finished games of this room.
    pub scoreboard: Arc<Scoreboard>,
    /// The name under which the room is kept.
    pub room_name: Option<Name>,
    /// Those whom this node has put out, and may [`Readmit`](crate::Command::Readmit).
    pub removed: Vec<(PlayerKey, Name)>,
}

/// An open lobby.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LobbyView {
    /// The terms and the seats.
    pub seating: Seating,
    /// Each colour whose player has asked to swap, and with which.
    pub swaps: Vec<(Colour, Colour)>,
    /// What a guest was shown before the host last changed the terms.
    pub earlier_terms: Option<Terms>,
    /// Whether somebody else takes the lobby over if its host leaves.
    pub outlives_host: bool,
}

impl LobbyView {
    /// The seats that a newcomer could have: the open ones, and after a game the computer's too.
    pub fn free_seats(&self) -> usize {
        let seating = &self.seating;
        let spare = if self.outlives_host {
            seating.computer_colours().len()
        } else {
            0
        };
        seating.open_seats() + spare
    }
}

impl View {
    /// The view before any room has answered.
    pub(crate) fn knocking(key: PlayerKey) -> Self {
        Self {
            key,
            stage: Stage::Knocking,
            chat: Vec::new(),
            spectators: Vec::new(),
            lost: Vec::new(),
            lobby: None,
            party: None,
            scoreboard: Arc::default(),
            room_name: None,
            removed: Vec::new(),
        }
    }

    /// The lobby's terms and seats, while the stage is the lobby.
    pub fn seating(&self) -> Option<&Seating> {
        match self.stage {
            Stage::Lobby => self.lobby.as_ref().map(|lobby| &lobby.seating),
            _ => None,
        }
    }

    /// Each seat that a person holds, with the key and the name of their screen.
    pub fn people(&self) -> Vec<(Colour, PlayerKey, &Name)> {
        if let Some(table) = self.stage.table() {
            let charter = table.log.charter();
            let people = charter.seats().iter().filter_map(|seat| {
                let signatory = charter.signatory_of(seat.colour)?;
                Some((seat.colour, signatory.key, &signatory.name))
            });
            return people.collect();
        }
        let seats = self.seating().into_iter().flat_map(|it| &it.seats);
        let people = seats.filter_map(|seat| match &seat.occupant {
            Occupant::Person(key, name) => Some((seat.colour, *key, name)),
            Occupant::Open | Occupant::Computer(_) => None,
        });
        people.collect()
    }

    /// The other players of the party, the lobby and the table.
    pub(crate) fn members(&self) -> Vec<PlayerKey> {
        let mut keys = Vec::new();
        if let Some(party) = &self.party {
            keys.extend(party.programme.people.iter().map(|&(key, _)| key));
        }
        if let Some(LobbyView { seating, .. }) = &self.lobby {
            keys.extend(seating.people().map(|(key, _)| key).chain([seating.host]));
        }
        if let Stage::Table(table) = &self.stage {
            let signatories = table.log.charter().signatories();
            let members = signatories.filter(|&(player, _)| table.log.members().contains(player));
            keys.extend(members.map(|(_, signatory)| signatory.key));
        }
        keys.retain(|&key| key != self.key);
        keys.sort();
        keys.dedup();
        keys
    }
}

/// How far a room has come.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Stage {
    /// No host or player has answered yet.
    Knocking,
    /// People are gathering, in the view's lobby or party.
    Lobby,
    /// A game is on, or over.
    Table(Box<TableView>),
    /// There is no place for this node in the room.
    Refused(Refusal),
    /// This node has left the lobby.
    Left,
}

impl Stage {
    /// The game, if one is on or over.
    pub fn table(&self) -> Option<&TableView> {
        match self {
            Self::Table(table) => Some(table),
            _ => None,
        }
    }
}

/// A game, as one node sees it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TableView {
    /// The game so far. Steps beyond `settled` may, very rarely, be taken back.
    pub log: Log,
    /// How many steps of the log are settled.
    pub settled: u32,
    /// The player at this screen; a spectator is none.
    pub me: Option<Player>,
    /// What is to be done, and by whom.
    pub prompt: Prompt,
    /// When the turn timer runs out, on the clock that the node is given.
    pub timer_ends: Option<Duration>,
    /// The players of whom nothing has been heard for a few seconds.
    pub silent: Players,
    /// Those who have just been caught cheating, until the log says so.
    pub caught: Vec<(Player, Offence)>,
    /// The player who has kept the table waiting so long that [`VoteIdle`](crate::Command::VoteIdle)
    /// is offered, and those who have voted so far.
    pub idle: Option<(Player, Players)>,
    /// How many votes it takes against the player whose turn it is, or 0 if there can be no vote.
    pub votes_needed: usize,
    /// Those who have voted this player idle in this turn.
    pub votes_against_me: Players,
    /// Whether the computer plays for this player, who was voted idle or said that they are away,
    /// until [`Return`](crate::Command::Return).
    pub benched: bool,
    /// Those who have used up their returns, want to come back, and have no
    /// [`Welcome`](crate::Command::Welcome) from this player yet.
    pub knocking: Players,
    /// Those who have asked for a next game, this player included.
    pub sequels: Vec<(Player, Sequel)>,
    /// Those who say that they have left this game for a new one, and will not be back.
    pub moved_on: Players,
    /// Those for whom the game is paused, or who have stalled it for two minutes and cannot be
    /// outvoted. [`EndGame`](crate::Command::EndGame) and [`Sequel::GoOn`] need nothing from them.
    pub held_up_by: Players,
    /// Those who have said that they are away, this player included.
    pub away: Vec<(Player, Away)>,
    /// Those who are away or silent, and about whom this player may choose between
    /// [`PlayOn`](crate::Command::PlayOn) and [`Wait`](crate::Command::Wait).
    pub may_play_on_without: Players,
    /// Those whom the table waits for beyond its patience: a player chose so, or they have yet to
    /// arrive at a game that was taken up again.
    pub waiting_for: Players,
    /// Those whose drops have cost so many rolls that [`Object`](crate::Command::Object) is offered.
    pub objectable: Players,
    /// Those who want to come back, and are over the limit or have been objected to.
    pub kept_out: Players,
    /// Whether nobody has come to this game since it was taken up again, as when it has been
    /// finished without this player.
    pub may_be_over: bool,
    /// Whether another running copy has this player's seat, so that this one has stopped.
    pub stands_back: bool,
    /// Those who may not know yet that the game is over. They learn it from this node, while it runs.
    pub missed_the_end: Players,
    /// What this player's record says of the result, once the game has ended or been left here.
    pub outcome: Option<Outcome>,
}

/// What a table is waiting for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Prompt {
    /// A roll at this screen, by the colour whose turn it is.
    Roll,
    /// A move at this screen.
    Move,
    /// These players: a person's decision, or a program's share of the dice. If it is this player
    /// itself, the computer's roll is about to be made.
    Wait(Players),
    /// The players are agreeing on who is still there.
    Regrouping,
    /// Too few can be reached to go on; these are missing.
    Paused(Players),
    /// The last move is made, and the others' signatures are on their way.
    Confirming,
    /// The game is over and its record is kept.
    Finished {
        /// Whether everybody present signed the last move.
        confirmed: bool,
    },
    /// This player has left for good.
    Left,
}

impl Prompt {
    /// Whether play has ended for this screen, though the last signatures may still be coming.
    pub const fn is_after_play(self) -> bool {
        matches!(self, Self::Confirming | Self::Finished { .. } | Self::Left)
    }
}
