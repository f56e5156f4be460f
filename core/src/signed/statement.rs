use std::ops::Deref;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::charter::{Charter, GameId};
use crate::dice::Link;
use crate::hash::{Hash, Label};
use crate::keys::{Identity, Signature};
use crate::mark::Mark;
use crate::players::{Player, Players};
use crate::rules::Move;

/// Something that one player says in one view of a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Statement {
    /// Who says it.
    pub signer: Player,
    /// The view in which it is said; for a halt or an acceptance, the view to come.
    pub view: u32,
    /// What is said.
    pub claim: Claim,
}

/// What a [`Statement`] says.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Claim {
    /// "This is my log", with the signer's link if the pending roll needs it.
    Reveal(Mark, Option<Share>),
    /// "At the end of this log I make this move."
    Move(Mark, Move),
    /// "I add nothing more to earlier views."
    Halt(HaltClaim),
    /// "The new view starts from this log."
    Accept(Mark),
    /// "This player walked out, and so I end the game with this log." It goes only into a record.
    /// Records of format 3 hold it under this variant's number, so the order must stay.
    WalkedOut(Mark, Player),
    /// "At the end of this log, this player has kept us waiting too long."
    Vote(Mark, Player),
}

/// A player's link for one roll.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Share {
    /// The roll's number, which is also the link's index.
    pub number: u32,
    /// The link.
    pub link: Link,
}

/// How far a player has come. A later view counts for more than a longer log.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
pub struct Progress {
    /// The view.
    pub view: u32,
    /// The length of the log in that view.
    pub steps: u32,
}

/// The signed part of a halt.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct HaltClaim {
    /// Where the signer stopped.
    pub reached: Progress,
    /// The head of its log there.
    pub head: Hash,
    /// The end of the log that the signer knows to be settled.
    pub settled: Mark,
    /// The lowest of the signer's links that is still secret.
    pub first_secret: u32,
    /// Those whom the signer wants to go on without, even if they halt.
    pub blames: Players,
    /// Those whom the signer lets back although they have used up their returns.
    pub welcomes: Players,
    /// Whether the signer leaves for good, which halts it for every later view too.
    pub leaving: bool,
    /// The hash of the transcript and proofs that travel with the halt.
    pub evidence: Hash,
}

/// A statement and its signature, cheap to clone. One that was received is unchecked until
/// [`is_genuine`](Self::is_genuine).
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Signed(Arc<(Statement, Signature)>);

impl Statement {
    /// Signs this for one game.
    pub fn sign(self, game: GameId, identity: &Identity) -> Signed {
        Signed(Arc::new((self, identity.sign(self.hash(game)))))
    }

    /// The link that this reveals, if any.
    pub fn share(&self) -> Option<Share> {
        match self.claim {
            Claim::Reveal(_, share) => share,
            _ => None,
        }
    }

    /// The log that this reveal vouches for.
    pub fn revealed_at(&self) -> Option<Mark> {
        match self.claim {
            Claim::Reveal(mark, _) => Some(mark),
            _ => None,
        }
    }

    /// For a reveal or a move, how far its signer had come once it was made.
    pub fn progress(&self) -> Option<Progress> {
        let steps = match self.claim {
            Claim::Reveal(mark, _) => mark.steps,
            Claim::Move(mark, _) => mark.steps.saturating_add(1),
            _ => return None,
        };
        let view = self.view;
        Some(Progress { view, steps })
    }

    fn hash(&self, game: GameId) -> Hash {
        Label::Statement.hash(&(game, self))
    }
}

impl HaltClaim {
    /// The log at which the signer stopped.
    pub const fn mark(&self) -> Mark {
        Mark {
            steps: self.reached.steps,
            head: self.head,
        }
    }
}

impl Signed {
    /// Whether its signer really signed this, for this game.
    pub fn is_genuine(&self, charter: &Charter) -> bool {
        let (statement, signature) = &*self.0;
        charter.signatory(statement.signer).is_some_and(|signer| {
            signer
                .key
                .has_signed(statement.hash(charter.id()), *signature)
        })
    }
}

impl Deref for Signed {
    type Target = Statement;

    fn deref(&self) -> &Statement {
        &self.0.0
    }
}
