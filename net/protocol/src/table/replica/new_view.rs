//! The log from which a new view starts: a pure function of the halts.
//!
//! There is no leader to trust. Each player works the log out from the halts that it holds, and
//! the view opens only if everybody in its roster signs the same one.

use cavalcade_core::protocol::{Change, MAX_LEAP, Proof, Signed};
use cavalcade_core::{Log, Mover, Player, Players};

use super::{Halt, Lockstep};
#[cfg(test)]
use crate::sabotage::{self, Sabotage};

/// The log that these halts for one view lead to, if they are a quorum.
pub(crate) fn opening_log(halts: &[&Halt]) -> Option<Log> {
    let log = furthest(halts)?.log();
    let members = log.members();
    let halts = of(halts, members);
    let leavers = signers(&halts, |halt| halt.claim.leaving);

    let blamed = (members - leavers).filter(|player| {
        let blamers = signers(&halts, |halt| halt.claim.blames.contains(player));
        blamers.is_quorum_of(members - leavers)
    });
    let barred = (members - leavers - log.present()).filter(|player| {
        let objectors = signers(&halts, |halt| !halt.claim.welcomes.contains(player));
        log.has_used_up_returns(player) && !(objectors & (log.present() - leavers)).is_empty()
    });
    // Nobody is kept out if the table cannot go on without them.
    [blamed | barred, blamed, Players::NONE]
        .into_iter()
        .find_map(|unwanted| opening_log_with(&of(&halts, members - unwanted)))
}

fn opening_log_with(halts: &[&Halt]) -> Option<Log> {
    let mut proofs: Vec<Proof> = halts
        .iter()
        .flat_map(|halt| halt.proofs())
        .cloned()
        .collect();
    let culprits = |proofs: &[Proof]| proofs.iter().map(Proof::culprit).collect::<Players>();
    let halts = of(halts, signers(halts, |_| true) - culprits(&proofs));
    let (lockstep, conflict) = merge(&halts)?;
    proofs.extend(conflict);

    let log = lockstep.log();
    let halts = of(&halts, log.members() - culprits(&proofs));
    let (leavers, mut stayers): (Vec<&Halt>, Vec<&Halt>) =
        halts.iter().partition(|halt| halt.claim.leaving);
    stayers.retain(|halt| halt.claim.first_secret <= log.roll_number() + MAX_LEAP);
    let present = signers(&stayers, |_| true);

    let proof_against = |player: Player| {
        let mut against = proofs.iter().filter(|proof| proof.culprit() == player);
        against.find(|proof| proof.offence(log).is_some()).cloned()
    };
    let farewells = leavers
        .iter()
        .filter(|halt| log.fits_farewell(&halt.message.signed));
    let going = (log.link_owners() - present).iter();
    let change = Change {
        present,
        farewells: farewells.map(|halt| halt.message.signed.clone()).collect(),
        proofs: log.members().iter().filter_map(proof_against).collect(),
        carried: going
            .filter_map(|player| lockstep.reveals()[player].clone())
            .collect(),
        floor: stayers.iter().map(|halt| halt.claim.first_secret).max()?,
    };
    if present == log.present() && change.farewells.is_empty() && change.proofs.is_empty() {
        return Some(log.clone());
    }
    log.changed(change).ok().map(Log::with_computer_move)
}

/// Every valid input of the latest view, and the proof if the roller made two moves in it.
fn merge(halts: &[&Halt]) -> Option<(Lockstep, Option<Proof>)> {
    let mut merged = Lockstep::from_checkpoint(furthest(halts)?.base().clone())?;
    let apply_reveals = |merged: &mut Lockstep| {
        let statements = halts.iter().flat_map(|halt| halt.lockstep.statements());
        for reveal in statements.filter(|signed| signed.revealed_at().is_some()) {
            merged.apply(reveal);
        }
    };
    apply_reveals(&mut merged);
    let moves = moves_heard(halts, &merged);
    if let Some(first) = moves.first() {
        if let Some(proof) = moves
            .iter()
            .find_map(|other| Proof::two_stories(first, other))
        {
            return Some((merged, Some(proof)));
        }
        #[cfg(test)]
        if sabotage::is_active(Sabotage::ForgetLastMove) {
            return Some((merged, None));
        }
        merged.apply(first);
    }
    apply_reveals(&mut merged);
    Some((merged, None))
}

/// The moves that the halters hold for the roll at the end of `merged`.
///
/// A move that the others present agree on may be settled at a player who did not halt, so no
/// word of the roller's or of a bystander's counts against it.
fn moves_heard<'a>(halts: &[&'a Halt], merged: &Lockstep) -> Vec<&'a Signed> {
    let log = merged.log();
    let Some(Mover::Person(roller)) = log.mover() else {
        return Vec::new();
    };
    let heard_by = |players: Players| -> Vec<&Signed> {
        let locksteps = of(halts, players).into_iter().map(|halt| &halt.lockstep);
        locksteps
            .filter(|theirs| theirs.view() == merged.view() && theirs.log().before() == Some(log))
            .filter_map(Lockstep::chosen)
            .collect()
    };
    let confirmed = heard_by(log.present() - roller);
    if confirmed.is_empty() {
        heard_by(log.members())
    } else {
        confirmed
    }
}

fn furthest<'a>(halts: &[&'a Halt]) -> Option<&'a Lockstep> {
    let locksteps = halts.iter().map(|halt| &halt.lockstep);
    locksteps.max_by_key(|lockstep| lockstep.base().progress())
}

fn of<'a>(halts: &[&'a Halt], players: Players) -> Vec<&'a Halt> {
    let is_theirs = |halt: &&Halt| players.contains(halt.signer());
    halts.iter().copied().filter(is_theirs).collect()
}

fn signers(halts: &[&Halt], keep: impl Fn(&Halt) -> bool) -> Players {
    let kept = halts.iter().filter(|halt| keep(halt));
    kept.map(|halt| halt.signer()).collect()
}
