//! Messages on a stream, each after four bytes of length.

use std::io;

use futures::{AsyncRead, AsyncReadExt};

/// The bytes to write for one message.
pub fn framed(message: &[u8]) -> Vec<u8> {
    let length = u32::try_from(message.len()).expect("messages are far below 4 GiB");
    [&length.to_be_bytes(), message].concat()
}

/// Reads one message, and refuses one of more than `limit` bytes before making room for it.
pub async fn read(stream: &mut (impl AsyncRead + Unpin), limit: usize) -> io::Result<Vec<u8>> {
    let mut length = [0; 4];
    stream.read_exact(&mut length).await?;
    let length = u32::from_be_bytes(length) as usize;
    if length > limit {
        let reason = format!("a message of {length} bytes is over the limit of {limit}");
        return Err(io::Error::new(io::ErrorKind::InvalidData, reason));
    }
    let mut message = vec![0; length];
    stream.read_exact(&mut message).await?;
    Ok(message)
}

#[cfg(test)]
mod tests {
    use futures::FutureExt;

    use super::*;

    #[test]
    fn a_message_over_the_limit_or_cut_short_is_refused() {
        let read = |mut bytes: &[u8]| read(&mut bytes, 3).now_or_never().unwrap();
        assert_eq!(read(&framed(b"abc")).unwrap(), b"abc");
        let kind = |bytes: &[u8]| read(bytes).unwrap_err().kind();
        assert_eq!(kind(&framed(b"abcd")), io::ErrorKind::InvalidData);
        assert_eq!(kind(&[0xff; 4]), io::ErrorKind::InvalidData);
        assert_eq!(kind(&framed(b"abc")[..6]), io::ErrorKind::UnexpectedEof);
    }
}
