//! Records and evenings that are played straight through the log, for tests that need many.

use std::fs;
use std::path::Path;
use std::sync::LazyLock;

use cavalcade_core::protocol::{ByPlayer, Chain, Claim, Draft, Label, Share, Statement};
use cavalcade_core::{
    Charter, Colour, DealtTable, Evening, Game, Heading, Holder, Identity, Level, Log, Name, Phase,
    Player, Record, Round, RoundDraft, RuleSetup, Rules, Seat, Signatory, Terms,
};

/// The first is the one under test.
static SCREENS: LazyLock<[(Identity, Chain); 8]> = LazyLock::new(|| {
    std::array::from_fn(|screen| {
        let identity = Identity::from_seed([screen as u8; 32]);
        let chain = Chain::new(identity.key(), [screen as u8; 32]);
        (identity, chain)
    })
});

/// The number of a screen, and a name. The first person named at a screen owns it.
pub type Sitter<'a> = (usize, &'a str);

fn name(text: &str) -> Name {
    Name::new(text).unwrap()
}

/// A one-horse game. The computer joins somebody who is alone.
pub fn game(people: &[Sitter], seed: u32) -> Record {
    let mut setup = RuleSetup::of(Game::CaNguaTwoDice);
    setup.horses = 1;
    game_of(setup.try_into().unwrap(), people, seed)
}

/// The seed, from 1 to 3600, is the turn timer, and so changes the game's id and its dice.
pub fn game_of(rules: Rules, people: &[Sitter], seed: u32) -> Record {
    let (mut screens, mut signatories, mut holders) = (Vec::new(), Vec::new(), Vec::new());
    for &(screen, who) in people {
        if !screens.contains(&screen) {
            screens.push(screen);
            signatories.push(Signatory {
                name: name(who),
                key: SCREENS[screen].0.key(),
                anchor: SCREENS[screen].1.anchor(),
            });
        }
        let player = screens.iter().position(|&it| it == screen).unwrap();
        holders.push(Holder::Person(Player::ALL[player], name(who)));
    }
    holders.resize(people.len().max(2), Holder::Computer(Level::Medium));
    let seat = |(colour, holder)| Seat { colour, holder };
    let draft = Draft {
        version: 1,
        terms: Terms {
            timer_seconds: Some(seed),
            ..Terms::new(rules)
        },
        seats: Colour::ALL.into_iter().zip(holders).map(seat).collect(),
        signatories,
    };
    let signatures = screens.iter().map(|&it| draft.sign(&SCREENS[it].0));
    let charter = Charter::try_from((draft.clone(), signatures.collect())).unwrap();
    play(Log::new(charter), &screens)
}

fn play(mut log: Log, screens: &[usize]) -> Record {
    loop {
        if let Phase::Move(roll) = log.phase() {
            let chosen = Level::Medium.choose(log.rules(), log.position(), roll);
            log = log.moved(chosen.unwrap()).unwrap();
        }
        let (is_over, number) = (log.phase() == Phase::Over, log.roll_number());
        let mut reveals = ByPlayer::default();
        for (signer, &screen) in Player::ALL.into_iter().zip(screens) {
            let (identity, chain) = &SCREENS[screen];
            let link = if is_over { None } else { chain.link(number) };
            let statement = Statement {
                signer,
                view: 0,
                claim: Claim::Reveal(log.mark(), link.map(|link| Share { number, link })),
            };
            reveals[signer] = Some(statement.sign(log.charter().id(), identity));
        }
        if is_over {
            return Record::new(log, reveals.values().cloned().collect()).unwrap();
        }
        log = log.rolled(&reveals).unwrap();
    }
}

/// These rounds of games, on that day of a room. It is a party if a round has several tables.
pub fn evening(room: Option<&str>, day: u64, rounds: &[Vec<Record>]) -> Evening {
    let mut evening = Evening::default();
    for (number, records) in (1..).zip(rounds) {
        let table = |record: &Record| DealtTable {
            game: record.log().charter().id(),
            keys: Vec::from_iter(record.log().charter().signatories().map(|it| it.1.key)),
        };
        let draft = RoundDraft {
            room: Label::Room.hash(&room),
            opened_at: 1_800_000_000 + day * 86_400,
            number,
            tables: records.iter().map(table).collect(),
        };
        let screen = |key| SCREENS.iter().find(|it| it.0.key() == key).unwrap();
        let signatures = Vec::from_iter(draft.keys().map(|key| screen(key).0.sign(draft.id())));
        assert!(evening.add_round(Round::try_from((draft, signatures)).unwrap()));
        assert!(records.iter().all(|record| evening.add_record(record)));
    }
    evening.set_heading(Heading {
        name: room.map(name),
        is_party: rounds.iter().any(|tables| tables.len() > 1),
        dealt: rounds.len() as u32,
        closed: 0,
    });
    evening
}

/// Makes a data folder that of the first screen.
pub fn own(folder: &Path) {
    let seed = hex::encode(SCREENS[0].0.seed());
    write(
        folder,
        "identity",
        format!("cavalcade identity 1\n{seed}\n"),
    );
}

pub fn store(folder: &Path, record: &Record) {
    let id = record.log().charter().id();
    write(
        folder,
        &format!("records/{id:.16}.cavalcade"),
        record.to_bytes(),
    );
}

/// As a room does: the evening, and the records of the first screen's own games.
pub fn store_evening(folder: &Path, evening: &Evening) {
    for (record, _) in evening.records() {
        if (record.log().charter().player_with(SCREENS[0].0.key())).is_some() {
            store(folder, record);
        }
    }
    let id = evening.id().unwrap();
    write(
        folder,
        &format!("evenings/{id:.16}.cavalcade"),
        evening.to_bytes(),
    );
}

pub fn write(folder: &Path, file: &str, bytes: impl AsRef<[u8]>) {
    let path = folder.join(file);
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(path, bytes).unwrap();
}
