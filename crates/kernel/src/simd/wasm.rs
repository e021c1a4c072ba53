//! The backend for WebAssembly's vectors. They have no shift by a count for each lane, so it multiplies.

#![allow(unsafe_code, unsafe_op_in_unsafe_fn)]

use std::arch::wasm32::*;

use super::tables::{COMPRESSIONS, FACTORIAL_DIGITS};
use super::{Backend, InstructionSet};

#[derive(Clone, Copy)]
pub(crate) struct Simd128(v128);

macro_rules! binary {
    ($($method:ident => $operation:ident),*) => {
        inlined! { $(fn $method(self, other: Self) -> Self { Simd128($operation(self.0, other.0)) })* }
    };
}

inlined! {
    fn low_byte_everywhere(words: v128) -> v128 {
        u8x16_shuffle::<0, 0, 0, 0, 4, 4, 4, 4, 8, 8, 8, 8, 12, 12, 12, 12>(words, words)
    }
    // 0 from a count of 32 on. A swizzle gives 0 for an index that is out of range.
    fn power_of_two(counts: v128) -> v128 {
        let counts = low_byte_everywhere(u32x4_min(counts, u32x4_splat(32)));
        u8x16_swizzle(u64x2(0x8040_2010_0804_0201, 0), u8x16_sub(counts, u32x4_splat(0x1810_0800)))
    }
    // The places of the bytes of each lane's word, in a table of `words`.
    fn places(indexes: v128, words: u32) -> v128 {
        let first = u32x4_shl(v128_and(indexes, u32x4_splat(words - 1)), 2);
        v128_or(low_byte_everywhere(first), u32x4_splat(0x0302_0100))
    }
    fn look_up_bytes(table: *const u8, vectors: usize, places: v128) -> v128 {
        (0..vectors).fold(u32x4_splat(0), |found, number| {
            let own = u8x16_sub(places, u8x16_splat(16 * number as u8));
            v128_or(found, u8x16_swizzle(v128_load(table.add(16 * number).cast()), own))
        })
    }
}

impl Backend for Simd128 {
    const LANES: usize = 4;
    const INSTRUCTIONS: InstructionSet = InstructionSet::Simd128;

    fn is_supported() -> bool {
        true
    }

    #[inline(never)]
    unsafe fn enable<T>(code: impl FnOnce() -> T) -> T {
        code()
    }

    binary!(
        add => u32x4_add, sub => u32x4_sub, mul => u32x4_mul, and => v128_and, or => v128_or, xor => v128_xor,
        min => i32x4_min, equal => u32x4_eq, greater => i32x4_gt
    );

    inlined! {
        fn splat(value: u32) -> Self { Simd128(u32x4_splat(value)) }
        fn load(from: *const u32) -> Self { Simd128(v128_load(from.cast())) }
        fn load_halves(from: *const u64) -> [Self; 2] {
            let (a, b) = (v128_load(from.cast()), v128_load(from.add(2).cast()));
            [Simd128(u32x4_shuffle::<0, 2, 4, 6>(a, b)), Simd128(u32x4_shuffle::<1, 3, 5, 7>(a, b))]
        }
        fn store(self, to: *mut u32) { v128_store(to.cast(), self.0) }
        fn shl(self, counts: Self) -> Self { Simd128(u32x4_mul(self.0, power_of_two(counts.0))) }
        fn shr(self, counts: Self) -> Self {
            let factors = power_of_two(u32x4_sub(u32x4_splat(31), u32x4_min(counts.0, u32x4_splat(32))));
            let low = u64x2_shr(u64x2_extmul_low_u32x4(self.0, factors), 31);
            let high = u64x2_shr(u64x2_extmul_high_u32x4(self.0, factors), 31);
            Simd128(u32x4_shuffle::<0, 2, 4, 6>(low, high))
        }
        fn shl_all(self, count: u32) -> Self { if count < 32 { Simd128(u32x4_shl(self.0, count)) } else { Self::splat(0) } }
        fn shr_all(self, count: u32) -> Self { if count < 32 { Simd128(u32x4_shr(self.0, count)) } else { Self::splat(0) } }
        fn bits(self) -> u32 { u32x4_bitmask(self.0).into() }
        fn permute(self, indexes: Self) -> Self { Simd128(u8x16_swizzle(self.0, places(indexes.0, 4))) }
        fn compression(lanes: u32) -> Self {
            let bytes = i64x2(COMPRESSIONS[lanes as usize % 16], 0);
            Simd128(u32x4_extend_low_u16x8(u16x8_extend_low_u8x16(bytes)))
        }
        fn look_up_4(self, table: &[u32; 4]) -> Self { Simd128(look_up_bytes(table.as_ptr().cast(), 1, places(self.0, 4))) }
        fn look_up_16(self, table: &[u32; 16]) -> Self { Simd128(look_up_bytes(table.as_ptr().cast(), 4, places(self.0, 16))) }
        fn look_up_32(self, table: &[u8; 32]) -> Self {
            Simd128(v128_and(look_up_bytes(table.as_ptr(), 2, self.0), u32x4_splat(0xff)))
        }
        fn rank_change(tile: Self, passed: Self, signs: Self, digits: usize) -> Self {
            let signs = v128_bitselect(i8x16_neg(signs.0), signs.0, u8x16_lt(passed.0, tile.0));
            let (greater, zero) = (u8x16_max(passed.0, tile.0), u32x4_splat(0));
            let (rises, falls) = (i8x16_gt(signs, zero), i8x16_lt(signs, zero));
            let mut change = zero;
            for digit in (0..digits).rev() {
                let values = look_up_bytes(FACTORIAL_DIGITS[digit % 4].as_ptr(), 1, greater);
                let pairs = |signs| u16x8_extadd_pairwise_u8x16(v128_and(values, signs));
                let sum = i32x4_extadd_pairwise_i16x8(u16x8_sub(pairs(rises), pairs(falls)));
                change = u32x4_add(u32x4_shl(change, 8), sum);
            }
            Simd128(change)
        }
    }
}
