use super::Command;

/// A kind of [`Command`] about the room, which a [`View`](crate::View) offers or does not.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[expect(missing_docs, reason = "each is named after its command")]
pub enum Action {
    GoOn,
    Start,
    StartWithoutAwaited,
    Rematch,
    WithdrawRematch,
    CloseRound,
    AddRound,
    NewScore,
    SetTerms,
    /// Also for [`Command::CloseSeat`].
    SetSeat,
    ChangeSeat,
    WithdrawSwap,
    DeclineSwap,
    Rename,
    SetCompanions,
    Sit,
    Watch,
    Remove,
    Readmit,
    NameRoom,
    TakeOver,
    Say,
    BackToLobby,
    WatchTable,
}

impl Action {
    pub(crate) const ALL: [Self; 24] = [
        Self::GoOn,
        Self::Start,
        Self::StartWithoutAwaited,
        Self::Rematch,
        Self::WithdrawRematch,
        Self::CloseRound,
        Self::AddRound,
        Self::NewScore,
        Self::SetTerms,
        Self::SetSeat,
        Self::ChangeSeat,
        Self::WithdrawSwap,
        Self::DeclineSwap,
        Self::Rename,
        Self::SetCompanions,
        Self::Sit,
        Self::Watch,
        Self::Remove,
        Self::Readmit,
        Self::NameRoom,
        Self::TakeOver,
        Self::Say,
        Self::BackToLobby,
        Self::WatchTable,
    ];
}

impl Command {
    /// `None` for a command of the table, and for one that is always carried out.
    pub const fn action(&self) -> Option<Action> {
        Some(match self {
            Self::GoOn => Action::GoOn,
            Self::Start(_) => Action::Start,
            Self::StartWithoutAwaited(_) => Action::StartWithoutAwaited,
            Self::Rematch => Action::Rematch,
            Self::WithdrawRematch => Action::WithdrawRematch,
            Self::CloseRound => Action::CloseRound,
            Self::AddRound => Action::AddRound,
            Self::NewScore => Action::NewScore,
            Self::SetTerms(_) => Action::SetTerms,
            Self::SetSeat(..) | Self::CloseSeat(_) => Action::SetSeat,
            Self::ChangeSeat(..) => Action::ChangeSeat,
            Self::WithdrawSwap => Action::WithdrawSwap,
            Self::DeclineSwap => Action::DeclineSwap,
            Self::Rename(_) => Action::Rename,
            Self::SetCompanions(_) => Action::SetCompanions,
            Self::Sit => Action::Sit,
            Self::Watch => Action::Watch,
            Self::Remove(_) => Action::Remove,
            Self::Readmit(_) => Action::Readmit,
            Self::NameRoom(_) => Action::NameRoom,
            Self::TakeOver => Action::TakeOver,
            Self::Say(_) => Action::Say,
            Self::BackToLobby => Action::BackToLobby,
            Self::WatchTable(_) => Action::WatchTable,
            Self::Roll(_)
            | Self::Move(..)
            | Self::VoteIdle(_)
            | Self::Return
            | Self::Welcome(_)
            | Self::Object(_)
            | Self::Away(_)
            | Self::Wake
            | Self::PlayOn
            | Self::Wait
            | Self::Resign
            | Self::EndGame
            | Self::FollowAll(_)
            | Self::SetFaces(_)
            | Self::Prefer(_)
            | Self::Leave => return None,
        })
    }
}
