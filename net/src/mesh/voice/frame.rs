//! What travels between desktops: the number of a frame in four bytes, then that frame and usually
//! the next, each after a byte that gives its length.

/// 20 ms of Opus.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct OpusFrame {
    /// Counts frames on the talker's clock, through silences too, so it is also a timestamp.
    pub number: u32,
    /// What the encoder gave.
    pub opus: Vec<u8>,
}

impl OpusFrame {
    /// The network's headers weigh twice as much as a frame, so two frames share them.
    pub const IN_A_PACKET: usize = 2;

    /// One packet of frames that follow each other, if there are any.
    pub fn pack(frames: &[Self]) -> Option<Vec<u8>> {
        let mut bytes = frames.first()?.number.to_be_bytes().to_vec();
        for frame in frames {
            bytes.push(frame.opus.len().try_into().ok()?);
            bytes.extend(&frame.opus);
        }
        Some(bytes)
    }

    /// Refuses anything but one or two whole frames. It does not look inside them.
    pub fn unpack(bytes: &[u8]) -> Option<Vec<Self>> {
        let (first, mut rest) = bytes.split_first_chunk()?;
        let mut frames = Vec::new();
        for later in 0..Self::IN_A_PACKET as u32 {
            let (&length, after) = rest.split_first()?;
            let (opus, after) = after.split_at_checked(length.into())?;
            frames.push(Self {
                number: u32::from_be_bytes(*first).checked_add(later)?,
                opus: opus.to_vec(),
            });
            if after.is_empty() {
                return Some(frames);
            }
            rest = after;
        }
        None
    }
}
