//! What a [`Node`](crate::Node) asks of the world around it.

use cavalcade_core::{
    Colour, GameId, Hash, Log, Move, Name, Offence, Outcome, PlayerKey, Record, Roll, Score, Step,
};

use super::{Action, Away, Reason};

/// Something to do. Outputs are acted on strictly in order.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Output {
    /// Send a frame to a peer.
    Send(PlayerKey, Vec<u8>),
    /// Close the connections to a peer, once what was sent to it has gone out.
    Disconnect(PlayerKey),
    /// Write a game's journal, and sync it before any later output is acted on.
    Journal(GameId, JournalWrite),
    /// Keep this record, in place of any earlier one of the same game.
    Record(Record),
    /// Remove a game's journal: this player's part in it is over.
    Forget(GameId),
    /// Replace a file atomically, and sync it before any later output is acted on.
    WriteFile(FileId, Vec<u8>),
    /// Remove a file.
    RemoveFile(FileId),
    /// Tell the player.
    Event(Event),
}

/// A file that is always written whole. The hash is its name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum FileId {
    /// This player's place in a room: a [`SavedRoom`](crate::SavedRoom). It holds secrets.
    Room(Hash),
    /// An [`Evening`](cavalcade_core::Evening), for History.
    Evening(Hash),
}

/// Bytes for a journal. They hold the player's secrets.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum JournalWrite {
    /// The whole file, to be created or replaced atomically.
    Replace(Vec<u8>),
    /// More bytes for its end.
    Append(Vec<u8>),
}

/// Something that happened. What is told of the log is settled, and never taken back.
#[derive(Clone, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "the fields are named as in the log")]
pub enum Event {
    /// A game began or was taken up again, with the colours held here. All of its log follows.
    Started { id: GameId, colours: Vec<Colour> },
    /// A seat rolled.
    Rolled {
        number: u32,
        colour: Colour,
        roll: Roll,
    },
    /// A seat moved, or lost its roll.
    Moved {
        colour: Colour,
        chosen: Option<Move>,
    },
    /// The table went on without this seat's player.
    Dropped(Colour),
    /// This seat's player left for good.
    Left(Colour),
    /// This seat's player was proven to have cheated, and is out for good.
    Expelled(Colour, Offence),
    /// This seat's player came back.
    Returned(Colour),
    /// Too few players can be reached to go on.
    Paused,
    /// The game is over, and its record was the output before this. If it is not `confirmed`,
    /// then its last roll and move were told without everybody's signature.
    Finished {
        game: GameId,
        outcome: Outcome,
        head: Hash,
        confirmed: bool,
    },
    /// This seat's player has not rolled or moved for two minutes.
    Idle(Colour),
    /// This seat's player says that they are away.
    Away(Colour, Away),
    /// This seat's player wants to come back, and is over the limit or has been objected to.
    KeptOut(Colour),
    /// The table went on without a player who signed the charter but holds no seat.
    DroppedWithoutSeat(Name),
    /// This player has ended a game that this seat's player held up. Its record was the output
    /// before this.
    WalkedOut(Colour),
    /// Another running copy has this player's seat. The one that `stands_back` signs nothing more,
    /// and keeps its journal.
    OtherCopy { stands_back: bool },
    /// A command was not carried out. Those of the table have no action.
    Refused(Option<Action>, Reason),
    /// The host has closed the round, which ends this player's game. Its record follows.
    RoundClosed,
    /// The host has left the room for good. The next in line takes over.
    HostLeft,
    /// The person with the colour that this screen asked for has said no.
    SwapDeclined,
    /// A round is over, in a room that plays a set number of them. Rounds count from 1, and the
    /// scores are best first.
    Standings {
        round: u32,
        rounds: u32,
        scores: Vec<Score>,
    },
}

impl Event {
    /// What the last step of this log tells.
    pub(crate) fn of_last_step(log: &Log) -> Vec<Self> {
        match log.last() {
            Some(&Step::Rolled {
                colour,
                roll,
                lost,
                toss,
            }) => {
                let number = toss.number();
                let chosen = None;
                let rolled = Self::Rolled {
                    number,
                    colour,
                    roll,
                };
                let passed = lost.then_some(Self::Moved { colour, chosen });
                std::iter::once(rolled).chain(passed).collect()
            }
            Some(&Step::Moved { colour, chosen, .. }) => {
                let chosen = Some(chosen);
                vec![Self::Moved { colour, chosen }]
            }
            Some(Step::Changed(change)) => {
                let colours_of = |player| log.charter().colours_of(player);
                let expelled = change.expelled.iter().flat_map(|&(player, offence)| {
                    colours_of(player).map(move |colour| Self::Expelled(colour, offence))
                });
                let dropped = change
                    .dropped
                    .iter()
                    .flat_map(colours_of)
                    .map(Self::Dropped);
                let left = change.left.iter().flat_map(colours_of).map(Self::Left);
                let returned = change
                    .returned
                    .iter()
                    .flat_map(colours_of)
                    .map(Self::Returned);
                let seatless = (change.dropped & log.charter().seatless())
                    .iter()
                    .filter_map(|player| log.charter().signatory(player));
                expelled
                    .chain(dropped)
                    .chain(seatless.map(|it| Self::DroppedWithoutSeat(it.name.clone())))
                    .chain(left)
                    .chain(returned)
                    .collect()
            }
            _ => Vec::new(),
        }
    }
}
