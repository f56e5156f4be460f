//! Plays a game straight through the log, with no network.

use std::sync::LazyLock;

use cavalcade_core::protocol::{ByPlayer, Chain, Claim, Draft, Share, Statement};
use cavalcade_core::{
    Charter, Colour, Holder, Identity, Level, Log, Name, Phase, Player, Record, Rules, Seat,
    Signatory, Terms,
};

pub static PLAYERS: LazyLock<ByPlayer<(Identity, Chain)>> = LazyLock::new(|| {
    let mut seed = [0; 32];
    ByPlayer::from_fn(|_| {
        seed[0] += 1;
        let identity = Identity::from_seed(seed);
        let chain = Chain::new(identity.key(), seed);
        (identity, chain)
    })
});

/// The seed goes into the names, and so into the game's id and its dice.
pub fn charter(rules: Rules, people: usize, computers: usize, seed: u32) -> Charter {
    let name = Name::new(&format!("Nguyễn {seed}")).expect("a plain name");
    let players = Player::ALL.into_iter().take(people);
    let holders = (players.clone().map(|it| Holder::Person(it, name.clone())))
        .chain(vec![Holder::Computer(Level::Medium); computers]);
    let seat = |(colour, holder)| Seat { colour, holder };
    let signatory = |player| Signatory {
        name: name.clone(),
        key: PLAYERS[player].0.key(),
        anchor: PLAYERS[player].1.anchor(),
    };
    let draft = Draft {
        version: 1,
        terms: Terms::new(rules),
        seats: Colour::ALL.into_iter().zip(holders).map(seat).collect(),
        signatories: players.clone().map(signatory).collect(),
    };
    let signatures = players.map(|it| draft.sign(&PLAYERS[it].0)).collect();
    Charter::try_from((draft, signatures)).expect("a valid charter")
}

/// The record of a whole game between four people who play as `medium` does.
pub fn four_people(rules: Rules, seed: u32) -> Record {
    let mut log = Log::new(charter(rules, 4, 0, seed));
    loop {
        if let Phase::Move(roll) = log.phase() {
            let chosen = Level::Medium.choose(log.rules(), log.position(), roll);
            log = chosen
                .and_then(|chosen| log.moved(chosen).ok())
                .expect("a legal move");
        }
        let is_over = log.phase() == Phase::Over;
        let reveals = ByPlayer::from_fn(|signer| {
            let ((identity, chain), number) = (&PLAYERS[signer], log.roll_number());
            let link = if is_over { None } else { chain.link(number) };
            let claim = Claim::Reveal(log.mark(), link.map(|link| Share { number, link }));
            let statement = Statement {
                signer,
                view: 0,
                claim,
            };
            Some(statement.sign(log.charter().id(), identity))
        });
        if is_over {
            return Record::new(log, reveals.values().cloned().collect()).expect("all have signed");
        }
        log = log.rolled(&reveals).expect("all have revealed");
    }
}
