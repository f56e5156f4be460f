//! What people do at their screens and to their devices, and what they see.

use std::time::Duration;

use cavalcade_core::Score;

use super::network::Address;
use super::world::{World, seconds};
use crate::client::MeshEvent;
use crate::{Away, Command, RoomView, View};

impl World {
    /// What is on a screen.
    pub fn view_at(&self, address: Address) -> View {
        self.machines[address].client().view().room
    }

    #[track_caller]
    pub fn room_at(&self, address: Address) -> RoomView {
        self.view_at(address).room.expect("it is in a room")
    }

    pub fn scores_at(&self, address: Address) -> Vec<Score> {
        self.room_at(address).evening.scores().to_vec()
    }

    /// The machine that a screen shows as the host.
    pub fn host_at(&self, address: Address) -> Option<Address> {
        let key = self.view_at(address).host()?.key;
        self.machines.iter().position(|it| it.key() == key)
    }

    /// The one of these machines whom they all show as the host, if they agree.
    pub fn common_host(&self, addresses: &[Address]) -> Option<Address> {
        let host = self.host_at(addresses[0])?;
        let is_common = addresses.iter().all(|&it| self.host_at(it) == Some(host));
        (is_common && addresses.contains(&host)).then_some(host)
    }

    /// Gives a command, and lets everybody hear of it.
    pub fn ask(&mut self, address: Address, command: Command) {
        self.command(address, command);
        self.run_for(Duration::from_millis(100));
    }

    /// Goes from the room to Home, and then ends the program.
    pub fn leave(&mut self, address: Address) {
        self.ask(address, Command::Leave);
        self.quit(address);
    }

    /// Ends a program as its person would.
    pub fn quit(&mut self, address: Address) {
        self.drive_client(address, |client, now| client.close(now));
        self.machines[address].client = None;
        self.run_for(seconds(1));
        self.crash(address);
    }

    /// A page is reloaded, or a program is killed and started again.
    pub fn reload(&mut self, address: Address) {
        self.crash(address);
        self.restart(address);
    }

    /// The device stops. Its connections stay, silent, until somebody notices.
    pub fn fall_asleep(&mut self, address: Address) {
        self.command(address, Command::Away(Away::Asleep));
        self.machines[address].is_asleep = self.machines[address].client.is_some();
    }

    /// The device runs again, and finds its connections gone.
    pub fn wake_device(&mut self, address: Address) {
        for other in self.network.neighbours(address) {
            self.disconnect(address, other);
        }
        self.machines[address].is_asleep = false;
        for other in 0..self.machines.len() {
            self.report(address, MeshEvent::Disconnected(self.machines[other].key()));
        }
        self.command(address, Command::Wake);
        self.connect_to_all(address);
    }
}
