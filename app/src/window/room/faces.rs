//! The face of each person in a room.

use std::collections::BTreeMap;

use cavalcade_core::{Name, PlayerKey};
use cavalcade_net::{Command, Member, View};

use super::handle::RoomHandle;
use super::names::everybody;
use crate::settings::Face;
use crate::window::app_state::AppState;

/// Somebody who is away keeps theirs.
#[derive(Default)]
pub struct Faces {
    picked: BTreeMap<(PlayerKey, Name), Face>,
    /// With those that were dealt to the people who picked none.
    shown: BTreeMap<(PlayerKey, Name), Face>,
    /// The screen that was in the room before the others.
    founder: Option<PlayerKey>,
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
                    let at_home = (!handle.is_networked()).then(|| app.face_in(seat));
                    Some(app.picked_face(seat).or(at_home)? as u8)
                });
                if std::mem::replace(&mut self.told, faces) != faces {
                    handle.send(Command::SetFaces(faces));
                }
            }
            for (name, number) in member.names.iter().zip(faces) {
                if let Some(face) = number.and_then(Face::with_number) {
                    self.picked.insert((member.key, name.clone()), face);
                }
            }
        }
        self.deal(view);
    }

    /// Those who picked none get faces that nobody else has. Every screen deals them alike, in the
    /// order in which people came, so that a newcomer takes nobody's.
    fn deal(&mut self, view: &View) {
        if view.room.is_some() {
            self.founder = self.founder.or(view.people.first().map(|it| it.key));
        }
        let people = Vec::from_iter(everybody(view).map(|(key, name)| (key, name.clone())));
        let mut taken = Vec::from_iter(people.iter().filter_map(|it| self.picked.get(it).copied()));
        for person in people {
            let face = self.picked.get(&person).copied().unwrap_or_else(|| {
                let free = self.usual(person.0).or_free(&taken);
                taken.push(free);
                free
            });
            self.shown.insert(person, face);
        }
    }

    /// The founder keeps the face that Home showed. The others' follow from their keys.
    fn usual(&self, key: PlayerKey) -> Face {
        if self.founder == Some(key) {
            return Face::Fox;
        }
        Face::ALL[usize::from(key.as_bytes()[0]) % Face::ALL.len()]
    }

    pub fn of(&self, key: PlayerKey, name: &Name) -> Face {
        let shown = self.shown.get(&(key, name.clone()));
        shown.copied().unwrap_or_else(|| self.usual(key))
    }
}
