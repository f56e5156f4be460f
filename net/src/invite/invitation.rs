use std::str::FromStr;

use data_encoding::BASE32_NOPAD;
use multiaddr::{Multiaddr, PeerId};

use super::code::{InviteError, LENGTH, RoomCode, is_dash};

pub(super) const LINK_START: &str = "cavalcade://join/";
/// Keeps a link short enough for a QR code that a phone reads from a screen.
const MAX_ADDRESSES: usize = 8;

/// What a guest needs to find a room: its code and, from a link, where the inviter can be reached.
///
/// ```
/// use cavalcade_net::Invitation;
///
/// let invitation: Invitation = "Come and play! The code is 7kq2m-x9d4t.".parse()?;
/// assert_eq!(invitation.link(), "cavalcade://join/7KQ2M-X9D4T");
/// # Ok::<(), cavalcade_net::InviteError>(())
/// ```
#[derive(Clone, Debug, Eq)]
pub struct Invitation {
    code: RoomCode,
    inviter: Option<(PeerId, Vec<Multiaddr>)>,
    is_damaged: bool,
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
        let fits = |address: &Multiaddr| u8::try_from(address.len()).is_ok();
        let addresses = addresses.into_iter().filter(fits).take(MAX_ADDRESSES);
        Self {
            code,
            inviter: Some((inviter, addresses.collect())),
            is_damaged: false,
        }
    }

    /// The room's code.
    pub fn code(&self) -> RoomCode {
        self.code
    }

    /// Who made the link, and their addresses.
    pub fn inviter(&self) -> Option<(PeerId, &[Multiaddr])> {
        let (peer, addresses) = self.inviter.as_ref()?;
        Some((*peer, addresses))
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
        let Some((peer, addresses)) = &self.inviter else {
            return String::new();
        };
        let mut bytes = Vec::new();
        for field in std::iter::once(peer.to_bytes()).chain(addresses.iter().map(Multiaddr::to_vec))
        {
            bytes.push(u8::try_from(field.len()).expect("longer addresses are left out"));
            bytes.extend(field);
        }
        BASE32_NOPAD.encode(&bytes)
    }

    /// Reads what follows the start of a link.
    fn from_link(rest: &str) -> Result<Self, InviteError> {
        let (code, rest) = split_while(rest, |c| c.is_alphanumeric() || is_dash(c));
        let code: RoomCode = code.parse()?;
        let rest = rest.strip_prefix('/').unwrap_or_default();
        let (encoded, _) = split_while(rest, |c| c.is_ascii_alphanumeric());
        let encoded = encoded.to_ascii_uppercase();
        let whole_blocks = &encoded[..encoded.len() / 8 * 8];
        let decoded = BASE32_NOPAD
            .decode(encoded.as_bytes())
            .or_else(|_| BASE32_NOPAD.decode(whole_blocks.as_bytes()))
            .unwrap_or_default();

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
        invitation.is_damaged = invitation.fields() != encoded;
        Ok(invitation)
    }
}

/// Invitations are equal if they lead to the same place, however they were written.
impl PartialEq for Invitation {
    fn eq(&self, other: &Self) -> bool {
        (self.code, &self.inviter) == (other.code, &other.inviter)
    }
}

impl From<RoomCode> for Invitation {
    fn from(code: RoomCode) -> Self {
        Self {
            code,
            inviter: None,
            is_damaged: false,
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
        let link = (text.to_ascii_lowercase().find(LINK_START))
            .map(|start| Self::from_link(&text[start + LINK_START.len()..]))
            .or_else(|| Some(Self::from_link(text.split_once('#')?.1)));
        let error = match link.unwrap_or_else(|| text.parse::<RoomCode>().map(Self::from)) {
            Ok(invitation) => return Ok(invitation),
            Err(error) => error,
        };
        let is_sentence = text.split_whitespace().nth(2).is_some() && text.len() > 3 * LENGTH;
        match find_code(text) {
            Some(code) => Ok(code.into()),
            None if is_sentence => Err(InviteError::NoCode),
            None => Err(error),
        }
    }
}

/// The likeliest code in a message. Ordinary words such as "hello there" spell codes too, so a
/// candidate needs a digit or capitals, and one written as the program writes it wins.
fn find_code(text: &str) -> Option<RoomCode> {
    let mut words = Vec::new();
    let mut start = 0;
    for piece in text.split_inclusive(|c: char| !c.is_alphanumeric()) {
        let (word, _) = split_while(piece, char::is_alphanumeric);
        if !word.is_empty() {
            words.push(start..start + word.len());
        }
        start += piece.len();
    }
    let whole = words.iter().filter(|word| word.len() == LENGTH).cloned();
    let halves = words
        .windows(2)
        .filter(|pair| pair.iter().all(|half| half.len() == LENGTH / 2))
        .map(|pair| pair[0].start..pair[1].end);
    let candidates = halves.chain(whole).filter_map(|span| {
        let typed = &text[span];
        let code: RoomCode = typed.parse().ok()?;
        let digits = typed.matches(|c: char| c.is_ascii_digit()).count();
        let has_letters = typed.contains(char::is_alphabetic);
        let is_capitals = !typed.contains(char::is_lowercase);
        let is_exact = typed == code.to_string();
        let likelihood = (is_exact, has_letters, typed.contains(is_dash), digits);
        (digits > 0 || is_capitals).then_some((likelihood, code))
    });
    let likeliest = candidates.max_by_key(|&(likelihood, _)| likelihood);
    likeliest.map(|(_, code)| code)
}

fn split_while(text: &str, keep: impl Fn(char) -> bool) -> (&str, &str) {
    text.split_at(text.find(|c| !keep(c)).unwrap_or(text.len()))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn sample() -> Invitation {
        let peer = "12D3KooWDpJ7As7BWAwRMfu1VU2WCqNjvq387JEYKDBj4kx6nXTN";
        let addresses = ["/ip4/127.0.0.1/udp/4001/quic-v1", "/ip6/::1/tcp/4001"];
        Invitation::new(
            "7KQ2M-X9D4T".parse().unwrap(),
            peer.parse().unwrap(),
            addresses.map(|address| address.parse().unwrap()),
        )
    }

    #[test]
    fn a_link_is_found_in_a_message_in_any_case() {
        let link = sample().link();
        for text in [
            link.clone(),
            link.to_lowercase(),
            link.to_uppercase(),
            format!("{link}/"),
            format!("Chơi cờ cá ngựa nhé! AAAAA-BBBBB (<{link}>).\r\nÀ bientôt"),
        ] {
            assert_eq!(text.parse(), Ok(sample()), "{text}");
        }
    }

    #[test]
    fn a_link_of_the_first_release_still_opens() {
        let link = "cavalcade://join/054KE-VMAN3/EYACICABCIQKW3W5RTZ426CJMBS3DA7NSZXHRVRMDECHEHL3426\
                    KRRS2EFD2ESYLAR7QAAABSEBJ3TGNAMEAI7YAAAAQNMLD";
        let invitation: Invitation = link.parse().unwrap();
        let addresses = invitation
            .inviter()
            .unwrap()
            .1
            .iter()
            .map(Multiaddr::to_string);
        assert_eq!(
            addresses.collect::<Vec<_>>(),
            [
                "/ip4/127.0.0.1/udp/40396/quic-v1",
                "/ip4/127.0.0.1/tcp/45411"
            ]
        );
        assert_eq!(invitation.link(), link);
    }

    #[test]
    fn a_link_that_was_cut_short_keeps_its_code_and_invents_no_address() {
        let (sample, link) = (sample(), sample().link());
        for end in "cavalcade://join/7KQ2M-X9D4T".len()..link.len() {
            let cut: Invitation = link[..end].parse().unwrap();
            assert_eq!(cut.code(), sample.code());
            assert_eq!(cut.link().parse().as_ref(), Ok(&cut));
            let addresses = cut.inviter().map_or(&[][..], |(_, addresses)| addresses);
            assert!(sample.inviter().unwrap().1.starts_with(addresses));
        }
    }

    #[test]
    fn a_link_says_whether_it_was_cut_short_or_altered() {
        let link = sample().link();
        let is_damaged = |link: &str| link.parse::<Invitation>().unwrap().is_damaged();
        let code_only = "cavalcade://join/7KQ2M-X9D4T/";
        assert!(!is_damaged(&link) && !is_damaged(code_only));
        let cuts = code_only.len() + 1..link.len();
        let unnoticed: Vec<_> = cuts.filter(|&end| !is_damaged(&link[..end])).collect();
        // Cut just after the peer id or the first address, it can be a whole link with fewer.
        assert!(unnoticed.len() <= 2, "{unnoticed:?}");
        for altered in [link.replace("/EY", "/E1"), link.clone() + "HELLO"] {
            assert!(is_damaged(&altered), "{altered}");
        }
    }

    #[test]
    fn a_code_is_found_among_words_that_look_like_codes() {
        for text in [
            "Hello there, the code is 7KQ2M-X9D4T, see you!",
            "HELLO THERE 7kq2m-x9d4t",
            "salle 7kq2m x9d4t merci",
            "Call 0612345678 or type “7kq2mx9d4t”.",
            "[12:01] Zoé: 7KQ2M – X9D4T",
        ] {
            let found: Invitation = text.parse().unwrap();
            assert_eq!(found.code(), sample().code(), "{text}");
        }
    }

    #[test]
    fn a_text_without_an_invitation_says_why() {
        let error = |text: &str| text.parse::<Invitation>().unwrap_err();
        assert_eq!(error(""), InviteError::NoCode);
        assert_eq!(
            error("hello there, shall we play a game tonight?"),
            InviteError::NoCode
        );
        assert_eq!(error("7KQ2M-X9D4"), InviteError::WrongLength(9));
        assert_eq!(error("cavalcade://join/7KQ"), InviteError::WrongLength(3));
        assert_eq!(error(&"7".repeat(70_000)), InviteError::TooLong);
    }
}
