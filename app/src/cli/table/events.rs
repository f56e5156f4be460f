//! The JSON lines of a headless table.

use cavalcade_core::{Colour, Name};
use cavalcade_net::{Event, Occupant, Route, Seating, SessionView};
use serde::Serialize;

use crate::cli::verify::offence_in_words;

#[derive(Debug, PartialEq, Serialize)]
#[serde(tag = "event", rename_all = "lowercase")]
pub enum Line {
    Room {
        code: String,
        link: String,
        page: Option<String>,
    },
    Lobby {
        seats: Vec<LobbySeat>,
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
    },
}

#[derive(Debug, PartialEq, Serialize)]
pub struct LobbySeat {
    colour: Colour,
    /// `person`, `open`, or a computer level.
    holder: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    name: Option<Name>,
}

impl Line {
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
                chosen: chosen.map(|step| [step.from, step.to].map(u8::from)),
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
                ranking,
                head,
                confirmed,
            } => Self::Finished {
                ranking,
                head: head.to_string(),
                record: view.record.as_ref().map(|path| path.display().to_string()),
                confirmed,
            },
            _ => return None,
        })
    }

    pub fn of_lobby(seating: &Seating) -> Self {
        let seats = seating.seats.iter().map(|seat| {
            let (holder, name) = match &seat.occupant {
                Occupant::Open => ("open", None),
                Occupant::Computer(level) => (level.name(), None),
                Occupant::Person(_, name) => ("person", Some(name.clone())),
            };
            LobbySeat {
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
