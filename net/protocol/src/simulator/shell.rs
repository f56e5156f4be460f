//! The world as the shell round each client: it stands in for the mesh and the disk.

use std::time::Duration;

use super::network::{Address, Packet};
use super::world::World;
use crate::Node;
use crate::client::{Client, MeshCommand, MeshEvent, Request, Venue};
use crate::wire::Frame;

impl World {
    /// Lets something happen to a running client, carries out what it asks, and checks the promises.
    pub fn drive_client(&mut self, address: Address, happen: impl FnOnce(&mut Client, Duration)) {
        let machine = &mut self.machines[address];
        let (Some(client), false) = (&mut machine.client, machine.is_asleep) else {
            return;
        };
        machine.deadline.take();
        happen(client, self.now);
        while let Some(request) =
            (self.machines[address].client.as_mut()).and_then(Client::poll_request)
        {
            let machine = &mut self.machines[address];
            let is_crashing = machine.outputs_until_crash == Some(0);
            machine.outputs_until_crash =
                machine.outputs_until_crash.map(|it| it.saturating_sub(1));
            if is_crashing {
                if let Request::Disk(request) = request {
                    machine.disk.busy = Some((self.now, request));
                }
                return self.crash(address);
            }
            self.carry_out(address, request);
        }
        let machine = &mut self.machines[address];
        machine.look(self.now, &mut self.chance);
        // What is still waiting for the disk binds nobody.
        if machine.is_honest && machine.table().is_some() && !machine.is_waiting_for_disk() {
            let honest = self.honest_players(self.machines[address].log());
            self.promises
                .inspect(self.machines[address].replica(), honest);
        }
    }

    /// As [`Self::drive_client`], for a test that reaches past the client.
    pub fn drive(&mut self, address: Address, happen: impl FnOnce(&mut Node, Duration)) {
        self.drive_client(address, |client, now| {
            client.handle_time(now);
            if let Some(node) = client.node_mut() {
                happen(node, now);
            }
        });
    }

    pub fn report(&mut self, address: Address, event: MeshEvent) {
        self.drive_client(address, |client, now| client.handle_mesh(event, now));
    }

    fn carry_out(&mut self, from: Address, request: Request) {
        let machine = &mut self.machines[from];
        match request {
            Request::Tell(event) => machine.events.push(event),
            Request::Disk(request) if machine.disk.delay_ms.is_empty() => {
                let result = machine.complete(request);
                machine.client_mut().handle_disk(result, self.now);
            }
            Request::Disk(request) => {
                let done_at = self.now + self.chance.millis(machine.disk.delay_ms.clone());
                machine.disk.busy = Some((done_at, request));
            }
            Request::Mesh(MeshCommand::Enter(venue, _)) if machine.venue.is_none() => {
                machine.venue = Some(venue);
                machine
                    .client_mut()
                    .handle_mesh(MeshEvent::Entered, self.now);
            }
            Request::Mesh(MeshCommand::Enter(venue, _)) => {
                // What was sent in the last venue arrives first.
                let at = self.now + Duration::from_millis(self.network.delay_ms.end as u64);
                machine.moves.push_back((at, venue));
            }
            Request::Mesh(MeshCommand::Send(key, bytes)) => {
                let mut neighbours = self.network.neighbours(from).into_iter();
                if let Some(to) = neighbours.find(|&to| self.machines[to].identity.key() == key) {
                    self.send(Packet { from, to, bytes });
                }
            }
            // What was sent before must still arrive, so the connections are left to the test.
            Request::HangUp
            | Request::Mesh(MeshCommand::Disconnect(_) | MeshCommand::Expect(_)) => {}
        }
    }

    pub(super) fn finish_disk_request(&mut self, address: Address) {
        let machine = &mut self.machines[address];
        let (_, request) = machine.disk.busy.take().unwrap();
        let result = machine.complete(request);
        self.drive_client(address, |client, now| client.handle_disk(result, now));
    }

    /// A machine leaves one venue for the next, and meets those who are there.
    pub(super) fn enter_next_venue(&mut self, address: Address) {
        let machine = &mut self.machines[address];
        machine.venue = machine.moves.pop_front().map(|(_, venue)| venue);
        for other in self.network.neighbours(address) {
            self.disconnect(address, other);
        }
        self.report(address, MeshEvent::Entered);
        self.connect_to_all(address);
    }

    fn send(&mut self, packet: Packet) {
        let machine = &mut self.machines[packet.from];
        machine.frames_sent += 1;
        if machine.is_honest {
            let sender = machine.table().and_then(|table| table.me());
            self.promises.overhear(sender, &packet.bytes);
            self.promises.check_seat_is_saved(machine, &packet.bytes);
        }
        let is_in_room = matches!(machine.venue, Some(Venue::Room(_)));
        let cheat = if is_in_room {
            machine.cheat.take()
        } else {
            None
        };
        let Some(mut cheat) = cheat else {
            return self.network.send(packet, self.now, &mut self.chance);
        };
        let honest_frame = Frame::from_bytes(&packet.bytes).unwrap();
        for frame in cheat(machine, packet.to, honest_frame) {
            let bytes = frame.to_bytes();
            self.network
                .send(Packet { bytes, ..packet }, self.now, &mut self.chance);
        }
        machine.cheat = Some(cheat);
    }
}
