//! Constants that the vector backends share.

#![allow(dead_code, reason = "some targets have no such backend")]

use taquin_pdb::internal::FACTORIAL;

/// Each byte of the factorials, from the lowest.
pub(super) static FACTORIAL_DIGITS: [[u8; 16]; 4] = {
    let mut digits = [[0; 16]; 4];
    let mut index = 0;
    while index < 4 * FACTORIAL.len() {
        digits[index % 4][index / 4] = (FACTORIAL[index / 4] >> (8 * (index % 4))) as u8;
        index += 1;
    }
    digits
};

/// For each set of eight lanes, its members as bytes.
pub(super) static COMPRESSIONS: [i64; 256] = {
    let mut compressions = [0; 256];
    let mut set = 1;
    while set < 256 {
        compressions[set] = compressions[set & (set - 1)] << 8 | set.trailing_zeros() as i64;
        set += 1;
    }
    compressions
};
