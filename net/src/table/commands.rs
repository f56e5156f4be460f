//! The table's side of the screen: commands in, and a view out.

use cavalcade_core::{Mover, Phase, Players};

use super::Table;
use crate::model::{Command, Prompt, TableView};

impl Table {
    pub fn handle_command(&mut self, command: &Command) {
        let is_current = |number| number == self.log().roll_number();
        match *command {
            Command::Roll(number) if is_current(number) && self.prompt() == Prompt::Roll => {
                self.wanted_roll = Some(number);
                self.note_person_is_back();
            }
            Command::Move(number, chosen) if is_current(number) && self.may_act() => {
                self.replica.play(chosen);
                self.note_person_is_back();
            }
            Command::VoteIdle(player) if self.idler() == Some(player) => self.vote(player),
            Command::Return => self.note_person_is_back(),
            Command::Away(away) if self.member().is_some() => self.set_away(Some(away)),
            Command::PlayOn => self.choose_to_play_on(),
            Command::Wait => self.choose_to_wait(),
            Command::Welcome(player) => self.welcome(player),
            Command::Object(player) => self.object_to(player),
            Command::Prefer(preferences) => self.preferences = preferences.within_limits(),
            Command::Leave | Command::Resign if self.member().is_some() => self.leave(),
            Command::Leave if !self.is_part_over() => self.report.withdraw(Players::NONE),
            Command::Leave => self.has_left_finished_game = self.replica.current().is_complete(),
            Command::EndGame if !self.held_up_by().is_empty() => {
                self.report.withdraw(self.held_up_by());
            }
            _ => {}
        }
    }

    const fn note_person_is_back(&mut self) {
        (self.is_benched, self.is_standing_in) = (false, false);
        self.set_away(None);
    }

    pub fn prompt(&self) -> Prompt {
        let is_mine =
            self.replica.active().is_some() && self.log().chooser() == self.me().map(Mover::Person);
        let is_asked_for = self.wanted_roll == Some(self.log().roll_number());
        match (self.report.confirmed(), self.missing(), self.log().phase()) {
            (Some(confirmed), ..) => Prompt::Finished { confirmed },
            _ if self.report.is_final() || self.report.stands_back() => Prompt::Left,
            (_, _, Phase::Over) => Prompt::Confirming,
            (_, Some(missing), _) => Prompt::Paused(missing),
            _ if self.is_over() => Prompt::Confirming,
            _ if self.is_resuming() => Prompt::Wait(self.not_caught_up_with()),
            _ if self.is_present() && self.attempt.is_some() => Prompt::Regrouping,
            (_, _, Phase::Move(_)) if is_mine => Prompt::Move,
            (_, _, Phase::Roll) if is_mine && !is_asked_for => Prompt::Roll,
            _ => Prompt::Wait(self.waiting.awaited),
        }
    }

    pub fn view(&self) -> TableView {
        let log = self.log();
        let caught = self
            .replica
            .proofs()
            .filter_map(|proof| Some((proof.culprit(), proof.offence(log)?)));
        let is_present = self.is_present();
        TableView {
            log: log.clone(),
            settled: self.replica.settled().steps(),
            me: self.me(),
            prompt: self.prompt(),
            timer_ends: self.timer_ends(),
            silent: self.silent(),
            caught: caught.collect(),
            idle: self
                .idler()
                .map(|idler| (idler, self.voters_against(idler))),
            votes_needed: self.votes_needed().unwrap_or_default(),
            votes_against_me: (self.me()).map_or(Players::NONE, |me| self.voters_against(me)),
            benched: (self.is_benched && !is_present) || self.is_standing_in,
            held_up_by: self.held_up_by(),
            away: self.away().collect(),
            may_play_on_without: self.may_play_on_without() - self.played_on_without(),
            waiting_for: self.waiting_for(),
            objectable: self.objectable(),
            kept_out: self.kept_out(),
            may_be_over: self.may_be_over(),
            stands_back: self.report.stands_back(),
            knocking: if is_present {
                self.barred()
            } else {
                Players::NONE
            },
            missed_the_end: self.missed_the_end(),
            outcome: self.report.outcome.clone(),
            sequels: Vec::new(),
            moved_on: self.moved_on(),
        }
    }
}
