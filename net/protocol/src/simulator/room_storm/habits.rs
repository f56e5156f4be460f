//! What people do at a room's screen when nothing goes wrong, or to get on when something has.

use cavalcade_core::Level;

use super::RoomStorm;
use crate::simulator::network::Address;
use crate::simulator::world::seconds;
use crate::{Action, Command, View};

impl RoomStorm {
    pub(super) fn glance(&mut self, address: Address) {
        let machine = &self.world.machines[address];
        if !self.people[address].is_in {
            if machine.client.as_ref().is_some_and(|it| it.is_closed()) {
                self.world.crash(address);
            }
        } else if machine.is_running() && !machine.is_waiting_for_disk() {
            self.mind_table(address);
            if self.world.machines[address].is_running() && self.world.chance.percent(30) {
                let view = self.world.view_at(address);
                if let Some(command) = self.next_click(&view) {
                    self.world.command(address, command);
                }
            }
        }
    }

    pub(super) fn mind_table(&mut self, address: Address) {
        let (view, world) = (self.world.view_at(address), &mut self.world);
        let table = match view.stage.table() {
            Some(table) if view.is_playing => table,
            _ => {
                self.people[address].held_up_since = None;
                return;
            }
        };
        let is_helpful = |it: &Command| matches!(it, Command::Welcome(_) | Command::PlayOn);
        let offers = table.offers.iter().filter(|it| is_helpful(it)).cloned();
        let offers = offers.chain(table.benched.then_some(Command::Return));
        for command in offers {
            if world.chance.percent(30) {
                world.command(address, command);
            }
        }
        let held_up_since = &mut self.people[address].held_up_since;
        if table.held_up_by.is_empty() {
            *held_up_since = None;
        } else if *held_up_since.get_or_insert(world.now) + seconds(15) < world.now
            && world.chance.percent(20)
        {
            let goes_on = self.may_choose_computer && view.offers(Action::GoOn);
            self.has_chosen_computer |= goes_on;
            world.command(
                address,
                if goes_on {
                    Command::GoOn
                } else {
                    Command::EndGame
                },
            );
        }
    }

    fn next_click(&mut self, view: &View) -> Option<Command> {
        let (room, chance) = (view.room.as_ref()?, &mut self.world.chance);
        let may_choose = self.may_choose_computer || self.is_calm || room.format.is_party();
        let is_full = room.seating.open_seats() == 0;
        if view.offers(Action::Rematch) && chance.percent(70) {
            Some(Command::Rematch)
        } else if view.offers(Action::Start) && (is_full || may_choose) {
            self.has_chosen_computer |= !is_full;
            Some(Command::Start(Level::Easy))
        } else if view.offers(Action::StartWithoutAwaited) && may_choose && chance.percent(30) {
            self.has_chosen_computer = true;
            Some(Command::StartWithoutAwaited(Level::Easy))
        } else if view.offers(Action::CloseRound) && chance.percent(5) {
            Some(Command::CloseRound)
        } else if view.offers(Action::TakeOver) && chance.percent(30) {
            Some(Command::TakeOver)
        } else {
            room.running.first().copied().map(Command::WatchTable)
        }
    }
}
