//! The backend for NEON, which every AArch64 processor has. A vector is two registers, which halves the
//! scalar work for each lane.

#![allow(unsafe_code, unsafe_op_in_unsafe_fn)]

use std::arch::aarch64::*;

use super::tables::{COMPRESSIONS, FACTORIAL_DIGITS};
use super::{Backend, InstructionSet};

#[derive(Clone, Copy)]
pub(crate) struct Neon(uint32x4_t, uint32x4_t);

/// Defines methods that do the same to both halves of two vectors.
macro_rules! binary {
    ($($method:ident($a:ident, $b:ident) => $result:expr),*) => {
        inlined! { $(fn $method(self, other: Self) -> Self {
            let half = |$a: uint32x4_t, $b: uint32x4_t| $result;
            Neon(half(self.0, other.0), half(self.1, other.1))
        })* }
    };
}

impl Neon {
    inlined! {
        // `look_up` gets the places of the bytes of each lane's word, in a table of `words`.
        fn look_up_words(self, words: u32, look_up: impl Fn(uint8x16_t) -> uint8x16_t) -> Self {
            let places = self.and(Self::splat(words - 1)).mul(Self::splat(0x0404_0404)).add(Self::splat(0x0302_0100));
            places.map_bytes(look_up)
        }
        fn map_bytes(self, map: impl Fn(uint8x16_t) -> uint8x16_t) -> Self {
            Neon(vreinterpretq_u32_u8(map(bytes(self.0))), vreinterpretq_u32_u8(map(bytes(self.1))))
        }
    }
}

inlined! {
    fn bytes(words: uint32x4_t) -> uint8x16_t { vreinterpretq_u8_u32(words) }
    fn signed(words: uint32x4_t) -> int32x4_t { vreinterpretq_s32_u32(words) }
    // A shift reads only the low byte of its count, as a signed number.
    fn clamped(counts: uint32x4_t) -> int32x4_t { signed(vminq_u32(counts, vdupq_n_u32(32))) }
    fn rank_change(tile: uint8x16_t, passed: uint8x16_t, signs: uint8x16_t, digits: usize) -> uint32x4_t {
        let signs = vreinterpretq_s8_u8(signs);
        let signs = vbslq_s8(vcltq_u8(passed, tile), vnegq_s8(signs), signs);
        let (greater, rises, falls) = (vmaxq_u8(passed, tile), vcgtzq_s8(signs), vcltzq_s8(signs));
        let mut change = vdupq_n_u32(0);
        for digit in (0..digits).rev() {
            let values = vqtbl1q_u8(vld1q_u8(FACTORIAL_DIGITS[digit % 4].as_ptr()), greater);
            let pairs = vsubq_u16(vpaddlq_u8(vandq_u8(values, rises)), vpaddlq_u8(vandq_u8(values, falls)));
            change = vreinterpretq_u32_s32(vpadalq_s16(signed(vshlq_n_u32::<8>(change)), vreinterpretq_s16_u16(pairs)));
        }
        change
    }
}

impl Backend for Neon {
    const LANES: usize = 8;
    const INSTRUCTIONS: InstructionSet = InstructionSet::Neon;

    fn is_supported() -> bool {
        true
    }

    #[inline(never)]
    unsafe fn enable<T>(code: impl FnOnce() -> T) -> T {
        code()
    }

    binary!(
        add(a, b) => vaddq_u32(a, b),
        sub(a, b) => vsubq_u32(a, b),
        mul(a, b) => vmulq_u32(a, b),
        and(a, b) => vandq_u32(a, b),
        or(a, b) => vorrq_u32(a, b),
        xor(a, b) => veorq_u32(a, b),
        shl(a, b) => vshlq_u32(a, clamped(b)),
        shr(a, b) => vshlq_u32(a, vnegq_s32(clamped(b))),
        min(a, b) => vreinterpretq_u32_s32(vminq_s32(signed(a), signed(b))),
        equal(a, b) => vceqq_u32(a, b),
        greater(a, b) => vcgtq_s32(signed(a), signed(b))
    );

    inlined! {
        fn splat(value: u32) -> Self { Neon(vdupq_n_u32(value), vdupq_n_u32(value)) }
        fn load(from: *const u32) -> Self { Neon(vld1q_u32(from), vld1q_u32(from.add(4))) }
        fn load_halves(from: *const u64) -> [Self; 2] {
            let (a, b) = (vld2q_u32(from.cast()), vld2q_u32(from.add(4).cast()));
            [Neon(a.0, b.0), Neon(a.1, b.1)]
        }
        fn store(self, to: *mut u32) {
            vst1q_u32(to, self.0);
            vst1q_u32(to.add(4), self.1);
        }
        fn bits(self) -> u32 {
            let bits = self.and(Self::load([1, 2, 4, 8, 16, 32, 64, 128].as_ptr()));
            vaddvq_u32(vorrq_u32(bits.0, bits.1))
        }
        fn permute(self, indexes: Self) -> Self {
            indexes.look_up_words(8, |places| vqtbl2q_u8(uint8x16x2_t(bytes(self.0), bytes(self.1)), places))
        }
        fn compression(lanes: u32) -> Self {
            let indexes = vmovl_u8(vcreate_u8(COMPRESSIONS[lanes as usize % 256] as u64));
            Neon(vmovl_u16(vget_low_u16(indexes)), vmovl_high_u16(indexes))
        }
        fn look_up_4(self, table: &[u32; 4]) -> Self {
            self.look_up_words(4, |places| vqtbl1q_u8(vld1q_u8(table.as_ptr().cast()), places))
        }
        fn look_up_16(self, table: &[u32; 16]) -> Self {
            self.look_up_words(16, |places| vqtbl4q_u8(vld1q_u8_x4(table.as_ptr().cast()), places))
        }
        fn look_up_32(self, table: &[u8; 32]) -> Self {
            self.or(Self::splat(0xffff_ff00)).map_bytes(|places| vqtbl2q_u8(vld1q_u8_x2(table.as_ptr()), places))
        }
        fn rank_change(tile: Self, passed: Self, signs: Self, digits: usize) -> Self {
            Neon(
                rank_change(bytes(tile.0), bytes(passed.0), bytes(signs.0), digits),
                rank_change(bytes(tile.1), bytes(passed.1), bytes(signs.1), digits),
            )
        }
    }
}
