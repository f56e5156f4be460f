//! What a room is waiting for, in words.

use cavalcade_core::PlayerKey;
use cavalcade_net::{Action, LeftOut, Member, Part, RoomView, View};

use super::handle::{Outage, RoomHandle};
use super::names::{host_name, names_of};
use super::{rounds, scores};
use crate::window::text::{tr, words};

/// The line at the foot of the lobby.
pub fn in_lobby(handle: &RoomHandle, room: &RoomView) -> String {
    let view = &handle.view().room;
    if room.is_over() {
        let leaders = scores::lines(view, room).into_iter();
        let leaders = leaders.filter(|it| it.score.rank == 1);
        let (over, won) = if room.format.is_party() {
            ("party-over", "party-won")
        } else {
            ("evening-over", "evening-won")
        };
        return match words::list(leaders.map(|it| it.name)) {
            names if names.is_empty() => tr!(over),
            names => tr!(won, names = names),
        };
    }
    if let Some(sentence) = outage(handle).or_else(|| dealing(&handle.view().room, room)) {
        return sentence;
    }
    if room.format.is_party() && rounds::is_on(room) {
        let playing = room.tables.iter().filter(|it| !it.is_over);
        return tr!("party-playing", tables = playing.count());
    }
    let mut sentences = Vec::from_iter(rematch(view, room));
    sentences.extend(awaited(view, room));
    let open = room.seating.open_seats();
    if view.offers(Action::Start) && open > 0 {
        sentences.push(tr!("lobby-computer-fills", open = open));
    }
    if sentences.is_empty() {
        sentences.push(at_rest(view, room));
    }
    sentences.join(" ")
}

/// The line under Rematch, if there is anything to say.
pub fn after_game(handle: &RoomHandle, room: &RoomView) -> Option<String> {
    let view = &handle.view().room;
    if let Some(sentence) = outage(handle).or_else(|| dealing(&handle.view().room, room)) {
        return Some(sentence);
    }
    let mut sentences = Vec::from_iter(rematch(view, room));
    if has_asked(view) {
        sentences.extend(awaited(view, room));
        if room.seating.open_seats() > 0 {
            sentences.push(tr!("rematch-open-seat"));
        }
    }
    sentences.extend(left_out(view));
    if sentences.is_empty() {
        return scores::summary(view, room);
    }
    Some(sentences.join(" "))
}

/// Why somebody at this screen does not play, and when they will.
pub fn left_out(view: &View) -> Option<String> {
    let room = view.room.as_ref()?;
    let has_place = view.member(view.key)?.part == Part::Seated;
    let why = match room.left_out? {
        LeftOut::Full if has_place => return Some(tr!("left-out-companion")),
        LeftOut::Full => return Some(tr!("left-out-full")),
        LeftOut::Started => tr!("left-out-started"),
        LeftOut::Late => tr!("left-out-late"),
    };
    Some(if room.format.rounds() == Some(room.round) {
        why
    } else if has_place {
        format!("{why} {}", tr!("left-out-next"))
    } else {
        format!("{why} {}", tr!("left-out-full"))
    })
}

/// Whether this screen has asked for a rematch.
pub fn has_asked(view: &View) -> bool {
    view.member(view.key).is_some_and(|me| me.is_ready)
}

fn is_host(view: &View) -> bool {
    view.host().is_some_and(|host| host.key == view.key)
}

/// A host who hears nobody is told for whom it waits instead.
fn outage(handle: &RoomHandle) -> Option<String> {
    let view = &handle.view().room;
    match (handle.outage()?, host_name(view)) {
        _ if is_host(view) => None,
        (Outage::Everybody, _) => Some(tr!("outage-everybody")),
        (Outage::Host, Some(name)) => Some(tr!("outage-host", name = name)),
        (Outage::Host, None) => Some(tr!("lobby-no-host")),
    }
}

fn dealing(view: &View, room: &RoomView) -> Option<String> {
    if !room.is_dealing {
        None
    } else if room.format.is_party() {
        Some(tr!("party-dealing"))
    } else {
        about(view, &room.late, "lobby-late").or_else(|| Some(tr!("lobby-starting")))
    }
}

/// The other screens of which this holds.
fn others(view: &View, holds: impl Fn(&Member) -> bool) -> Vec<PlayerKey> {
    let others = view.people.iter().filter(|it| it.key != view.key);
    others.filter(|it| holds(it)).map(|it| it.key).collect()
}

/// A message about the people at these screens, unless there are none.
fn about(view: &View, keys: &[PlayerKey], id: &str) -> Option<String> {
    let members = keys.iter().filter_map(|&key| view.member(key));
    let count: usize = members.map(|it| it.names.len()).sum();
    (count > 0).then(|| tr!(id, names = names_of(view, keys), count = count))
}

/// Who has asked for a rematch, or who has yet to once this screen has.
fn rematch(view: &View, room: &RoomView) -> Option<String> {
    let is_free = |it: &Member| it.part == Part::Seated && !room.awaited.contains(&it.key);
    let has_asked = has_asked(view);
    let keys = others(view, |it| is_free(it) && it.is_ready != has_asked);
    let id = if has_asked {
        "rematch-waiting"
    } else {
        "rematch-asked"
    };
    about(view, &keys, id)
}

fn awaited(view: &View, room: &RoomView) -> Vec<String> {
    // A guest who is cut off cannot tell who else is.
    if room.is_cut_off && !is_host(view) {
        return vec![tr!("outage-brief")];
    }
    let is_awaited = |it: &Member| room.awaited.contains(&it.key);
    let playing = others(view, |it| is_awaited(it) && it.is_here);
    let away = others(view, |it| is_awaited(it) && !it.is_here);
    let mut sentences = Vec::from_iter(about(view, &playing, "lobby-still-playing"));
    sentences.extend(about(view, &away, "lobby-away"));
    if room.is_cut_off && away.len() > 1 {
        sentences.push(tr!("outage-own"));
    }
    if sentences.is_empty() && !room.format.is_party() {
        sentences.extend(about(view, &room.late, "lobby-late"));
    }
    sentences
}

fn at_rest(view: &View, room: &RoomView) -> String {
    let ready = view.people.iter().filter(|it| it.is_here);
    let ready = ready.filter(|it| it.part == Part::Seated);
    let count: usize = ready.map(|it| it.names.len()).sum();
    match (host_name(view), room.format.is_party()) {
        (None, _) => tr!("lobby-no-host"),
        (_, true) if is_host(view) => tr!("party-count", count = count),
        (_, false) if is_host(view) => tr!("lobby-full"),
        (Some(name), true) => tr!("party-waiting", name = name),
        (Some(name), false) => tr!("lobby-waiting", name = name),
    }
}
