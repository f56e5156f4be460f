//! The table's side of the screen: commands in, and a view out.

use cavalcade_core::{Mover, Phase, Players};

use super::Table;
use super::replica::Grounds;
use crate::model::{Command, Prompt, TableView};

impl Table {
    pub fn handle_command(&mut self, command: &Command) {
        let is_current = |number| number == self.log().roll_number();
        match *command {
            Command::Roll(number) if is_current(number) && self.prompt() == Prompt::Roll => {
                self.wanted_roll = Some(number);
                self.benched = false;
            }
            Command::Move(number, chosen) if is_current(number) => {
                self.replica.play(chosen);
                self.benched = false;
            }
            Command::VoteIdle(player) if self.idler() == Some(player) => self.replica.vote(player),
            Command::Return => self.benched = false,
            Command::Welcome(player) => self.welcomes = self.welcomes | player,
            Command::Prefer(preferences) => self.preferences = preferences.within_limits(),
            Command::Leave if self.member().is_some() => {
                let farewell = Grounds {
                    leaving: true,
                    ..Grounds::default()
                };
                self.replica.halt(self.replica.next_view(), farewell);
            }
            Command::Leave => self.report.walk_away(),
            _ => {}
        }
    }

    pub fn prompt(&self) -> Prompt {
        let is_mine =
            self.replica.active().is_some() && self.log().chooser() == self.me().map(Mover::Person);
        let is_asked_for = self.wanted_roll == Some(self.log().roll_number());
        let is_present = self
            .me()
            .is_some_and(|me| self.log().present().contains(me));
        match (self.report.confirmed(), self.missing(), self.log().phase()) {
            (Some(confirmed), ..) => Prompt::Finished { confirmed },
            _ if self.report.is_final() => Prompt::Left,
            (_, _, Phase::Over) => Prompt::Confirming,
            (_, Some(missing), _) => Prompt::Paused(missing),
            _ if is_present && self.attempt.is_some() => Prompt::Regrouping,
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
        let is_present = self.me().is_some_and(|me| log.present().contains(me));
        TableView {
            log: log.clone(),
            settled: self.replica.settled().steps(),
            me: self.me(),
            prompt: self.prompt(),
            timer_ends: self
                .timer_ends()
                .filter(|_| !is_present || self.attempt.is_none()),
            silent: self.silent(),
            caught: caught.collect(),
            idle: self
                .idler()
                .map(|idler| (idler, self.replica.voters_against(idler))),
            benched: self.benched && !is_present,
            knocking: if is_present {
                self.barred()
            } else {
                Players::NONE
            },
            sequels: Vec::new(),
            moved_on: self.moved_on(),
        }
    }
}
