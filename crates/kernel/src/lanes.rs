//! The operations that depend on the processor, each with a portable twin.

#![allow(unsafe_code)]

/// The most that a kernel may use of the processor.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum InstructionSet {
    /// What every processor of the target has.
    Portable,
    /// AVX2, BMI1, BMI2 and POPCNT.
    Avx2,
    /// Those, AVX-512F and AVX-512BW.
    #[default]
    Avx512,
}

/// Compares the slack of all views at once.
pub(crate) trait Lanes: Copy {
    const INSTRUCTIONS: InstructionSet;

    /// A bit for each value that is less than `limit`.
    fn below<const N: usize>(self, values: &[i8; N], limit: i8) -> u32;

    /// Runs code that is inlined here, and so compiled for this processor.
    fn enable<T>(self, code: impl FnOnce() -> T) -> T;
}

#[derive(Clone, Copy)]
pub(crate) struct Portable;

impl Lanes for Portable {
    const INSTRUCTIONS: InstructionSet = InstructionSet::Portable;

    fn enable<T>(self, code: impl FnOnce() -> T) -> T {
        code()
    }

    #[inline(always)]
    fn below<const N: usize>(self, values: &[i8; N], limit: i8) -> u32 {
        values.iter().enumerate().fold(0, |set, (lane, &value)| set | u32::from(value < limit) << lane)
    }
}

/// Proof that the processor has AVX2, BMI1, BMI2 and POPCNT. The kernel uses neither `pext` nor `pdep`.
#[cfg(target_arch = "x86_64")]
#[derive(Clone, Copy)]
pub(crate) struct Avx2(());

#[cfg(target_arch = "x86_64")]
impl Avx2 {
    pub fn detect() -> Option<Self> {
        use std::arch::is_x86_feature_detected as has;
        (has!("avx2") && has!("bmi1") && has!("bmi2") && has!("popcnt")).then_some(Avx2(()))
    }

    pub fn within(limit: InstructionSet) -> Option<Self> {
        Self::detect().filter(|_| limit >= InstructionSet::Avx2)
    }
}

#[cfg(target_arch = "x86_64")]
impl Lanes for Avx2 {
    const INSTRUCTIONS: InstructionSet = InstructionSet::Avx2;

    fn enable<T>(self, code: impl FnOnce() -> T) -> T {
        #[inline(never)]
        #[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
        fn enabled<T>(code: impl FnOnce() -> T) -> T {
            code()
        }
        // SAFETY: `self` proves the features.
        unsafe { enabled(code) }
    }

    #[inline(always)]
    fn below<const N: usize>(self, values: &[i8; N], limit: i8) -> u32 {
        use std::arch::x86_64::*;
        if N != 16 {
            return Portable.below(values, limit);
        }
        // SAFETY: `self` proves the features, and the load is as long as the array.
        unsafe {
            _mm_movemask_epi8(_mm_cmpgt_epi8(_mm_set1_epi8(limit), _mm_loadu_si128(values.as_ptr().cast())))
                as u32
        }
    }
}
