use crate::rules::{Roll, Rules};

/// Quick, repeatable dice for simulations (SplitMix64). Real games never use them.
#[derive(Clone, Debug)]
pub struct SeededDice(u64);

impl SeededDice {
    /// The dice of one game of a seeded series.
    pub fn new(seed: u64, game: u64) -> Self {
        Self(Self(Self(seed).bits() ^ game).bits())
    }

    /// The next 64 random bits.
    #[inline]
    pub fn bits(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let bits = (self.0 ^ self.0 >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let bits = (bits ^ bits >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        bits ^ bits >> 31
    }

    /// The next roll. No face is likelier than another by more than one part in 700 million.
    #[inline]
    pub fn roll(&mut self, rules: &Rules) -> Roll {
        let bits = self.bits();
        let face = |bits: u64| ((bits * 6) >> 32) as u8 + 1;
        match rules.setup().dice {
            1 => Roll::one(face(bits >> 32)),
            _ => Roll::two(face(bits >> 32), face(bits & 0xffff_ffff)),
        }
    }
}
