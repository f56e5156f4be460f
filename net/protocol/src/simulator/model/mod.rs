//! The view change, model-checked on the real [`Replica`] with every timeout a free choice.
//!
//! The network is the set of everything ever sent, so any message may come late, twice or never.
//! A player reveals and moves as soon as it may: to the others, acting late is being heard late.

mod cheater;

use std::cell::RefCell;
use std::collections::{BTreeMap, HashMap, HashSet};
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use cavalcade_core::protocol::{Claim, Proof, encode};
use cavalcade_core::{Colour, Game, Log, Mover, Pending, Phase, Player, Players, Step};
use stateright::{Checker, Model, Property};

use super::world::{World, terms};
use crate::sabotage::{self, Sabotage};
use crate::table::{HaltReasons, Replica};
use crate::wire::Message;

/// The last roll whose links may be revealed. It settles the first roll and its move.
const LAST_ROLL: u32 = 2;
const NOTHING_IS_LOST: &str = "no later view loses what is settled";

/// How much may happen. The last player may also leave for good.
#[derive(Clone, Copy, Debug)]
struct Bound {
    players: usize,
    /// The last view that may open.
    views: u32,
}

/// A shared value that is hashed and compared by its fingerprint alone.
#[derive(Debug)]
struct Known<T>(u64, Arc<T>);

/// One player between two actions.
#[derive(Debug)]
struct Local {
    replica: Replica,
    transcript: Known<Message>,
    /// The halt or acceptance that its last action sent.
    sent: Option<(Slot, Known<Message>)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Slot {
    Halt(u32, Player),
    Farewell(u32, Player),
    Accept(u32, Player),
    /// What a cheater has just made up.
    Input(Player),
}

#[derive(Clone, Debug)]
struct State {
    locals: Vec<Known<Local>>,
    sent: BTreeMap<Slot, Known<Message>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Action {
    /// Hears all that another player holds.
    Hear(Player),
    Halt,
    Leave,
    /// Hears these players' halts, and works out the new view.
    Decide(Players),
    /// Hears every acceptance for the view that it has worked out.
    Open,
}

fn fingerprint(value: &impl Hash) -> u64 {
    let mut hasher = std::hash::DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}

impl Known<Message> {
    fn message(message: Message) -> Self {
        Self(fingerprint(&encode(&message)), Arc::new(message))
    }
}

impl<T> Clone for Known<T> {
    fn clone(&self) -> Self {
        Self(self.0, Arc::clone(&self.1))
    }
}

impl Hash for State {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.locals.iter().for_each(|local| local.0.hash(hasher));
        self.sent
            .values()
            .for_each(|message| message.0.hash(hasher));
    }
}

impl PartialEq for State {
    fn eq(&self, other: &Self) -> bool {
        fingerprint(self) == fingerprint(other)
    }
}

impl State {
    fn index(&self, player: Player) -> usize {
        self.replicas()
            .position(|replica| replica.me() == Some(player))
            .unwrap()
    }

    fn replica(&self, player: Player) -> &Replica {
        &self.locals[self.index(player)].1.replica
    }

    fn replicas(&self) -> impl Iterator<Item = &Replica> {
        self.locals.iter().map(|local| &local.1.replica)
    }

    /// The halt of this player's that counts for this view.
    fn halt(&self, view: u32, player: Player) -> Option<&Known<Message>> {
        let farewells = (1..=view).map(|view| Slot::Farewell(view, player));
        farewells
            .chain([Slot::Halt(view, player)])
            .find_map(|slot| self.sent.get(&slot))
    }

    /// What a player hears as it takes an action.
    fn heard(&self, replica: &Replica, action: Action) -> Vec<&Known<Message>> {
        let view = replica.halted_for().unwrap_or_default();
        let accept = |&player| self.sent.get(&Slot::Accept(view, player));
        match action {
            Action::Hear(other) => {
                let transcript = || &self.locals[self.index(other)].1.transcript;
                vec![
                    self.sent
                        .get(&Slot::Input(other))
                        .unwrap_or_else(transcript),
                ]
            }
            Action::Decide(halters) => halters
                .iter()
                .filter_map(|it| self.halt(view, it))
                .collect(),
            Action::Open => Player::ALL.iter().filter_map(accept).collect(),
            Action::Halt | Action::Leave => Vec::new(),
        }
    }

    fn agrees(&self) -> bool {
        let holds = |one: &Log, other: &Log| one.find(other.mark()).is_some();
        let settled = || self.replicas().map(Replica::settled);
        settled().all(|one| settled().all(|other| holds(one, other) || holds(other, one)))
    }

    /// Whether no halt hides an input, or is followed by one.
    fn keeps_its_halts(&self) -> bool {
        let inputs = || self.replicas().flat_map(|it| it.current().statements());
        let mut sent = self.sent.values().filter_map(|message| message.1.signed());
        sent.all(|signed| inputs().all(|input| Proof::two_stories(signed, input).is_none()))
    }

    fn asks_for_no_spent_link(&self) -> bool {
        self.replicas().all(|replica| {
            let is_awaited = |me| replica.current().awaited().contains(me);
            !replica.active().is_some_and(is_awaited) || replica.log().roll_number() > LAST_ROLL
        })
    }

    fn has_settled(&self, wanted: impl Fn(&Step) -> bool) -> bool {
        let mut logs = self
            .replicas()
            .flat_map(|replica| replica.settled().rewind());
        logs.any(|log| log.last().is_some_and(&wanted))
    }
}

impl Bound {
    /// The player after an action, unless it could not decide.
    fn act(
        mut replica: Replica,
        action: Action,
        heard: &[&Known<Message>],
    ) -> Option<Known<Local>> {
        for message in heard {
            // A fork shows in the properties.
            let _ = replica.receive((*message.1).clone());
        }
        let leaving = action == Action::Leave;
        match action {
            Action::Halt | Action::Leave => {
                replica.halt(
                    replica.next_view(),
                    HaltReasons {
                        leaving,
                        ..HaltReasons::default()
                    },
                );
            }
            Action::Decide(_) => {
                replica.accept();
                replica.has_proposed().then_some(())?;
            }
            Action::Hear(_) | Action::Open => {}
        }
        Some(Self::at_rest(replica))
    }

    /// Lets a replica reveal and move as far as it can.
    fn at_rest(mut replica: Replica) -> Known<Local> {
        while replica.may_act() && replica.log().roll_number() <= LAST_ROLL {
            let log = replica.log();
            match log.phase() {
                Phase::Move(roll) => replica.play(log.position().legal_moves(log.rules(), roll)[0]),
                _ => replica.reveal(),
            }
        }
        let news = replica.take_news().1.into_iter();
        let sent = news
            .filter(|message| message.author() == replica.me())
            .find_map(|message| {
                let signed = message.statements().last()?;
                let slot = match signed.claim {
                    Claim::Halt(halt) if halt.leaving => Slot::Farewell,
                    Claim::Halt(_) => Slot::Halt,
                    Claim::Accept(_) => Slot::Accept,
                    _ => return None,
                };
                Some((slot(signed.view, signed.signer), Known::message(message)))
            });
        // Equal fingerprints must mean equal futures, so all else that it has heard is forgotten.
        // It can hear any of that again.
        replica.forget_others_statements();
        let proposal = replica
            .proposal()
            .filter(|&(view, _)| view > replica.current().view());
        let proposal = proposal.map(|(view, log)| (view, log.mark()));
        let print = fingerprint(&(replica.me(), encode(&replica.save()), proposal));
        let transcript = Known::message(Message::Transcript(Arc::new(
            replica.current().transcript(),
        )));
        Known(
            print,
            Arc::new(Local {
                replica,
                transcript,
                sent,
            }),
        )
    }

    /// A game in which the first player has rolled and moved, and nobody has heard that yet.
    fn first_state(&self, seed: u64) -> Option<State> {
        let mut terms = terms(Game::CaNgua, 2);
        terms.first = Some(Colour::Red);
        let world = World::playing_by(seed, self.players, terms);
        let fresh = |replica: &Replica| {
            Replica::new(replica.log().charter().clone(), replica.secrets().cloned())
        };
        let mut state = State {
            locals: world
                .machines
                .iter()
                .map(|it| Self::at_rest(fresh(it.replica())))
                .collect(),
            sent: BTreeMap::new(),
        };
        for &other in &Player::ALL[1..self.players] {
            state = self.next_state(&state, (Player::ALL[0], Action::Hear(other)))?;
        }
        (state.locals[0].1.replica.log().steps() == 2).then_some(state)
    }
}

impl Model for Bound {
    type State = State;
    type Action = (Player, Action);

    fn init_states(&self) -> Vec<State> {
        (0..)
            .filter_map(|seed| self.first_state(seed))
            .take(1)
            .collect()
    }

    fn actions(&self, state: &State, actions: &mut Vec<Self::Action>) {
        for replica in state.replicas().filter(|replica| !replica.has_left()) {
            let (me, everyone) = (replica.me().unwrap(), replica.log().charter().players());
            let mut allow = |action| actions.push((me, action));
            (everyone - me)
                .iter()
                .map(Action::Hear)
                .for_each(&mut allow);
            if replica.next_view() <= self.views {
                allow(Action::Halt);
                if everyone.iter().last() == Some(me) {
                    allow(Action::Leave);
                }
            }
            match replica.halted_for() {
                Some(_) if replica.has_proposed() => allow(Action::Open),
                Some(view) => {
                    let halters = (everyone - me).filter(|other| state.halt(view, other).is_some());
                    let sets = (0..16).filter_map(|bits| Players::try_from(bits).ok());
                    sets.filter(|&set| (set - halters).is_empty())
                        .map(Action::Decide)
                        .for_each(allow);
                }
                None => {}
            }
        }
    }

    fn next_state(&self, state: &State, (me, action): Self::Action) -> Option<State> {
        thread_local! {
            /// Millions of states are made of a few thousand replicas, whose steps are costly.
            static STEPS: RefCell<HashMap<u64, Option<Known<Local>>>> = RefCell::default();
        }
        let index = state.index(me);
        let Known(print, before) = &state.locals[index];
        let heard = state.heard(&before.replica, action);
        let cause = fingerprint(&(
            print,
            action,
            heard.iter().map(|it| it.0).collect::<Vec<_>>(),
        ));
        let after = STEPS.with_borrow_mut(|steps| {
            let act = || Self::act(before.replica.clone(), action, &heard);
            steps.entry(cause).or_insert_with(act).clone()
        });
        let after = after.filter(|after| after.0 != *print)?;
        let mut next = state.clone();
        next.sent.extend(after.1.sent.clone());
        next.locals[index] = after;
        Some(next)
    }

    fn properties(&self) -> Vec<Property<Self>> {
        vec![
            Property::<Self>::always("settled logs agree", |_, state| state.agrees()),
            Property::<Self>::always(NOTHING_IS_LOST, |_, state| {
                state.replicas().all(|one| {
                    let mut later = state
                        .replicas()
                        .filter(|it| it.current().view() > one.current().view());
                    later.all(|other| other.log().find(one.settled().mark()).is_some())
                })
            }),
            Property::<Self>::always("no halt is contradicted", |_, state| {
                state.keeps_its_halts()
            }),
            Property::<Self>::always("nobody is asked for a spent link", |_, state| {
                state.asks_for_no_spent_link()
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
            Property::<Self>::sometimes("a player has left", |_, state| {
                state.has_settled(|step| matches!(step, Step::Changed(it) if !it.left.is_empty()))
            }),
        ]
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
    });
}

#[test]
#[ignore = "takes minutes in a release build"]
fn two_view_changes_among_three_are_safe() {
    check(Bound {
        players: 3,
        views: 2,
    });
}

#[test]
#[ignore = "takes minutes in a release build"]
fn one_view_change_among_four_is_safe() {
    check(Bound {
        players: 4,
        views: 1,
    });
}

#[test]
fn a_view_change_that_forgets_the_last_move_fails_the_check() {
    sabotage::commit(Sabotage::ForgetLastMove);
    let bound = Bound {
        players: 3,
        views: 1,
    };
    let property = bound.property(NOTHING_IS_LOST);
    // The sabotage holds on this thread only, so the states are walked here.
    let (mut seen, mut pending) = (HashSet::new(), bound.init_states());
    while let Some(state) = pending.pop() {
        if !(property.condition)(&bound, &state) {
            return;
        }
        pending.extend(
            bound
                .next_states(&state)
                .into_iter()
                .filter(|it| seen.insert(fingerprint(it))),
        );
    }
    panic!("no state breaks the property");
}
