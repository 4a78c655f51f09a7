//! The data that is written: random, and different for every write, so that nothing below can compress or share it.

use benchfleet_proto::units::Bytes;
use fastrand::Rng;

const SECTOR_BYTES: usize = 512;
/// The most that btrfs, and ZFS by default, compress as one piece.
const COMPRESSION_UNIT: Bytes = Bytes::kib(128);

/// How a buffer of random bytes is made new, at far less cost than drawing them again.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(in crate::workload) enum Renewal {
    EveryByte,
    /// Eight bytes of each sector.
    EverySector,
}

impl Renewal {
    /// With one request at a time, the drive idles while a large buffer is renewed. That would be charged to the drive.
    pub(in crate::workload) fn for_timing(block: Bytes, requests_at_once: u32) -> Self {
        if requests_at_once == 1 && block >= COMPRESSION_UNIT { Self::EverySector } else { Self::EveryByte }
    }

    pub(super) fn apply(self, buffer: &mut [u8], random: &mut Rng) {
        let key = random.u64(..);
        let scramble = |word: &mut [u8; 8]| *word = (u64::from_ne_bytes(*word) ^ key).to_ne_bytes();
        let words = buffer.as_chunks_mut().0.iter_mut();
        match self {
            Self::EveryByte => words.for_each(scramble),
            Self::EverySector => words.step_by(SECTOR_BYTES / 8).for_each(scramble),
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    /// The share of pieces that are unique, over many writes from one buffer.
    fn unique_share(renewal: Renewal, piece: usize) -> f64 {
        let mut random = Rng::with_seed(1);
        let mut buffer = [0; 4096];
        random.fill(&mut buffer);
        let mut written = Vec::new();
        for _ in 0..100 {
            renewal.apply(&mut buffer, &mut random);
            written.extend(buffer);
        }
        written.chunks(piece).collect::<HashSet<_>>().len() as f64 / (written.len() / piece) as f64
    }

    #[test]
    fn no_word_is_written_twice() {
        assert_eq!(unique_share(Renewal::EveryByte, 8), 1.0);
    }

    #[test]
    fn the_cheaper_renewal_still_writes_no_sector_twice() {
        assert_eq!(unique_share(Renewal::EverySector, SECTOR_BYTES), 1.0);
    }
}
