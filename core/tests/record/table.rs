//! Plays, leaves and records a game step by step.
#![expect(clippy::unwrap_used, reason = "the helpers of tests may panic too")]

use cavalcade_core::protocol::{
    ByPlayer, Change, Claim, HaltClaim, Progress, Proof, Share, Signed, Statement,
};
use cavalcade_core::{
    Colour, Game, Level, Log, Outcome, Phase, Player, Players, Record, RuleSetup,
};

use crate::play::{PLAYERS, charter};

pub const AN: Player = Player::ALL[0];
pub const ZOE: Player = Player::ALL[1];
pub const BINH: Player = Player::ALL[2];
pub const LEA: Player = Player::ALL[3];

/// A one-horse game between these many people, then these many computers.
pub fn game(people: usize, computers: usize, rule: Option<(&str, &str)>, seed: u32) -> Log {
    let mut setup = RuleSetup::of(Game::PetitsChevaux);
    for (key, value) in rule.into_iter().chain([("horses", "1")]) {
        setup.set(key, value).unwrap();
    }
    Log::new(charter(setup.try_into().unwrap(), people, computers, seed))
}

pub fn sign(log: &Log, signer: Player, view: u32, claim: Claim) -> Signed {
    let statement = Statement {
        signer,
        view,
        claim,
    };
    statement.sign(log.charter().id(), &PLAYERS[signer].0)
}

pub fn reveals(log: &Log) -> ByPlayer<Option<Signed>> {
    ByPlayer::from_fn(|player| {
        let number = log.roll_number();
        let link = PLAYERS[player].1.link(number);
        let claim = Claim::Reveal(log.mark(), link.map(|link| Share { number, link }));
        (log.present().contains(player)).then(|| sign(log, player, 0, claim))
    })
}

pub fn step(log: &Log) -> Log {
    let Phase::Move(roll) = log.phase() else {
        return log.rolled(&reveals(log)).unwrap();
    };
    let chosen = Level::Medium.choose(log.rules(), log.position(), roll);
    log.moved(chosen.unwrap()).unwrap()
}

pub fn play_until(mut log: Log, stops: impl Fn(&Log) -> bool) -> Log {
    while !stops(&log) {
        log = step(&log);
    }
    log
}

pub fn a_little(log: Log) -> Log {
    play_until(log, |log| log.rolls() >= 6 && log.phase() == Phase::Roll)
}

pub fn to_the_end(log: Log) -> Log {
    play_until(log, |log| log.phase() == Phase::Over)
}

pub fn farewell(settled: &Log, seen: &Log, player: Player) -> Signed {
    let halt = HaltClaim {
        reached: Progress {
            view: 0,
            steps: seen.steps(),
        },
        head: seen.mark().head,
        settled: settled.mark(),
        first_secret: 0,
        blames: Players::NONE,
        welcomes: Players::NONE,
        leaving: true,
        evidence: seen.head(),
    };
    sign(seen, player, 1, Claim::Halt(halt))
}

pub fn leave(log: &Log, player: Player) -> Log {
    let change = Change {
        present: log.present() - player,
        farewells: vec![farewell(log, log, player)],
        ..Change::default()
    };
    log.changed(change).unwrap()
}

pub fn expel(log: &Log, player: Player) -> Log {
    let stories = [log, log.before().unwrap()].map(|at| Claim::Accept(at.mark()));
    let [one, other] = stories.map(|claim| sign(log, player, 1, claim));
    let change = Change {
        present: log.present() - player,
        proofs: vec![Proof::two_stories(&one, &other).unwrap()],
        ..Change::default()
    };
    log.changed(change).unwrap()
}

/// The record of a log that everybody has signed, with the roll that this made.
pub fn record(settled: &Log) -> Record {
    let seals = reveals(settled).values().cloned().collect();
    Record::new(step(settled), seals).unwrap()
}

pub fn ranks(outcome: &Outcome) -> Vec<(Colour, Option<usize>)> {
    let standings = outcome.standings.iter();
    standings.map(|it| (it.colour, it.rank)).collect()
}

/// The log after the table has gone on without a player. The floor changes the dice to come.
pub fn drop_out(log: &Log, player: Player, floor: u32) -> Log {
    let change = Change {
        present: log.present() - player,
        floor,
        ..Change::default()
    };
    log.changed(change).unwrap()
}

/// The record of a log whose end everybody present has signed.
pub fn sealed(log: &Log) -> Record {
    Record::new(log.clone(), reveals(log).values().cloned().collect()).unwrap()
}

pub fn player_at(log: &Log, colour: Colour) -> Player {
    log.charter().seat(colour).unwrap().player().unwrap()
}

/// This player's word that another has walked out.
pub fn walk_out(log: &Log, signer: Player, on: Player) -> Signed {
    sign(log, signer, 0, Claim::WalkedOut(log.mark(), on))
}
