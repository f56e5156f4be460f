//! One port that serves the page and takes its WebSockets, so that one proxy can stand before both.

use std::collections::HashMap;
use std::convert::Infallible;
use std::io;
use std::net::{IpAddr, Ipv4Addr, SocketAddr};
use std::sync::Arc;
use std::time::Duration;

use cavalcade_protocol::{PageUrl, player_key};
use data_encoding::HEXLOWER;
use http_body_util::Full;
use hyper::body::{Bytes, Incoming};
use hyper::header::{self, HeaderValue};
use hyper::http::uri::Authority;
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper::{Method, Request, Response, StatusCode};
use hyper_util::rt::{TokioIo, TokioTimer};
use libp2p::identity::Keypair;
use sha2::{Digest, Sha256};
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::Semaphore;
use tokio_io_timeout::TimeoutStream;
use tokio_tungstenite::tungstenite::handshake::server::create_response_with_body;

use super::PageFiles;
use super::page_files::{MANIFEST, WORKER};
use super::websockets;
use crate::mesh::peers::SharedGuests;
use crate::mesh::transport::BoxedTransport;
use crate::mesh::transport::address::{self, Scope};
use crate::mesh::transport::handover::Handover;
use crate::mesh::{Network, tasks};

/// A browser's storage belongs to the port too, so it is the same one whenever that is free.
const PORTS: std::ops::Range<u16> = 4747..4757;
/// Not counting WebSockets, which libp2p limits.
const MAX_CONNECTIONS: usize = 256;
/// With WebSockets. A browser opens six, and a few may share an address.
const MAX_PER_ADDRESS: usize = 32;
const MAX_HEADER_BYTES: usize = 16 * 1024;
const HEADER_TIME: Duration = Duration::from_secs(10);
/// How long a caller may take none of what is sent to it.
const WRITING_TIME: Duration = Duration::from_secs(30);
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
    /// It answers the local network only, and takes only the pages of its own room.
    Player,
    Relay,
}

/// What every connection needs.
struct Site {
    operator: Operator,
    folder: String,
    /// This machine's name in mDNS.
    local_name: String,
    guests: SharedGuests,
    index: Bytes,
    index_tag: String,
    files: PageFiles,
    handover: Handover,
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
    pub(crate) fn start(self, keys: &Keypair, guests: SharedGuests) -> io::Result<BoxedTransport> {
        let operator = match self.operator {
            Operator::Player => "player",
            Operator::Relay => "relay",
        };
        let id = keys.public().to_peer_id();
        let index = self.files.index(&format!("{operator} {id}"));
        let machine = gethostname::gethostname().to_string_lossy().into_owned();
        let (handover, transport) = Handover::new(keys)?;
        let site = Site {
            operator: self.operator,
            folder: player_key(id).map(PageUrl::folder_of).unwrap_or_default(),
            local_name: format!("{}.local", machine.split('.').next().unwrap_or_default()),
            guests,
            index_tag: format!("\"{}\"", HEXLOWER.encode(&Sha256::digest(&index)[..8])),
            index,
            files: self.files,
            handover,
        };
        let listener = TcpListener::from_std(self.listener)?;
        tasks::spawn(accept(listener, Arc::new(site)));
        Ok(transport)
    }
}

async fn accept(listener: TcpListener, site: Arc<Site>) {
    let permits = Arc::new(Semaphore::new(MAX_CONNECTIONS));
    // Each connection holds a clone of its caller's.
    let mut callers = HashMap::<IpAddr, Arc<()>>::new();
    while let Ok(permit) = Arc::clone(&permits).acquire_owned().await {
        let Ok((socket, remote)) = listener.accept().await else {
            tasks::sleep(ACCEPT_PAUSE).await;
            continue;
        };
        callers.retain(|_, caller| Arc::strong_count(caller) > 1);
        let caller = callers.entry(remote.ip()).or_default();
        let has_room = Arc::strong_count(caller) <= MAX_PER_ADDRESS;
        let is_near = address::scope_of_ip(remote.ip()) > Some(Scope::Global);
        let is_welcome = match site.operator {
            Operator::Player => is_near && has_room,
            // Everybody may come through one proxy.
            Operator::Relay => is_near || has_room,
        };
        if is_welcome {
            let (site, caller) = (Arc::clone(&site), Arc::clone(caller));
            tasks::spawn(async move {
                let serving = site.serve(socket, remote, caller);
                let ended = tasks::timeout(CONNECTION_TIME, serving).await;
                tracing::trace!(%remote, ?ended, "an HTTP connection ended");
                drop(permit);
            });
        }
    }
}

type Answer = Response<Full<Bytes>>;

impl Site {
    async fn serve(
        &self,
        socket: TcpStream,
        remote: SocketAddr,
        caller: Arc<()>,
    ) -> io::Result<()> {
        socket.set_nodelay(true)?;
        let ends = (socket.local_addr()?, remote);
        let mut socket = TimeoutStream::new(socket);
        socket.set_write_timeout(Some(WRITING_TIME));
        let answer =
            |request| std::future::ready(Ok::<_, Infallible>(self.answer(request, ends, &caller)));
        http1::Builder::new()
            .timer(TokioTimer::new())
            .header_read_timeout(HEADER_TIME)
            .max_buf_size(MAX_HEADER_BYTES)
            .serve_connection(TokioIo::new(Box::pin(socket)), service_fn(answer))
            .with_upgrades()
            .await
            .map_err(io::Error::other)
    }

    fn answer(
        &self,
        request: Request<Incoming>,
        ends: (SocketAddr, SocketAddr),
        caller: &Arc<()>,
    ) -> Answer {
        let is_players = self.operator == Operator::Player;
        let text = |name| request.headers().get(name)?.to_str().ok();
        let host = text(header::HOST).unwrap_or_default();
        if is_players && !self.is_own_host(host, ends.0.ip()) {
            return empty(StatusCode::MISDIRECTED_REQUEST);
        }
        if let Ok(switching) = create_response_with_body(&request, Full::default) {
            if is_players && !self.is_page_of_room(text(header::ORIGIN).unwrap_or_default(), host) {
                return empty(StatusCode::FORBIDDEN);
            }
            let upgrade = hyper::upgrade::on(request);
            websockets::accept(self.handover.clone(), upgrade, ends, Arc::clone(caller));
            return switching;
        }
        if !matches!(*request.method(), Method::GET | Method::HEAD) {
            return empty(StatusCode::METHOD_NOT_ALLOWED);
        }
        let path = request.uri().path();
        // Some mail filters write a link's `#` so.
        if let Some((_, invitation)) = path.split_once("%23") {
            let up = "../".repeat(invitation.matches('/').count());
            return redirection(format!("./{up}#{invitation}"));
        }
        let (folder, name) = path.rsplit_once('/').unwrap_or_default();
        let is_index = matches!(name, "" | "index.html");
        if folder == self.folder || (folder.is_empty() && !is_players) {
            if is_index {
                self.index(request.headers().get(header::IF_NONE_MATCH))
            } else {
                self.file(name)
            }
        } else if is_players && (is_index || path == self.folder) {
            // It was typed without its path, or kept from another day.
            redirection(format!("{}/", self.folder))
        } else {
            empty(StatusCode::NOT_FOUND)
        }
    }

    /// Any web site could otherwise point a name of its own at this machine, and read the page.
    fn is_own_host(&self, host: &str, own: IpAddr) -> bool {
        let Ok(host) = host.parse::<Authority>() else {
            return false;
        };
        host.host().parse() == Ok(own)
            || host.host().eq_ignore_ascii_case(&self.local_name)
            || (own.is_loopback() && host.host() == "localhost")
    }

    /// A phone that has scanned another player's code reaches this one's phones through here.
    fn is_page_of_room(&self, origin: &str, host: &str) -> bool {
        origin.strip_prefix("http://") == Some(host)
            || self.guests.lock().page_origins.contains(origin)
    }

    fn index(&self, known_tag: Option<&HeaderValue>) -> Answer {
        // A proxy that compresses marks the tag as weak.
        if known_tag.is_some_and(|tag| tag.as_bytes().ends_with(self.index_tag.as_bytes())) {
            return empty(StatusCode::NOT_MODIFIED);
        }
        let response = content("text/html; charset=utf-8", "no-cache");
        let response = response.header(header::ETAG, &self.index_tag);
        response.body(self.index.clone().into()).expect(WELL_FORMED)
    }

    fn file(&self, name: &str) -> Answer {
        let is_of_app = [MANIFEST, WORKER].contains(&name);
        // A player's page must leave no code behind in a browser.
        if is_of_app && self.operator != Operator::Relay {
            return empty(StatusCode::NOT_FOUND);
        }
        let Some(mut bytes) = self.files.get(name) else {
            return empty(StatusCode::NOT_FOUND);
        };
        if name == WORKER {
            // The index names this relay, and a browser keeps it until the worker changes.
            bytes = [&bytes, &b"\n// "[..], self.index_tag.as_bytes()]
                .concat()
                .into();
        }
        let kind = match name.rsplit('.').next() {
            Some("js") => "text/javascript",
            Some("png") => "image/png",
            Some("svg") => "image/svg+xml",
            Some("webmanifest") => "application/manifest+json",
            _ => "application/octet-stream",
        };
        let caching = if is_of_app {
            "no-cache"
        } else {
            "max-age=31536000, immutable"
        };
        content(kind, caching)
            .body(bytes.into())
            .expect(WELL_FORMED)
    }
}

const WELL_FORMED: &str = "these headers are well formed";

fn content(kind: &str, caching: &str) -> hyper::http::response::Builder {
    Response::builder()
        .header(header::X_CONTENT_TYPE_OPTIONS, "nosniff")
        .header(header::CONTENT_TYPE, kind)
        .header(header::CACHE_CONTROL, caching)
}

fn redirection(location: String) -> Answer {
    let response = Response::builder()
        .status(StatusCode::FOUND)
        .header(header::LOCATION, location)
        .header(header::CACHE_CONTROL, "no-store");
    (response.body(Full::default())).unwrap_or_else(|_| empty(StatusCode::BAD_REQUEST))
}

fn empty(status: StatusCode) -> Answer {
    let mut response = Response::default();
    *response.status_mut() = status;
    response
}
