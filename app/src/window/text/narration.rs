//! Sentences that tell what happens in a game.

use cavalcade_core::{
    Charter, Colour, Log, Move, Obstacle, Offence, Pending, Place, Player, Players, Position,
    RosterChange, Rules, Step,
};

use super::{tr, words};

/// What a move does, in a few words that follow the mover's name.
pub fn move_phrase(log_before: &Log, chosen: Move) -> String {
    move_phrase_in(log_before.charter(), log_before.position(), chosen)
}

/// What a move does, in words that follow "this horse".
pub fn horse_move_phrase(charter: &Charter, position: &Position, chosen: Move) -> String {
    if chosen.from == Place::STABLE && position.captures(charter.rules(), chosen).is_empty() {
        tr!("move-comes-out")
    } else {
        move_phrase_in(charter, position, chosen)
    }
}

/// What each of a horse's moves does.
pub fn move_phrases(log_before: &Log, moves: &[Move]) -> String {
    Vec::from_iter(moves.iter().map(|&each| move_phrase(log_before, each))).join(" / ")
}

pub fn move_phrase_in(charter: &Charter, position: &Position, chosen: Move) -> String {
    let mut victims: Vec<Colour> = position
        .captures(charter.rules(), chosen)
        .iter()
        .map(|victim| victim.0)
        .collect();
    victims.dedup();
    let Move { from, to } = chosen;
    let names = || words::list(victims.iter().map(|&victim| words::seat(charter, victim)));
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

/// The last step of a log, as a whole sentence.
pub fn last_step(log: &Log) -> Option<String> {
    let name = |colour| words::seat(log.charter(), colour);
    Some(match *log.last()? {
        Step::Drew { first, .. } => tr!("step-drew", name = name(first)),
        Step::Rolled {
            colour,
            roll: dice,
            lost: true,
            ..
        } => tr!("step-lost", name = name(colour), roll = words::roll(dice)),
        Step::Rolled {
            colour, roll: dice, ..
        } => tr!("step-rolled", name = name(colour), roll = words::roll(dice)),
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
    let name = words::seat(log.charter(), colour);
    let roll = words::roll(roll);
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
    let name = |who| words::player(charter, who);
    let cheated = |&(who, what): &(Player, Offence)| {
        tr!(
            "roster-cheated",
            name = name(who),
            offence = words::offence(what)
        )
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
        Pending::LostTurn(colour) => {
            Some(tr!("roster-lost-turn", name = words::seat(charter, colour)))
        }
        Pending::Void => Some(tr!("roster-void")),
    });
    (!sentences.is_empty()).then(|| sentences.join(" "))
}

/// How often the table went on without a player, if it ever did. The log also counts a resignation
/// that gave up a roll, which nobody would call dropping out.
pub fn drops(log: &Log, who: Player) -> Option<String> {
    let is_drop = |change: &&RosterChange| (change.dropped - change.left).contains(who);
    let count = log.changes().filter(is_drop).count();
    (count > 0).then(|| {
        tr!(
            "drops",
            name = words::player(log.charter(), who),
            count = count
        )
    })
}

/// Which of three tries comes next, if one does.
pub fn next_try(log: &Log) -> Option<String> {
    let current = log.position().current_try(log.rules())?;
    let roll = words::entry_roll(log.rules());
    Some(tr!("prompt-try", current = current, roll = roll))
}

pub fn obstacle(rules: &Rules, obstacle: Obstacle) -> String {
    match obstacle {
        Obstacle::NeedsEntryRoll => tr!("obstacle-entry", roll = words::entry_roll(rules)),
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
