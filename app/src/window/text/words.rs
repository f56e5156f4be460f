//! What the game's things are called.

use cavalcade_core::{
    Charter, Colour, Entry, Game, Holder, Level, Log, Mistake, Name, Offence, Place, Player,
    PlayerKey, Players, Roll, Rule, RuleSetup, Rules, Seat,
};
use jiff::ZonedDateTime;

use super::tr;
use crate::settings::Face;
use crate::window::lettering::isolate;

pub fn colour(colour: Colour) -> String {
    tr!(format!("colour-{colour}"))
}

pub fn game(game: Game) -> String {
    tr!(format!("game-{game}"))
}

/// What sets a game apart, in a few words.
pub fn about_game(game: Game) -> String {
    tr!(format!("game-{game}-about"))
}

pub fn face(face: Face) -> String {
    tr!(format!("face-{face:?}").to_lowercase())
}

pub fn level(level: Level) -> String {
    tr!(format!("level-{level}"))
}

pub fn rule(rule: Rule) -> String {
    tr!(format!("rule-{rule}"))
}

/// The sentence that explains a rule.
pub fn about_rule(rule: Rule) -> String {
    tr!(format!("rule-{rule}-about"))
}

/// The value of a rule whose switch is on. Players know `places` by its opposite, the quick game.
pub fn switched_on(rule: Rule) -> &'static str {
    if rule == Rule::Places {
        "false"
    } else {
        "true"
    }
}

pub fn rule_value(rule: Rule, value: &str) -> String {
    match value {
        on if on == switched_on(rule) => tr!("yes"),
        "true" | "false" => tr!("no"),
        number if number.parse::<u8>().is_ok() => number.to_owned(),
        word => tr!(format!("rule-{rule}-{word}")),
    }
}

/// A rule with its value, such as "Barrage: yes".
pub fn rule_in(setup: &RuleSetup, which: Rule) -> String {
    tr!(
        "rule-with-value",
        rule = rule(which),
        value = rule_value(which, &setup.value_of(which))
    )
}

/// The computer has a name for each colour, so that three of them can be told apart.
pub fn computer(colour: Colour) -> String {
    tr!(format!("computer-{colour}"))
}

/// Who plays a colour. Namesakes are told apart by their colours.
pub fn seat(charter: &Charter, colour: Colour) -> String {
    let name_of = |seat: &Seat| match &seat.holder {
        Holder::Person(_, name) => name.to_string(),
        Holder::Computer(_) => computer(seat.colour),
    };
    let name = charter
        .seat(colour)
        .map_or_else(|| computer(colour), name_of);
    let bearers = charter.seats().iter().filter(|seat| name_of(seat) == name);
    if bearers.count() > 1 {
        format!("{name} ({})", self::colour(colour))
    } else {
        name
    }
}

/// Somebody's name, with the start of their key if one of the `others` has the same name.
pub fn person<'a>(
    key: PlayerKey,
    name: &Name,
    others: impl IntoIterator<Item = (PlayerKey, &'a Name)>,
) -> String {
    if (others.into_iter()).any(|other| other.0 != key && other.1 == name) {
        format!("{name} ({:.4})", key.fingerprint())
    } else {
        name.to_string()
    }
}

/// Who is at a screen: the person in its first seat, if it has one.
pub fn player(charter: &Charter, player: Player) -> String {
    let seated = charter.colours_of(player).next();
    let signed = || Some(charter.signatory(player)?.name.to_string());
    (seated.map(|colour| seat(charter, colour)).or_else(signed)).unwrap_or_default()
}

pub fn players(charter: &Charter, players: Players) -> String {
    list(players.iter().map(|each| player(charter, each)))
}

pub fn list(names: impl IntoIterator<Item = String>) -> String {
    let mut names: Vec<String> = names.into_iter().collect();
    match names.pop() {
        Some(last) if !names.is_empty() => {
            let first = Vec::from_iter(names.iter().map(|name| isolate(name))).join(", ");
            tr!("list-and", first = first, last = last)
        }
        only => only.unwrap_or_default(),
    }
}

/// A name, and then ever shorter forms of it. Each keeps the last word, which in Vietnamese is the
/// given name, and what follows it in brackets.
pub fn shortenings(name: &str) -> impl Iterator<Item = String> {
    let bracket = name.strip_suffix(')').and_then(|it| it.rfind(" ("));
    let last_space = name[..bracket.unwrap_or(name.len())].rfind(' ');
    let (first, last) = name.split_at(last_space.unwrap_or(0));
    let last = last.trim_start();
    let cuts = first.rmatch_indices(' ');
    let shorter = cuts.map(move |(end, _)| format!("{}…\u{a0}{last}", &first[..end]));
    let alone = last_space.map(|_| last.to_owned());
    [name.to_owned()].into_iter().chain(shorter).chain(alone)
}

/// Who plays a colour, with its partner if it has one.
pub fn side(charter: &Charter, colour: Colour) -> String {
    list(charter.rules().side(colour).map(|it| seat(charter, it)))
}

/// A length of time, no more exact than it is known.
pub fn length(minutes: f32) -> String {
    if minutes < 100.0 {
        tr!("length-minutes", minutes = minutes.round().max(1.0) as u32)
    } else {
        tr!("length-hours", hours = (minutes / 60.0).round() as u32)
    }
}

pub fn roll(roll: Roll) -> String {
    list(roll.faces().iter().map(u8::to_string))
}

pub fn place(place: Place) -> String {
    match (place, place.step()) {
        (_, Some(step)) => tr!("place-step", step = step),
        (Place::STABLE, _) => tr!("place-stable"),
        (Place::START, _) => tr!("place-start"),
        (Place::FOOT, _) => tr!("place-foot"),
        (Place::CENTRE, _) => tr!("place-centre"),
        _ => tr!("place-square", square = place.get()),
    }
}

/// Where a colour's horses stand.
pub fn horses(log: &Log, of: Colour, name: String) -> String {
    let places = log.position().horses(log.rules(), of);
    let places = list(places.into_iter().rev().map(place));
    tr!(
        "seat-summary",
        name = name,
        colour = colour(of),
        places = places
    )
}

/// What a mistake cost, in whole points and tenths. It is never shown as nothing.
pub fn cost(mistake: &Mistake) -> (u32, u32) {
    let tenths = (1000.0 * f64::from(mistake.cost)).round().max(1.0) as u32;
    (tenths / 10, tenths % 10)
}

/// A figure of skill, with a true minus sign.
pub fn whole(figure: f32) -> String {
    (figure.round() as i32).to_string().replace('-', "−")
}

pub fn offence(offence: Offence) -> String {
    match offence {
        Offence::TwoStories => tr!("offence-two-stories"),
        Offence::FalseLink => tr!("offence-false-link"),
        Offence::OutOfTurn => tr!("offence-out-of-turn"),
        Offence::IllegalMove => tr!("offence-illegal-move"),
    }
}

/// The rolls that let a horse out, such as "a 1 or a 6".
pub fn entry_roll(rules: &Rules) -> String {
    match rules.setup() {
        RuleSetup { dice: 2, .. } => tr!("entry-two-dice"),
        RuleSetup {
            entry: Entry::Six, ..
        } => tr!("entry-six"),
        _ => tr!("entry-one-or-six"),
    }
}

pub fn date(local: &ZonedDateTime) -> String {
    let part = |format: &str| local.strftime(format).to_string();
    tr!(
        "date",
        year = part("%Y"),
        month = part("%m"),
        day = part("%d"),
        time = part("%H:%M")
    )
}
