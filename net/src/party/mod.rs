//! Up to sixteen people in one room, dealt to tables that play at once.
//!
//! The host says only who plays whom. The standings come from the records, by way of the
//! [`Ledger`], and so are the same at every screen.

mod dealer;
mod succession;
mod tables;

use std::collections::{BTreeMap, VecDeque};
use std::time::Duration;

use cavalcade_core::protocol::{Draft, Label};
use cavalcade_core::{Charter, GameId, Hash, Name, PlayerKey, Scoreboard};

use dealer::Dealer;
use succession::PartySuccession;

use crate::ledger::Ledger;
use crate::lobby::{Effect, Signer, SigningDecision};
use crate::model::{Command, Event, PartyView, Programme, Refusal};
use crate::table::Secrets;
use crate::wire::{Attendance, Frame, LedgerFrame, RESEND};

/// Somebody who has not been heard for this long is absent.
const SILENCE: Duration = Duration::from_secs(5);
/// How long somebody stays after the last round, for those who still lack a record.
const LINGER: Duration = Duration::from_secs(30);

/// One person's, or one spectator's, part in a party.
#[derive(Debug)]
pub(crate) struct Party {
    key: PlayerKey,
    /// `None` for a spectator.
    name: Option<Name>,
    programme: Programme,
    dealer: Option<Box<Dealer>>,
    /// The dice for the next round, from the end of one game to the start of the next.
    signer: Option<Signer>,
    /// The last game in which a seat was taken.
    game: Option<GameId>,
    /// What the host was last told, and when.
    attended: Option<(Attendance, Duration)>,
    succession: PartySuccession,
    /// The last digest from each of the people, or `None` if they have left.
    digests: BTreeMap<PlayerKey, Option<Hash>>,
    rounds_told: usize,
    over_since: Option<Duration>,
}

/// How many rounds from the first have a record for each table that was not closed.
fn rounds_over(programme: &Programme, scoreboard: &Scoreboard) -> usize {
    (programme.rounds.iter())
        .take_while(|round| round.iter().all(|it| it.is_over(scoreboard)))
        .count()
}

fn hash_of(programme: &Programme) -> Hash {
    Label::Programme.hash(programme)
}

fn frame_of(programme: &Programme) -> Frame {
    Frame::Programme(Box::new(programme.clone()))
}

impl Party {
    /// Takes a sound programme. Whoever it names as the host deals.
    pub fn new(key: PlayerKey, name: Option<Name>, programme: Programme, now: Duration) -> Self {
        let dealer = (programme.host == key).then(|| Box::new(Dealer::new(programme.clone())));
        Self {
            key,
            name,
            programme,
            dealer,
            signer: None,
            game: None,
            attended: None,
            succession: PartySuccession::new(now),
            digests: BTreeMap::new(),
            rounds_told: 0,
            over_since: None,
        }
    }

    pub const fn programme(&self) -> &Programme {
        &self.programme
    }

    pub fn view(&self, now: Duration) -> PartyView {
        PartyView {
            programme: self.programme.clone(),
            rounds_over: self.rounds_told,
            is_host_gone: self.is_host_gone(now),
        }
    }

    fn is_host_gone(&self, now: Duration) -> bool {
        self.dealer.is_none() && self.succession.is_abandoned(now)
    }

    pub const fn take_seat_in(&mut self, game: GameId) {
        self.game = Some(game);
    }

    pub fn renew_dice(&mut self, secrets: Secrets) {
        match &mut self.signer {
            Some(signer) => signer.renew(secrets),
            None => self.signer = Some(Signer::new(secrets)),
        }
    }

    /// Plays under this name from the next round on, or with none only watches.
    pub fn set_name(&mut self, name: Option<Name>) {
        if name.is_some() || self.dealer.is_none() {
            self.name = name;
        }
    }

    pub const fn is_playing(&self) -> bool {
        self.name.is_some()
    }

    pub fn handle_command(&mut self, command: &Command, ledger: &Ledger, now: Duration) {
        if let Some(dealer) = &mut self.dealer {
            dealer.handle_command(command, ledger.scoreboard(), now);
        }
    }

    pub fn handle_disconnected(&mut self, peer: PlayerKey) {
        if let Some(dealer) = &mut self.dealer {
            dealer.handle_disconnected(peer);
        }
    }

    pub fn handle_frame(&mut self, from: PlayerKey, frame: Frame, now: Duration) -> Vec<Effect> {
        let is_from_host = from == self.programme.host;
        let is_from_person = self.programme.name_of(from).is_some();
        match (frame, &mut self.dealer) {
            (Frame::Knock(_), Some(dealer)) => return dealer.handle_knock(from),
            (Frame::Knock(_), None) if self.succession.is_abandoned(now) => {
                return vec![Effect::Send(from, Frame::Refusal(Refusal::HostLeft))];
            }
            (Frame::Attendance(attendance), Some(dealer)) => {
                return dealer.handle_attendance(from, attendance, now);
            }
            // It takes this player for the host, and is told who is.
            (Frame::Attendance(_), None) => {
                return vec![Effect::Send(from, frame_of(&self.programme))];
            }
            (Frame::Agreement(signature), Some(dealer)) => dealer.handle_agreement(from, signature),
            (Frame::Farewell, dealer) => {
                if let Some(dealer) = dealer {
                    dealer.dismiss(from, now);
                }
                self.succession.handle_farewell(from, &self.programme, now);
                self.digests.extend(is_from_person.then_some((from, None)));
            }
            // Only those who are at the party send these, and so a host who knocks is not one.
            (Frame::Ledger(LedgerFrame::Digest(digest)), dealer) => {
                self.succession.hear(from, &self.programme, now);
                self.digests
                    .extend(is_from_person.then_some((from, Some(digest))));
                return Vec::from_iter(dealer.as_ref().and_then(|it| it.call(from, now)));
            }
            (Frame::Programme(next), _) => self.hear_programme(from, *next, now),
            (Frame::Charter(charter), _) => return Vec::from_iter(self.begin(charter)),
            _ if !is_from_host => {}
            (Frame::Refusal(refusal), None) => return vec![Effect::Refused(refusal)],
            (Frame::Draft(draft), _) => return Vec::from_iter(self.consider(&draft, now)),
            _ => {}
        }
        Vec::new()
    }

    fn hear_programme(&mut self, from: PlayerKey, next: Programme, now: Duration) {
        if from != self.key && from == next.host {
            self.succession.hear(from, &self.programme, now);
        }
        let is_believed = match &self.dealer {
            _ if from == self.programme.host => true,
            _ if from != next.host => false,
            Some(dealer) => self.succession.yields(dealer.programme(), &next, now),
            None => self.succession.is_vacant(now),
        };
        if is_believed && next.is_sound() && next.continues(&self.programme) {
            self.follow(next, now);
        }
    }

    fn follow(&mut self, next: Programme, now: Duration) {
        if next.host != self.programme.host {
            self.dealer = (next.host == self.key).then(|| Box::new(Dealer::new(next.clone())));
            self.succession.expect_host(now);
        }
        self.digests.retain(|&key, _| next.name_of(key).is_some());
        self.programme = next;
    }

    /// Becomes the host, if the party needs one and it is this player's turn.
    fn take_over(&mut self, now: Duration) -> Option<Effect> {
        if self.dealer.is_some() || !self.is_playing() || self.over_since.is_some() {
            return None;
        }
        let mut next = self.succession.take_over(self.key, &self.programme, now)?;
        next.people
            .retain(|(key, _)| self.digests.get(key) != Some(&None));
        self.follow(next, now);
        Some(Effect::Broadcast(frame_of(&self.programme)))
    }

    /// Signs only the table that the programme shows.
    fn consider(&mut self, draft: &Draft, now: Duration) -> Option<Effect> {
        let mut tables = self.programme.dealing.iter();
        let seating = self
            .programme
            .seating_of(tables.find(|it| it.contains(&self.key))?)?;
        if !seating.matches(draft) || draft.check().is_err() {
            return None;
        }
        match self.signer.as_mut()?.consider(draft, now) {
            SigningDecision::Sign(signature) => Some(Effect::Agree(self.programme.host, signature)),
            SigningDecision::Renew => Some(Effect::RenewDice),
            SigningDecision::Wait => None,
        }
    }

    /// A game begins only once the programme counts it.
    fn begin(&mut self, charter: Charter) -> Option<Effect> {
        let mut tables = self.programme.tables().iter();
        tables.find(|table| table.game == charter.id())?;
        let secrets = self.signer.as_ref()?.secrets_for(&charter)?.clone();
        self.signer = None;
        Some(Effect::Begin(charter, Some(secrets)))
    }

    /// `is_in_game` says whether the game in which a seat was last taken still needs this player.
    pub fn advance(&mut self, ledger: &mut Ledger, is_in_game: bool, now: Duration) -> Vec<Effect> {
        let mut effects = Vec::from_iter(self.take_over(now));
        let mut own = VecDeque::from_iter(self.attend(now));
        // The host attends its own party, and what it says to itself goes no further.
        loop {
            if let Some(dealer) = self.dealer.as_mut().filter(|_| own.is_empty()) {
                own.extend(dealer.advance(ledger.scoreboard(), now));
            }
            effects.extend(match own.pop_front() {
                Some(Effect::Send(to, frame)) if to == self.key => {
                    own.extend(self.handle_frame(to, frame, now));
                    continue;
                }
                Some(Effect::Agree(to, signature)) if to == self.key => {
                    own.extend(self.handle_frame(to, Frame::Agreement(signature), now));
                    continue;
                }
                Some(other) => Some(other),
                None => break,
            });
        }
        ledger.admit(self.programme.games());
        effects.extend(self.tell_standings(ledger.scoreboard(), now));
        let is_begun = effects.iter().any(|it| matches!(it, Effect::Begin(..)));
        if self.signer.is_none() && !is_begun && self.is_free(is_in_game) {
            effects.push(Effect::RenewDice);
        }
        effects
    }

    fn is_free(&self, is_in_game: bool) -> bool {
        let mut open = self.programme.tables().iter().filter(|it| !it.is_closed);
        let is_held = is_in_game && open.any(|table| Some(table.game) == self.game);
        self.is_playing() && !is_held && self.programme.rounds.len() < self.programme.plan.rounds
    }

    fn attendance(&self) -> Attendance {
        Attendance {
            name: self.name.clone(),
            programme: hash_of(&self.programme),
            offer: self.signer.as_ref().map(Signer::anchor),
            game: self.game,
        }
    }

    fn attend(&mut self, now: Duration) -> Option<Effect> {
        (self.next_deadline() <= now).then(|| {
            let attendance = self.attendance();
            self.attended = Some((attendance.clone(), now));
            Effect::Send(self.programme.host, Frame::Attendance(attendance))
        })
    }

    /// Every other wait is noticed at one of these heartbeats.
    pub fn next_deadline(&self) -> Duration {
        let anchor = self.signer.as_ref().map(Signer::anchor);
        let is_current = |told: &Attendance| (&told.name, told.offer) == (&self.name, anchor);
        let current = self.attended.as_ref().filter(|(told, _)| is_current(told));
        current.map_or(Duration::ZERO, |&(_, at)| at + RESEND)
    }

    fn tell_standings(&mut self, scoreboard: &Scoreboard, now: Duration) -> Vec<Effect> {
        let (over, rounds) = (
            rounds_over(&self.programme, scoreboard),
            self.programme.plan.rounds,
        );
        let standings = |round: usize| {
            let tables = self.programme.rounds[..round].concat();
            Effect::Tell(Event::Standings {
                round,
                rounds,
                scores: scoreboard.scores_in(|game| tables.iter().any(|it| it.game == game)),
            })
        };
        let effects = (self.rounds_told + 1..=over).map(standings).collect();
        self.rounds_told = self.rounds_told.max(over);
        if over == rounds {
            self.over_since.get_or_insert(now);
        }
        effects
    }

    /// Whether the last round is over, and nobody needs a record or the programme from here.
    pub fn is_done(&self, ledger: &Ledger, now: Duration) -> bool {
        let Some(since) = self.over_since else {
            return false;
        };
        let ours = ledger.digest();
        let is_served = |&(key, _): &(PlayerKey, Name)| {
            let has_left = key == self.programme.host && self.is_host_gone(now);
            let theirs = self.digests.get(&key);
            key == self.key || has_left || theirs.is_some_and(|it| it.is_none_or(|it| it == ours))
        };
        let is_understood = self.dealer.as_ref().is_none_or(|it| it.is_understood());
        since + LINGER <= now || (is_understood && self.programme.people.iter().all(is_served))
    }
}
