//! Whoever next serves a page at a player's address can read what was stored there. So such a page
//! encrypts the files of a room, and hides their names, under that room's code.

use std::{fmt, io};

use cavalcade_core::Hash;
use cavalcade_core::protocol::Label;
use cavalcade_net::RoomCode;
use chacha20poly1305::XChaCha20Poly1305;
use chacha20poly1305::aead::{Aead, KeyInit};

const NONCE_BYTES: usize = 24;

#[derive(Clone)]
pub struct Seal {
    /// `None` for a page that was opened with no code.
    pub code: Option<RoomCode>,
    key: Hash,
}

impl Seal {
    pub fn of_room(code: RoomCode) -> Self {
        Self {
            code: Some(code),
            key: code.storage_key(),
        }
    }

    /// With no code, the page's path is what another host does not know.
    pub fn of_path(path: &str) -> Self {
        Self {
            code: None,
            key: Label::File.hash(&path),
        }
    }

    /// How the names of all its entries start.
    pub fn folder(&self) -> String {
        format!("sealed/{:.16}/", Label::File.hash(&self.key))
    }

    pub fn entry_of(&self, name: &str) -> String {
        format!(
            "{}{:.32}",
            self.folder(),
            Label::File.hash(&(self.key, name))
        )
    }

    /// A random nonce, and then the name, a zero and the bytes, encrypted.
    pub fn close(&self, name: &str, bytes: &[u8]) -> io::Result<Vec<u8>> {
        let mut nonce = [0; NONCE_BYTES];
        getrandom::fill(&mut nonce).map_err(|error| io::Error::other(error.to_string()))?;
        let plain = [name.as_bytes(), &[0], bytes].concat();
        let sealed = self.cipher().encrypt(&nonce.into(), &plain[..]);
        Ok([
            &nonce[..],
            &sealed.map_err(|_| io::ErrorKind::FileTooLarge)?,
        ]
        .concat())
    }

    /// A file's name and bytes, unless another has written the entry.
    pub fn open(&self, entry: &[u8]) -> Option<(String, Vec<u8>)> {
        let (&nonce, sealed) = entry.split_first_chunk::<NONCE_BYTES>()?;
        let plain = self.cipher().decrypt(&nonce.into(), sealed).ok()?;
        let end = plain.iter().position(|&byte| byte == 0)?;
        let name = str::from_utf8(&plain[..end]).ok()?;
        Some((name.to_owned(), plain[end + 1..].to_vec()))
    }

    fn cipher(&self) -> XChaCha20Poly1305 {
        XChaCha20Poly1305::new(&(*self.key.as_bytes()).into())
    }
}

/// It is a secret.
impl fmt::Debug for Seal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Seal")
    }
}
