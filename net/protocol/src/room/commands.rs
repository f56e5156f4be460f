//! What a person may do in a room, and doing it. One check serves the view and the command alike.

use cavalcade_core::{Colour, Name, PlayerKey, Round, Terms};

use super::{Exit, Room};
use crate::model::{Action, Command, Event, Format, Occupant, Reason, Seating};
use crate::wire::{Activity, Frame, Lobby};

fn require(holds: bool, reason: Reason) -> Result<(), Reason> {
    if holds { Ok(()) } else { Err(reason) }
}

impl Room {
    pub(super) fn check(&self, action: Action) -> Result<(), Reason> {
        let (lobby, wishes) = (&self.lobby, &self.wishes);
        let is_party = self.is_party();
        let is_playing = self.has_live_game();
        let has_place = lobby.has_place(self.key);
        let as_host = require(self.is_host(), Reason::NotHost);
        // Strangers have agreed to nothing but the game that they sought.
        let among_friends = require(!self.setting.company.is_strangers(), Reason::AmongStrangers);
        require(self.is_in_room(), Reason::NotInRoom)?;
        match action {
            Action::GoOn => {
                let game = self.activity.played().ok_or(Reason::NotPlaying)?;
                require(!self.activity.is_running(), Reason::NotHeldUp)?;
                require(lobby.format.rounds().is_none(), Reason::RoundsPlanned)?;
                require(self.going_on(self.key, game).is_none(), Reason::NoChange)
            }
            Action::Start => {
                as_host?;
                self.check_deal()?;
                require(self.awaited().is_empty(), Reason::SomebodyAwaited)
            }
            Action::StartWithoutAwaited => {
                as_host?;
                self.check_deal()?;
                require(!self.awaited().is_empty(), Reason::NoChange)
            }
            Action::Rematch => {
                require(!is_party, Reason::AtParty)?;
                require(lobby.round.is_some(), Reason::NoGameYet)?;
                require(!is_playing, Reason::GameOn)?;
                require(self.has_round_to_deal(), Reason::NoRoundsLeft)?;
                require(has_place, Reason::NoSeat)?;
                require(!lobby.is_next_game(wishes.rematch), Reason::NoChange)
            }
            Action::WithdrawRematch => {
                require(lobby.deal.is_none(), Reason::Dealing)?;
                require(lobby.is_next_game(wishes.rematch), Reason::NoChange)
            }
            Action::CloseRound => {
                as_host?;
                require(lobby.format.rounds().is_some(), Reason::NoRoundsPlanned)?;
                require(self.rounds_over() < lobby.dealt(), Reason::NoGameOn)?;
                require(
                    lobby.round.is_some_and(|it| !it.is_stopped),
                    Reason::NoChange,
                )
            }
            Action::AddRound => {
                as_host?;
                let rounds = lobby.format.rounds().ok_or(Reason::NoRoundsPlanned)?;
                require(
                    Format::ROUNDS.contains(&(rounds + 1)),
                    Reason::TooManyRounds,
                )
            }
            Action::NewScore => {
                as_host.and(among_friends)?;
                require(lobby.round.is_some(), Reason::NoGameYet)?;
                require(!is_playing && !self.is_game_running(), Reason::GameOn)
            }
            Action::SetSeat => {
                as_host.and(among_friends)?;
                require(!is_party, Reason::AtParty)
            }
            Action::ChangeSeat => {
                among_friends?;
                require(!is_party, Reason::AtParty)?;
                require(has_place || self.is_host(), Reason::NoSeat)
            }
            Action::WithdrawSwap => require(wishes.swap.is_some(), Reason::NoChange),
            Action::DeclineSwap => {
                let asked = self.swaps_asked_of_me();
                let is_open = |swap| !wishes.declined.contains(swap);
                require(asked.iter().any(is_open), Reason::NoChange)
            }
            Action::Sit => among_friends.and(require(!wishes.plays, Reason::NoChange)),
            Action::Watch => among_friends.and(require(wishes.plays, Reason::NoChange)),
            Action::Remove => {
                as_host.and(among_friends)?;
                require(lobby.members.len() > 1, Reason::NoSuchPerson)
            }
            Action::Readmit => {
                as_host.and(require(!lobby.removed.is_empty(), Reason::NoSuchPerson))
            }
            Action::TakeOver => require(self.may_take_over(), Reason::HostIsThere),
            Action::BackToLobby => require(!is_playing, Reason::GameOn),
            Action::WatchTable => {
                require(!is_playing, Reason::GameOn)?;
                require(!self.running_games().is_empty(), Reason::NoGameOn)
            }
            Action::SetTerms | Action::NameRoom => as_host.and(among_friends),
            Action::SetCompanions => among_friends,
            Action::Rename | Action::Say => Ok(()),
        }
    }

    /// Carries out a command that is not the table's alone.
    pub fn handle_command(&mut self, command: Command) -> Result<(), Reason> {
        if let Some(action) = command.action() {
            self.check(action)?;
        }
        self.has_news = true;
        match command {
            Command::GoOn => {
                if let Activity::Plays { game, .. } = self.activity {
                    self.ask_to_go_on(game, 0);
                }
            }
            Command::Start(level) | Command::StartWithoutAwaited(level) => {
                self.deal(level, Vec::new())
            }
            Command::Rematch => self.wishes.rematch = Some(self.lobby.next_game()),
            Command::WithdrawRematch => self.wishes.rematch = None,
            Command::CloseRound => {
                if let Some(round) = &mut self.lobby.round {
                    round.is_stopped = true;
                }
            }
            Command::AddRound => {
                if let Format::Party(rounds) | Format::Table(Some(rounds)) = &mut self.lobby.format
                {
                    *rounds += 1;
                }
            }
            Command::NewScore => self.start_score(self.date().as_secs()),
            Command::SetTerms(terms) => self.set_terms(&terms)?,
            Command::SetSeat(colour, level) => {
                self.set_free_seat(
                    colour,
                    Some(level.map_or(Occupant::Open, Occupant::Computer)),
                )?;
            }
            Command::CloseSeat(colour) => self.set_free_seat(colour, None)?,
            Command::ChangeSeat(from, to) => self.change_seat(from, to)?,
            Command::WithdrawSwap => self.wishes.swap = None,
            Command::DeclineSwap => self.wishes.declined = self.swaps_asked_of_me(),
            Command::Rename(name) => self.set_names(name, self.wishes.names[1..].to_vec())?,
            Command::SetCompanions(others) => {
                self.set_names(self.wishes.names[0].clone(), others)?
            }
            Command::Sit => self.wishes.plays = true,
            Command::Watch => self.wishes.plays = false,
            Command::Remove(key) => self.remove(key)?,
            Command::Readmit(key) => {
                require(self.lobby.is_removed(key), Reason::NoSuchPerson)?;
                self.lobby.removed.retain(|(removed, _)| *removed != key);
            }
            Command::NameRoom(name) => self.lobby.name = Some(name),
            Command::TakeOver => self.take_over(),
            Command::Say(chat) => self.say(chat)?,
            Command::BackToLobby => self.chosen_game = None,
            Command::WatchTable(game) => {
                require(self.running_games().contains(&game), Reason::NoGameOn)?;
                self.chosen_game = Some(game);
            }
            Command::FollowAll(follows_all) => self.follows_all = follows_all,
            Command::SetFaces(faces) => self.faces = faces,
            Command::Prefer(preferences) => self.profile.prefer(preferences),
            Command::Leave => self.leave(Exit::Left),
            other => unreachable!("{other:?} is for the table"),
        }
        Ok(())
    }

    pub fn leave(&mut self, exit: Exit) {
        if self.exit.is_none() {
            self.exit = Some(exit);
            self.has_news = true;
            // Nothing that it has sent before may count after this.
            self.serial.count = u64::MAX;
            self.broadcast(&Frame::Farewell(self.serial));
        }
    }

    fn set_names(&mut self, owner: Name, companions: Vec<Name>) -> Result<(), Reason> {
        let mut wishes = self.wishes.clone();
        wishes.names = [vec![owner], companions].concat();
        require(wishes.is_sound(), Reason::Names)?;
        let added = wishes.names.len().saturating_sub(self.wishes.names.len());
        let is_too_many = self.is_party() && wishes.plays && added > self.free_places();
        require(!is_too_many, Reason::PartyFull(Round::MAX_PEOPLE))?;
        self.wishes = wishes;
        Ok(())
    }

    fn remove(&mut self, key: PlayerKey) -> Result<(), Reason> {
        let member = self.lobby.member(key).filter(|it| it.key != self.key);
        let name = member.ok_or(Reason::NoSuchPerson)?.wishes.names[0].clone();
        self.lobby.drop_member(key);
        if self.lobby.removed.len() == Lobby::MAX_REMOVED {
            self.lobby.removed.remove(0);
        }
        self.lobby.removed.push((key, name));
        Ok(())
    }

    /// Makes a change to the next game, unless that leaves none to play. A deal is then out of date.
    pub(super) fn change_seating(
        &mut self,
        change: impl FnOnce(&mut Seating),
    ) -> Result<(), Reason> {
        let mut lobby = self.lobby.clone();
        change(&mut lobby.seating);
        require(lobby.check_plan().is_ok(), Reason::Unplayable)?;
        lobby.deal = None;
        self.lobby = lobby;
        Ok(())
    }

    /// Terms that need more seats get them, open.
    fn set_terms(&mut self, terms: &Terms) -> Result<(), Reason> {
        let as_they_are = self.change_seating(|seating| seating.terms = terms.clone());
        as_they_are.or_else(|_| {
            self.change_seating(|seating| {
                seating.terms = terms.clone();
                for colour in Colour::ALL {
                    let occupant = seating.occupant(colour).cloned();
                    seating.put(colour, occupant.or(Some(Occupant::Open)));
                }
            })
        })
    }

    fn set_free_seat(&mut self, colour: Colour, occupant: Option<Occupant>) -> Result<(), Reason> {
        require(
            self.lobby.seating.person_at(colour).is_none(),
            Reason::SeatTaken,
        )?;
        self.change_seating(|seating| seating.put(colour, occupant))
    }

    fn change_seat(&mut self, from: Colour, to: Colour) -> Result<(), Reason> {
        require(from != to, Reason::NoChange)?;
        if self.is_host() {
            return self.change_seating(|seating| seating.swap(from, to));
        }
        let person = self
            .lobby
            .seating
            .person_at(from)
            .filter(|it| it.0 == self.key);
        let (_, name) = person.ok_or(Reason::NoSeat)?;
        let mut changed = self.lobby.seating.clone();
        changed.swap(from, to);
        require(changed.check().is_ok(), Reason::Unplayable)?;
        self.wishes.swap = Some((name.clone(), to));
        Ok(())
    }

    fn swaps_asked_of_me(&self) -> Vec<(Name, Colour)> {
        let seating = &self.lobby.seating;
        let asked = |(from, to)| {
            let ((asker, name), (holder, _)) = (seating.person_at(from)?, seating.person_at(to)?);
            (holder == self.key && asker != self.key).then(|| (name.clone(), to))
        };
        self.swaps().into_iter().filter_map(asked).collect()
    }

    /// Forgets a request for a colour once it has had its answer.
    pub(super) fn settle_swaps(&mut self) {
        let asked = self.swaps_asked_of_me();
        self.wishes.declined.retain(|swap| asked.contains(swap));
        let Some(swap) = &self.wishes.swap else {
            return;
        };
        let (seating, (name, to)) = (&self.lobby.seating, swap);
        let holder = seating
            .person_at(*to)
            .and_then(|(key, _)| self.lobby.member(key));
        if holder.is_some_and(|it| it.wishes.declined.contains(swap)) {
            self.wishes.swap = None;
            self.tell(Event::SwapDeclined);
        } else if seating.colour_of(self.key, name).is_none_or(|it| it == *to) {
            self.wishes.swap = None;
        }
    }
}
