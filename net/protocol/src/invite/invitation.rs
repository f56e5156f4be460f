use std::str::FromStr;

use data_encoding::BASE32_NOPAD;
use multiaddr::{Multiaddr, PeerId};

use super::addresses::{self, MAX_FIELDS, Places};
use super::code::{InviteError, RoomCode};

pub(super) const LINK_START: &str = "cavalcade://join/";
/// The characters that a peer id and the most and longest addresses take.
pub(super) const MAX_FIELDS_TEXT: usize = (1 + MAX_FIELDS) * 256 * 8 / 5 + 1;

/// What a guest needs to find a room: its code and, from a link, where the inviter can be reached.
///
/// ```
/// use cavalcade_protocol::Invitation;
///
/// let invitation: Invitation = "Come and play! The code is 7kq2m-x9d4t.".parse()?;
/// assert_eq!(invitation.link(), "cavalcade://join/7KQ2M-X9D4T");
/// # Ok::<(), cavalcade_protocol::InviteError>(())
/// ```
#[derive(Clone, Debug, Eq)]
pub struct Invitation {
    code: RoomCode,
    inviter: Option<PeerId>,
    /// The link's addresses as they are written, and what they mean.
    written: Vec<Multiaddr>,
    places: Places,
    is_damaged: bool,
    /// What else in the same message could be the invitation, the likeliest first.
    others: Vec<Self>,
}

impl Invitation {
    /// The longest text that is searched for an invitation, in bytes.
    pub const MAX_TEXT: usize = 64 * 1024;

    /// An invitation that carries the first few of the inviter's addresses.
    pub fn new(
        code: RoomCode,
        inviter: PeerId,
        addresses: impl IntoIterator<Item = Multiaddr>,
    ) -> Self {
        let fits = |address: &Multiaddr| matches!(u8::try_from(address.len()), Ok(1..));
        let written = Vec::from_iter(addresses.into_iter().filter(fits).take(MAX_FIELDS));
        Self {
            inviter: Some(inviter),
            places: addresses::read(&written),
            written,
            ..code.into()
        }
    }

    /// One whose link is short, and names one of the inviter's own meeting points if it has any.
    pub fn short(
        code: RoomCode,
        inviter: PeerId,
        addresses: &[Multiaddr],
        meeting_points: &[Multiaddr],
    ) -> Self {
        Self::new(code, inviter, addresses::write(addresses, meeting_points))
    }

    /// The room's code.
    pub fn code(&self) -> RoomCode {
        self.code
    }

    /// The [code](Self::code), and then whatever else in its message could be the code.
    pub fn codes(&self) -> impl Iterator<Item = RoomCode> {
        self.readings().map(Self::code)
    }

    /// This one, and then whatever else in its message could be the invitation.
    pub fn readings(&self) -> impl Iterator<Item = &Self> {
        std::iter::once(self).chain(&self.others)
    }

    pub(super) fn or_else(self, others: Vec<Self>) -> Self {
        Self { others, ..self }
    }

    /// Who made the link, and their addresses.
    pub fn inviter(&self) -> Option<(PeerId, &[Multiaddr])> {
        Some((self.inviter?, &self.places.inviter))
    }

    /// Where the room is announced, if that is not the built-in meeting points.
    pub fn meeting_points(&self) -> impl Iterator<Item = &Multiaddr> {
        self.places.meeting_points.iter()
    }

    /// The fields of the link that name its first few hosts.
    pub(super) fn first_hosts(&self, count: usize) -> impl Iterator<Item = &Multiaddr> {
        addresses::by_host(&self.written).take(count).flatten()
    }

    /// The network key of whoever made the link.
    pub fn inviter_key(&self) -> Option<cavalcade_core::PlayerKey> {
        super::player_key(self.inviter()?.0)
    }

    /// Whether it was read from a link that had been cut short or altered. What could still be
    /// read is kept, and may be enough to find the room.
    pub fn is_damaged(&self) -> bool {
        self.is_damaged
    }

    /// The link: `cavalcade://join/CODE/FIELDS`. The fields are the inviter's peer id and each
    /// address, each after one byte of length, in base 32, which no chat program takes for markup.
    pub fn link(&self) -> String {
        let slash = if self.inviter.is_some() { "/" } else { "" };
        format!("{LINK_START}{}{slash}{}", self.code, self.fields())
    }

    fn fields(&self) -> String {
        let Some(peer) = self.inviter else {
            return String::new();
        };
        let mut bytes = Vec::new();
        let addresses = self.written.iter().map(Multiaddr::to_vec);
        for field in std::iter::once(peer.to_bytes()).chain(addresses) {
            bytes.push(u8::try_from(field.len()).expect("longer addresses are left out"));
            bytes.extend(field);
        }
        BASE32_NOPAD.encode(&bytes)
    }

    /// Reads the fields of a link, which end with one of these pieces unless it is damaged.
    pub(super) fn from_fields(code: RoomCode, pieces: &[&str]) -> Self {
        let encoded = pieces.concat().to_ascii_uppercase();
        let decoded = decode_start(&encoded);
        let mut bytes = decoded.as_slice();
        let mut fields = std::iter::from_fn(|| {
            let (&length, rest) = bytes.split_first()?;
            let field;
            (field, bytes) = rest.split_at_checked(length.into())?;
            Some(field)
        });
        let mut invitation = match fields.next().map(PeerId::from_bytes) {
            Some(Ok(peer)) => {
                let addresses = fields.filter_map(|field| field.to_vec().try_into().ok());
                Self::new(code, peer, addresses)
            }
            _ => code.into(),
        };
        let read = invitation.fields();
        let mut length = 0;
        let ends_with_a_piece = pieces.iter().any(|piece| {
            length += piece.len();
            length == read.len()
        });
        let is_whole = ends_with_a_piece && encoded.starts_with(&read);
        invitation.is_damaged = !pieces.is_empty() && !is_whole;
        invitation
    }
}

/// The whole bytes in as much of this text as is base 32.
fn decode_start(text: &str) -> Vec<u8> {
    let is_digit = |byte: &u8| matches!(byte, b'A'..=b'Z' | b'2'..=b'7');
    let mut digits: Vec<u8> = (text.bytes().take(MAX_FIELDS_TEXT))
        .take_while(is_digit)
        .collect();
    let length = digits.len() * 5 / 8;
    digits.resize(digits.len().next_multiple_of(8), b'A');
    let mut bytes = BASE32_NOPAD.decode(&digits).unwrap_or_default();
    bytes.truncate(length);
    bytes
}

/// Invitations are equal if they lead to the same place, however they were written.
impl PartialEq for Invitation {
    fn eq(&self, other: &Self) -> bool {
        (self.code, self.inviter, &self.places) == (other.code, other.inviter, &other.places)
    }
}

impl From<RoomCode> for Invitation {
    fn from(code: RoomCode) -> Self {
        Self {
            code,
            inviter: None,
            written: Vec::new(),
            places: Places::default(),
            is_damaged: false,
            others: Vec::new(),
        }
    }
}

impl FromStr for Invitation {
    type Err = InviteError;

    /// Takes a code, a link, or a whole message with either in it.
    fn from_str(text: &str) -> Result<Self, InviteError> {
        if text.len() > Self::MAX_TEXT {
            return Err(InviteError::TooLong);
        }
        super::search::find(text)
    }
}
