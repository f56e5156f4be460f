use std::collections::BTreeMap;
use std::convert::Infallible;
use std::error::Error;
use std::fmt::{Debug, Display};
use std::hash::Hash as Hashable;
use std::io;
use std::num::NonZeroU32;
use std::path::PathBuf;
use std::str::FromStr;
use std::sync::Arc;
use std::time::Duration;

use cavalcade_core::*;
use cavalcade_net::*;
use serde::Serialize;
use serde::de::DeserializeOwned;

const _: usize = MAX_FRAME;

/// A store that has only the methods which it had to have.
struct LeastStore;

impl Store for LeastStore {
    fn write_journal(&mut self, _: GameId, _: &JournalWrite) -> io::Result<()> {
        Ok(())
    }

    fn remove_journal(&mut self, _: GameId) -> io::Result<()> {
        Ok(())
    }

    fn save_record(&mut self, _: &Record) -> io::Result<PathBuf> {
        Ok(PathBuf::new())
    }
}

const _: fn(LeastStore) -> Box<dyn Store> = |store| Box::new(store);
items! { LeastStore {
    fn remembered_servers(it: &mut LeastStore) -> Option<String>;
    fn remember_servers(it: &mut LeastStore, text: &str);
}}

implements!(Chat: Clone, Debug, Eq, Serialize, DeserializeOwned);
closed_enum!(Chat { Text(PlainText<280>), Phrase(Phrase) });

implements!(ChatLine: Clone, Debug, Eq);
open_struct!(ChatLine {
    index: u64,
    from: PlayerKey,
    name: Name,
    is_spectator: bool,
    chat: Chat
});

implements!(Command: Clone, Debug, Eq);
open_enum! { Command {
    Start(Level), SetSeat(Colour, Option<Level>), Remove(PlayerKey), Roll(u32), Move(u32, Move),
    VoteIdle(Player), Return, Welcome(Player), AskFor(Sequel), Say(Chat), Prefer(Preferences),
    Leave,
}}

implements!(Config: Clone, Debug);
open_struct! { Config {
    identity: Identity, name: Name, preferences: Preferences, network: Network,
    meeting_points: Vec<MeetingPoint>,
}}
items! { Config {
    fn new(identity: Identity, name: Name, network: Network) -> Config;
}}

implements!(Event: Clone, Debug, Eq);
open_enum! { Event {
    Started { id: GameId, colours: Vec<Colour> },
    Rolled { number: u32, colour: Colour, roll: Roll },
    Moved { colour: Colour, chosen: Option<Move> }, Dropped(Colour), Left(Colour),
    Expelled(Colour, Offence), Returned(Colour), Paused,
    Finished { ranking: Vec<Colour>, head: Hash, confirmed: bool },
}}

implements!(Failure: Clone, Eq, Error);
open_enum! { Failure {
    NotJoined(JoinStep), Version(Outdated), Plan(CharterError), Network(String), NewerJournal,
    Crashed,
}}

implements!(Invitation: Clone, Debug, Eq, From<RoomCode>, FromStr<Err = InviteError>);
items! { Invitation {
    const MAX_TEXT: usize;
    fn new(code: RoomCode, inviter: PeerId, addresses: impl IntoIterator<Item = Multiaddr>)
        -> Invitation;
    fn code(it: &Invitation) -> RoomCode;
    fn inviter(it: &Invitation) -> Option<(PeerId, &[Multiaddr])>;
    fn is_damaged(it: &Invitation) -> bool;
    fn link(it: &Invitation) -> String;
}}

implements!(InviteError: Clone, Eq, Error);
closed_enum!(InviteError { WrongLength(usize), WrongCharacter(char), NoCode, TooLong });

implements!(JoinStep: Copy, Debug, Ord);
closed_enum!(JoinStep {
    ReachingMeetingPoint,
    Searching,
    Connecting,
    Entering
});

implements!(Journal: Clone, Debug);
items! { Journal {
    const MAX_BYTES: usize;
    const fn log(it: &Journal) -> &Log;
    const fn player(it: &Journal) -> Player;
    const fn identity(it: &Journal) -> &Identity;
    fn room_code(it: &Journal) -> Option<RoomCode>;
    fn read(bytes: &[u8]) -> Result<Journal, JournalError>;
    fn note(it: &Journal) -> &[u8];
    fn record(it: &Journal) -> Record;
}}

implements!(JournalError: Copy, Eq, Error);
open_enum!(JournalError { NotAJournal, Version(u16), TooLarge, Damaged(usize), Inconsistent });

implements!(JournalWrite: Clone, Debug, Eq);
closed_enum!(JournalWrite { Replace(Vec<u8>), Append(Vec<u8>) });

implements!(LobbySeat: Clone, Debug, Eq, Serialize, DeserializeOwned);
closed_struct!(LobbySeat {
    colour: Colour,
    occupant: Occupant
});

implements! {
    MeetingPoint: Clone, Debug, Eq, Serialize, DeserializeOwned, FromStr<Err = MeetingPointError>,
    Display, TryFrom<String, Error = MeetingPointError>, Into<String>
}

implements!(MeetingPointError: Clone, Eq, Error);

implements!(Network: Copy, Debug, Default, Eq, Serialize, DeserializeOwned);
closed_enum!(Network {
    Loopback,
    Lan,
    Internet
});
items! { Network {
    const ALL: [Network; 3];
    const fn name(it: Network) -> &'static str;
}}

// It holds a closure that is only `Send`.
bounds!(Node: Debug, Send);
items! { Node {
    fn host(profile: Profile, plan: RoomPlan, now: Duration) -> Result<Node, CharterError>;
    fn join(profile: Profile, role: Role, now: Duration) -> Node;
    fn resume(profile: Profile, journal: Journal, now: Duration) -> Node;
    fn set_note(it: &mut Node, note: Vec<u8>);
    fn handle_connected(it: &mut Node, peer: PlayerKey, now: Duration);
    fn handle_disconnected(it: &mut Node, peer: PlayerKey, now: Duration);
    fn handle_frame(it: &mut Node, from: PlayerKey, bytes: &[u8], now: Duration);
    fn handle_command(it: &mut Node, command: Command, now: Duration);
    fn handle_time(it: &mut Node, now: Duration);
    fn next_deadline(it: &Node) -> Option<Duration>;
    fn poll_output(it: &mut Node) -> Option<Output>;
    fn is_done(it: &Node) -> bool;
    fn view(it: &Node) -> View;
}}

implements!(Occupant: Clone, Debug, Eq, Serialize, DeserializeOwned);
closed_enum!(Occupant { Open, Computer(Level), Person(PlayerKey, Name) });

implements!(OpenRoom: Clone, Debug, Eq);
open_struct!(OpenRoom {
    host: Name,
    rules: Rules,
    free_seats: u8,
    invitation: Invitation
});

implements!(OpenRooms: Debug);
items! { OpenRooms {
    fn watch(network: Network, wake: impl Fn() + Send + 'static) -> OpenRooms;
    fn list(it: &OpenRooms) -> Vec<OpenRoom>;
}}

implements!(Outdated: Copy, Eq, Error);
closed_enum!(Outdated { Us, Them });

implements!(Output: Clone, Debug, Eq);
open_enum! { Output {
    Send(PlayerKey, Vec<u8>), Disconnect(PlayerKey), Journal(GameId, JournalWrite), Record(Record),
    Forget(GameId), Event(Event),
}}

implements!(PeerStatus: Copy, Debug, Eq);
open_struct!(PeerStatus { route: Route, round_trip: Option<Duration>, carries_voice: bool });

implements!(Phrase: Copy, Debug, Eq, Hashable, Serialize, DeserializeOwned);
open_enum!(Phrase {
    Hello,
    GoodLuck,
    WellPlayed,
    Sorry,
    OhNo,
    YourTurn,
    OneMoment,
    GoodGame
});
items! { Phrase {
    const ALL: [Phrase; 8];
}}

implements!(Plan: Clone, Debug);
open_enum! { Plan {
    Alone(RoomPlan), Host(RoomPlan), Join(Invitation, Role),
    QuickMatch { rules: Rules, players: Option<usize> }, Resume(Box<Journal>),
}}

implements!(Preferences: Copy, Debug, Eq, Default);
open_struct! { Preferences {
    patience: Duration, autoplay: Option<Level>, pace: Duration, computer_pace: Duration,
}}

bounds!(Profile: Debug, Send);
items! { Profile {
    fn new(identity: Identity, name: Name, preferences: Preferences,
        entropy: impl FnMut() -> [u8; 32] + Send + 'static)
        -> Profile;
}}

implements!(Prompt: Copy, Debug, Eq);
closed_enum! { Prompt {
    Roll, Move, Wait(Players), Regrouping, Paused(Players), Confirming,
    Finished { confirmed: bool }, Left,
}}

implements!(Reach: Copy, Debug, Default, Eq);
closed_enum!(Reach {
    Starting,
    Nearby,
    Announcing,
    Internet,
    NoMeetingPoint,
    NoRelay
});

implements!(Refusal: Copy, Eq, Serialize, DeserializeOwned, Error);
open_enum! { Refusal {
    Full, Started, AlreadySeated, Removed, HostLeft, RulesChanged, TooManySpectators, CopiedAnchor,
}}

implements!(Relay: Clone, Debug);
open_struct! { Relay {
    identity: Identity, listen: Vec<Multiaddr>, external: Vec<Multiaddr>, limits: RelayLimits,
}}
items! { Relay {
    fn new(identity: Identity, listen: Vec<Multiaddr>) -> Relay;
    fn run(it: Relay, listening: impl FnMut(MeetingPoint) -> io::Result<()>)
        -> Result<Infallible, RelayError>;
}}

implements!(RelayError: Error, From<io::Error>);
open_enum!(RelayError { Address(Multiaddr), Listen(Multiaddr, io::Error), Io(io::Error) });

implements!(RelayLimits: Copy, Debug, Eq, Default);
open_struct!(RelayLimits {
    circuit_seconds: NonZeroU32,
    circuit_bytes: u64
});

implements!(Role: Clone, Debug, Eq);
closed_enum!(Role { Play(Vec<Name>), Watch });

implements! {
    RoomCode: Copy, Debug, Eq, Hashable, Serialize, DeserializeOwned, Display,
    FromStr<Err = InviteError>, TryFrom<String, Error = InviteError>, Into<String>
}

implements!(RoomPlan: Clone, Debug, Eq);
open_struct!(RoomPlan { terms: Terms, seats: Vec<(Colour, SeatPlan)>, start_when_full: bool });
items! { RoomPlan {
    const fn new(terms: Terms, seats: Vec<(Colour, SeatPlan)>) -> RoomPlan;
    fn colours(seats: usize, side_by_side: bool) -> Option<&'static [Colour]>;
}}

implements!(Route: Copy, Debug, Eq);
closed_enum!(Route { Direct, Relayed });

implements!(Search: Copy, Debug, Eq);
closed_enum!(Search { Room(JoinStep), Players { gathered: usize } });

implements!(SeatPlan: Clone, Debug, Eq);
closed_enum!(SeatPlan { Here(Name), Open, Computer(Level) });

implements!(Seating: Clone, Debug, Eq, Serialize, DeserializeOwned);
open_struct! { Seating {
    host: PlayerKey, host_name: Name, terms: Terms, seats: Vec<LobbySeat>, starting: bool,
}}
items! { Seating {
    fn open_seats(it: &Seating) -> usize;
}}

implements!(Sequel: Copy, Debug, Eq, Serialize, DeserializeOwned);
closed_enum!(Sequel { Rematch, GoOn });

implements!(Session: Debug);
items! { Session {
    fn start(config: Config, plan: Plan, store: impl Store, wake: impl Fn() + Send + 'static)
        -> Session;
    fn send(it: &Session, command: Command);
    fn fill_with_computers(it: &Session, level: Level);
    fn set_listed(it: &Session, listed: bool);
    fn view(it: &Session) -> Arc<SessionView>;
    fn poll_event(it: &Session) -> Option<Event>;
    fn now(it: &Session) -> Duration;
    fn voice(it: &Session) -> Voice;
    fn close(it: Session);
}}

implements!(SessionView: Clone, Debug, Eq);
open_struct! { SessionView {
    room: View, search: Option<Search>, failure: Option<Failure>, invitation: Option<Invitation>,
    reach: Reach, peers: BTreeMap<PlayerKey, PeerStatus>, outdated: Option<Outdated>,
    among_strangers: bool, storage: Option<StorageTrouble>, record: Option<PathBuf>, is_done: bool,
}}

implements!(Stage: Clone, Debug, Eq);
closed_enum!(Stage { Knocking, Lobby(Seating), Table(Box<TableView>), Refused(Refusal), Left });

implements!(StorageTrouble: Copy, Eq, Error);
closed_enum! { StorageTrouble {
    NotSaved(io::ErrorKind), Waiting(io::ErrorKind), NoRecord(io::ErrorKind),
}}

implements!(TableView: Clone, Debug, Eq);
open_struct! { TableView {
    log: Log, settled: u32, me: Option<Player>, prompt: Prompt, timer_ends: Option<Duration>,
    silent: Players, caught: Vec<(Player, Offence)>, idle: Option<(Player, Players)>,
    benched: bool, knocking: Players, sequels: Vec<(Player, Sequel)>, moved_on: Players,
}}

implements!(View: Clone, Debug, Eq);
open_struct! { View {
    key: PlayerKey, stage: Stage, chat: Vec<ChatLine>, spectators: Vec<(PlayerKey, Name)>,
}}

implements!(Voice: Clone, Debug);
items! { Voice {
    const MAX_PACKET: usize;
    fn send(it: &Voice, to: &[PlayerKey], packet: &[u8]);
    fn on_packet(it: &Voice, listener: impl FnMut(PlayerKey, &[u8]) + Send + 'static);
}}
