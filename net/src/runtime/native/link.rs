//! The session's end of the network's thread.

use std::panic::{self, AssertUnwindSafe};
use std::sync::mpsc::Sender;
use std::thread::{self, JoinHandle};

use tokio::sync::mpsc;

use super::{Config, Input, Store};
use crate::client::{Expected, MeshCommand, MeshEvent, MeshStatus, PeerAddresses, Place};
use crate::mesh;
use crate::mesh::{MeetingPoint, Voice};

const SERVERS_HEADING: &str = "Cavalcade servers 1, found through";

pub struct Link {
    pub status: MeshStatus,
    orders: Option<mpsc::UnboundedSender<MeshCommand>>,
    thread: JoinHandle<()>,
    company: Expected,
    /// Rooms that the mesh has been told to enter, and has not yet.
    rooms_ahead: usize,
    servers_heading: String,
}

impl Link {
    pub fn open(
        config: &Config,
        store: &mut dyn Store,
        voice: Voice,
        inputs: Sender<Input>,
    ) -> Self {
        let mut meeting_points = config.meeting_points.clone();
        if meeting_points.is_empty() {
            meeting_points = MeetingPoint::built_in();
        }
        let servers_heading = heading(&meeting_points);
        let text = store.remembered_servers().unwrap_or_default();
        meeting_points.extend(remembered(&text, &servers_heading));

        let setup = mesh::Setup {
            identity: config.identity.clone(),
            network: config.network,
            meeting_points,
            voice,
        };
        let (orders, received) = mpsc::unbounded_channel();
        // A session that has ended needs no more reports.
        let report = move |report| drop(inputs.send(Input::MeshEvent(report)));
        let run = move || {
            let run = AssertUnwindSafe(|| mesh::run(setup, received, report.clone()));
            if panic::catch_unwind(run).is_err() {
                report(MeshEvent::Crashed);
            }
        };
        Self {
            status: MeshStatus::default(),
            orders: Some(orders),
            thread: thread::spawn(run),
            company: Expected::default(),
            rooms_ahead: 0,
            servers_heading,
        }
    }

    pub fn order(&self, order: MeshCommand) {
        if let Some(orders) = &self.orders {
            // A mesh that has stopped has reported why.
            let _ = orders.send(order);
        }
    }

    pub fn enter(&mut self, room: Place, expected: Vec<PeerAddresses>) {
        self.rooms_ahead += 1;
        self.status = MeshStatus::default();
        self.order(MeshCommand::Enter(room, expected));
    }

    pub fn expect(&mut self, company: Expected) {
        if company != self.company {
            self.company = company.clone();
            self.order(MeshCommand::Expect(company));
        }
    }

    /// Deals with a report about the mesh itself, and gives back any other that is not stale.
    pub fn sift(&mut self, report: MeshEvent, store: &mut dyn Store) -> Option<MeshEvent> {
        match report {
            MeshEvent::Entered => self.rooms_ahead -= 1,
            MeshEvent::Servers(servers) => {
                let lines: String = servers.iter().map(|each| format!("{each}\n")).collect();
                store.remember_servers(&(self.servers_heading.clone() + &lines));
            }
            MeshEvent::Failed(_) | MeshEvent::Crashed => return Some(report),
            _ if self.rooms_ahead > 0 => {}
            MeshEvent::Status(status) => self.status = status,
            _ => return Some(report),
        }
        None
    }

    /// Leaves the room once what was sent has arrived.
    pub fn hang_up(&mut self) {
        self.orders = None;
    }

    pub fn close(mut self) {
        self.hang_up();
        // Its panic was caught.
        let _ = self.thread.join();
    }
}

/// The first line of the remembered servers names the meeting points that led to them, so that a
/// player who has since chosen their own is not led back to the public ones.
fn heading(meeting_points: &[MeetingPoint]) -> String {
    let names: Vec<_> = meeting_points.iter().map(MeetingPoint::to_string).collect();
    format!("{SERVERS_HEADING} {}\n", names.join(" "))
}

fn remembered(text: &str, heading: &str) -> Vec<MeetingPoint> {
    let lines = text.strip_prefix(heading).unwrap_or_default().lines();
    let servers = lines.filter_map(|line| line.parse().ok());
    servers.take(mesh::MAX_REMEMBERED).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    const CLUB: &str =
        "/ip4/203.0.113.7/tcp/4001/p2p/12D3KooWDpJ7As7BWAwRMfu1VU2WCqNjvq387JEYKDBj4kx6nXTN";

    #[test]
    fn servers_are_remembered_only_for_the_meeting_points_that_led_to_them() {
        let other = CLUB.replace(".7/", ".8/");
        let first_format =
            format!("Cavalcade servers 1, found through {CLUB}\nnonsense\n{other}\n");
        let club = heading(&[CLUB.parse().unwrap()]);
        assert_eq!(remembered(&first_format, &club), [other.parse().unwrap()]);
        assert_eq!(
            remembered(&first_format, &heading(&MeetingPoint::built_in())),
            []
        );
    }
}
