//! What the people of a room are called on the screen.

use cavalcade_core::{Name, PlayerKey};
use cavalcade_net::View;

use crate::window::text::words;

/// Each person, with the key of their screen.
pub fn everybody(view: &View) -> impl Iterator<Item = (PlayerKey, &Name)> {
    let people = view.people.iter();
    people.flat_map(|member| member.names.iter().map(|name| (member.key, name)))
}

/// A name that tells its bearer from a namesake.
pub fn label(view: &View, key: PlayerKey, name: &Name) -> String {
    words::person(key, name, everybody(view))
}

/// The first person at a screen that is in the room.
pub fn name_of(view: &View, key: PlayerKey) -> Option<String> {
    Some(label(view, key, view.member(key)?.names.first()?))
}

pub fn host_name(view: &View) -> Option<String> {
    name_of(view, view.host()?.key)
}

/// Everybody at these screens, as a list.
pub fn names_of(view: &View, keys: &[PlayerKey]) -> String {
    let people = everybody(view).filter(|(key, _)| keys.contains(key));
    words::list(people.map(|(key, name)| label(view, key, name)))
}
