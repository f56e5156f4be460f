//! Asking a STUN server for a socket's outer address (RFC 8489). str0m's own parser refuses the
//! answer, which has no signature.

use std::net::{IpAddr, SocketAddr};

const BINDING_REQUEST: [u8; 4] = [0, 1, 0, 0];
const BINDING_SUCCESS: [u8; 2] = [1, 1];
const COOKIE: [u8; 4] = [0x21, 0x12, 0xa4, 0x42];
const XOR_MAPPED_ADDRESS: u16 = 0x20;

/// The cookie and the transaction's id, which the answer repeats and masks its address with.
#[derive(Clone, Copy)]
pub struct BindingRequest([u8; 16]);

impl BindingRequest {
    pub fn new(mut random: [u8; 16]) -> Self {
        random[..COOKIE.len()].copy_from_slice(&COOKIE);
        Self(random)
    }

    pub fn to_bytes(self) -> Vec<u8> {
        [&BINDING_REQUEST[..], &self.0].concat()
    }

    /// The address, if this datagram is the answer.
    pub fn read_answer(self, datagram: &[u8]) -> Option<SocketAddr> {
        let after_length = datagram.strip_prefix(&BINDING_SUCCESS)?.get(2..)?;
        let mut attributes = after_length.strip_prefix(&self.0)?;
        loop {
            let (kind, rest) = attributes.split_first_chunk()?;
            let (length, rest) = rest.split_first_chunk()?;
            let length = usize::from(u16::from_be_bytes(*length));
            if u16::from_be_bytes(*kind) == XOR_MAPPED_ADDRESS {
                return self.unmask(rest.get(..length)?);
            }
            attributes = rest.get(length.next_multiple_of(4)..)?;
        }
    }

    fn unmask(self, value: &[u8]) -> Option<SocketAddr> {
        let (&[_, _, high, low], masked) = value.split_first_chunk()?;
        let port = u16::from_be_bytes([high ^ self.0[0], low ^ self.0[1]]);
        let ip = Vec::from_iter(masked.iter().zip(self.0).map(|(byte, mask)| byte ^ mask));
        let ip = match <[u8; 4]>::try_from(ip) {
            Ok(ip) => IpAddr::from(ip),
            Err(ip) => <[u8; 16]>::try_from(ip).ok()?.into(),
        };
        Some((ip, port).into())
    }
}

#[cfg(test)]
#[test]
fn only_a_whole_answer_to_our_question_gives_an_address() {
    let question = BindingRequest::new([7; 16]);
    let header = [&[1, 1, 0, 20][..], &question.0].concat();
    let padded_name = [0x80, 0x22, 0, 1, b'x', 0, 0, 0];
    let mapped = [0, 0x20, 0, 8, 0, 1, 0xa1, 0x47, 0xe1, 0x12, 0xa6, 0x43];
    let answer = [&header[..], &padded_name, &mapped].concat();
    assert_eq!(
        question.read_answer(&answer),
        "192.0.2.1:32853".parse().ok()
    );
    assert_eq!(BindingRequest::new([8; 16]).read_answer(&answer), None);
    for cut in 0..answer.len() {
        assert_eq!(question.read_answer(&answer[..cut]), None);
    }
}
