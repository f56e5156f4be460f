//! Every reason is checked against its position, by playing the rolls out through the public rules.

use std::collections::{BTreeMap, BTreeSet};

use cavalcade_core::Colour::{Red, Yellow};
use cavalcade_core::{
    Advice, Colour, Danger, Finish, Game, Lane, Level, Move, Odds, Place, Ply, Position,
    PositionSetup, Reason, Review, Roll, RuleSetup, Rules, Simulation, Spot,
};
use proptest::test_runner::TestRunner;

use crate::properties::{Table, config};
use crate::scene::{Scene, place, roll, seats, step};

/// Every way in which the dice can fall.
fn throws(rules: &Rules) -> Vec<Roll> {
    match rules.setup().dice {
        1 => (1..=6).map(|face| roll(&[face])).collect(),
        _ => (0..36).map(|n| roll(&[n / 6 + 1, n % 6 + 1])).collect(),
    }
}

fn count(rules: &Rules, counts: impl Fn(Roll) -> bool) -> Odds {
    let all = throws(rules);
    Odds {
        ways: all.iter().filter(|&&roll| counts(roll)).count() as u64,
        of: all.len() as u64,
    }
}

/// `None` if that colour has no turn to come.
fn turn_of(rules: &Rules, position: &Position, colour: Colour) -> Option<Position> {
    let mut setup = PositionSetup::from(position);
    setup.turn = Some(colour);
    setup.misses = 0;
    setup.position(rules).ok()
}

/// The ways in which so many rolls can fall that let the colour to roll send a horse home.
fn capturing_ways(rules: &Rules, position: &Position, horse: Spot, rolls: u32) -> u64 {
    let all = throws(rules);
    let after = |roll, chosen| {
        let next = position.play(rules, roll, chosen).unwrap();
        if !next.horses(rules, horse.colour).contains(&horse.place) {
            (all.len() as u64).pow(rolls - 1)
        } else if rolls > 1 && next.turn() == position.turn() {
            capturing_ways(rules, &next, horse, rolls - 1)
        } else {
            0
        }
    };
    let best = |&roll: &Roll| {
        let moves = position.legal_moves(rules, roll).into_iter();
        let best = moves.map(|step| after(roll, Some(step))).max();
        best.unwrap_or_else(|| after(roll, None))
    };
    all.iter().map(best).sum()
}

fn danger(rules: &Rules, position: &Position, horse: Spot, hunters: &[Colour]) -> Odds {
    let rolls = 4 - u32::from(rules.setup().dice);
    let each = (throws(rules).len() as u64).pow(rolls);
    let (mut of, mut safe) = (1, 1);
    for &hunter in hunters {
        let is_friend = rules.side(horse.colour).any(|it| it == hunter);
        if !is_friend && let Some(turn) = turn_of(rules, position, hunter) {
            safe *= each - capturing_ways(rules, &turn, horse, rolls);
            of *= each;
        }
    }
    Odds {
        ways: of - safe,
        of,
    }
}

fn held_up(rules: &Rules, position: &Position, horse: Spot) -> Odds {
    let mut setup = RuleSetup::from(*rules);
    setup.compulsory_capture = false;
    setup.compulsory_entry = false;
    setup.back_capture = false;
    let free = Rules::try_from(setup).unwrap();
    let crowded = turn_of(&free, position, horse.colour).unwrap();
    let mut empty = PositionSetup {
        turn: Some(horse.colour),
        ..PositionSetup::default()
    };
    for colour in Colour::ALL {
        let mut horses = vec![Place::STABLE; setup.horses.into()];
        if colour == horse.colour {
            horses[0] = horse.place;
        }
        empty.horses[colour] = Some(horses);
    }
    let empty = empty.position(&free).unwrap();
    let reach = |position: &Position, roll| {
        let moves = position.legal_moves(&free, roll).into_iter();
        let landings = moves.filter(|it| it.from == horse.place).map(|it| it.to);
        landings.max().unwrap_or(horse.place)
    };
    count(rules, |roll| reach(&crowded, roll) < reach(&empty, roll))
}

/// Two legal moves of which neither ends the game.
struct Pair<'a> {
    rules: &'a Rules,
    ply: &'a Ply,
    mover: Colour,
    better: Move,
    other: Move,
    if_better: Position,
    if_other: Position,
}

impl Pair<'_> {
    fn victims(&self, chosen: Move) -> Vec<Spot> {
        let victims = self.ply.before.captures(self.rules, chosen).into_iter();
        Vec::from_iter(victims.map(|(colour, place)| Spot { colour, place }))
    }

    fn has(&self, position: &Position, horse: Spot) -> bool {
        (position.horses(self.rules, horse.colour)).contains(&horse.place)
    }

    fn is_opponent(&self, horse: Spot) -> bool {
        self.rules.side(self.mover).all(|it| it != horse.colour)
    }

    fn own(&self, place: Place) -> Spot {
        let colour = self.mover;
        Spot { colour, place }
    }

    /// Whether a move leaves its horse in the centre, or on a step with none free above it.
    fn settles(&self, position: &Position, roll: Roll, chosen: Move) -> bool {
        let after = position.play(self.rules, roll, Some(chosen)).unwrap();
        match self.rules.setup().finish {
            Finish::Centre => chosen.to == Place::CENTRE,
            Finish::TopSteps => {
                (chosen.to.get()..=62).all(|it| self.has(&after, self.own(place(it))))
            }
        }
    }

    /// `instead` is where the better move leaves the same horse.
    fn check_danger(&self, stated: &Danger, instead: Spot) {
        let (rules, all) = (self.rules, &Colour::ALL);
        assert!(self.has(&self.if_other, stated.horse) && self.has(&self.if_better, instead));
        assert_eq!(
            stated.odds,
            danger(rules, &self.if_other, stated.horse, all)
        );
        assert!(stated.odds.chance() > danger(rules, &self.if_better, instead, all).chance());
        self.check_hunters(stated, &self.if_other, all);
    }

    fn check_hunters(&self, stated: &Danger, position: &Position, colours: &[Colour]) {
        let (rules, prey) = (self.rules, (stated.horse.colour, stated.horse.place));
        let mut direct = BTreeSet::new();
        for &colour in colours {
            let Some(turn) = turn_of(rules, position, colour) else {
                continue;
            };
            let moves = throws(rules).into_iter();
            for step in moves.flat_map(|roll| turn.legal_moves(rules, roll)) {
                if turn.captures(rules, step).contains(&prey) {
                    let place = step.from;
                    direct.insert(Spot { colour, place });
                }
            }
        }
        let hunters = stated.hunters();
        assert!(!hunters.is_empty() && hunters.iter().all(|&it| self.has(position, it)));
        assert!(direct.is_empty() || Vec::from_iter(direct) == hunters);
    }

    fn check(&self, reason: Reason) {
        let (rules, better, other) = (self.rules, self.better, self.other);
        let enters_lane = |step: Move| step.from <= Place::FOOT && step.to > Place::FOOT;
        match reason {
            Reason::Capture(victim) => {
                assert!(self.victims(better).contains(&victim) && self.victims(other).is_empty());
            }
            Reason::BiggerCapture(victim) => {
                let lesser = self.victims(other).iter().map(|it| it.place).max();
                assert!(self.victims(better).contains(&victim) && lesser.unwrap() < victim.place);
            }
            Reason::LeftInReach(stated) => {
                assert_eq!(stated.horse, self.own(better.from));
                self.check_danger(&stated, self.own(better.to));
            }
            Reason::MovedIntoReach(stated) => {
                assert_eq!(stated.horse, self.own(other.to));
                let is_one_horse = better.from == other.from;
                let instead = if is_one_horse { better.to } else { other.from };
                self.check_danger(&stated, self.own(instead));
            }
            Reason::Uncovered(stated) => {
                assert_eq!(stated.horse.colour, self.mover);
                self.check_danger(&stated, stated.horse);
            }
            Reason::PartnerInReach(stated) => {
                assert_eq!(Some(stated.horse.colour), rules.partner(self.mover));
                self.check_danger(&stated, stated.horse);
            }
            Reason::Crowded(horse) => {
                let crowd = |position: &Position| {
                    let horses = position.horses(rules, self.mover).into_iter();
                    horses.filter(|&it| it == horse.place).count()
                };
                assert!(crowd(&self.if_other) > crowd(&self.if_better).max(1));
                assert!(horse.place.square(self.mover).is_some() && !rules.setup().barrage);
                assert!(horse.place != Place::START || !rules.setup().protected_starts);
            }
            Reason::GoesHome => {
                let settles = |step| self.settles(&self.ply.before, self.ply.roll, step);
                assert!(settles(better) && !settles(other));
            }
            Reason::MoreWaysHome(odds) => {
                let ways = |position| {
                    let turn = turn_of(rules, position, self.mover).unwrap();
                    count(rules, |roll| {
                        let mut moves = turn.legal_moves(rules, roll).into_iter();
                        moves.any(|step| self.settles(&turn, roll, step))
                    })
                };
                assert_eq!(odds, ways(&self.if_better));
                assert!(odds.ways > ways(&self.if_other).ways);
            }
            Reason::Chases(stated) => {
                let threat = |position| danger(rules, position, stated.horse, &[self.mover]);
                assert_eq!(stated.odds, threat(&self.if_better));
                assert!(stated.odds.chance() > threat(&self.if_other).chance());
                self.check_hunters(&stated, &self.if_better, &[self.mover]);
            }
            Reason::Overtakes(horse) => {
                let path = self.ply.before.path(rules, self.ply.roll, other);
                let square = horse.place.square(horse.colour);
                let passed = &path[..path.len() - 1];
                assert!(passed.iter().any(|it| it.square(self.mover) == square));
                assert!(self.is_opponent(horse) && self.has(&self.if_other, horse));
                let mut ahead = (horse.place.get() + 1..=56).map(place);
                assert!(ahead.any(|it| it.square(horse.colour) == other.to.square(self.mover)));
            }
            Reason::HorseOut => assert!(better.from.get() == 0 && other.from.get() > 0),
            Reason::SafeInLane => assert!(enters_lane(better) && !enters_lane(other)),
            Reason::ReachesFoot => {
                assert_ne!(rules.setup().lane, Lane::Free);
                assert!(better.to == Place::FOOT && other.to != Place::FOOT);
            }
            Reason::RareNumber(odds) => {
                let moves = |roll| self.ply.before.obstacle(rules, roll, better.from).is_none();
                assert_eq!(odds, count(rules, moves));
                assert!(better.from.step().is_some() && other.from != better.from);
                assert!(odds.chance() <= 0.5);
            }
            Reason::SavesNumber(odds) => {
                let lost = |position| {
                    let turn = turn_of(rules, position, self.mover).unwrap();
                    count(rules, |roll| turn.legal_moves(rules, roll).is_empty())
                };
                assert_eq!(odds, lost(&self.if_other));
                assert!(odds.ways > lost(&self.if_better).ways);
            }
            Reason::Blocks(horse, odds) => {
                assert!(self.is_opponent(horse) && self.has(&self.if_better, horse));
                assert_eq!(odds, held_up(rules, &self.if_better, horse));
                assert!(odds.ways > held_up(rules, &self.if_other, horse).ways);
            }
            Reason::OwnRoad(horse, odds) | Reason::PartnerRoad(horse, odds) => {
                assert_eq!(horse.colour == self.mover, reason.key() == "own_road");
                assert!(!self.is_opponent(horse) && self.has(&self.if_other, horse));
                assert_eq!(odds, held_up(rules, &self.if_other, horse));
                let instead = [horse, self.own(better.to), self.own(other.from)].into_iter();
                let mut instead = instead.filter(|&it| self.has(&self.if_better, it));
                assert!(instead.any(|it| held_up(rules, &self.if_better, it).ways < odds.ways));
            }
            Reason::GoesFurther(squares) => {
                let way = |position: &Position| -> u8 {
                    let horses = position.horses(rules, self.mover);
                    horses.iter().map(|it| it.get()).sum()
                };
                assert_eq!(way(&self.if_better) - way(&self.if_other), squares);
                assert!(squares > 0);
            }
            Reason::Close | Reason::Better | Reason::OnlyMove => panic!("that is no fact"),
        }
    }
}

/// Checks the reason for each move of a ply against the one that was made, and the other way round.
fn check_ply(rules: &Rules, ply: &Ply) -> Vec<&'static str> {
    let (Some(mover), Some(made)) = (ply.before.turn(), ply.chosen) else {
        return Vec::new();
    };
    let after = |step| ply.before.play(rules, ply.roll, Some(step)).unwrap();
    let moves = ply.before.legal_moves(rules, ply.roll).into_iter();
    let rivals = moves.filter(|&step| step != made);
    let mut keys = Vec::new();
    for (better, other) in rivals.flat_map(|rival| [(made, rival), (rival, made)]) {
        let reason = Reason::find(rules, &ply.before, ply.roll, better, other);
        let (if_better, if_other) = (after(better), after(other));
        let goes_on = |it: &Position| it.ranking() == ply.before.ranking();
        if let Some(reason) = reason
            && goes_on(&if_better)
            && goes_on(&if_other)
        {
            let pair = Pair {
                rules,
                ply,
                mover,
                better,
                other,
                if_better,
                if_other,
            };
            pair.check(reason);
            keys.push(reason.key());
        }
    }
    keys
}

#[test]
fn every_reason_is_true_of_its_position_under_any_rules() {
    const PLIES_IN_A_GAME: usize = 60;
    let seen = std::cell::RefCell::new((BTreeSet::new(), BTreeSet::new()));
    let check_game = |table: Table| {
        let (plies, (keys, games)) = (table.game(), &mut *seen.borrow_mut());
        for ply in plies.iter().step_by(plies.len().div_ceil(PLIES_IN_A_GAME)) {
            keys.extend(check_ply(&table.rules, ply));
        }
        games.insert(table.rules.setup().game);
        Ok(())
    };
    let tables = Table::any(&[Level::Random, Level::Medium]);
    (TestRunner::new(config(300)).run(&tables, check_game)).unwrap();
    let (keys, games) = seen.into_inner();
    assert_eq!((keys.len(), games.len()), (20, 5), "{keys:?}");
}

#[test]
fn danger_counts_extra_rolls_and_tries() {
    let odds = |game, red: &[u8], yellow: &[u8]| {
        let Scene { rules, position } = Scene::new(game, &[red, yellow]);
        let (colour, place) = (Red, place(red[0]));
        let odds = Danger::of(&rules, &position, Spot { colour, place }).odds;
        (odds.ways, odds.of)
    };
    // Red's 40 is yellow's 12, and red's 29 is yellow's start.
    assert_eq!(odds("petits-chevaux horses=1", &[40], &[9]), (36, 216));
    assert_eq!(odds("petits-chevaux horses=1", &[40], &[4]), (6, 216));
    assert_eq!(odds("petits-chevaux horses=1", &[29], &[0]), (91, 216));
    assert_eq!(odds("petits-chevaux horses=1", &[40], &[13]), (0, 216));
    assert_eq!(odds("ca-ngua horses=2", &[40, 39], &[9, 62]), (1, 216));
}

#[test]
fn a_hint_saves_the_leader_and_names_its_hunters() {
    let Scene { rules, position } = Scene::new("petits-chevaux horses=2", &[&[5, 50], &[17, 18]]);
    let hint = Advice::hint(&rules, &position, roll(&[5])).unwrap();
    let Reason::LeftInReach(danger) = hint.reason else {
        panic!("{hint:?}");
    };
    assert_eq!((hint.best, hint.other), (step(50, 55), step(5, 10)));
    let hunters = danger.hunters().into_iter();
    let hunters = Vec::from_iter(hunters.map(|it| (it.colour, it.place.get())));
    assert_eq!(hunters, [(Yellow, 17), (Yellow, 18)]);
}

#[test]
fn no_reason_is_made_up() {
    let Scene { rules, position } = Scene::new("petits-chevaux horses=2", &[&[5, 9], &[60, 63]]);
    let reason = |position| Advice::hint(&rules, position, roll(&[2])).unwrap().reason;
    assert_eq!(reason(&position), Reason::Close);
    let forced = Scene::new("petits-chevaux horses=2", &[&[0, 9], &[60, 63]]).position;
    assert_eq!(reason(&forced), Reason::OnlyMove);
}

/// Prints and returns the share of the chance that `medium` gives away whose reason names a fact.
fn share_explained(game: Game, players: usize, games: u64) -> f32 {
    let rules = game.rules();
    let series = Simulation::new(&rules, &seats(&vec![Level::Medium; players]), 28).unwrap();
    let mut costs = BTreeMap::<_, f32>::new();
    let (mut explained, mut all) = (0.0, 0.0);
    for number in 0..games {
        let has_choice = |ply: &Ply| ply.before.legal_moves(&rules, ply.roll).len() > 1;
        let plies = Vec::from_iter(series.game(number).filter(has_choice));
        for mistake in Review::of(&rules, &plies).mistakes {
            *costs.entry(mistake.reason.key()).or_default() += mistake.cost;
            explained += mistake.reason.topic().map_or(0.0, |_| mistake.cost);
            all += mistake.cost;
        }
    }
    let percent = |cost: f32| 100.0 * cost / all;
    let parts = (costs.iter()).map(|(key, &cost)| format!("{key} {:.0}", percent(cost)));
    let parts = Vec::from_iter(parts).join(", ");
    println!("{game}, {players}: {:.1}% ({parts})", percent(explained));
    explained / all
}

#[test]
fn most_of_what_medium_gives_away_is_explained() {
    for game in Game::ALL {
        assert!(share_explained(game, 4, 3) >= 0.85, "{game}");
    }
}

#[test]
#[ignore = "reviews 750 games; shows its table with --nocapture"]
fn the_coach_explains_most_of_what_medium_gives_away_at_every_table() {
    let shares = Game::ALL.map(|it| [share_explained(it, 2, 100), share_explained(it, 4, 50)]);
    assert!(shares.as_flattened().iter().all(|&share| share >= 0.85));
}

#[test]
#[ignore = "a benchmark"]
fn the_coach_gives_a_hint_quickly() {
    let mut times = Vec::new();
    for game in Game::ALL {
        let rules = game.rules();
        let series = Simulation::new(&rules, &seats(&[Level::Medium; 4]), 1).unwrap();
        let has_choice = |ply: &Ply| ply.before.legal_moves(&rules, ply.roll).len() > 1;
        for ply in (0..3).flat_map(|it| series.game(it)).filter(has_choice) {
            let time = |_| {
                let start = std::time::Instant::now();
                std::hint::black_box(Advice::hint(&rules, &ply.before, ply.roll));
                start.elapsed()
            };
            times.extend((0..3).map(time).min());
        }
    }
    times.sort();
    let (count, median) = (times.len(), times[times.len() / 2]);
    println!(
        "{count} hints: median {median:.2?}, longest {:.2?}",
        times[count - 1]
    );
}
