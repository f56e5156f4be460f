//! The JSON lines of a headless table.

use cavalcade_core::{Colour, EndedBy, GameId, Name, PlayerKey};
use cavalcade_net::{Away, Chat, ChatLine, Event, Occupant, Phrase, Route, Seating, SessionView};
use serde::Serialize;

use crate::cli::json::{Placing, places};
use crate::cli::standings::PlayerScore;
use crate::cli::verify::offence_in_words;

#[derive(Debug, PartialEq, Serialize)]
#[serde(tag = "event", rename_all = "snake_case")]
pub enum EventLine {
    Room {
        code: String,
        link: String,
        page: Option<String>,
    },
    Lobby {
        seats: Vec<SeatLine>,
    },
    Started {
        id: String,
        colours: Vec<Colour>,
    },
    Connection {
        colour: Colour,
        route: &'static str,
        round_trip_ms: u128,
    },
    Roll {
        number: u32,
        colour: Colour,
        dice: Vec<u8>,
    },
    Move {
        colour: Colour,
        #[serde(rename = "move")]
        chosen: Option<[u8; 2]>,
    },
    Dropped {
        colour: Colour,
    },
    Returned {
        colour: Colour,
    },
    Left {
        colour: Colour,
    },
    Expelled {
        colour: Colour,
        reason: &'static str,
    },
    Paused,
    Finished {
        ranking: Vec<Colour>,
        head: String,
        record: Option<String>,
        confirmed: bool,
        winners: Vec<Colour>,
        ended_by: Option<&'static str>,
        #[serde(flatten)]
        placing: Placing,
    },
    /// This player has given up a game that has no result here.
    Withdrawn {
        record: Option<String>,
    },
    DroppedWithoutSeat {
        name: Name,
    },
    Idle {
        colour: Colour,
    },
    Away {
        colour: Colour,
        reason: &'static str,
    },
    KeptOut {
        colour: Colour,
    },
    OtherCopy {
        stands_back: bool,
    },
    Benched,
    RoundClosed,
    Standings {
        round: u32,
        rounds: u32,
        players: Vec<PlayerScore>,
    },
    Asked {
        colour: Colour,
        #[serde(skip_serializing_if = "Option::is_none")]
        dice: Option<Vec<u8>>,
        #[serde(skip_serializing_if = "Option::is_none")]
        moves: Option<Vec<[u8; 2]>>,
    },
    Chat {
        name: Name,
        text: String,
        own: bool,
        /// For a line of this player's own.
        #[serde(skip_serializing_if = "Option::is_none")]
        sent: Option<bool>,
    },
    ChatSent {
        text: String,
    },
    Refused {
        reason: String,
    },
}

#[derive(Debug, PartialEq, Serialize)]
pub struct SeatLine {
    colour: Colour,
    /// `person`, `open`, or a computer level.
    holder: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    name: Option<Name>,
}

impl EventLine {
    pub fn of_event(event: Event, view: &SessionView) -> Option<Self> {
        Some(match event {
            Event::Started { id, colours } => Self::Started {
                id: id.to_string(),
                colours,
            },
            Event::Rolled {
                number,
                colour,
                roll,
            } => Self::Roll {
                number,
                colour,
                dice: roll.faces().to_vec(),
            },
            Event::Moved { colour, chosen } => Self::Move {
                colour,
                chosen: chosen.map(places),
            },
            Event::Dropped(colour) => Self::Dropped { colour },
            Event::Returned(colour) => Self::Returned { colour },
            Event::Left(colour) => Self::Left { colour },
            Event::Expelled(colour, offence) => Self::Expelled {
                colour,
                reason: offence_in_words(offence),
            },
            Event::Paused => Self::Paused,
            Event::Finished {
                game,
                outcome,
                head,
                confirmed,
            } => Self::Finished {
                placing: Placing::from(&outcome),
                ranking: outcome.ranking,
                head: head.to_string(),
                record: record_path(view, game),
                confirmed,
                winners: outcome.winners,
                ended_by: outcome.ended_by.map(EndedBy::name),
            },
            Event::DroppedWithoutSeat(name) => Self::DroppedWithoutSeat { name },
            Event::Idle(colour) => Self::Idle { colour },
            Event::Away(colour, away) => Self::Away {
                colour,
                reason: match away {
                    Away::Saved => "saved",
                    Away::Asleep => "asleep",
                    Away::SteppedAway => "stepped_away",
                },
            },
            Event::KeptOut(colour) => Self::KeptOut { colour },
            Event::OtherCopy { stands_back } => Self::OtherCopy { stands_back },
            Event::Standings {
                round,
                rounds,
                scores,
            } => Self::Standings {
                round,
                rounds,
                players: scores.into_iter().map(PlayerScore::from).collect(),
            },
            Event::Refused(_, reason) => Self::Refused {
                reason: reason.to_string(),
            },
            Event::RoundClosed => Self::RoundClosed,
            Event::HostLeft | Event::SwapDeclined => return None,
            // It is told as `withdrawn`, once the record is saved.
            Event::WalkedOut(_) => return None,
        })
    }

    pub fn of_withdrawal(view: &SessionView, game: GameId) -> Self {
        Self::Withdrawn {
            record: record_path(view, game),
        }
    }

    pub fn of_chat(line: &ChatLine, me: PlayerKey) -> Self {
        Self::Chat {
            name: line.name.clone(),
            text: words_of(line),
            own: line.from == me,
            sent: (line.from == me).then_some(line.is_sent),
        }
    }

    pub fn of_sent_chat(line: &ChatLine) -> Self {
        Self::ChatSent {
            text: words_of(line),
        }
    }

    pub fn of_lobby(seating: &Seating) -> Self {
        let seats = seating.seats.iter().map(|seat| {
            let (holder, name) = match &seat.occupant {
                Occupant::Open => ("open", None),
                Occupant::Computer(level) => (level.name(), None),
                Occupant::Person(_, name) => ("person", Some(name.clone())),
            };
            SeatLine {
                colour: seat.colour,
                holder,
                name,
            }
        });
        Self::Lobby {
            seats: seats.collect(),
        }
    }

    pub fn of_connection(colour: Colour, route: Route, round_trip: std::time::Duration) -> Self {
        let route = match route {
            Route::Direct => "direct",
            Route::Relayed => "relayed",
        };
        Self::Connection {
            colour,
            route,
            round_trip_ms: round_trip.as_millis(),
        }
    }
}

fn words_of(line: &ChatLine) -> String {
    let text = match &line.chat {
        Chat::Text(text) => text.as_str(),
        Chat::Phrase(Phrase::Hello) => "Hello!",
        Chat::Phrase(Phrase::GoodLuck) => "Good luck!",
        Chat::Phrase(Phrase::WellPlayed) => "Well played!",
        Chat::Phrase(Phrase::Sorry) => "Sorry!",
        Chat::Phrase(Phrase::OhNo) => "Oh no!",
        Chat::Phrase(Phrase::YourTurn) => "It's your turn.",
        Chat::Phrase(Phrase::OneMoment) => "One moment.",
        Chat::Phrase(Phrase::GoodGame) => "Good game!",
        Chat::Phrase(Phrase::HaHa) => "Ha ha!",
    };
    text.to_owned()
}

fn record_path(view: &SessionView, game: GameId) -> Option<String> {
    view.records
        .get(&game)
        .map(|path| path.display().to_string())
}
