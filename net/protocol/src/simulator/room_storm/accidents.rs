//! What may happen to anybody at any step.

use cavalcade_core::{Colour, Game, Name, PlainText};

use super::RoomStorm;
use crate::simulator::network::Address;
use crate::simulator::promises::Broken;
use crate::simulator::world::terms;
use crate::{Chat, Command, Role};

impl RoomStorm {
    pub(super) fn strike(&mut self) -> Result<(), Broken> {
        let screens = self.people.len();
        let one = self.world.chance.below(screens);
        if !self.people[one].is_in {
            let role = match self.world.chance.below(4) {
                0 => Role::Watch,
                1 => Role::Play(vec![Name::new("Bà").unwrap()]),
                _ => Role::Play(Vec::new()),
            };
            self.come(one, role);
            return Ok(());
        }
        let world = &mut self.world;
        let is_running = world.machines[one].is_running();
        match world.chance.below(26) {
            0..=2 => self.reload_and_compare(one)?,
            3 => world.crash(one),
            4 => world.machines[one].outputs_until_crash = Some(world.chance.below(40)),
            5 | 6 if is_running => self.sleep(one),
            7 => world.command(one, Command::Resign),
            8 if is_running => self.leave(one),
            9..=11 => self.split(),
            12 => (0..screens).for_each(|it| world.crash(it)),
            13..=15 if is_running => self.say(one),
            16..=18 if is_running => {
                let command = self.any_command();
                self.command_and_check(one, command)?;
            }
            19..=21 => world.heal(),
            _ => {
                for address in self.present() {
                    if self.world.chance.percent(85) {
                        self.come_back(address);
                    }
                }
            }
        }
        Ok(())
    }

    pub(super) fn come(&mut self, address: Address, role: Role) {
        self.world.crash(address);
        let person = &mut self.people[address];
        person.is_in = true;
        person.said.clear();
        person.earlier_games = self.world.machines[address].games.clone();
        self.world.accept_invitation(address, role);
    }

    /// Wakes the device, or starts its program. One that had saved nothing takes the invitation again.
    pub(super) fn come_back(&mut self, address: Address) {
        if self.world.machines[address].is_asleep {
            self.world.wake_device(address);
        }
        if self.world.machines[address].client.is_none() {
            self.tally.reloads += 1;
            self.world.restart(address);
        }
        if self.world.machines[address].client.is_none() {
            self.world
                .accept_invitation(address, Role::Play(Vec::new()));
        }
    }

    fn sleep(&mut self, address: Address) {
        self.world.fall_asleep(address);
        if self.world.chance.percent(50) {
            for other in self.world.network.neighbours(address) {
                self.world.disconnect(address, other);
            }
        }
    }

    /// Some honest person stays, since a room that all have left is no more.
    fn leave(&mut self, address: Address) {
        let holds_room =
            |it: &Address| *it != address && self.world.machines[*it].room_file().is_some();
        if !self.honest().iter().any(holds_room) {
            return;
        }
        self.people[address].is_in = false;
        self.has_anybody_left = true;
        self.world.command(address, Command::Leave);
        self.world
            .drive_client(address, |client, now| client.close(now));
    }

    fn split(&mut self) {
        let world = &mut self.world;
        let (all, share) = (0..world.machines.len(), world.chance.pick(&[20, 50]));
        let side = Vec::from_iter(all.clone().filter(|_| world.chance.percent(share)));
        if world.chance.percent(15) {
            all.for_each(|it| world.split(&[it]));
        } else {
            world.split(&side);
        }
    }

    fn say(&mut self, address: Address) {
        let text = format!("line {}.", self.tally.lines);
        self.tally.lines += 1;
        let chat = Chat::Text(PlainText::new(&text).unwrap());
        self.world.command(address, Command::Say(chat.clone()));
        // A line that was never on the screen, since the program died first, is not promised.
        let is_shown = self.world.machines[address].is_running()
            && self
                .world
                .view_at(address)
                .chat
                .iter()
                .any(|it| it.chat == chat);
        self.people[address].said.extend(is_shown.then_some(text));
    }

    /// One that changes something if it is carried out, whether it is on offer or not.
    fn any_command(&mut self) -> Command {
        let (chance, now) = (&mut self.world.chance, self.world.now);
        let name = Name::new(&format!("Rider {}", chance.below(1 << 30))).unwrap();
        match chance.below(10) {
            0 => Command::Watch,
            1 => Command::Sit,
            2 => Command::Rename(name),
            3 => Command::SetCompanions(vec![name]),
            4 => Command::NameRoom(name),
            5 => Command::Rematch,
            6 => Command::CloseRound,
            7 => Command::WithdrawSwap,
            8 => Command::ChangeSeat(chance.pick(&Colour::ALL), chance.pick(&Colour::ALL)),
            _ => {
                let mut terms = terms(Game::CaNguaTwoDice, 1);
                terms.timer_seconds = Some(30 + (now.as_millis() % 500) as u32);
                Command::SetTerms(Box::new(terms))
            }
        }
    }
}
