//! What travels: a frame's number, then 20 ms of Opus.

use super::{FRAME, RATE};

/// Several times what the encoder makes.
pub const MAX_OPUS_BYTES: usize = 250;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Packet {
    /// Counts frames on the talker's clock, through silences too, so it is also a timestamp.
    pub number: u32,
    pub opus: Vec<u8>,
}

impl Packet {
    pub fn to_bytes(&self) -> Vec<u8> {
        [&self.number.to_be_bytes()[..], &self.opus].concat()
    }

    /// Refuses anything but one well-formed frame.
    pub fn parse(bytes: &[u8]) -> Option<Self> {
        let (number, opus) = bytes.split_first_chunk()?;
        let well_formed = (1..=MAX_OPUS_BYTES).contains(&opus.len())
            && opus::packet::parse(opus).is_ok()
            && opus::packet::get_nb_samples(opus, RATE).is_ok_and(|samples| samples == FRAME);
        well_formed.then(|| Self {
            number: u32::from_be_bytes(*number),
            opus: opus.to_vec(),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const WIDEBAND_20_MS: u8 = 9 << 3;
    const WIDEBAND_60_MS: u8 = 11 << 3;

    #[test]
    fn the_layout_is_fixed() {
        let bytes = [0, 0, 1, 2, WIDEBAND_20_MS, 7];
        let packet = Packet::parse(&bytes).unwrap();
        assert_eq!(packet.number, 258);
        assert_eq!(packet.to_bytes(), bytes);
    }

    #[test]
    fn only_one_frame_of_a_sane_size_is_taken() {
        let sized = |opus| [&[0, 0, 0, 0][..], &vec![WIDEBAND_20_MS; opus]].concat();
        assert!(Packet::parse(&sized(MAX_OPUS_BYTES)).is_some());
        assert_eq!(Packet::parse(&sized(MAX_OPUS_BYTES + 1)), None);
        assert_eq!(Packet::parse(&sized(0)), None);
        assert_eq!(Packet::parse(&[0, 0]), None);
        assert_eq!(Packet::parse(&[0, 0, 0, 0, WIDEBAND_60_MS, 7]), None);
    }
}
