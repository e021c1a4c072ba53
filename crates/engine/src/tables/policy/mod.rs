//! When to move to stronger tables.
//!
//! A search starts on the strongest tier that costs next to nothing. A higher one is loaded once the time
//! that it will save exceeds the time to read or build it. The saving is reckoned on the passes that a proof
//! foresees, and on the work done so far, as a sign of more to come. So an easy board never waits for a
//! large build, and only a batch buys tables that no one board would repay.

mod loading;
mod sliced_load;

use std::sync::{Arc, Mutex};
use std::time::Duration;

use self::sliced_load::SlicedLoad;
use crate::runtime::{Runtime, lock};
use crate::tables::additive::NODE_SECONDS;
use crate::tables::cache::TableCache;
use crate::tables::loader::{BuildTime, Reading};
use crate::tables::spec::{Set, TableSpec};
use crate::tables::tier::{Loaded, Price, Tier};

/// A longer pass touches so many pages that reading tables whole is quicker.
const READ_WHOLE_FROM_NODES: u64 = 200_000;
/// Looking at the files costs as much as a short search, so it is done only after this many more nodes.
const REVIEW_EVERY_NODES: u64 = 20_000;
/// Cheaper tiers are priced without the clock, so that small searches repeat exactly.
const MEASURE_FROM_SECONDS: f64 = 0.25;
/// The typical machine's speed counts for as much as this many seconds of measurement.
const PRIOR_SECONDS: f64 = 0.01;
/// Work that is done counts this many times, since a run that has come so far tends to go on.
const PAST_WEIGHT: f64 = 2.0;
/// The same for tables that will be built and saved, and so serve later runs too.
const PAST_WEIGHT_IF_SAVED: f64 = 8.0;
/// A proof's later passes count for this fraction, since a shorter solution may yet spare them.
const LATER_DISCOUNT: u64 = 2;
/// Tables are loaded for later passes only once the search costs this share of their price.
const SURE_FROM: f64 = 0.1;
/// About how many times larger an iteration of IDA* grows with each move of its bound.
const GROWTH_PER_MOVE: f64 = 2.6;
/// A build of at most this many seconds is allowed where others are not.
pub(super) const BRIEF_BUILD: f64 = 0.005;

/// How a policy picks its tier.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Selection {
    ByEffort,
    /// By effort, among the tiers that need no building.
    Stored,
    Fixed(usize),
}

/// What a search knows when it asks for tables.
#[derive(Clone, Copy, Default)]
pub(crate) struct Demand {
    /// The nodes that it expects to generate next.
    pub nodes: u64,
    /// Those that it expects after them, which it is less sure of.
    pub later: u64,
    /// Those that it has generated. The forecast has taken them into account, so they do not count again.
    pub done: u64,
    /// Whether it could not recover from a read that fails. Such a search gets no tier with `min_nodes`.
    pub needs_whole: bool,
    /// The tier that the caller asks for, whatever it costs.
    pub tier: Option<usize>,
}

impl Demand {
    pub fn nodes(nodes: u64) -> Self {
        Demand { nodes, ..Demand::default() }
    }

    /// The same work, on tables that make it `speedup` times smaller.
    pub fn sped_up(self, speedup: f64) -> Self {
        let scaled = |nodes: u64| (nodes as f64 / speedup) as u64;
        Demand { nodes: scaled(self.nodes), later: scaled(self.later), ..self }
    }

    fn reading(self) -> Reading {
        if self.needs_whole || self.nodes > READ_WHOLE_FROM_NODES {
            Reading::Whole
        } else {
            Reading::OnDemand
        }
    }
}

/// What a proof's next step and all later ones will cost, with the tables that are loaded for them. The unit
/// is the time of a node on additive tables.
#[derive(Clone, Copy)]
pub(crate) struct Forecast {
    pub next: f64,
    pub later: f64,
    /// With all the threads that are free.
    node_seconds: f64,
}

impl Forecast {
    /// Of a step that is too small to weigh.
    pub const NOTHING: Self = Forecast { next: 0.0, later: 0.0, node_seconds: NODE_SECONDS };

    /// Of a search whose lower bound has yet to rise by `gap`, and that knows only the cost of its next step.
    pub fn growing(next: f64, gap: usize) -> Self {
        let later = next * (GROWTH_PER_MOVE.powi(gap.min(200) as i32 - 1) - 1.0);
        Forecast { next, later, ..Self::NOTHING }
    }

    pub fn seconds(&self, nodes: f64) -> f64 {
        nodes * self.node_seconds
    }
}

/// The tiers of one kind of table, from the cheapest to the strongest, and the choice among them.
pub(crate) struct Policy<S: Set> {
    cache: Arc<TableCache>,
    pub(super) tiers: Arc<[Tier<S>]>,
    pub(super) selection: Selection,
    /// The time of a node on a typical machine.
    node_seconds: f64,
    state: Mutex<State<S>>,
    sliced_load: Mutex<Option<SlicedLoad<S>>>,
}

struct State<S: Set> {
    loaded: Vec<Option<Arc<Loaded<S>>>>,
    ledger: Ledger,
    nodes: u64,
    next_review: u64,
}

/// What searches and builds have cost.
#[derive(Clone, Default)]
struct Ledger {
    /// For each tier, the nodes that it would have saved since the last move to a stronger one.
    forgone: Vec<f64>,
    /// The nodes that were timed since then, and their time on one thread.
    timed_nodes: f64,
    seconds: f64,
    builds: BuildTime,
}

impl<S: Set> Policy<S> {
    pub(super) fn new(
        cache: Arc<TableCache>,
        tiers: Vec<Tier<S>>,
        selection: Selection,
        node_seconds: f64,
    ) -> Self {
        let ledger = Ledger { forgone: vec![0.0; tiers.len()], ..Ledger::default() };
        let state = State { loaded: vec![None; tiers.len()], ledger, nodes: 0, next_review: 0 };
        Policy {
            cache,
            tiers: tiers.into(),
            selection,
            node_seconds,
            state: Mutex::new(state),
            sliced_load: Mutex::default(),
        }
    }

    /// Whether [`select`](Self::select) would stay with this set's tier.
    pub fn would_keep(&self, set: &Loaded<S>, demand: Demand, runtime: &Runtime) -> bool {
        self.choose(demand, self.tiers.len(), runtime).is_some_and(|offer| offer.tier == set.tier)
    }

    /// Whether [`select`](Self::select) would read or build a tier.
    pub fn would_load(&self, demand: Demand, runtime: &Runtime) -> bool {
        let offer = self.choose(demand, self.tiers.len(), runtime);
        offer.is_some_and(|offer| lock(&self.state).loaded[offer.tier].is_none())
    }

    /// Whether [`select`](Self::select) would give a loaded tier, or one above the first that takes next to no time.
    pub fn has_at_hand(&self, demand: Demand, runtime: &Runtime) -> bool {
        self.choose(demand, self.tiers.len(), runtime).is_none_or(|Offer { tier, .. }| {
            let price = || self.tiers[tier].price(&self.cache, Reading::Whole);
            let is_loaded = lock(&self.state).loaded[tier].is_some();
            is_loaded || (tier > 0 && price().read_seconds + price().build_seconds <= BRIEF_BUILD)
        })
    }

    pub fn forecast(&self, demand: Demand, runtime: &Runtime) -> Forecast {
        let cost = |demand: Demand| match self.choose(demand, self.tiers.len(), runtime) {
            Some(offer) => offer.seconds / offer.node_seconds + demand.nodes as f64 / offer.speedup,
            None => demand.nodes as f64,
        };
        let next = cost(demand);
        let all = if demand.later == 0 {
            next
        } else {
            cost(Demand { nodes: demand.nodes.saturating_add(demand.later), later: 0, ..demand })
        };
        let node_seconds = self.measured_node_seconds(&lock(&self.state).ledger);
        Forecast {
            next,
            later: (all - next).max(0.0),
            node_seconds: node_seconds / runtime.threads().available() as f64,
        }
    }

    /// Counts a pass towards the price of stronger tiers, with its time on one thread where that is known.
    pub fn record(&self, set: &Loaded<S>, nodes: u64, time: Option<Duration>) {
        if set.tier + 1 == self.tiers.len() {
            return;
        }
        let state = &mut *lock(&self.state);
        state.nodes = state.nodes.saturating_add(nodes);
        for index in set.tier + 1..self.tiers.len() {
            state.ledger.forgone[index] += self.nodes_saved(set.tier, index, nodes);
        }
        if let Some(time) = time {
            state.ledger.timed_nodes += nodes as f64;
            state.ledger.seconds += time.as_secs_f64();
        }
    }

    fn strength(&self, tier: usize) -> f64 {
        self.tiers[1..=tier].iter().map(|tier| tier.speedup).product()
    }

    fn nodes_saved(&self, current: usize, stronger: usize, nodes: u64) -> f64 {
        let speedup = self.strength(stronger) / self.strength(current);
        if nodes < self.tiers[stronger].min_nodes { 0.0 } else { nodes as f64 * (1.0 - 1.0 / speedup) }
    }

    fn measured_node_seconds(&self, ledger: &Ledger) -> f64 {
        self.node_seconds * slowdown(ledger.seconds, ledger.timed_nodes * self.node_seconds)
    }

    /// The best tier below `end` that may be had; `None` if none fits in memory.
    fn choose(&self, demand: Demand, end: usize, runtime: &Runtime) -> Option<Offer> {
        if let Some(tier) = demand.tier {
            return (tier < end).then(|| self.free(tier));
        }
        let offer = self.best_offer(demand, end, runtime)?;
        let Some(keeper) = self.cache.keeper.as_ref().filter(|_| offer.seconds > 0.0) else {
            return Some(offer);
        };
        let tier = &self.tiers[offer.tier];
        let plan = tier.build_plan(|subject| self.cache.find(subject));
        if keeper.may_build(&plan.name, plan.bytes, tier.price(&self.cache, Reading::Whole).peak_bytes) {
            Some(offer)
        } else {
            self.choose(demand, offer.tier, runtime)
        }
    }

    fn best_offer(&self, demand: Demand, end: usize, runtime: &Runtime) -> Option<Offer> {
        let serves = |index: &usize| {
            let Tier { min_nodes, waits_even_if_named, .. } = self.tiers[*index];
            let is_barred = demand.needs_whole || (waits_even_if_named && runtime.pauses.are_on());
            min_nodes <= if is_barred { 0 } else { demand.nodes }
        };
        if let Selection::Fixed(named) = self.selection {
            let is_waiting = self.tiers[named].waits_even_if_named && !(serves(&named) && named < end);
            let wanted = if is_waiting { named - 1 } else { named };
            let is_out_of_reach = !self.may_build(runtime)
                && self.tiers[wanted].price(&self.cache, Reading::Whole).build_seconds > BRIEF_BUILD;
            // Its price is left out, so that the search is the same whatever is stored.
            return Some(self.free(if is_out_of_reach { 0 } else { wanted }))
                .filter(|offer| offer.tier < end);
        }
        let state = lock(&self.state);
        let current = (0..end).filter(serves).rfind(|&index| state.loaded[index].is_some());
        let staying = current.map(|tier| self.free(tier));
        let stronger = (current.map_or(0, |current| current + 1)..end).filter(serves);
        let is_due = current.is_none() || state.nodes.saturating_add(demand.nodes) >= state.next_review;
        if !is_due || stronger.clone().next().is_none() {
            return staying;
        }
        let ledger = state.ledger.clone();
        drop(state);

        let offers: Vec<Offer> =
            stronger.filter_map(|index| self.offer(current, index, demand, &ledger, runtime)).collect();
        let in_time = |offer: &&Offer| {
            let wall_seconds = offer.seconds / runtime.threads().count() as f64;
            runtime.deadline.remaining().is_none_or(|left| wall_seconds < left.as_secs_f64() / 2.0)
        };
        if current.is_none() {
            let cheapest = offers.iter().rev().min_by(|a, b| a.seconds.total_cmp(&b.seconds))?;
            let repays = |offer: &&Offer| offer.seconds <= demand.nodes as f64 * offer.node_seconds;
            let affordable = offers.iter().filter(repays).filter(in_time);
            return affordable.chain([cheapest]).max_by_key(|offer| offer.tier).copied();
        }
        let gain = |offer: &Offer| offer.saved_nodes * offer.node_seconds - offer.seconds;
        let repaying = offers.iter().filter(in_time).filter(|offer| gain(offer) >= 0.0);
        let Some(best) = repaying.max_by(|a, b| gain(a).total_cmp(&gain(b))) else {
            let state = &mut *lock(&self.state);
            state.next_review = state.nodes.saturating_add(REVIEW_EVERY_NODES.max(state.nodes / 16));
            return staying;
        };
        // While passes are cheap beside the tables, each makes the forecast surer for next to nothing.
        let spent = (best.past_nodes + demand.nodes as f64) * best.node_seconds;
        if spent < SURE_FROM * best.seconds { staying } else { Some(*best) }
    }

    fn free(&self, tier: usize) -> Offer {
        Offer {
            tier,
            seconds: 0.0,
            node_seconds: self.node_seconds,
            speedup: 1.0,
            past_nodes: 0.0,
            saved_nodes: 0.0,
        }
    }

    /// The first tier may always be built.
    fn may_build(&self, runtime: &Runtime) -> bool {
        self.selection != Selection::Stored && (S::Spec::PAUSES || !runtime.pauses.are_on())
    }

    /// `None` if the tier does not fit in memory, or may not be built.
    fn offer(
        &self,
        current: Option<usize>,
        tier: usize,
        demand: Demand,
        ledger: &Ledger,
        runtime: &Runtime,
    ) -> Option<Offer> {
        let needs_whole = demand.needs_whole || runtime.pauses.are_on();
        let reading =
            Demand { nodes: demand.nodes.saturating_add(demand.later), needs_whole, ..demand }.reading();
        let Price { peak_bytes, read_seconds, build_seconds } = self.tiers[tier].price(&self.cache, reading);
        if tier > 0 && build_seconds > BRIEF_BUILD && !self.may_build(runtime) {
            return None;
        }
        let is_built = build_seconds > 0.0;
        let is_saved = is_built
            && self.tiers[tier].is_worth_saving
            && self.cache.store().is_some()
            && !runtime.pauses.are_on();
        let saved = |nodes| self.nodes_saved(current.unwrap_or(tier), tier, nodes);
        let weight = if is_saved { PAST_WEIGHT_IF_SAVED } else { PAST_WEIGHT };
        let past_nodes = weight * (ledger.forgone[tier] - saved(demand.done)).max(0.0);
        let foreseen = if is_built && self.tiers[tier].is_for_batches {
            0
        } else {
            demand.nodes.saturating_add(demand.later / LATER_DISCOUNT)
        };
        let mut offer = Offer {
            tier,
            past_nodes,
            saved_nodes: past_nodes + saved(foreseen),
            seconds: read_seconds + build_seconds,
            node_seconds: self.node_seconds,
            speedup: self.strength(tier) / self.strength(current.unwrap_or(tier)),
        };
        if build_seconds >= MEASURE_FROM_SECONDS {
            offer.seconds *= slowdown(ledger.builds.measured, ledger.builds.foreseen);
            offer.node_seconds = self.measured_node_seconds(ledger);
        }
        (peak_bytes <= runtime.memory().available()).then_some(offer)
    }
}

/// A tier that could be loaded: the time that it would take one thread, and the time of a node without it.
#[derive(Clone, Copy)]
struct Offer {
    tier: usize,
    seconds: f64,
    node_seconds: f64,
    /// Over the tier in use.
    speedup: f64,
    /// What it is taken to save on work like that done so far, and on that and the work foreseen.
    past_nodes: f64,
    saved_nodes: f64,
}

/// How many times longer some work took than it would on the typical machine.
fn slowdown(measured_seconds: f64, typical_seconds: f64) -> f64 {
    (measured_seconds + PRIOR_SECONDS) / (typical_seconds + PRIOR_SECONDS)
}
