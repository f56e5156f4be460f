//! The face of each person in a room.

use std::collections::BTreeMap;

use cavalcade_core::{Name, PlayerKey};
use cavalcade_net::{Command, Member};

use super::handle::RoomHandle;
use crate::settings::Face;
use crate::window::app_state::AppState;

/// Those that have been seen. Somebody who is away keeps theirs.
#[derive(Default)]
pub struct Faces {
    seen: BTreeMap<PlayerKey, Vec<(Name, Face)>>,
    /// What the room was last told of this screen's.
    told: cavalcade_net::Faces,
}

/// Which of the seats of the settings holds the face of a person at this screen.
pub fn own_seat(app: &AppState, me: &Member, name: &Name) -> Option<usize> {
    let is_owner =
        *name == app.name() || (me.names.first() == Some(name) && app.seat_of(name).is_none());
    if is_owner { Some(0) } else { app.seat_of(name) }
}

impl Faces {
    pub fn advance(&mut self, app: &AppState, handle: &mut RoomHandle) {
        let view = &handle.view().room;
        for member in &view.people {
            let mut faces = member.faces;
            if member.key == view.key {
                faces = std::array::from_fn(|index| {
                    let seat = own_seat(app, member, member.names.get(index)?)?;
                    Some(app.face_in(seat) as u8)
                });
                if std::mem::replace(&mut self.told, faces) != faces {
                    handle.send(Command::SetFaces(faces));
                }
            }
            let named =
                |(name, face): (&Name, Option<u8>)| Some((name.clone(), Face::with_number(face?)?));
            let faces = Vec::from_iter(member.names.iter().zip(faces).filter_map(named));
            if !faces.is_empty() {
                self.seen.insert(member.key, faces);
            }
        }
    }

    pub fn of(&self, key: PlayerKey, name: &Name) -> Face {
        let mut at_screen = self.seen.get(&key).into_iter().flatten();
        let picked = at_screen.find(|it| it.0 == *name);
        picked.map_or_else(|| Face::of_name(name.as_str()), |it| it.1)
    }
}
