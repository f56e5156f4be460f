//! The UDP ports of one call: one on each of this machine's networks.

use std::convert::Infallible;
use std::future::{pending, poll_fn};
use std::net::{IpAddr, SocketAddr};
use std::task::Poll;
use std::time::Duration;

use futures::future::join_all;
use tokio::io::ReadBuf;
use tokio::net::{UdpSocket, lookup_host};

use super::stun::BindingRequest;
use crate::mesh::call::StunServer;
use crate::mesh::tasks;

const MAX_PORTS: usize = 6;
const MAX_DATAGRAM: usize = 2000;
const STUN_TRIES: usize = 3;
const STUN_PAUSE: Duration = Duration::from_millis(500);

pub struct Ports(Vec<(SocketAddr, UdpSocket)>);

pub struct Datagram {
    pub from: SocketAddr,
    pub to: SocketAddr,
    pub bytes: Vec<u8>,
}

impl Ports {
    pub async fn open(ips: &[IpAddr]) -> Self {
        let mut ports = Vec::new();
        for &ip in ips.iter().take(MAX_PORTS) {
            if let Ok(socket) = UdpSocket::bind((ip, 0)).await
                && let Ok(address) = socket.local_addr()
            {
                ports.push((address, socket));
            }
        }
        Self(ports)
    }

    pub fn addresses(&self) -> impl Iterator<Item = SocketAddr> {
        self.0.iter().map(|(address, _)| *address)
    }

    pub async fn send(&self, from: SocketAddr, to: SocketAddr, bytes: &[u8]) {
        if let Some((_, socket)) = self.0.iter().find(|(address, _)| *address == from) {
            // To WebRTC, one that cannot be sent is lost like any other.
            let _ = socket.send_to(bytes, to).await;
        }
    }

    pub async fn receive(&self) -> Datagram {
        poll_fn(|context| {
            let mut space = [0; MAX_DATAGRAM];
            let mut buffer = ReadBuf::new(&mut space);
            for (to, socket) in &self.0 {
                // Windows reports here that an earlier datagram of ours found no listener.
                while let Poll::Ready(outcome) = socket.poll_recv_from(context, &mut buffer) {
                    if let Ok(from) = outcome {
                        let (to, bytes) = (*to, buffer.filled().to_vec());
                        return Poll::Ready(Datagram { from, to, bytes });
                    }
                }
            }
            Poll::Pending
        })
        .await
    }

    /// Puts the question to each server from each port. The answers are [received](Self::receive).
    pub async fn ask(&self, servers: &[StunServer], question: BindingRequest) -> Infallible {
        let ask_one = async |server: &StunServer| {
            let found = lookup_host(server.to_string()).await;
            let found = Vec::from_iter(found.into_iter().flatten());
            for _ in 0..STUN_TRIES {
                for from in self.addresses() {
                    if let Some(&to) = found.iter().find(|to| to.is_ipv4() == from.is_ipv4()) {
                        self.send(from, to, &question.to_bytes()).await;
                    }
                }
                tasks::sleep(STUN_PAUSE).await;
            }
        };
        let mut asking = Vec::new();
        for server in servers {
            asking.push(ask_one(server));
        }
        join_all(asking).await;
        pending().await
    }
}
