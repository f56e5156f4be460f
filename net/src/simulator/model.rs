//! The view change, model-checked on the real [`Replica`] with every timeout a free choice.
//!
//! The network is the set of everything ever sent, so any message may come late, twice or never.
//! A player reveals and moves as soon as it may, which loses nothing: to the others, acting late
//! is the same as being heard late.

use std::collections::BTreeMap;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use cavalcade_core::protocol::{Claim, Draft, Signed, encode};
use cavalcade_core::{
    Charter, Colour, Game, Holder, Log, Mover, PROTOCOL_VERSION, Pending, Phase, Player, Players,
    Seat, Signatory, Step,
};
use stateright::{Checker, Model, Property};

use super::machine::Machine;
use super::world::terms;
use crate::table::{Grounds, Message, Replica, Secrets};

/// How much may happen.
#[derive(Clone, Copy, Debug)]
struct Bound {
    players: usize,
    /// The last view that may open.
    views: u32,
    /// The last roll whose links may be revealed.
    rolls: u32,
    /// Whether the last player may leave for good.
    leaving: bool,
}

#[derive(Clone, Debug)]
struct State {
    replicas: Vec<Arc<(Replica, u64)>>,
    /// Every halt and acceptance ever sent, by view, signer and whether it is an acceptance.
    sent: BTreeMap<(u32, Player, bool), (Message, u64)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Action {
    /// The first hears all that the second holds.
    Hear(Player, Player),
    Halt(Player),
    Leave(Player),
    /// Hears these players' halts, and works out the new view.
    Decide(Player, Players),
    /// Hears every acceptance for the view that it has worked out.
    Open(Player),
}

fn fingerprint(value: &impl Hash) -> u64 {
    let mut hasher = std::hash::DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}

impl Hash for State {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.replicas
            .iter()
            .for_each(|replica| replica.1.hash(hasher));
        self.sent.values().for_each(|(_, print)| print.hash(hasher));
    }
}

impl PartialEq for State {
    fn eq(&self, other: &Self) -> bool {
        fingerprint(self) == fingerprint(other)
    }
}

impl State {
    fn replica(&self, player: Player) -> &Replica {
        self.replicas()
            .find(|replica| replica.me() == Some(player))
            .unwrap()
    }

    fn replicas(&self) -> impl Iterator<Item = &Replica> {
        self.replicas.iter().map(|replica| &replica.0)
    }

    /// The halt of this player's that counts for this view.
    fn halt(&self, view: u32, player: Player) -> Option<&Message> {
        let is_farewell = |message: &&Message| matches!(message, Message::Halt(halt) if matches!(halt.signed.claim, Claim::Halt(it) if it.leaving));
        let halt = |view| {
            self.sent
                .get(&(view, player, false))
                .map(|(message, _)| message)
        };
        halt(view).or_else(|| (1..view).filter_map(halt).find(is_farewell))
    }

    fn has_settled(&self, wanted: impl Fn(&Step) -> bool) -> bool {
        let mut logs = self
            .replicas()
            .flat_map(|replica| replica.settled().rewind());
        logs.any(|log| log.last().is_some_and(&wanted))
    }
}

impl Bound {
    /// Lets a replica do what it can, and puts it in the state.
    fn update(&self, state: &mut State, mut replica: Replica) {
        while replica.may_act() && replica.log().roll_number() <= self.rolls {
            let log = replica.log();
            match log.phase() {
                Phase::Move(roll) => replica.play(log.position().legal_moves(log.rules(), roll)[0]),
                _ => replica.reveal(),
            }
        }
        for message in replica.take_news().1 {
            let (signed, is_acceptance): (&Signed, _) = match &message {
                Message::Halt(halt) => (&halt.signed, false),
                Message::Statement(signed) if matches!(signed.claim, Claim::Accept(_)) => {
                    (signed, true)
                }
                _ => continue,
            };
            let (key, print) = (
                (signed.view, signed.signer, is_acceptance),
                fingerprint(signed),
            );
            state.sent.entry(key).or_insert((message, print));
        }
        let proposal = replica.proposal().map(|(view, log)| (view, log.mark()));
        let proposal = proposal.filter(|&(view, _)| view > replica.current().view());
        let print = fingerprint(&(encode(&replica.save()), proposal));
        let index = state.replicas().position(|old| old.me() == replica.me());
        match index {
            Some(index) => state.replicas[index] = Arc::new((replica, print)),
            None => state.replicas.push(Arc::new((replica, print))),
        }
    }

    /// A game whose first roll lets a horse out, so that a move is at stake from the start.
    fn first_state(&self, seed: u64) -> Option<State> {
        let machines: Vec<_> = (0..self.players)
            .map(|address| Machine::new(address, seed))
            .collect();
        let secrets: Vec<_> = machines
            .iter()
            .map(|it| Secrets::new(it.identity.clone(), [0; 32]))
            .collect();
        let mut terms = terms(Game::CaNgua, 2);
        terms.first = Some(Colour::Red);
        let seats = Colour::ALL.into_iter().zip(Player::ALL).zip(&machines);
        let signatory = |(machine, secrets): (&Machine, &Secrets)| Signatory {
            name: machine.name.clone(),
            key: machine.identity.key(),
            anchor: secrets.chain.anchor(),
        };
        let draft = Draft {
            version: PROTOCOL_VERSION,
            terms,
            seats: seats
                .map(|((colour, player), it)| Seat {
                    colour,
                    holder: Holder::Person(player, it.name.clone()),
                })
                .collect(),
            signatories: machines.iter().zip(&secrets).map(signatory).collect(),
        };
        let signatures = machines
            .iter()
            .map(|machine| draft.sign(&machine.identity))
            .collect();
        let charter = Charter::try_from((draft, signatures)).unwrap();
        let mut state = State {
            replicas: Vec::new(),
            sent: BTreeMap::new(),
        };
        for secrets in secrets {
            self.update(&mut state, Replica::new(charter.clone(), Some(secrets)));
        }
        // The roller has every link, and has rolled and moved. Nobody has heard that yet.
        let [roller, others @ ..] = Player::ALL;
        for &other in &others[..self.players - 1] {
            state = self.next_state(&state, Action::Hear(roller, other))?;
        }
        (state.replica(roller).log().steps() == 2).then_some(state)
    }
}

impl Model for Bound {
    type State = State;
    type Action = Action;

    fn init_states(&self) -> Vec<State> {
        (0..)
            .filter_map(|seed| self.first_state(seed))
            .take(1)
            .collect()
    }

    fn actions(&self, state: &State, actions: &mut Vec<Action>) {
        let everyone = state.replicas[0].0.log().charter().players();
        for me in everyone.iter().filter(|&me| !state.replica(me).has_left()) {
            let replica = state.replica(me);
            actions.extend((everyone - me).iter().map(|other| Action::Hear(me, other)));
            if replica.next_view() <= self.views {
                actions.push(Action::Halt(me));
                let may_leave = self.leaving && everyone.iter().last() == Some(me);
                actions.extend(may_leave.then_some(Action::Leave(me)));
            }
            match replica.halted_for() {
                Some(_) if replica.has_proposed() => actions.push(Action::Open(me)),
                Some(view) => {
                    let halters = (everyone - me).filter(|other| state.halt(view, other).is_some());
                    let subsets = (1..16).filter_map(|bits| Players::try_from(bits).ok());
                    let subsets = subsets.filter(|&subset| (subset - halters).is_empty());
                    actions.extend(subsets.map(|subset| Action::Decide(me, subset)));
                }
                None => {}
            }
        }
    }

    fn next_state(&self, state: &State, action: Action) -> Option<State> {
        let (Action::Hear(me, _)
        | Action::Halt(me)
        | Action::Leave(me)
        | Action::Decide(me, _)
        | Action::Open(me)) = action;
        let mut replica = state.replica(me).clone();
        let hear = |replica: &mut Replica, message: &Message| {
            replica
                .receive(message.clone())
                .expect("honest players never fork");
        };
        match action {
            Action::Hear(_, other) => {
                let transcript = state.replica(other).current().transcript();
                hear(&mut replica, &Message::Transcript(Arc::new(transcript)));
            }
            Action::Halt(_) => replica.halt(replica.next_view(), Grounds::default()),
            Action::Leave(_) => replica.halt(
                replica.next_view(),
                Grounds {
                    leaving: true,
                    ..Grounds::default()
                },
            ),
            Action::Decide(_, halters) => {
                let view = replica.halted_for()?;
                for halter in halters.iter() {
                    hear(&mut replica, state.halt(view, halter)?);
                }
                replica.accept();
                replica.has_proposed().then_some(())?;
            }
            Action::Open(_) => {
                let view = replica.halted_for()?;
                let accepts = Player::ALL
                    .into_iter()
                    .filter_map(|it| state.sent.get(&(view, it, true)));
                accepts.for_each(|(accept, _)| hear(&mut replica, accept));
            }
        }
        let mut next = state.clone();
        self.update(&mut next, replica);
        (next != *state).then_some(next)
    }

    fn properties(&self) -> Vec<Property<Self>> {
        let mut properties = vec![
            Property::<Self>::always("settled logs agree", |_, state| {
                let agree = |one: &Log, other: &Log| {
                    one.find(other.mark()).or(other.find(one.mark())).is_some()
                };
                state.replicas().all(|one| {
                    state
                        .replicas()
                        .all(|other| agree(one.settled(), other.settled()))
                })
            }),
            Property::<Self>::always("no later view loses what is settled", |_, state| {
                state.replicas().all(|one| {
                    let mut later = state
                        .replicas()
                        .filter(|it| it.current().view() > one.current().view());
                    later.all(|other| other.log().find(one.settled().mark()).is_some())
                })
            }),
            Property::<Self>::always("nobody is accused", |_, state| {
                state.replicas().all(|replica| replica.accused().is_empty())
            }),
            Property::<Self>::always("nobody is asked for a spent link", |bound, state| {
                state.replicas().all(|replica| {
                    let is_awaited = replica
                        .active()
                        .is_some_and(|me| replica.current().awaited().contains(me));
                    !is_awaited || replica.log().roll_number() > bound.rolls
                })
            }),
            Property::<Self>::sometimes("the move is settled", |_, state| {
                state.has_settled(|step| {
                    matches!(
                        step,
                        Step::Moved {
                            by: Mover::Person(_),
                            ..
                        }
                    )
                })
            }),
            Property::<Self>::sometimes("a turn is lost", |_, state| {
                state.has_settled(|step| matches!(step, Step::Changed(it) if matches!(it.pending, Pending::LostTurn(_))))
            }),
        ];
        if self.leaving {
            properties.push(Property::<Self>::sometimes(
                "a player has left",
                |_, state| {
                    state.has_settled(
                        |step| matches!(step, Step::Changed(it) if !it.left.is_empty()),
                    )
                },
            ));
        }
        properties
    }
}

fn check(bound: Bound) {
    let checker = bound.checker().spawn_dfs().join();
    println!("{bound:?}: {} states", checker.unique_state_count());
    checker.assert_properties();
}

#[test]
fn one_view_change_among_three_is_safe() {
    check(Bound {
        players: 3,
        views: 1,
        rolls: 2,
        leaving: false,
    });
}

#[test]
#[ignore = "long"]
fn explore() {
    let n: Vec<u32> = std::env::var("B")
        .unwrap()
        .split(',')
        .map(|it| it.parse().unwrap())
        .collect();
    let bound = Bound {
        players: n[0] as usize,
        views: n[1],
        rolls: n[2],
        leaving: n[3] == 1,
    };
    let checker =
        bound
            .checker()
            .spawn_dfs()
            .join_and_report(&mut stateright::report::WriteReporter::new(
                &mut std::io::stderr(),
            ));
    checker.assert_properties();
}
