//! The backend for any processor: one lane.

#![allow(unsafe_code, unsafe_op_in_unsafe_fn)]

use taquin_pdb::internal::FACTORIAL;

use super::{Backend, InstructionSet, Vector};

#[derive(Clone, Copy)]
pub(crate) struct Portable(u32);

/// For a tile's label and a passed byte, the change of rank when the tile goes forwards.
static PASSING: [[u32; 256]; 16] = {
    let mut changes = [[0; 256]; 16];
    let mut greater = 1;
    while greater < FACTORIAL.len() {
        let mut less = 0;
        while less < greater {
            changes[less][greater] = FACTORIAL[greater] as u32;
            changes[greater][less] = (FACTORIAL[greater] as u32).wrapping_neg();
            less += 1;
        }
        greater += 1;
    }
    changes
};

impl Vector<Portable> {
    pub fn number(self) -> usize {
        self.0.0 as usize
    }
}

impl Backend for Portable {
    const LANES: usize = 1;
    const INSTRUCTIONS: InstructionSet = InstructionSet::Portable;

    fn is_supported() -> bool {
        true
    }

    #[inline(never)]
    unsafe fn enable<T>(code: impl FnOnce() -> T) -> T {
        code()
    }

    inlined! {
        fn splat(value: u32) -> Self { Portable(value) }
        fn load(from: *const u32) -> Self { Portable(*from) }
        fn load_halves(from: *const u64) -> [Self; 2] { [Portable(*from as u32), Portable((*from >> 32) as u32)] }
        fn store(self, to: *mut u32) { *to = self.0 }
        fn add(self, other: Self) -> Self { Portable(self.0.wrapping_add(other.0)) }
        fn sub(self, other: Self) -> Self { Portable(self.0.wrapping_sub(other.0)) }
        fn mul(self, other: Self) -> Self { Portable(self.0.wrapping_mul(other.0)) }
        fn and(self, other: Self) -> Self { Portable(self.0 & other.0) }
        fn or(self, other: Self) -> Self { Portable(self.0 | other.0) }
        fn xor(self, other: Self) -> Self { Portable(self.0 ^ other.0) }
        fn shl(self, counts: Self) -> Self { Portable(self.0.unbounded_shl(counts.0)) }
        fn shr(self, counts: Self) -> Self { Portable(self.0.unbounded_shr(counts.0)) }
        fn min(self, other: Self) -> Self { Portable((self.0 as i32).min(other.0 as i32) as u32) }
        fn equal(self, other: Self) -> Self { Portable(u32::from(self.0 == other.0).wrapping_neg()) }
        fn greater(self, other: Self) -> Self { Portable(u32::from(self.0 as i32 > other.0 as i32).wrapping_neg()) }
        fn bits(self) -> u32 { self.0 & 1 }
        fn permute(self, _: Self) -> Self { self }
        fn compression(_: u32) -> Self { Portable(0) }
        fn look_up_4(self, table: &[u32; 4]) -> Self { Portable(table[self.0 as usize % 4]) }
        fn look_up_16(self, table: &[u32; 16]) -> Self { Portable(table[self.0 as usize % 16]) }
        fn look_up_32(self, table: &[u8; 32]) -> Self { Portable(table[self.0 as usize % 32].into()) }
        fn rank_change(tile: Self, passed: Self, signs: Self, _: usize) -> Self {
            // The signs that are not 0 are all alike, and come first.
            let ignored = !signs.0 << 7 & 0x8080_8080;
            let changes = &PASSING[tile.0 as usize % 16];
            let passed = (passed.0 | ignored).to_le_bytes();
            let sum = passed.into_iter().fold(0u32, |sum, other| sum.wrapping_add(changes[usize::from(other)]));
            Portable(sum.wrapping_mul(signs.0 as i8 as u32))
        }
    }
}
