//! Which runs a comparison makes: each algorithm with each heuristic and weight that it can use.

use anyhow::ensure;
use taquin_engine::{Algorithm, HeuristicKind, Move, Options, SolveError, Solver};

use crate::flags::{named, parse_weight};

const ALGORITHMS: &[Algorithm] = {
    use Algorithm::*;
    &[BfsTree, Bfs, AStar, Ida, Greedy, Hill, Beam, Rows]
};
const HEURISTICS: &[HeuristicKind] = {
    use HeuristicKind::*;
    &[Misplaced, Manhattan, Max, Conflict, Walking, Pdb]
};

#[derive(clap::Args)]
pub struct MethodFlags {
    /// The searches, split by commas [default: all]
    #[arg(help_heading = "Method", short, long, value_delimiter = ',')]
    #[arg(value_parser = named(Algorithm::ALL, Algorithm::name, Algorithm::from_name))]
    algorithm: Vec<Algorithm>,

    /// The estimates, split by commas [default: all for astar and ida, manhattan for greedy and hill]
    #[arg(help_heading = "Method", long, value_delimiter = ',')]
    #[arg(value_parser = named(HeuristicKind::ALL, HeuristicKind::name, HeuristicKind::from_name))]
    heuristic: Vec<HeuristicKind>,

    /// The weights of A*'s heuristic, split by commas [default: 1]
    #[arg(help_heading = "Method", short, long, value_name = "W", value_delimiter = ',')]
    #[arg(value_parser = parse_weight)]
    weight: Vec<f64>,

    /// Let hill climbing leave a local minimum by a random walk, this many times
    #[arg(help_heading = "Method", long, value_name = "N", default_value_t = 0)]
    restarts: u32,

    /// Seed the random choices of a search
    #[arg(help_heading = "Method", long, value_name = "K", default_value_t = 0)]
    seed: u64,
}

#[derive(Clone, Copy, PartialEq)]
pub struct Method {
    pub algorithm: Algorithm,
    pub heuristic: Option<HeuristicKind>,
    pub weight: Option<f64>,
    restarts: u32,
    seed: u64,
}

impl MethodFlags {
    pub fn list(&self) -> anyhow::Result<Vec<Method>> {
        let mut methods = Vec::new();
        for &algorithm in or_default(&self.algorithm, ALGORITHMS) {
            let heuristics = match algorithm {
                Algorithm::AStar | Algorithm::Ida => or_default(&self.heuristic, HEURISTICS),
                Algorithm::Greedy | Algorithm::Hill => {
                    or_default(&self.heuristic, &[HeuristicKind::Manhattan])
                }
                Algorithm::Auto => or_default(&self.heuristic, &[HeuristicKind::Auto]),
                _ => &[],
            };
            let weights = if algorithm == Algorithm::AStar { &self.weight[..] } else { &[] };
            let restarts = if algorithm == Algorithm::Hill { self.restarts } else { 0 };
            for heuristic in each_or_none(heuristics) {
                let method = |weight| Method { algorithm, heuristic, weight, restarts, seed: self.seed };
                methods.extend(each_or_none(weights).map(method));
            }
        }
        let any = |has: fn(&Method) -> bool| methods.iter().any(has);
        for (flag, idle, users) in [
            ("--weight", !self.weight.is_empty() && !any(|method| method.weight.is_some()), "astar"),
            ("--restarts", self.restarts > 0 && !any(|method| method.restarts > 0), "hill"),
            (
                "--heuristic",
                !self.heuristic.is_empty() && !any(|method| method.heuristic.is_some()),
                "astar, ida, greedy or hill",
            ),
        ] {
            ensure!(!idle, "{flag} is for {users}, which --algorithm leaves out");
        }
        Ok(methods)
    }

    /// Makes the heuristics' first tables, which no run's time then includes. Returns the methods without
    /// those that were not asked for by name and that this size lacks.
    pub fn prepare(&self, methods: &[Method], solver: &Solver, options: &Options) -> Vec<Method> {
        let near = Move::ALL.iter().find_map(|&step| solver.goal().after(&[step]).ok());
        let near = near.expect("the blank has a neighbour");
        let mut methods = methods.to_vec();
        for heuristic in [HeuristicKind::Walking, HeuristicKind::Pdb] {
            if methods.iter().any(|method| method.heuristic == Some(heuristic)) {
                let options = options.clone().algorithm(Algorithm::AStar).heuristic(heuristic);
                let lacking = matches!(solver.solve_with(&near, &options), Err(SolveError::Unsupported(_)));
                if lacking && self.heuristic.is_empty() {
                    methods.retain(|method| method.heuristic != Some(heuristic));
                }
            }
        }
        methods
    }
}

fn or_default<'a, T>(given: &'a [T], default: &'a [T]) -> &'a [T] {
    if given.is_empty() { default } else { given }
}

fn each_or_none<T: Copy>(items: &[T]) -> impl Iterator<Item = Option<T>> {
    items.iter().copied().map(Some).chain(items.is_empty().then_some(None))
}

impl Method {
    pub fn options(&self, limits: &Options) -> Options {
        let options = (limits.clone())
            .algorithm(self.algorithm)
            .heuristic(self.heuristic.unwrap_or_default())
            .restarts(self.restarts)
            .seed(self.seed);
        match self.weight {
            Some(weight) => options.weight(weight),
            None => options,
        }
    }

    /// The algorithm, with its weight.
    pub fn name(&self) -> String {
        match self.weight {
            Some(weight) if weight < 1e6 => format!("{} w={weight}", self.algorithm),
            Some(weight) => format!("{} w={weight:e}", self.algorithm),
            None => self.algorithm.to_string(),
        }
    }

    pub fn heuristic_name(&self) -> &'static str {
        self.heuristic.map_or("-", HeuristicKind::name)
    }
}
