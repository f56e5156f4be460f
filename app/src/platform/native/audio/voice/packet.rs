//! What travels: the number of a frame in four bytes, then that frame and usually the next, each
//! after a byte that gives its length.

use super::{FRAME, RATE};

/// Several times what the encoder makes.
pub const MAX_OPUS_BYTES: usize = 250;
/// The network's headers weigh twice as much as a frame, so two frames share them.
pub const FRAMES_A_PACKET: usize = 2;

/// 20 ms of Opus.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct OpusFrame {
    /// Counts frames on the talker's clock, through silences too, so it is also a timestamp.
    pub number: u32,
    pub opus: Vec<u8>,
}

/// One packet of frames that follow each other, if there are any.
pub fn pack(frames: &[OpusFrame]) -> Option<Vec<u8>> {
    let mut bytes = frames.first()?.number.to_be_bytes().to_vec();
    for frame in frames {
        bytes.push(frame.opus.len().try_into().ok()?);
        bytes.extend(&frame.opus);
    }
    Some(bytes)
}

/// Refuses anything but one or two well-formed frames.
pub fn unpack(bytes: &[u8]) -> Option<Vec<OpusFrame>> {
    let (first, mut rest) = bytes.split_first_chunk()?;
    let mut frames = Vec::new();
    for later in 0..FRAMES_A_PACKET as u32 {
        let (&length, after) = rest.split_first()?;
        let (opus, after) = after.split_at_checked(length.into())?;
        frames.push(OpusFrame {
            number: u32::from_be_bytes(*first).checked_add(later)?,
            opus: is_one_frame(opus).then(|| opus.to_vec())?,
        });
        if after.is_empty() {
            return Some(frames);
        }
        rest = after;
    }
    None
}

fn is_one_frame(opus: &[u8]) -> bool {
    (1..=MAX_OPUS_BYTES).contains(&opus.len())
        && opus::packet::parse(opus).is_ok()
        && opus::packet::get_nb_samples(opus, RATE).is_ok_and(|samples| samples == FRAME)
}

#[cfg(test)]
mod tests {
    use super::*;

    const OF_20_MS: u8 = 9 << 3;
    const OF_60_MS: u8 = 11 << 3;

    #[test]
    fn the_layout_is_fixed() {
        let bytes = [0, 0, 1, 2, 2, OF_20_MS, 7, 1, OF_20_MS];
        let frames = unpack(&bytes).unwrap();
        assert_eq!((frames[0].number, frames[1].number), (258, 259));
        assert_eq!(pack(&frames).unwrap(), bytes);
    }

    #[test]
    fn only_one_or_two_whole_frames_of_a_sane_size_are_taken() {
        let packet = |count, size: usize| {
            let opus = vec![OF_20_MS; size];
            pack(&vec![OpusFrame { number: 0, opus }; count]).unwrap()
        };
        assert!(unpack(&packet(1, 1)).is_some() && unpack(&packet(2, MAX_OPUS_BYTES)).is_some());
        for bytes in [
            &packet(1, MAX_OPUS_BYTES + 1)[..],
            &packet(1, 0),
            &packet(3, 9),
            &packet(2, 9)[..20],
            &[0, 0, 0, 0],
            &[0, 0, 0, 0, 2, OF_60_MS, 7],
            &[255, 255, 255, 255, 1, OF_20_MS, 1, OF_20_MS],
        ] {
            assert_eq!(unpack(bytes), None, "{bytes:?}");
        }
    }
}
