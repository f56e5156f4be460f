//! The coach's sentences. A horse is named by what can be seen of it, since squares have no numbers.

use cavalcade_core::{Advice, Danger, Mistake, Move, Odds, Place, Position, Reason, Rules, Topic};

use super::{tr, words};

/// What to do and why, before the move is made.
pub fn hint(rules: &Rules, advice: &Advice) -> String {
    let horse = horse_to_move(rules, advice);
    let why = why(rules, advice);
    tr!("advice-hint", horse = horse, why = why)
}

/// The same afterwards, for somebody who made the other move.
pub fn better(rules: &Rules, advice: &Advice) -> String {
    let horse = horse_to_move(rules, advice);
    let why = why(rules, advice);
    tr!("advice-better", horse = horse, why = why)
}

/// What a mistake cost, and what was better.
pub fn mistake(rules: &Rules, mistake: &Mistake) -> String {
    let (whole, tenths) = words::cost(mistake);
    let cost = tr!("replay-mistake", whole = whole, tenths = tenths);
    format!("{cost} {}", better(rules, &mistake.advice()))
}

pub fn topic(topic: Topic) -> String {
    match topic {
        Topic::Capture => tr!("topic-capture"),
        Topic::Danger => tr!("topic-danger"),
        Topic::Stable => tr!("topic-stable"),
        Topic::Lane => tr!("topic-lane"),
        Topic::Road => tr!("topic-road"),
        Topic::Partner => tr!("topic-partner"),
    }
}

/// The horse on this place, of the colour that is to move.
pub fn horse(rules: &Rules, position: &Position, place: Place) -> String {
    let horses = position.turn().map(|turn| position.horses(rules, turn));
    let mut ring = Vec::from_iter(horses.into_iter().flatten());
    ring.retain(|it| (Place::START..=Place::FOOT).contains(it));
    let ahead = ring.iter().filter(|&&it| it > place).count();
    let is_last = ring.iter().all(|&it| it >= place);
    match (place.step(), ahead) {
        (Some(step), _) => tr!("which-step", step = step),
        _ if place == Place::STABLE => tr!("which-stable"),
        (_, 0) if is_last => tr!("which-only"),
        (_, 0) => tr!("which-leading"),
        _ if is_last => tr!("which-last"),
        (_, 1) => tr!("which-second"),
        _ => tr!("which-third"),
    }
}

/// A move, in words that follow "move".
pub fn horse_and_way(rules: &Rules, position: &Position, Move { from, to }: Move) -> String {
    let horse = horse(rules, position, from);
    match to.step() {
        _ if from == Place::STABLE => horse,
        _ if to == Place::CENTRE => tr!("way-centre", horse = horse),
        Some(step) => tr!("way-step", horse = horse, step = step),
        None if to < from => tr!("way-back", horse = horse, squares = from.get() - to.get()),
        None => tr!("way-on", horse = horse, squares = to.get() - from.get()),
    }
}

/// Its way is told only if it has several.
fn horse_to_move(rules: &Rules, advice: &Advice) -> String {
    let (position, best) = (&advice.position, advice.best);
    let moves = position.legal_moves(rules, advice.roll).into_iter();
    if moves.filter(|step| step.from == best.from).count() > 1 {
        horse_and_way(rules, position, best)
    } else {
        horse(rules, position, best.from)
    }
}

fn why(rules: &Rules, advice: &Advice) -> String {
    // A reason names a horse by where the other move leaves it.
    let own = |place: Place| {
        let Move { from, to } = advice.other;
        let place = if place == to { from } else { place };
        if place == advice.best.from {
            tr!("which-same")
        } else {
            horse(rules, &advice.position, place)
        }
    };
    let risk = |danger: Danger| chance(danger.odds);
    match advice.reason {
        Reason::Capture(_) => tr!("why-capture"),
        Reason::BiggerCapture(_) => tr!("why-bigger-capture"),
        Reason::LeftInReach(it) => {
            let hunters = it.hunters().len();
            tr!("why-left-in-reach", hunters = hunters, chance = risk(it))
        }
        Reason::MovedIntoReach(it) => {
            let horse = own(it.horse.place);
            tr!("why-moved-into-reach", horse = horse, chance = risk(it))
        }
        Reason::Uncovered(it) => {
            let horse = horse(rules, &advice.position, it.horse.place);
            tr!("why-uncovered", horse = horse, chance = risk(it))
        }
        Reason::PartnerInReach(it) => tr!("why-partner-in-reach", chance = risk(it)),
        Reason::Crowded(_) => tr!("why-crowded"),
        Reason::Chases(it) => tr!("why-chases", chance = risk(it)),
        Reason::Overtakes(_) => tr!("why-overtakes", horse = own(advice.other.to)),
        Reason::HorseOut => tr!("why-horse-out"),
        Reason::SafeInLane => tr!("why-safe-in-lane"),
        Reason::GoesHome => tr!("why-goes-home"),
        Reason::MoreWaysHome(odds) => tr!("why-more-ways-home", rolls = rolls(odds)),
        Reason::ReachesFoot => tr!("why-reaches-foot"),
        Reason::RareNumber(odds) => tr!("why-rare-number", rolls = rolls(odds)),
        Reason::SavesNumber(odds) => tr!("why-saves-number", rolls = rolls(odds)),
        Reason::Blocks(_, odds) => tr!("why-blocks", rolls = rolls(odds)),
        Reason::OwnRoad(it, odds) => {
            tr!("why-own-road", horse = own(it.place), rolls = rolls(odds))
        }
        Reason::PartnerRoad(_, odds) => tr!("why-partner-road", rolls = rolls(odds)),
        Reason::GoesFurther(squares) => tr!("why-goes-further", squares = squares),
        Reason::Close => tr!("why-close"),
        Reason::Better => tr!("why-better"),
        Reason::OnlyMove => tr!("why-only-move"),
    }
}

/// Such as "1 chance in 3".
fn chance(odds: Odds) -> String {
    let (ways, of) = rounded(odds);
    tr!("odds-chance", ways = ways, of = of)
}

/// Such as "4 rolls in 6", which is exact.
fn rolls(Odds { ways, of }: Odds) -> String {
    tr!("odds-rolls", ways = ways, of = of)
}

/// Such as "1 in 3", for a label on the board.
pub fn briefly(odds: Odds) -> String {
    let (ways, of) = rounded(odds);
    tr!("odds-briefly", ways = ways, of = of)
}

/// One in so many, or else tenths, since "1 in 2" would be too rough for 4 in 10 or 6 in 10.
fn rounded(odds: Odds) -> (u32, u32) {
    let chance = odds.chance();
    match (10.0 * chance).round() as u32 {
        ..=3 | 5 => (1, chance.recip().round() as u32),
        tenths => (tenths, 10),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_chance_is_said_in_round_numbers() {
        let said = [1, 36, 66, 91, 108, 152].map(|ways| rounded(Odds { ways, of: 216 }));
        assert_eq!(said, [(1, 216), (1, 6), (1, 3), (4, 10), (1, 2), (7, 10)]);
    }
}
