//! The table's side of the screen: commands in, and a view out.

use cavalcade_core::protocol::ByPlayer;
use cavalcade_core::{Move, Mover, Phase, Player, Players};

use super::Table;
use crate::model::{Attendance, Away, Command, Prompt, Reason, TableView};

impl Table {
    /// Takes a command that has no [action](Command::action).
    pub fn handle_command(&mut self, command: &Command) -> Result<(), Reason> {
        let is_current = |number| number == self.shown_log().roll_number();
        let is_member = self.member().is_some();
        match *command {
            Command::Prefer(preferences) => self.preferences = preferences.within_limits(),
            Command::Leave | Command::Resign if is_member => self.leave(),
            Command::Leave if !self.is_part_over() => self.report.withdraw(Players::NONE),
            Command::Leave => self.has_left_finished_game = self.replica.current().is_complete(),
            Command::Away(Away::Asleep) if self.own_intent().away.is_some() => {}
            Command::Away(away) if is_member => self.set_away(Some(away)),
            Command::Wake if self.own_intent().away == Some(Away::Asleep) => {
                self.note_person_is_back();
            }
            Command::Away(_) | Command::Wake => {}
            _ if !is_member => return Err(Reason::NotPlaying),
            Command::Roll(number) if is_current(number) && self.prompt() == Prompt::Roll => {
                self.wanted_roll = Some(number);
                self.note_person_is_back();
            }
            Command::Move(number, chosen) if is_current(number) && self.may_move(chosen) => {
                self.replica.play(chosen);
                self.note_person_is_back();
            }
            Command::Roll(_) | Command::Move(..) => return Err(Reason::NotDue),
            Command::Return => self.note_person_is_back(),
            Command::EndGame if self.held_up_by().is_empty() => return Err(Reason::NotHeldUp),
            Command::EndGame => self.report.withdraw(self.held_up_by()),
            Command::VoteIdle(player) if self.idler() == Some(player) => self.vote(player),
            Command::PlayOn if !self.may_play_on_without().is_empty() => self.choose_to_play_on(),
            Command::Wait if !self.may_play_on_without().is_empty() => self.choose_to_wait(),
            Command::Welcome(player) if self.log().members().contains(player) => {
                self.welcome(player)
            }
            Command::Object(player) if self.objectable().contains(player) => self.object_to(player),
            _ => return Err(Reason::NobodyMissing),
        }
        Ok(())
    }

    fn may_move(&self, chosen: Move) -> bool {
        let is_mover = self.replica.current().mover() == self.me().map(Mover::Person);
        self.may_act() && is_mover && self.log().moved(chosen).is_ok()
    }

    /// Whether this player has a seat in a game that is not over.
    pub fn is_playing(&self) -> bool {
        self.member().is_some() && !self.prompt().is_after_play()
    }

    const fn note_person_is_back(&mut self) {
        self.is_benched = false;
        self.is_standing_in = false;
        self.set_away(None);
    }

    pub fn prompt(&self) -> Prompt {
        let is_mine =
            self.replica.active().is_some() && self.log().chooser() == self.me().map(Mover::Person);
        let is_hidden = self.before_hidden_toss().is_some();
        let is_asked_for = self.wanted_roll == Some(self.log().roll_number());
        match (self.report.confirmed(), self.missing(), self.log().phase()) {
            (Some(confirmed), ..) => Prompt::Finished { confirmed },
            _ if self.report.is_final() || self.report.stands_back() => Prompt::Left,
            (_, _, Phase::Over) if !is_hidden => Prompt::Confirming,
            (_, Some(missing), _) => Prompt::Paused(missing),
            _ if is_hidden => Prompt::Wait(self.others(self.log().present())),
            _ if self.is_over() => Prompt::Confirming,
            _ if self.is_resuming() => Prompt::Wait(self.not_caught_up_with()),
            _ if self.is_present() && self.attempt.is_some() => Prompt::Regrouping,
            (_, _, Phase::Move(_)) if is_mine => Prompt::Move,
            (_, _, Phase::Roll) if is_mine && !is_asked_for => Prompt::Roll,
            _ => Prompt::Wait(self.waiting.awaited),
        }
    }

    pub fn view(&self) -> TableView {
        let log = self.report.conclusion.as_ref().unwrap_or(self.shown_log());
        let caught = self
            .replica
            .proofs()
            .filter_map(|proof| Some((proof.culprit(), proof.offence(log)?)));
        let is_present = self.is_present();
        TableView {
            log: log.clone(),
            settled: (self.report.conclusion.as_ref())
                .unwrap_or(self.replica.settled())
                .steps(),
            me: self.me(),
            prompt: self.prompt(),
            timer_ends: self.timer_ends(),
            attendance: self.attendance(),
            offers: self.offers(),
            caught: caught.collect(),
            idle: self
                .idler_at_screen()
                .map(|idler| (idler, self.voters_against(idler))),
            votes_needed: self.votes_needed().unwrap_or_default(),
            votes_against_me: (self.me()).map_or(0, |me| self.voters_against(me).len()),
            benched: (self.is_benched && !is_present) || self.is_standing_in,
            held_up_by: self.held_up_by(),
            waiting_for: self.waiting_for(),
            kept_out: self.kept_out(),
            may_be_over: self.may_be_over(),
            stands_back: self.report.stands_back(),
            missed_the_end: self.missed_the_end(),
            outcome: self.report.outcome.clone(),
            going_on: Players::NONE,
        }
    }

    fn attendance(&self) -> ByPlayer<Attendance> {
        let (moved_on, silent) = (self.moved_on(), self.silent());
        ByPlayer::from_fn(|player| {
            if moved_on.contains(player) {
                Attendance::MovedOn
            } else if let Some((_, why)) = self.away().find(|it| it.0 == player) {
                Attendance::Away(why)
            } else if silent.contains(player) {
                Attendance::Silent
            } else {
                Attendance::Here
            }
        })
    }

    /// Those about whom this player has yet to choose between playing on and waiting.
    fn undecided(&self) -> Players {
        self.may_play_on_without() - self.played_on_without()
    }

    /// Nobody is voted on who can simply be played on without.
    fn idler_at_screen(&self) -> Option<Player> {
        self.idler().filter(|&it| !self.undecided().contains(it))
    }

    fn offers(&self) -> Vec<Command> {
        let mut offers = Vec::new();
        if let (Some(idler), Some(me)) = (self.idler_at_screen(), self.me())
            && !self.voters_against(idler).contains(me)
        {
            offers.push(Command::VoteIdle(idler));
        }
        if !self.undecided().is_empty() {
            offers.push(Command::PlayOn);
        }
        if !(self.undecided() - self.waiting_for()).is_empty() {
            offers.push(Command::Wait);
        }
        if self.is_present() {
            offers.extend(self.barred().iter().map(Command::Welcome));
        }
        offers.extend(self.objectable().iter().map(Command::Object));
        offers
    }
}
