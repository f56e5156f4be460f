//! One view's log, and the signatures that vouch for it.

use cavalcade_core::protocol::{ByPlayer, Claim, History, Progress, Proof, Signed};
use cavalcade_core::{Charter, Log, Mover, Phase, Players};

use crate::wire::Transcript;

/// A log that everybody present in a view has signed: with reveals, which settle it, or with the
/// acceptances that open the view.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Checkpoint {
    pub view: u32,
    pub log: Log,
    pub certificate: Vec<Signed>,
}

/// A checkpoint and the inputs that have followed it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Lockstep {
    base: Checkpoint,
    log: Log,
    chosen: Option<Signed>,
    reveals: ByPlayer<Option<Signed>>,
}

/// What became of an input.
#[derive(Debug, PartialEq, Eq)]
pub(crate) enum InputResult {
    Applied,
    /// It rests on something that has not arrived yet.
    Early,
    Ignored,
    Cheating(Proof),
}

impl Checkpoint {
    pub fn progress(&self) -> Progress {
        Progress {
            view: self.view,
            steps: self.log.steps(),
        }
    }

    pub fn is_settled(&self) -> bool {
        self.certificate
            .iter()
            .all(|signed| signed.revealed_at().is_some())
    }
}

impl Lockstep {
    pub fn new(charter: Charter) -> Self {
        Self::unrolled(Checkpoint {
            view: 0,
            log: Log::new(charter),
            certificate: Vec::new(),
        })
    }

    /// Starts from a checkpoint whose signatures are genuine, if they are the ones that it needs.
    pub fn from_checkpoint(base: Checkpoint) -> Option<Self> {
        let signers = base.certificate.iter().map(|signed| signed.signer);
        if base.certificate.is_empty() {
            return (base.progress() == Progress::default()).then(|| Self::unrolled(base));
        } else if !signers.eq(base.log.present().iter()) {
            return None;
        }
        let mut lockstep = Self::unrolled(base.clone());
        if base.is_settled() {
            lockstep.base.certificate.clear();
            let mut reveals = base.certificate.iter();
            let all_fit = reveals.all(|reveal| lockstep.apply(reveal) == InputResult::Applied);
            return all_fit.then_some(lockstep);
        }
        let acceptance = (base.view, Claim::Accept(base.log.mark()));
        let mut accepts = base.certificate.iter();
        let all_accept = accepts.all(|signed| (signed.view, signed.claim) == acceptance);
        all_accept.then_some(lockstep)
    }

    fn unrolled(base: Checkpoint) -> Self {
        Self {
            log: base.log.clone(),
            base,
            chosen: None,
            reveals: ByPlayer::default(),
        }
    }

    pub const fn base(&self) -> &Checkpoint {
        &self.base
    }

    pub const fn log(&self) -> &Log {
        &self.log
    }

    pub const fn view(&self) -> u32 {
        self.base.view
    }

    pub fn progress(&self) -> Progress {
        Progress {
            view: self.view(),
            steps: self.log.steps(),
        }
    }

    /// Those who have revealed for the end of the log.
    pub fn revealed(&self) -> Players {
        self.reveals.holders()
    }

    /// Whether nothing is left but to sign the end: the race is run, or one side is left.
    pub fn is_over(&self) -> bool {
        self.log.phase() == Phase::Over || self.log.is_decided()
    }

    /// Who must move now.
    pub fn mover(&self) -> Option<Mover> {
        if self.is_over() {
            None
        } else {
            self.log.mover()
        }
    }

    /// Those whose next reveal must bring a link.
    pub fn wanted_links(&self) -> Players {
        if self.is_over() {
            Players::NONE
        } else {
            self.log.link_owners()
        }
    }

    /// Whether the game is over, and everybody present has signed that.
    pub fn is_complete(&self) -> bool {
        let is_signed = self.base.is_settled() && !self.base.certificate.is_empty();
        self.is_over() && self.base.log == self.log && is_signed
    }

    /// Those whose input the table is waiting for. The closer's is due only after all the others.
    pub fn awaited(&self) -> Players {
        match self.mover() {
            Some(Mover::Person(mover)) => mover.into(),
            _ if self.is_complete() => Players::NONE,
            _ if self.is_over() => self.log.present() - self.revealed(),
            _ => {
                let missing = self.log.present() - self.revealed();
                let closer: Players = self.log.closer().into_iter().collect();
                let others = missing - closer;
                if others.is_empty() { missing } else { others }
            }
        }
    }

    /// The person's move that followed the checkpoint.
    pub const fn chosen(&self) -> Option<&Signed> {
        self.chosen.as_ref()
    }

    /// The reveals for the end of the log.
    pub const fn reveals(&self) -> &ByPlayer<Option<Signed>> {
        &self.reveals
    }

    /// Everything signed that this rests on, in the order in which it applies.
    pub fn statements(&self) -> impl Iterator<Item = &Signed> {
        self.base.certificate.iter().chain(self.inputs())
    }

    fn inputs(&self) -> impl Iterator<Item = &Signed> {
        self.chosen.iter().chain(self.reveals.values())
    }

    /// Takes a reveal or a move whose signature is genuine.
    pub fn apply(&mut self, input: &Signed) -> InputResult {
        let (Claim::Reveal(mark, _) | Claim::Move(mark, _)) = input.claim else {
            return InputResult::Ignored;
        };
        if (input.view, mark.steps) > (self.view(), self.log.steps()) {
            return InputResult::Early;
        }
        let is_due = input.view == self.view() && mark == self.log.mark();
        let (Claim::Move(_, chosen), Some(then)) = (input.claim, self.log.find(mark)) else {
            return if is_due {
                self.reveal(input)
            } else {
                InputResult::Ignored
            };
        };
        let is_mover = then.mover() == Some(Mover::Person(input.signer));
        let moved = if is_mover {
            then.moved(chosen).ok()
        } else {
            None
        };
        match moved {
            None => InputResult::Cheating(Proof::BadMove(input.clone())),
            Some(_) if !is_due || !self.revealed().is_empty() || self.is_complete() => {
                InputResult::Ignored
            }
            Some(log) => {
                self.log = log;
                self.chosen = Some(input.clone());
                InputResult::Applied
            }
        }
    }

    fn reveal(&mut self, reveal: &Signed) -> InputResult {
        let (signer, share) = (reveal.signer, reveal.share());
        let owes_link = self.log.link_owners().contains(signer);
        // A stored log may go on when one side is left, so links are taken even then.
        let plays_on = self.log.mover().is_none()
            && share.map(|share| share.number) == owes_link.then(|| self.log.roll_number());
        let signs_the_end = self.is_over() && share.is_none();
        let is_wanted = (self.log.present() - self.revealed()).contains(signer)
            && !self.is_complete()
            && (plays_on || signs_the_end);
        if !is_wanted {
            return InputResult::Ignored;
        }
        if share.is_some_and(|share| !self.log.is_true_link(signer, share)) {
            return InputResult::Cheating(Proof::FalseLink(reveal.clone()));
        }
        self.reveals[signer] = Some(reveal.clone());
        if self.revealed() == self.log.present() {
            self.settle();
        }
        InputResult::Applied
    }

    /// Everybody present has signed this very log, so it is settled and its roll can be made.
    fn settle(&mut self) {
        let reveals = std::mem::take(&mut self.reveals);
        self.chosen = None;
        self.base.log = self.log.clone();
        self.base.certificate = reveals.values().cloned().collect();
        // Each link was checked, so this fails only for the reveals that sign the end.
        if let Ok(rolled) = self.log.rolled(&reveals) {
            self.log = rolled.with_computer_move();
        }
    }

    pub fn transcript(&self) -> Transcript {
        Transcript {
            inputs: self.inputs().cloned().collect(),
            ..Transcript::of(&self.base)
        }
    }
}

impl Transcript {
    /// One move, and a reveal from each player.
    const MAX_INPUTS: usize = 5;

    pub fn of(checkpoint: &Checkpoint) -> Self {
        Self {
            view: checkpoint.view,
            history: History::of(&checkpoint.log),
            certificate: checkpoint.certificate.clone(),
            inputs: Vec::new(),
        }
    }

    /// Checks and replays it. What `known` already holds is not checked a second time.
    pub fn replay(&self, known: &Lockstep) -> Option<Lockstep> {
        let charter = known.log.charter();
        let is_genuine = |signed: &Signed| {
            known.statements().any(|ours| ours == signed) || signed.is_genuine(charter)
        };
        if self.certificate.len() > charter.players().len()
            || self.inputs.len() > Self::MAX_INPUTS
            || !self.certificate.iter().chain(&self.inputs).all(is_genuine)
        {
            return None;
        }
        let ours = &known.base.log;
        let is_ours = self.history.steps() == ours.steps() && self.history == History::of(ours);
        let mut lockstep = Lockstep::from_checkpoint(Checkpoint {
            view: self.view,
            log: if is_ours {
                ours.clone()
            } else {
                self.history.replay(charter).ok()?
            },
            certificate: self.certificate.clone(),
        })?;
        for input in &self.inputs {
            lockstep.apply(input);
        }
        Some(lockstep)
    }
}

#[cfg(test)]
impl Transcript {
    pub fn statements(&self) -> impl Iterator<Item = &Signed> {
        self.certificate.iter().chain(&self.inputs)
    }
}
