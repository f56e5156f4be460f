//! What a replica must find again after a crash.

use std::sync::Arc;

use cavalcade_core::Charter;
use cavalcade_core::protocol::{Proof, Signed};
use serde::{Deserialize, Serialize};

use super::signed_so_far::LastInputs;
use super::{Halt, Replica, Secrets, SignedSoFar};
use crate::wire::{HaltMessage, Transcript};

/// Each is whole, so that only the last one in a journal is ever needed.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Snapshot {
    current: Transcript,
    /// The settled checkpoint, while the current view has settled nothing yet.
    settled: Option<Transcript>,
    inputs: LastInputs,
    /// The player's own halt and acceptance for a view that has not opened.
    halt: Option<Arc<HaltMessage>>,
    accept: Option<Signed>,
    proofs: Vec<Proof>,
}

impl Snapshot {
    /// The number of the roll whose reveals settled the log.
    pub fn last_roll(&self) -> u32 {
        let settled = self.settled.as_ref().unwrap_or(&self.current);
        let share = settled.certificate.iter().find_map(|signed| signed.share());
        share.map_or(0, |share| share.number)
    }
}

impl Replica {
    pub fn save(&self) -> Snapshot {
        let me = self.me();
        let halt = match me {
            Some(me) if self.halted_for().is_some() || self.has_left() => self.halts[me].as_ref(),
            _ => None,
        };
        let accept = me.and_then(|me| self.accepts[me].clone());
        let is_unsettled = !self.current.base().is_settled();
        Snapshot {
            current: self.current.transcript(),
            settled: is_unsettled.then(|| Transcript::of(&self.settled)),
            inputs: self.signed.inputs(),
            halt: halt.map(|halt| halt.message.clone()),
            accept: accept.filter(|accept| accept.view > self.current.view()),
            proofs: self.proofs().cloned().collect(),
        }
    }

    /// The replica as it was saved, if all of that checks out.
    pub fn restore(charter: Charter, secrets: Secrets, snapshot: Snapshot) -> Option<Self> {
        let secrets = secrets.have_signed(&charter).then_some(secrets);
        let mut replica = Self::new(charter, secrets);
        let me = replica.me()?;
        replica.current = snapshot.current.replay(&replica.current)?;
        replica.settled = match snapshot.settled {
            Some(settled) => settled.replay(&replica.current)?.base().clone(),
            None => replica.current.base().clone(),
        };
        if let Some(halt) = snapshot.halt {
            replica.halts[me] = Some(Halt::check(halt, &replica.current)?);
        }
        for proof in snapshot.proofs {
            proof.offence(replica.log())?;
            let culprit = proof.culprit();
            replica.proofs[culprit] = Some(proof);
        }
        replica.accepts[me] = snapshot.accept;
        replica.signed = SignedSoFar::after(snapshot.inputs);
        let halt = replica.halts[me].iter().map(|halt| &halt.message.signed);
        let own = (replica.current.statements())
            .chain(halt)
            .chain(&replica.accepts[me]);
        for statement in own.filter(|statement| statement.signer == me) {
            replica.signed.note(statement, replica.current.log());
        }
        replica.settled.is_settled().then_some(replica)
    }
}
