//! The packets of speech that may be decoded.

pub use cavalcade_net::OpusFrame;

use super::{FRAME, RATE};

/// Several times what the encoder makes.
pub const MAX_OPUS_BYTES: usize = 250;

/// Refuses anything but one or two well-formed frames.
pub fn unpack(bytes: &[u8]) -> Option<Vec<OpusFrame>> {
    OpusFrame::unpack(bytes).filter(|frames| frames.iter().all(|it| is_one_frame(&it.opus)))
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
        assert_eq!(OpusFrame::pack(&frames).unwrap(), bytes);
    }

    #[test]
    fn only_one_or_two_whole_frames_of_a_sane_size_are_taken() {
        let packet = |count, size: usize| {
            let opus = vec![OF_20_MS; size];
            OpusFrame::pack(&vec![OpusFrame { number: 0, opus }; count]).unwrap()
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
