use std::error::Error;
use std::fmt::{Debug, Display};
use std::hash::Hash as Hashable;
use std::ops::{BitAnd, BitOr, Deref, IndexMut, Sub};
use std::str::FromStr;
use std::time::Duration;

use cavalcade_core::*;
use serde::Serialize;
use serde::de::DeserializeOwned;

const _: u32 = PROTOCOL_VERSION;
const _: fn(GameId) -> Hash = |id| id;
const _: fn(Name) -> PlainText<32> = |name| name;

implements!(Account: Copy, Debug, Default, PartialEq, Serialize);
open_struct! { Account {
    start: f32, luck: f32, choices: f32, others_choices: f32, end: f32, decisions: u32,
    best_moves: u32,
}}

implements! {
    ByColour<u8>: Copy, Debug, Default, Eq, Hashable, Serialize, DeserializeOwned,
    IndexMut<Colour, Output = u8>
}
items! { ByColour<u8> {
    fn from_fn(value: impl FnMut(Colour) -> u8) -> ByColour<u8>;
    fn iter(it: &ByColour<u8>) -> impl DoubleEndedIterator<Item = (Colour, &u8)> + Clone;
}}

implements!(Charter: Clone, Debug, Eq, Serialize, DeserializeOwned);
items! { Charter {
    fn id(it: &Charter) -> GameId;
    fn terms(it: &Charter) -> &Terms;
    fn rules(it: &Charter) -> &Rules;
    fn seats(it: &Charter) -> &[Seat];
    fn seat(it: &Charter, colour: Colour) -> Option<&Seat>;
    fn colours_of(it: &Charter, player: Player) -> impl Iterator<Item = Colour>;
    fn players(it: &Charter) -> Players;
    fn signatories(it: &Charter) -> impl Iterator<Item = (Player, &Signatory)>;
    fn signatory(it: &Charter, player: Player) -> Option<&Signatory>;
    fn player_with(it: &Charter, key: PlayerKey) -> Option<Player>;
}}

implements!(CharterError: Clone, Eq, Error, From<PositionError>);
open_enum! { CharterError {
    Version(u32), Seats, Players, FirstHasNoSeat(Colour), Timer(u32), Copied(Name), Unsigned,
    Position(PositionError),
}}

implements! {
    Colour: Copy, Debug, Ord, Hashable, Serialize, DeserializeOwned, Display,
    FromStr<Err = UnknownName>
}
closed_enum!(Colour {
    Red,
    Green,
    Yellow,
    Blue
});
items! { Colour {
    const ALL: [Colour; 4];
    const fn name(it: Colour) -> &'static str;
    const fn next(it: Colour) -> Colour;
}}

implements!(DecodeError: Clone, Eq, Error);
open_enum!(DecodeError { TooLarge(usize), Malformed(String), NotCanonical });

implements!(Entry: Copy, Debug, Eq, Hashable, Display, FromStr<Err = UnknownName>);
closed_enum!(Entry { Six, OneOrSix });
items! { Entry {
    const ALL: [Entry; 2];
    const fn name(it: Entry) -> &'static str;
}}

implements!(ExtraRoll: Copy, Debug, Eq, Hashable, Display, FromStr<Err = UnknownName>);
closed_enum!(ExtraRoll { Off, Six, Entry });
items! { ExtraRoll {
    const ALL: [ExtraRoll; 3];
    const fn name(it: ExtraRoll) -> &'static str;
}}

implements!(Finish: Copy, Debug, Eq, Hashable, Display, FromStr<Err = UnknownName>);
closed_enum!(Finish { Centre, TopSteps });
items! { Finish {
    const ALL: [Finish; 2];
    const fn name(it: Finish) -> &'static str;
}}

implements! {
    Game: Copy, Debug, Default, Ord, Hashable, Serialize, DeserializeOwned, Into<&'static str>,
    TryFrom<String, Error = UnknownName>, Display, FromStr<Err = UnknownName>
}
closed_enum! { Game {
    PetitsChevaux, CaNgua, CaNguaTwoDice, PetitsChevauxTraditional, CaNguaTraditional,
}}
items! { Game {
    const ALL: [Game; 5];
    const fn name(it: Game) -> &'static str;
    fn rules(it: Game) -> Rules;
}}

implements!(Grade: Copy, Debug, PartialEq);
open_struct!(Grade {
    decisions: usize,
    mean_loss: f64
});

implements!(Hash: Copy, Ord, Hashable, Serialize, DeserializeOwned, Display, Debug);
items! { Hash {
    const fn as_bytes(it: &Hash) -> &[u8; 32];
}}

implements!(Holder: Clone, Debug, Eq, Serialize, DeserializeOwned);
closed_enum!(Holder { Person(Player, Name), Computer(Level) });

implements!(Horses: Copy, Debug, Eq, Deref<Target = [Place]>, IntoIterator<Item = Place>);

implements!(Identity: Clone, Debug);
items! { Identity {
    fn from_seed(seed: [u8; 32]) -> Identity;
    fn seed(it: &Identity) -> [u8; 32];
    fn key(it: &Identity) -> PlayerKey;
}}

implements!(IllegalMove: Copy, Eq, Error);
open_enum!(IllegalMove { GameOver, WrongDice, MustMove, NotAllowed(Move) });

implements!(Lane: Copy, Debug, Eq, Hashable, Display, FromStr<Err = UnknownName>);
closed_enum!(Lane {
    Free,
    Numbered,
    NumberedSkip
});
items! { Lane {
    const ALL: [Lane; 3];
    const fn name(it: Lane) -> &'static str;
}}

implements! {
    Level: Copy, Debug, Ord, Hashable, Serialize, DeserializeOwned, Display,
    FromStr<Err = UnknownName>
}
closed_enum!(Level {
    Random,
    Easy,
    Medium,
    Hard,
    Champion
});
items! { Level {
    const ALL: [Level; 5];
    const fn name(it: Level) -> &'static str;
    fn choose(it: Level, rules: &Rules, position: &Position, roll: Roll) -> Option<Move>;
}}

implements!(Link: Copy, Debug, Eq, Hashable, Serialize, DeserializeOwned, Display);

implements!(Log: Clone, Eq, Debug);
items! { Log {
    fn new(charter: Charter) -> Log;
    fn charter(it: &Log) -> &Charter;
    fn rules(it: &Log) -> &Rules;
    fn mark(it: &Log) -> Mark;
    fn steps(it: &Log) -> u32;
    fn position(it: &Log) -> &Position;
    fn phase(it: &Log) -> Phase;
    fn roll_number(it: &Log) -> u32;
    fn members(it: &Log) -> Players;
    fn present(it: &Log) -> Players;
    fn has_used_up_returns(it: &Log, player: Player) -> bool;
    fn last(it: &Log) -> Option<&Step>;
    fn before(it: &Log) -> Option<&Log>;
    fn rewind(it: &Log) -> impl Iterator<Item = &Log>;
    fn at(it: &Log, steps: u32) -> Option<&Log>;
    fn find(it: &Log, mark: Mark) -> Option<&Log>;
    fn since(it: &Log, steps: u32) -> Vec<&Log>;
    fn head(it: &Log) -> Hash;
    fn plies(it: &Log) -> Vec<Ply>;
    fn rolls(it: &Log) -> usize;
    fn drops(it: &Log) -> ByColour<u32>;
    fn changes(it: &Log) -> impl Iterator<Item = &RosterChange>;
    fn chooser(it: &Log) -> Option<Mover>;
    fn mover(it: &Log) -> Option<Mover>;
}}

implements!(LogError: Copy, Eq, Error, From<IllegalMove>);
open_enum! { LogError {
    Unexpected, MissingLink, FalseLink, BadSignature, Illegal(IllegalMove), NoQuorum, BadProof,
    BadChange,
}}

implements!(Mark: Copy, Debug, Eq, Hashable, Serialize, DeserializeOwned);
closed_struct!(Mark {
    steps: u32,
    head: Hash
});

implements!(Mistake: Copy, Debug, PartialEq);
open_struct! { Mistake {
    ply: usize, colour: Colour, position: Position, roll: Roll, played: Move, better: Move,
    cost: f32,
}}

implements!(Move: Copy, Debug, Ord, Hashable, Serialize, DeserializeOwned, Display);
closed_struct!(Move {
    from: Place,
    to: Place
});

implements!(MoveList: Copy, Deref<Target = [Move]>, IntoIterator<Item = Move>, Default, Eq, Debug);

implements!(Mover: Copy, Debug, Eq, Hashable);
closed_enum!(Mover { Person(Player), Computer(Level) });

implements!(Obstacle: Copy, Debug, Eq, Hashable);
closed_enum! { Obstacle {
    NeedsEntryRoll, Blocked(Place), Overshoots, MustStopAtFoot, NeedsNumber(u8), BouncesNowhere,
    CaptureIsCompulsory, AlreadyHome,
}}

implements!(Offence: Copy, Debug, Eq, Hashable, Display);
open_enum!(Offence {
    TwoStories,
    FalseLink,
    IllegalMove,
    OutOfTurn
});

implements!(Origin: Clone, Debug, Eq, Serialize, DeserializeOwned);
items! { Origin {
    const fn game(it: &Origin) -> GameId;
    const fn mark(it: &Origin) -> Mark;
    fn at(log: &Log) -> Origin;
}}

implements!(Pending: Copy, Debug, Eq);
closed_enum!(Pending { Kept, LostTurn(Colour), Void });

implements!(Phase: Copy, Debug, Eq, Hashable);
closed_enum!(Phase { Draw, Roll, Move(Roll), Over });

implements! {
    Place: Copy, Debug, Ord, Hashable, Serialize, DeserializeOwned,
    TryFrom<u8, Error = PositionError>, Into<u8>, Display
}
items! { Place {
    const STABLE: Place;
    const START: Place;
    const FOOT: Place;
    const CENTRE: Place;
    const fn new(place: u8) -> Option<Place>;
    const fn get(it: Place) -> u8;
    const fn square(it: Place, colour: Colour) -> Option<u8>;
    const fn step(it: Place) -> Option<u8>;
}}

implements! {
    PlainText<9>: Clone, Debug, Ord, Hashable, Serialize, DeserializeOwned,
    TryFrom<String, Error = TextError>, FromStr<Err = TextError>, Display
}
items! { PlainText<9> {
    const MAX_CHARS: usize;
    fn new(typed: &str) -> Result<PlainText<9>, TextError>;
    fn as_str(it: &PlainText<9>) -> &str;
}}

implements! {
    Player: Copy, Debug, Ord, Hashable, Serialize, DeserializeOwned,
    TryFrom<u8, Error = &'static str>
}
items! { Player {
    const ALL: [Player; 4];
}}

implements!(PlayerKey: Copy, Ord, Hashable, Serialize, DeserializeOwned, Display, Debug);
items! { PlayerKey {
    const fn from_bytes(bytes: [u8; 32]) -> PlayerKey;
    const fn as_bytes(it: &PlayerKey) -> &[u8; 32];
}}

implements! {
    Players: Copy, Default, Eq, Hashable, Serialize, DeserializeOwned,
    TryFrom<u8, Error = &'static str>, From<Player>, FromIterator<Player>, BitAnd<Output = Players>,
    BitOr<Players, Output = Players>, BitOr<Player, Output = Players>, Sub<Players, Output = Players>,
    Sub<Player, Output = Players>, Debug
}
items! { Players {
    const NONE: Players;
    const fn contains(it: Players, player: Player) -> bool;
    const fn len(it: Players) -> usize;
    const fn is_empty(it: Players) -> bool;
    fn iter(it: Players) -> impl Iterator<Item = Player> + Clone;
    fn filter(it: Players, keep: impl FnMut(Player) -> bool) -> Players;
    fn is_quorum_of(it: Players, members: Players) -> bool;
}}

implements!(Ply: Copy, Debug, Eq, Hashable);
closed_struct!(Ply { before: Position, roll: Roll, chosen: Option<Move>, after: Position });

implements!(Position: Copy, Debug, Eq, Hashable);
items! { Position {
    const fn turn(it: &Position) -> Option<Colour>;
    const fn misses(it: &Position) -> u8;
    fn path(it: &Position, rules: &Rules, roll: Roll, chosen: Move) -> Vec<Place>;
    fn why_not(it: &Position, rules: &Rules, roll: Roll, from: Place) -> Option<Obstacle>;
    fn start(rules: &Rules, colours: &[Colour], first: Colour) -> Result<Position, PositionError>;
    fn plays(it: &Position, colour: Colour) -> bool;
    fn horses(it: &Position, rules: &Rules, colour: Colour) -> Horses;
    fn ranking(it: &Position) -> &[Colour];
    fn legal_moves(it: &Position, rules: &Rules, roll: Roll) -> MoveList;
    fn play(it: &Position, rules: &Rules, roll: Roll, chosen: Option<Move>)
        -> Result<Position, IllegalMove>;
    fn forfeit_turn(it: &Position) -> Position;
    fn captures(it: &Position, rules: &Rules, chosen: Move) -> Vec<(Colour, Place)>;
}}

implements!(PositionError: Copy, Eq, Error);
open_enum! { PositionError {
    TooFewColours, RepeatedColour(Colour),
    WrongHorseCount { colour: Colour, found: usize, expected: u8 }, NoSuchPlace(u8),
    CentreUnused(Colour), Shared { colour: Colour, place: Place, other: Colour },
    TurnOfAbsent(Colour), TurnOfFinisher(Colour), AlreadyOver(Colour), NoTurn, WrongRanking,
    WrongMisses(u8),
}}

implements!(PositionSetup: Clone, Debug, Default, Eq, From<&'static Position>);
closed_struct! { PositionSetup {
    horses: ByColour<Option<Vec<Place>>>, turn: Option<Colour>, misses: u8, ranking: Vec<Colour>,
}}
items! { PositionSetup {
    fn position(it: &PositionSetup, rules: &Rules) -> Result<Position, PositionError>;
}}

implements!(Record: Clone, Debug, Eq);
items! { Record {
    const MAX_BYTES: usize;
    const EXTENSION: &str;
    const fn log(it: &Record) -> &Log;
    const fn is_confirmed(it: &Record) -> bool;
    fn from_bytes(bytes: &[u8]) -> Result<Record, RecordError>;
    fn to_bytes(it: &Record) -> Vec<u8>;
}}

implements!(RecordError: Clone, Eq, Error, From<DecodeError>, From<LogError>);
open_enum! { RecordError {
    NotARecord, Version(u16), TooLarge, Damaged, Malformed(DecodeError), Invalid(LogError),
    Unsigned,
}}

implements!(Review: Clone, Debug, Default, PartialEq);
open_struct! { Review {
    chances: Vec<ByColour<f32>>, accounts: ByColour<Option<Account>>, mistakes: Vec<Mistake>,
}}
items! { Review {
    fn of(rules: &Rules, plies: &[Ply]) -> Review;
}}

implements! {
    Roll: Copy, Debug, Eq, Hashable, Serialize, DeserializeOwned,
    TryFrom<Vec<u8>, Error = &'static str>, Into<Vec<u8>>, Display
}
items! { Roll {
    fn new(faces: &[u8]) -> Option<Roll>;
    fn faces(it: &Roll) -> &[u8];
}}

implements!(RosterChange: Clone, Debug, Eq);
open_struct! { RosterChange {
    dropped: Players, left: Players, expelled: Vec<(Player, Offence)>, returned: Players,
    pending: Pending,
}}

implements!(Rule: Copy, Debug, Ord, Hashable, Display, FromStr<Err = UnknownName>);
closed_enum! { Rule {
    Dice, Entry, ExtraRoll, ThreeTries, Passing, Sharing, EntryCapture, ProtectedStarts,
    CompulsoryCapture, CaptureRollsAgain, Barrage, Finish, Places, Horses, Lane, Bounce, Leap,
}}
items! { Rule {
    const ALL: [Rule; 17];
    const fn name(it: Rule) -> &'static str;
    const fn key(it: Rule) -> &'static str;
    const fn values(it: Rule) -> &'static [&'static str];
}}

implements! {
    RuleSetup: Copy, Debug, Eq, Hashable, Serialize, DeserializeOwned, From<Rules>, Default
}
open_struct! { RuleSetup {
    game: Game, dice: u8, entry: Entry, extra_roll: ExtraRoll, three_tries: bool, passing: bool,
    sharing: bool, entry_capture: bool, protected_starts: bool, compulsory_capture: bool,
    capture_rolls_again: bool, barrage: bool, finish: Finish, places: bool, horses: u8, lane: Lane,
    bounce: bool, leap: bool,
}}
items! { RuleSetup {
    const fn of(game: Game) -> RuleSetup;
    fn set(it: &mut RuleSetup, key: &str, value: &str) -> Result<(), RulesError>;
    fn get(it: &RuleSetup, key: &str) -> Option<String>;
    fn value(it: &RuleSetup, rule: Rule) -> String;
    fn house_rules(it: &RuleSetup) -> impl Iterator<Item = Rule> + use<>;
}}

implements! {
    Rules: Copy, Debug, Eq, Hashable, Serialize, DeserializeOwned, Default,
    TryFrom<RuleSetup, Error = RulesError>
}
items! { Rules {
    const fn setup(it: &Rules) -> &RuleSetup;
    fn fits(it: &Rules, roll: Roll) -> bool;
}}

implements!(RulesError: Clone, Eq, Error, From<UnknownName>);
open_enum! { RulesError {
    UnknownRule(UnknownName), BadValue { rule: Rule, cause: UnknownName },
    Conflict { rule: Rule, value: String, other: Rule, other_value: String },
}}

implements!(Seat: Clone, Debug, Eq, Serialize, DeserializeOwned);
closed_struct!(Seat {
    colour: Colour,
    holder: Holder
});
items! { Seat {
    const fn player(it: &Seat) -> Option<Player>;
}}

implements!(Signatory: Clone, Debug, Eq, Serialize, DeserializeOwned);
closed_struct!(Signatory {
    name: Name,
    key: PlayerKey,
    anchor: Link
});

implements!(Simulation: Clone, Debug);
items! { Simulation {
    fn new(rules: &Rules, seats: &[(Colour, Level)], seed: u64)
        -> Result<Simulation, PositionError>;
    fn run(it: &Simulation, games: u64, progress: impl Fn(u64) + Sync) -> Tally;
    fn game(it: &Simulation, number: u64) -> impl Iterator<Item = Ply>;
}}

implements!(Solution: Sized);
items! { Solution {
    fn grade(it: &Solution, level: Level, games: u64, seed: u64) -> Grade;
    fn of(rules: &Rules, progress: impl FnMut(f64)) -> Result<Solution, TooLarge>;
    fn positions(it: &Solution) -> u64;
    fn first_player_wins(it: &Solution) -> f64;
    fn chance(it: &Solution, position: &Position, colour: Colour) -> Option<f64>;
}}

implements!(Step: Clone, Debug, Eq);
open_enum! { Step {
    Drew { first: Colour, toss: Toss },
    Rolled { colour: Colour, roll: Roll, lost: bool, toss: Toss },
    Moved { colour: Colour, roll: Roll, chosen: Move, by: Mover }, Changed(Box<RosterChange>),
}}

implements!(Tally: Copy, Debug, Default, Eq);
open_struct!(Tally { games: u64, rolls: u64, wins: ByColour<u64> });
items! { Tally {
    fn interval(it: &Tally, colour: Colour) -> (f64, f64);
}}

implements!(Terms: Clone, Debug, Eq, Serialize, DeserializeOwned);
open_struct! { Terms {
    rules: Rules, first: Option<Colour>, timer_seconds: Option<u32>, origin: Option<Origin>,
}}
items! { Terms {
    const MAX_TIMER_SECONDS: u32;
    const fn new(rules: Rules) -> Terms;
    fn timer(it: &Terms) -> Option<Duration>;
    fn opening(it: &Terms, colours: &[Colour]) -> Result<Position, CharterError>;
}}

implements!(TextError: Copy, Eq, Error);
open_enum!(TextError { Empty, TooLong(usize), Control(char) });

implements!(TooLarge: Copy, Eq, Error);
open_struct!(TooLarge { positions: u64 });

implements!(Toss: Copy, Debug, Eq);
items! { Toss {
    const fn number(it: &Toss) -> u32;
    const fn seed(it: &Toss) -> Hash;
    fn links(it: &Toss) -> impl Iterator<Item = (Player, Link)>;
}}

implements!(UnknownName: Clone, Eq, Error);
