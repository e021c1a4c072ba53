//! A tier that is read or built between the pauses of sliced solves.
//!
//! It belongs to the policy and not to a solve, so no work is lost when a solve is dropped. It holds no lock and
//! saves no file, since nobody knows when it will go on.

use std::sync::Arc;

use taquin_pdb::internal::{Paused, Pauses};

use crate::runtime::{Deadline, Runtime};
use crate::tables::cache::TableCache;
use crate::tables::loader::{BuildPlan, LoadError, Loader, Reading};
use crate::tables::spec::Set;
use crate::tables::tier::{Loaded, Tier};

pub(super) struct SlicedLoad<S: Set> {
    pub tier: usize,
    pub work: Paused<Result<Loaded<S>, LoadError>>,
}

impl<S: Set> SlicedLoad<S> {
    pub fn new(cache: Arc<TableCache>, tiers: Arc<[Tier<S>]>, index: usize, strength: f64) -> Self {
        let work = Paused::new(async move {
            let runtime = Runtime::new(cache.resources().clone(), Deadline::new(None, None), None);
            let runtime = Runtime { pauses: Pauses::on(), ..runtime };
            let tier = &tiers[index];
            let plan = tier.build_plan(|subject| cache.find(subject));
            let plan =
                BuildPlan { save: plan.save && cache.keeper.is_some() && cache.store().is_none(), ..plan };
            tier.load(index, strength, &mut Loader::new(&cache, &runtime, plan), Reading::Whole, &runtime)
                .await
        });
        SlicedLoad { tier: index, work }
    }
}
