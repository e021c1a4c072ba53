//! The choice of a compiled kernel for the tables and the processor.

use crate::depth_first::{self, DepthFirst};
use crate::fringe::{self, Fringe};
use crate::packing::{Any, Compiled, Fixed, MAX_SLACK};
use crate::position::Position;
#[cfg(target_arch = "x86_64")]
use crate::simd::{Avx2, Avx512, Backend};
use crate::simd::{InstructionSet, Portable};

/// The greatest bound that a search can have.
pub const MAX_BOUND: usize = 2 * MAX_SLACK;

/// Boxes a module's `Search` for a backend, and for the root's packing.
macro_rules! for_packing {
    ($module:ident, $backend:ty, $root:ident, $bound:ident) => {
        for_packing!($module, $backend, $root, $bound: Fixed<2, 2>, Fixed<2, 3>, Fixed<1, 3>, Fixed<1, 4>)
    };
    ($module:ident, $backend:ty, $root:ident, $bound:ident: $($compiled:ty),*) => {
        match Some($root.layout().packing) {
            $(packing if $module::IS_SPECIALISED && packing == <$compiled>::PACKING => {
                Box::new($module::Search::<$backend, $compiled>::new($root, $bound))
            })*
            _ => Box::new($module::Search::<$backend, Any>::new($root, $bound)),
        }
    };
}

/// Returns a module's `Search` for the widest backend that is allowed and supported.
macro_rules! start {
    ($module:ident, $root:ident, $bound:ident, $limit:ident) => {{
        assert!(($root.estimate().max(1)..=MAX_BOUND).contains(&$bound));
        #[cfg(target_arch = "x86_64")]
        if $limit >= InstructionSet::Avx512 && Avx512::is_supported() {
            return for_packing!($module, Avx512, $root, $bound);
        } else if $limit >= InstructionSet::Avx2 && Avx2::is_supported() {
            return for_packing!($module, Avx2, $root, $bound);
        }
        #[cfg(all(target_arch = "aarch64", target_feature = "neon", target_endian = "little"))]
        if $limit >= InstructionSet::Neon {
            return for_packing!($module, crate::simd::Neon, $root, $bound);
        }
        #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
        if $limit >= InstructionSet::Simd128 || cfg!(feature = "compact") {
            return for_packing!($module, crate::simd::Simd128, $root, $bound);
        }
        let _ = $limit;
        for_packing!($module, Portable, $root, $bound)
    }};
}

/// Starts a search for the solutions of at most `bound` moves, which has the parity of the root's estimate.
///
/// # Panics
/// If the bound is 0, below the root's estimate, or above [`MAX_BOUND`].
pub fn depth_first<'a>(root: &Position<'a>, bound: usize, limit: InstructionSet) -> Box<dyn DepthFirst + 'a> {
    start!(depth_first, root, bound, limit)
}

/// Starts a fringe search, with a first bound as for [`depth_first`].
pub fn fringe<'a>(root: &Position<'a>, bound: usize, limit: InstructionSet) -> Box<dyn Fringe + 'a> {
    start!(fringe, root, bound, limit)
}
