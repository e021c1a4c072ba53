//! A fixed permutation of up to 128 bits.

#![allow(unsafe_code)]

const BITS: usize = u128::BITS as usize;

#[repr(C, align(32))]
pub(crate) struct BitPermutation {
    /// For each bit of the image, the byte that it comes from, and its mask there.
    bytes: [u8; BITS],
    masks: [u8; BITS],
    /// The image of each value of each group of four bits.
    nibbles: [[u128; 16]; BITS / 4],
}

impl BitPermutation {
    /// Takes the first bits to these places, and drops the rest.
    pub fn new(targets: impl Iterator<Item = usize>) -> Self {
        // A byte's index with its highest bit set selects zero.
        let (mut bytes, mut masks, mut nibbles) = ([0x80; BITS], [1; BITS], [[0; 16]; BITS / 4]);
        for (bit, target) in targets.enumerate() {
            (bytes[target], masks[target]) = ((bit / 8) as u8, 1 << (bit % 8));
            for (value, image) in nibbles[bit / 4].iter_mut().enumerate() {
                *image |= (value as u128 >> (bit % 4) & 1) << target;
            }
        }
        BitPermutation { bytes, masks, nibbles }
    }

    #[inline(always)]
    pub fn apply(&self, block: &[u8; 16]) -> u128 {
        let bytes = block.iter().map(|&byte| usize::from(byte)).zip(self.nibbles.as_chunks().0);
        bytes.fold(0, |image, (byte, [low, high])| image | low[byte % 16] | high[byte / 16])
    }

    /// Gives each bit of the image a byte of a vector, and gathers one bit from each.
    #[cfg(target_arch = "x86_64")]
    #[target_feature(enable = "avx2")]
    #[inline]
    pub fn apply_with_avx2(&self, block: &[u8; 16]) -> u128 {
        use std::arch::x86_64::*;
        use std::mem::transmute;

        // SAFETY: any bytes are a vector.
        let (block, bytes, masks) = unsafe {
            let vectors = transmute::<[u8; BITS], [__m256i; 4]>;
            (transmute::<[u8; 16], __m128i>(*block), vectors(self.bytes), vectors(self.masks))
        };
        let block = _mm256_broadcastsi128_si256(block);
        (0..4).fold(0, |image, quarter| {
            let bits = _mm256_and_si256(_mm256_shuffle_epi8(block, bytes[quarter]), masks[quarter]);
            let bits = _mm256_movemask_epi8(_mm256_cmpeq_epi8(bits, masks[quarter])) as u32;
            image | u128::from(bits) << (32 * quarter)
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_bit_goes_to_its_place_with_and_without_vectors() {
        let target = |bit: usize| (bit * 49 + 7) % 120;
        let permutation = BitPermutation::new((0..120).map(target));
        for (first, second) in (0..BITS).flat_map(|first| (0..BITS).map(move |second| (first, second))) {
            let image = |bit: usize| u128::from(bit < 120) << target(bit);
            let block = (1u128 << first | 1 << second).to_le_bytes();
            assert_eq!(permutation.apply(&block), image(first) | image(second));
            #[cfg(target_arch = "x86_64")]
            if is_x86_feature_detected!("avx2") {
                // SAFETY: the processor has the feature.
                assert_eq!(unsafe { permutation.apply_with_avx2(&block) }, image(first) | image(second));
            }
        }
    }
}
