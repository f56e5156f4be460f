//! The room's promises, checked by what each screen shows.

use std::collections::BTreeSet;

use cavalcade_core::{Holder, Record};

use super::RoomStorm;
use crate::simulator::network::Address;
use crate::simulator::promises::{Broken, contains};
use crate::{Chat, Command, Event, Part, View};

fn require(holds: bool, broken: Broken) -> Result<(), Broken> {
    holds.then_some(()).ok_or(broken)
}

fn texts(view: &View) -> Vec<&str> {
    let texts = view.chat.iter().filter_map(|line| match &line.chat {
        Chat::Text(text) => Some(text.as_str()),
        Chat::Phrase(_) => None,
    });
    texts.collect()
}

impl RoomStorm {
    /// What must hold at any moment.
    pub(super) fn check_screens(&mut self) -> Result<(), Broken> {
        for address in self.honest() {
            if !self.world.machines[address].is_running() {
                continue;
            }
            let view = self.world.view_at(address);
            if view.host().is_some_and(|it| it.key == view.key) {
                let has_changed = self.last_host.replace(address) != Some(address);
                self.tally.changes_of_host += usize::from(has_changed);
            }
            if let Some(table) = view.stage.table() {
                let mut seats = table.log.charter().seats().iter();
                let has_computer = seats.any(|it| matches!(it.holder, Holder::Computer(_)));
                require(
                    !has_computer || self.has_chosen_computer,
                    Broken::ComputerUnchosen,
                )?;
            }
            self.check_sent_lines(address, &view)?;
            if self.is_calm {
                check_told_why(&view)?;
            }
        }
        Ok(())
    }

    fn check_sent_lines(&self, address: Address, view: &View) -> Result<(), Broken> {
        for (line, text) in view.chat.iter().zip(texts(view)) {
            if line.from == view.key && line.is_sent && !self.has_anybody_left {
                let others = (0..self.people.len()).filter(|&it| it != address);
                let mut files = others.filter_map(|it| self.world.machines[it].room_file());
                require(
                    files.any(|it| contains(it, text.as_bytes())),
                    Broken::ChatLooksSent,
                )?;
            }
        }
        Ok(())
    }

    /// Compares the screen before a reload with the one after it, before anybody else is heard.
    pub(super) fn reload_and_compare(&mut self, address: Address) -> Result<(), Broken> {
        let machine = &self.world.machines[address];
        let is_at_rest = machine.client.is_some() && !machine.is_waiting_for_disk();
        let before = is_at_rest.then(|| self.world.view_at(address));
        self.world.crash(address);
        self.world.machines[address].restart(self.world.now);
        if let Some(before) = before.filter(|it| it.room.is_some()) {
            let after = self.world.machines[address].node().map(|it| it.view());
            let kept = |view: &View| {
                let me = view.member(view.key);
                let me = me.map(|it| (it.names.clone(), it.is_host, it.part == Part::Watching));
                let room = view.room.as_ref();
                let room = room.map(|it| (it.name.clone(), it.evening.scores().to_vec()));
                (me, room, view.chat.clone())
            };
            require(
                after.as_ref().map(kept) == Some(kept(&before)),
                Broken::NotAsBefore,
            )?;
        }
        self.tally.reloads += 1;
        self.world.restart(address);
        Ok(())
    }

    pub(super) fn command_and_check(
        &mut self,
        address: Address,
        command: Command,
    ) -> Result<(), Broken> {
        self.world
            .drive_client(address, |client, now| client.handle_time(now));
        let machine = &self.world.machines[address];
        if !machine.is_running()
            || machine.is_waiting_for_disk()
            || !machine.disk.delay_ms.is_empty()
        {
            self.world.command(address, command);
            return Ok(());
        }
        self.world.drive(address, |node, now| node.handle_time(now));
        if !self.world.machines[address].is_running() {
            return Ok(());
        }
        let (before, told) = (
            self.world.view_at(address),
            self.world.machines[address].events.len(),
        );
        let action = command.action().unwrap();
        self.world.command(address, command.clone());
        let machine = &self.world.machines[address];
        if !machine.is_running() {
            return Ok(());
        }
        let refusal = machine.events[told..].iter().find_map(|event| match event {
            Event::Refused(Some(it), reason) if *it == action => Some(*reason),
            _ => None,
        });
        let is_answered = match before.check(action) {
            Err(reason) => refusal == Some(reason),
            // A guest's request for a colour shows once the host has heard it.
            Ok(()) if matches!(command, Command::ChangeSeat(..)) => true,
            Ok(()) => refusal.is_some() || self.world.view_at(address) != before,
        };
        require(is_answered, Broken::CommandUnanswered)
    }

    pub(super) fn check_one_room(&self) -> Result<(), Broken> {
        let present = self.present();
        require(
            self.world.common_host(&present).is_some(),
            Broken::RoomSplit,
        )?;
        let keys = BTreeSet::from_iter(present.iter().map(|&it| self.world.machines[it].key()));
        for address in present {
            let view = self.world.view_at(address);
            let here = view.people.iter().filter(|it| it.is_here).map(|it| it.key);
            require(keys.is_subset(&here.collect()), Broken::RoomSplit)?;
        }
        Ok(())
    }

    pub(super) fn check_chat(&self) -> Result<(), Broken> {
        let views = Vec::from_iter(self.honest().iter().map(|&it| self.world.view_at(it)));
        let chat = texts(&views[0]);
        require(
            views.iter().all(|it| texts(it) == chat),
            Broken::ChatDiffers,
        )?;
        require(
            BTreeSet::from_iter(&chat).len() == chat.len(),
            Broken::ChatDiffers,
        )?;
        for address in self.honest() {
            let said = &self.people[address].said;
            let shown = chat.iter().filter(|text| said.iter().any(|it| it == *text));
            require(shown.eq(said), Broken::ChatDiffers)?;
        }
        Ok(())
    }

    pub(super) fn check_score(&self) -> Result<(), Broken> {
        let (honest, machines) = (self.honest(), &self.world.machines);
        let evenings = Vec::from_iter(honest.iter().map(|&it| self.world.room_at(it).evening));
        let mut played = Vec::new();
        for &address in &honest {
            let earlier = &self.people[address].earlier_games;
            let games = machines[address].games.difference(earlier);
            played.extend(games.filter_map(|game| machines[address].records.get(game)));
        }
        played.retain(|it| counts(it));
        for evening in &evenings {
            for (record, _) in evening.records() {
                let game = record.log().charter().id();
                require(
                    machines.iter().any(|it| it.games.contains(&game)),
                    Broken::GameAdded,
                )?;
                let settled = self
                    .world
                    .promises
                    .settled(game)
                    .filter(|it| it.is_decided());
                require(
                    settled.is_none_or(|it| it.outcome().winners == record.outcome().winners),
                    Broken::GameChanged,
                )?;
            }
            for record in &played {
                let held = evening.record(record.log().charter().id());
                require(held.is_some(), Broken::GameErased)?;
            }
            require(
                evening.scores() == evenings[0].scores(),
                Broken::ScoresDiffer,
            )?;
        }
        Ok(())
    }
}

/// Whether a game was dealt to two screens or more.
fn counts(record: &Record) -> bool {
    let charter = record.log().charter();
    charter.players().len() > 1 && charter.terms().origin.is_none()
}

/// While others play a round that this screen is not in, it is watching by choice or is told why.
fn check_told_why(view: &View) -> Result<(), Broken> {
    let (Some(room), Some(me)) = (&view.room, view.member(view.key)) else {
        return Ok(());
    };
    let is_dealt = room.tables.iter().any(|it| it.keys.contains(&view.key));
    let is_left_out = !room.running.is_empty() && !is_dealt && !room.is_dealing && !view.is_playing;
    // A game of an earlier round may still be waiting for its last signatures.
    let is_told = matches!(me.part, Part::Watching | Part::Playing(_)) || room.left_out.is_some();
    require(!is_left_out || is_told, Broken::LeftOutUntold)
}
