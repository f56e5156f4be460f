//! The model with one cheater among three. It has no replica and no memory: whenever an honest
//! player listens, the cheater may tell it any of the [`Lie`]s, whatever it has told before.

use std::cell::RefCell;
use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use cavalcade_core::protocol::{
    ByPlayer, Claim, Draft, HaltClaim, Proof, Share, Signed, Statement,
};
use cavalcade_core::{
    Charter, Colour, Log, Move, Mover, Origin, Phase, Place, Player, Players, Step,
};
use stateright::{Checker, Model, Property};

use super::{Action, Bound, Known, LAST_ROLL, Slot, State, fingerprint};
use crate::simulator::world::World;
use crate::table::{Lockstep, Replica, Secrets};
use crate::wire::{Evidence, HaltMessage, Message};

const BOUND: Bound = Bound {
    players: 3,
    views: 1,
};

struct WithCheater {
    cheater: Player,
    /// Without this, nobody leaves, the cheater signs no false input and adds none to a halt, and
    /// what it has told is not kept to explain a fork. Each of these multiplies the states.
    is_thorough: bool,
    charter: Charter,
    secrets: ByPlayer<Option<Secrets>>,
}

#[derive(Clone, Debug, PartialEq, Hash)]
struct Cheated {
    honest: State,
    /// What the cheater has told anybody, until that convicts it.
    told: Option<BTreeMap<u64, Signed>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Lie {
    /// For the listener's own log.
    Input(Input),
    Halt {
        /// The honest player whose game it claims to hold. With none, it has heard nothing.
        holds: Option<Player>,
        adds: Option<Input>,
        leaving: bool,
    },
    /// Of whatever log the listener has worked out.
    Accept,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Input {
    /// Its link, or its first legal move.
    First,
    SecondMove,
    /// A false link, or an illegal move.
    False,
}

impl Lie {
    fn is_plain(self) -> bool {
        match self {
            Self::Input(input) => input != Input::False,
            Self::Halt { adds, leaving, .. } => adds.is_none() && !leaving,
            Self::Accept => true,
        }
    }
}

impl WithCheater {
    /// A game in which red's first roll allows two moves.
    fn new(cheater: Player, is_thorough: bool) -> Self {
        let mut world = World::playing(1, BOUND.players);
        let played = world.finish(&[0]);
        let mut secrets = ByPlayer::default();
        for replica in world.machines.iter().map(|machine| machine.replica()) {
            secrets[replica.me().unwrap()] = replica.secrets().cloned();
        }
        let from = |log: &Log| {
            let (old, mut terms) = (log.charter(), log.charter().terms().clone());
            terms.origin = Some(Origin::at(log));
            let draft = Draft {
                version: 1,
                terms,
                seats: old.seats().to_vec(),
                signatories: old.signatories().map(|(_, it)| it.clone()).collect(),
            };
            let signatures = secrets
                .values()
                .map(|it: &Secrets| draft.sign(&it.identity));
            let signatures = signatures.collect();
            Self {
                cheater,
                is_thorough,
                charter: Charter::try_from((draft, signatures)).unwrap(),
                secrets: secrets.clone(),
            }
        };
        let is_reds = |log: &&Log| log.position().turn() == Some(Colour::Red);
        let mut models = played.rewind().filter(is_reds).map(from);
        models.find(Self::opens_with_a_choice).unwrap()
    }

    fn opens_with_a_choice(&self) -> bool {
        let log = Log::new(self.charter.clone());
        let reveals = ByPlayer::from_fn(|player| {
            let claim = Claim::Reveal(log.mark(), Some(self.share(player, &log, 0)?));
            Some(self.sign(player, 0, claim))
        });
        legal_moves(&log.rolled(&reveals).unwrap()).len() > 1
    }

    fn share(&self, player: Player, log: &Log, skipped: u32) -> Option<Share> {
        let number = log.roll_number();
        let link = self.secrets[player]
            .as_ref()?
            .chain
            .link(number + skipped)?;
        (log.link_owners().contains(player)).then_some(Share { number, link })
    }

    fn sign(&self, signer: Player, view: u32, claim: Claim) -> Signed {
        let statement = Statement {
            signer,
            view,
            claim,
        };
        let secrets = self.secrets[signer].as_ref().unwrap();
        statement.sign(self.charter.id(), &secrets.identity)
    }

    fn input(&self, input: Input, after: &Lockstep) -> Option<Signed> {
        let log = Some(after.log()).filter(|log| log.roll_number() <= LAST_ROLL)?;
        let (from, to) = (Place::STABLE, Place::CENTRE);
        let claim = match (log.mover(), input) {
            (None, Input::First) => Claim::Reveal(log.mark(), self.share(self.cheater, log, 0)),
            (None, Input::False) => {
                Claim::Reveal(log.mark(), Some(self.share(self.cheater, log, 1)?))
            }
            (Some(_), Input::False) => Claim::Move(log.mark(), Move { from, to }),
            (Some(Mover::Person(mover)), _) if mover == self.cheater => {
                let index = usize::from(input == Input::SecondMove);
                Claim::Move(log.mark(), *legal_moves(log).get(index)?)
            }
            _ => return None,
        };
        Some(self.sign(self.cheater, after.view(), claim))
    }

    fn halt(&self, view: u32, held: &Lockstep, leaving: bool) -> Message {
        let evidence = Evidence {
            transcript: held.transcript(),
            proofs: Vec::new(),
        };
        let claim = HaltClaim {
            reached: held.progress(),
            head: held.log().mark().head,
            settled: held.base().log.mark(),
            first_secret: 0,
            blames: self.charter.players() - self.cheater,
            welcomes: Players::NONE,
            leaving,
            evidence: evidence.hash(),
        };
        let signed = self.sign(self.cheater, view, Claim::Halt(claim));
        Message::Halt(Arc::new(HaltMessage { signed, evidence }))
    }

    fn forge(&self, state: &State, listener: &Replica, lie: Lie) -> Option<(Slot, Message)> {
        let cheater = self.cheater;
        Some(match lie {
            Lie::Input(input) => {
                let signed = self.input(input, listener.current())?;
                (Slot::Input(cheater), Message::Statement(signed))
            }
            Lie::Halt {
                holds,
                adds,
                leaving,
            } => {
                let mut held = match holds {
                    Some(player) => state.replica(player).current().clone(),
                    None => Lockstep::new(self.charter.clone()),
                };
                if let Some(input) = adds {
                    held.apply(&self.input(input, &held)?);
                }
                let view = listener.halted_for()?;
                (Slot::Halt(view, cheater), self.halt(view, &held, leaving))
            }
            Lie::Accept => {
                let (view, log) = listener.proposal()?;
                let signed = self.sign(cheater, view, Claim::Accept(log.mark()));
                (Slot::Accept(view, cheater), Message::Statement(signed))
            }
        })
    }

    /// As [`Self::forge`], which is costly, and depends on two replicas at most.
    fn recall(&self, state: &State, to: Player, lie: Lie) -> Option<(Slot, Known<Message>)> {
        type Forged = Option<(Slot, Known<Message>)>;
        thread_local! {
            static LIES: RefCell<HashMap<u64, Forged>> = RefCell::default();
        }
        let print = |player| state.locals[state.index(player)].0;
        let source = match lie {
            Lie::Halt { holds, .. } => holds.map(print),
            _ => None,
        };
        let forge = || {
            let (slot, message) = self.forge(state, state.replica(to), lie)?;
            Some((slot, Known::message(message)))
        };
        let cause = fingerprint(&(print(to), source, lie));
        LIES.with_borrow_mut(|lies| lies.entry(cause).or_insert_with(forge).clone())
    }

    fn halts(&self) -> impl Iterator<Item = Lie> {
        let honest = (self.charter.players() - self.cheater).iter();
        honest.map(Some).chain([None]).flat_map(|holds| {
            let additions = [None, Some(Input::First), Some(Input::SecondMove)];
            additions.into_iter().flat_map(move |adds| {
                [false, true].map(|leaving| Lie::Halt {
                    holds,
                    adds,
                    leaving,
                })
            })
        })
    }
}

fn legal_moves(log: &Log) -> Vec<Move> {
    match log.phase() {
        Phase::Move(roll) => log.position().legal_moves(log.rules(), roll).to_vec(),
        _ => Vec::new(),
    }
}

impl Model for WithCheater {
    type State = Cheated;
    type Action = (Player, Action, Option<Lie>);

    fn init_states(&self) -> Vec<Cheated> {
        let honest = (self.charter.players() - self.cheater).iter();
        let replicas =
            honest.map(|it| Replica::new(self.charter.clone(), self.secrets[it].clone()));
        let honest = State {
            locals: replicas.map(Bound::at_rest).collect(),
            sent: BTreeMap::new(),
        };
        let told = self.is_thorough.then(BTreeMap::new);
        vec![Cheated { honest, told }]
    }

    fn actions(&self, state: &Cheated, actions: &mut Vec<Self::Action>) {
        let mut honest = Vec::new();
        BOUND.actions(&state.honest, &mut honest);
        for (me, action) in honest {
            let mut allow = |action, lie| {
                let is_plain = action != Action::Leave && Option::is_none_or(lie, Lie::is_plain);
                actions.extend((self.is_thorough || is_plain).then_some((me, action, lie)));
            };
            match action {
                Action::Hear(other) if other == self.cheater => {
                    for input in [Input::First, Input::SecondMove, Input::False] {
                        allow(action, Some(Lie::Input(input)));
                    }
                }
                Action::Decide(halters) => {
                    allow(action, None);
                    let with_cheater = Action::Decide(halters | self.cheater);
                    self.halts().for_each(|it| allow(with_cheater, Some(it)));
                }
                Action::Open => [None, Some(Lie::Accept)]
                    .into_iter()
                    .for_each(|lie| allow(action, lie)),
                _ => allow(action, None),
            }
        }
    }

    fn next_state(&self, state: &Cheated, (me, action, lie): Self::Action) -> Option<Cheated> {
        let Cheated {
            mut honest,
            mut told,
        } = state.clone();
        let Some(lie) = lie else {
            let honest = BOUND.next_state(&honest, (me, action))?;
            return Some(Cheated { honest, told });
        };
        let (slot, message) = self.recall(&honest, me, lie)?;
        for new in (message.1.statements()).filter(|it| it.signer == self.cheater) {
            told.take_if(|told| {
                told.values()
                    .any(|it| Proof::two_stories(it, new).is_some())
            });
            if let Some(told) = &mut told {
                told.insert(fingerprint(new), new.clone());
            }
        }
        honest.sent.insert(slot, message);
        let mut honest = BOUND.next_state(&honest, (me, action))?;
        honest.sent.remove(&slot);
        Some(Cheated { honest, told })
    }

    fn properties(&self) -> Vec<Property<Self>> {
        let fork = Property::<Self>::always("a fork takes two stories", |_, state| {
            state.told.is_none() || state.honest.agrees()
        });
        let mut properties = vec![
            Property::<Self>::always("no honest player is convicted", |model, state| {
                let accused = |replica: &Replica| replica.accused() - model.cheater;
                state.honest.keeps_its_halts()
                    && state.honest.replicas().all(|it| accused(it).is_empty())
            }),
            Property::<Self>::always("nobody is asked for a spent link", |_, state| {
                state.honest.asks_for_no_spent_link()
            }),
            Property::<Self>::sometimes("the game is forked", |_, state| !state.honest.agrees()),
            Property::<Self>::sometimes("the cheater is expelled", |_, state| {
                state.honest.has_settled(
                    |step| matches!(step, Step::Changed(it) if !it.expelled.is_empty()),
                )
            }),
            Property::<Self>::sometimes("the move is settled", |_, state| {
                state
                    .honest
                    .has_settled(|step| matches!(step, Step::Moved { .. }))
            }),
        ];
        properties.extend(self.is_thorough.then_some(fork));
        properties
    }
}

fn check(cheater: Player, is_thorough: bool) {
    let model = WithCheater::new(cheater, is_thorough);
    let checker = model.checker().spawn_dfs().join();
    let states = checker.unique_state_count();
    println!("{cheater:?} cheats: {states} states");
    checker.assert_properties();
}

#[test]
fn a_cheating_roller_among_three_convicts_nobody() {
    check(Player::ALL[0], false);
}

#[test]
#[ignore = "takes minutes in a release build"]
fn a_cheating_roller_among_three_forks_nothing_unproven() {
    check(Player::ALL[0], true);
}

#[test]
#[ignore = "takes minutes in a debug build"]
fn a_cheating_bystander_among_three_forks_nothing_unproven() {
    check(Player::ALL[1], true);
}
