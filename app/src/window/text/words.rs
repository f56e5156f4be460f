//! What the game's things and events are called.

use cavalcade_core::{
    Charter, Colour, Entry, Game, Holder, Level, Log, Mistake, Move, Name, Obstacle, Offence,
    Pending, Place, Player, PlayerKey, Players, Position, Roll, RosterChange, Rule, RuleSetup,
    Rules, Seat, Step,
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
    match (others.into_iter()).any(|other| other.0 != key && other.1 == name) {
        true => format!("{name} ({:.4})", key.fingerprint()),
        false => name.to_string(),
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
    let bracket = name.rfind(" (").filter(|_| name.ends_with(')'));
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

/// What a move does, in a few words that follow the mover's name.
pub fn move_phrase(log_before: &Log, chosen: Move) -> String {
    move_phrase_in(log_before.charter(), log_before.position(), chosen)
}

/// What a move does, in words that follow "this horse".
pub fn horse_move_phrase(charter: &Charter, position: &Position, chosen: Move) -> String {
    match chosen.from == Place::STABLE && position.captures(charter.rules(), chosen).is_empty() {
        true => tr!("move-comes-out"),
        false => move_phrase_in(charter, position, chosen),
    }
}

/// What each of a horse's moves does.
pub fn move_phrases(log_before: &Log, moves: &[Move]) -> String {
    Vec::from_iter(moves.iter().map(|&each| move_phrase(log_before, each))).join(" / ")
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

pub fn move_phrase_in(charter: &Charter, position: &Position, chosen: Move) -> String {
    let mut victims: Vec<Colour> = position
        .captures(charter.rules(), chosen)
        .iter()
        .map(|victim| victim.0)
        .collect();
    victims.dedup();
    let Move { from, to } = chosen;
    let names = || list(victims.iter().map(|&victim| seat(charter, victim)));
    match to.step() {
        _ if !victims.is_empty() && to < from => tr!("move-capture-back", name = names()),
        _ if !victims.is_empty() => tr!("move-capture", name = names()),
        _ if from == Place::STABLE => tr!("move-out"),
        _ if to == Place::CENTRE => tr!("move-centre"),
        Some(step) => tr!("move-step", step = step),
        None if to < from => tr!("move-back", squares = from.get() - to.get()),
        None => tr!("move-forward", squares = to.get() - from.get()),
    }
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

/// The last step of a log, as a whole sentence.
pub fn last_step(log: &Log) -> Option<String> {
    let name = |colour| seat(log.charter(), colour);
    Some(match *log.last()? {
        Step::Drew { first, .. } => tr!("step-drew", name = name(first)),
        Step::Rolled {
            colour,
            roll: dice,
            lost: true,
            ..
        } => tr!("step-lost", name = name(colour), roll = roll(dice)),
        Step::Rolled {
            colour, roll: dice, ..
        } => tr!("step-rolled", name = name(colour), roll = roll(dice)),
        Step::Moved { colour, chosen, .. } => tr!(
            "step-moved",
            name = name(colour),
            phrase = move_phrase(log.before()?, chosen)
        ),
        Step::Changed(ref change) => {
            roster_news(log, change, None).unwrap_or_else(|| tr!("roster-same"))
        }
    })
}

/// A log's last step. A move comes with the roll that allowed it.
pub fn last_step_with_roll(log: &Log) -> Option<String> {
    let last = last_step(log)?;
    let &Step::Moved { colour, roll, .. } = log.last()? else {
        return Some(last);
    };
    let (name, roll) = (seat(log.charter(), colour), self::roll(roll));
    Some(format!(
        "{} {last}",
        tr!("step-rolled", name = name, roll = roll)
    ))
}

/// If a log ends with a lost roll: why the leader among the horses still racing could not move.
pub fn why_lost(log: &Log) -> Option<String> {
    let Step::Rolled {
        colour,
        roll,
        lost: true,
        ..
    } = *log.last()?
    else {
        return None;
    };
    let (rules, position) = (log.rules(), log.before()?.position());
    let horses = position.horses(rules, colour);
    let mut obstacles = horses
        .iter()
        .filter_map(|&place| position.obstacle(rules, roll, place));
    let leading = obstacles.rfind(|&obstacle| obstacle != Obstacle::AlreadyHome);
    leading.map(|leading| obstacle(rules, leading))
}

/// What a change in this log tells `reader`, who knows of their own return.
pub fn roster_news(log: &Log, change: &RosterChange, reader: Option<Player>) -> Option<String> {
    let charter = log.charter();
    let name = |who| player(charter, who);
    let cheated = |&(who, what): &(Player, Offence)| {
        tr!("roster-cheated", name = name(who), offence = offence(what))
    };
    let dropped = |who| tr!("roster-dropped", name = name(who));
    // The computer stands in only if the game goes on.
    let left = |who| match log.outcome().ended_by {
        Some(_) => tr!("roster-resigned", name = name(who)),
        None => tr!("roster-left", name = name(who)),
    };
    let returned = |who| tr!("roster-returned", name = name(who));

    let cheats: Players = change.expelled.iter().map(|cheat| cheat.0).collect();
    let mut sentences = Vec::from_iter(change.expelled.iter().map(cheated));
    sentences.extend((change.dropped - change.left - cheats).iter().map(dropped));
    sentences.extend(change.left.iter().map(left));
    sentences.extend(
        (change.returned - Players::from_iter(reader))
            .iter()
            .map(returned),
    );
    sentences.extend(match change.pending {
        Pending::Kept => None,
        Pending::LostTurn(colour) => Some(tr!("roster-lost-turn", name = seat(charter, colour))),
        Pending::Void => Some(tr!("roster-void")),
    });
    (!sentences.is_empty()).then(|| sentences.join(" "))
}

/// How often the table went on without a player, if it ever did. The log also counts a resignation
/// that gave up a roll, which nobody would call dropping out.
pub fn drops(log: &Log, who: Player) -> Option<String> {
    let is_drop = |change: &&RosterChange| (change.dropped - change.left).contains(who);
    let count = log.changes().filter(is_drop).count();
    (count > 0).then(|| tr!("drops", name = player(log.charter(), who), count = count))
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

/// Which of three tries comes next, if one does.
pub fn next_try(log: &Log) -> Option<String> {
    let current = log.position().current_try(log.rules())?;
    let roll = entry_roll(log.rules());
    Some(tr!("prompt-try", current = current, roll = roll))
}

pub fn obstacle(rules: &Rules, obstacle: Obstacle) -> String {
    match obstacle {
        Obstacle::NeedsEntryRoll => tr!("obstacle-entry", roll = entry_roll(rules)),
        Obstacle::Overshoots => tr!("obstacle-overshoots"),
        Obstacle::MustStopAtFoot => tr!("obstacle-foot"),
        Obstacle::NeedsNumber(number) => tr!("obstacle-number", number = number),
        Obstacle::BouncesNowhere => tr!("obstacle-bounce"),
        Obstacle::CaptureIsCompulsory => tr!("obstacle-compulsory"),
        Obstacle::EntryIsCompulsory => tr!("obstacle-compulsory-entry"),
        Obstacle::AlreadyHome => tr!("obstacle-home"),
        Obstacle::Blocked(_) => tr!("obstacle-blocked"),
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
