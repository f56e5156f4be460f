//! One port that serves the page and takes its WebSockets, so that one proxy can stand before both.

use std::convert::Infallible;
use std::io;
use std::net::{Ipv4Addr, SocketAddr};
use std::sync::Arc;
use std::time::Duration;

use data_encoding::HEXLOWER;
use http_body_util::Full;
use hyper::body::{Bytes, Incoming};
use hyper::header::{self, HeaderValue};
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper::{Method, Request, Response, StatusCode};
use hyper_util::rt::{TokioIo, TokioTimer};
use libp2p::identity::Keypair;
use sha2::{Digest, Sha256};
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::Semaphore;
use tokio_tungstenite::tungstenite::handshake::server::create_response_with_body;

use super::PageFiles;
use super::websockets::{self, Acceptor};
use crate::mesh::transport::address::{self, Scope};
use crate::mesh::transport::{self, BoxedTransport};
use crate::mesh::{Network, tasks};

/// A browser's storage belongs to the port too, so it is the same one whenever that is free.
const PORTS: std::ops::Range<u16> = 4747..4757;
/// Not counting WebSockets, which libp2p limits.
const MAX_CONNECTIONS: usize = 256;
const MAX_HEADER_BYTES: usize = 16 * 1024;
const HEADER_TIME: Duration = Duration::from_secs(10);
const CONNECTION_TIME: Duration = Duration::from_secs(300);
const ACCEPT_PAUSE: Duration = Duration::from_millis(100);

/// A port on which the page is going to be served.
#[derive(Debug)]
pub struct PageServer {
    /// Where it listens.
    pub address: SocketAddr,
    listener: std::net::TcpListener,
    files: PageFiles,
    operator: Operator,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Operator {
    /// It answers the local network only.
    Player,
    Relay,
}

/// What every connection needs.
struct Site {
    index: Bytes,
    index_tag: String,
    files: PageFiles,
    acceptor: Acceptor,
}

impl PageServer {
    /// Listens at the port that it had before, or else at the first of the usual ones that is free.
    pub(crate) fn for_player(
        network: Network,
        earlier: Option<u16>,
        files: PageFiles,
    ) -> io::Result<Self> {
        let ip = match network {
            Network::Loopback => Ipv4Addr::LOCALHOST,
            Network::Lan | Network::Internet => Ipv4Addr::UNSPECIFIED,
        };
        let ports = earlier.into_iter().chain(PORTS).chain([0]);
        let addresses: Vec<_> = ports.map(|port| (ip, port).into()).collect();
        Self::bind(&addresses, files, Operator::Player)
    }

    /// Listens at this address, for a relay.
    pub fn for_relay(address: SocketAddr, files: PageFiles) -> io::Result<Self> {
        Self::bind(&[address], files, Operator::Relay)
    }

    fn bind(first_free: &[SocketAddr], files: PageFiles, operator: Operator) -> io::Result<Self> {
        let listener = std::net::TcpListener::bind(first_free)?;
        listener.set_nonblocking(true)?;
        Ok(Self {
            address: listener.local_addr()?,
            listener,
            files,
            operator,
        })
    }

    /// Serves until the runtime ends. The browsers' connections come out of the transport.
    pub(crate) fn start(self, keys: &Keypair) -> io::Result<BoxedTransport> {
        let operator = match self.operator {
            Operator::Player => "player",
            Operator::Relay => "relay",
        };
        let index = self
            .files
            .index(&format!("{operator} {}", keys.public().to_peer_id()));
        let (acceptor, accepted) = websockets::channel();
        let site = Site {
            index_tag: format!("\"{}\"", HEXLOWER.encode(&Sha256::digest(&index)[..8])),
            index,
            files: self.files,
            acceptor,
        };
        let listener = TcpListener::from_std(self.listener)?;
        tasks::spawn(accept(listener, self.operator, Arc::new(site)));
        transport::secured(accepted, keys)
    }
}

async fn accept(listener: TcpListener, operator: Operator, site: Arc<Site>) {
    let permits = Arc::new(Semaphore::new(MAX_CONNECTIONS));
    while let Ok(permit) = Arc::clone(&permits).acquire_owned().await {
        let Ok((socket, remote)) = listener.accept().await else {
            tasks::sleep(ACCEPT_PAUSE).await;
            continue;
        };
        if operator == Operator::Relay || address::scope_of_ip(remote.ip()) > Some(Scope::Global) {
            let site = Arc::clone(&site);
            tasks::spawn(async move {
                let ended = tasks::timeout(CONNECTION_TIME, site.serve(socket, remote)).await;
                tracing::trace!(%remote, ?ended, "an HTTP connection ended");
                drop(permit);
            });
        }
    }
}

impl Site {
    async fn serve(&self, socket: TcpStream, remote: SocketAddr) -> io::Result<()> {
        socket.set_nodelay(true)?;
        let ends = (socket.local_addr()?, remote);
        let answer = |request| std::future::ready(Ok::<_, Infallible>(self.answer(request, ends)));
        http1::Builder::new()
            .timer(TokioTimer::new())
            .header_read_timeout(HEADER_TIME)
            .max_buf_size(MAX_HEADER_BYTES)
            .serve_connection(TokioIo::new(socket), service_fn(answer))
            .with_upgrades()
            .await
            .map_err(io::Error::other)
    }

    fn answer(
        &self,
        request: Request<Incoming>,
        ends: (SocketAddr, SocketAddr),
    ) -> Response<Full<Bytes>> {
        if let Ok(switching) = create_response_with_body(&request, Full::default) {
            self.acceptor.accept(hyper::upgrade::on(request), ends);
            return switching;
        }
        if !matches!(*request.method(), Method::GET | Method::HEAD) {
            return empty(StatusCode::METHOD_NOT_ALLOWED);
        }
        let name = request.uri().path().trim_start_matches('/');
        let response = Response::builder().header(header::X_CONTENT_TYPE_OPTIONS, "nosniff");
        let response = if matches!(name, "" | "index.html") {
            let known = request.headers().get(header::IF_NONE_MATCH);
            // A proxy that compresses marks the tag as weak.
            let is_current =
                |tag: &HeaderValue| tag.as_bytes().ends_with(self.index_tag.as_bytes());
            if known.is_some_and(is_current) {
                return empty(StatusCode::NOT_MODIFIED);
            }
            (response.header(header::CONTENT_TYPE, "text/html; charset=utf-8"))
                .header(header::CACHE_CONTROL, "no-cache")
                .header(header::ETAG, &self.index_tag)
                .body(self.index.clone().into())
        } else if let Some(bytes) = self.files.get(name) {
            let kind = match name.ends_with(".js") {
                true => "text/javascript",
                false => "application/octet-stream",
            };
            (response.header(header::CONTENT_TYPE, kind))
                .header(header::CACHE_CONTROL, "max-age=31536000, immutable")
                .body(bytes.into())
        } else {
            return empty(StatusCode::NOT_FOUND);
        };
        response.expect("these headers are well formed")
    }
}

fn empty(status: StatusCode) -> Response<Full<Bytes>> {
    let mut response = Response::default();
    *response.status_mut() = status;
    response
}
