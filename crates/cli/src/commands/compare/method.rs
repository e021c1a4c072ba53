//! Which runs a comparison makes: each algorithm with each heuristic and weight that it can use.

use anyhow::ensure;
use taquin_engine::error::BuildError;
use taquin_engine::search::SearchRecord;
use taquin_engine::tables::PartitionChoice;
use taquin_engine::{Algorithm, Board, HeuristicKind, Move, Options, SolveError, Solver, TableChoice};

use crate::flags::{named, parse_weight};
use crate::{interrupt, output};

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
    /// The searches, split by commas [default: all, or ida with --partition]
    #[arg(help_heading = "Method", short, long, value_delimiter = ',')]
    #[arg(value_parser = named(Algorithm::ALL, Algorithm::name, Algorithm::from_name))]
    algorithm: Vec<Algorithm>,

    /// The estimates, split by commas [default: all for astar and ida, manhattan for greedy and hill]
    #[arg(help_heading = "Method", long, value_delimiter = ',')]
    #[arg(value_parser = named(HeuristicKind::ALL, HeuristicKind::name, HeuristicKind::from_name))]
    heuristic: Vec<HeuristicKind>,

    /// Add a pdb run on these groups of tiles, such as '1 2 3/4 5 6 7/8', or on groups of these sizes, such as
    /// 6-6-3; give it once for each partition. Runs then have one thread unless --threads says otherwise
    #[arg(help_heading = "Method", long, value_name = "GROUPS")]
    pub partition: Vec<PartitionChoice>,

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

#[derive(Clone, PartialEq)]
pub struct Method {
    pub algorithm: Algorithm,
    pub heuristic: Option<HeuristicKind>,
    pub partition: Option<PartitionChoice>,
    pub weight: Option<f64>,
    restarts: u32,
    seed: u64,
}

impl MethodFlags {
    pub fn list(&self) -> anyhow::Result<Vec<Method>> {
        let mut methods = Vec::new();
        let has_partitions = !self.partition.is_empty();
        let algorithms = if has_partitions { &[Algorithm::Ida] } else { ALGORITHMS };
        for &algorithm in or_default(&self.algorithm, algorithms) {
            let heuristics = match algorithm {
                Algorithm::AStar | Algorithm::Ida => self.heuristics(HEURISTICS),
                Algorithm::Greedy | Algorithm::Hill => self.heuristics(&[HeuristicKind::Manhattan]),
                Algorithm::Auto => self.heuristics(&[HeuristicKind::Auto]),
                _ => vec![(None, None)],
            };
            let weights = if algorithm == Algorithm::AStar { &self.weight[..] } else { &[] };
            let restarts = if algorithm == Algorithm::Hill { self.restarts } else { 0 };
            for (heuristic, partition) in heuristics {
                let method = |weight| Method {
                    algorithm,
                    heuristic,
                    partition: partition.clone(),
                    weight,
                    restarts,
                    seed: self.seed,
                };
                methods.extend(each_or_none(weights).map(method));
            }
        }
        let any = |has: fn(&Method) -> bool| methods.iter().any(has);
        for (flag, idle, users) in [
            ("--weight", !self.weight.is_empty() && !any(|method| method.weight.is_some()), "astar"),
            ("--restarts", self.restarts > 0 && !any(|method| method.restarts > 0), "hill"),
            (
                "--partition",
                has_partitions && !any(|method| method.partition.is_some()),
                "astar, ida, greedy or hill",
            ),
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

    /// Partitions take the place of `pdb`, and of the default heuristics.
    fn heuristics(&self, default: &[HeuristicKind]) -> Vec<(Option<HeuristicKind>, Option<PartitionChoice>)> {
        let has_partitions = !self.partition.is_empty();
        let kinds = or_default(&self.heuristic, if has_partitions { &[] } else { default });
        let kinds = kinds.iter().filter(|&&kind| !has_partitions || kind != HeuristicKind::Pdb);
        let with_tables = |partition: &PartitionChoice| (Some(HeuristicKind::Pdb), Some(partition.clone()));
        kinds.map(|&kind| (Some(kind), None)).chain(self.partition.iter().map(with_tables)).collect()
    }

    /// Makes the heuristics' first tables, which no run's time then includes. Returns the methods without
    /// those that were not asked for by name and that this size or goal lacks.
    pub fn prepare(&self, methods: &[Method], solver: &Solver, options: &Options) -> Vec<Method> {
        let near = next_to_the_goal(solver);
        let mut methods = methods.to_vec();
        for heuristic in [HeuristicKind::Conflict, HeuristicKind::Walking, HeuristicKind::Pdb] {
            if methods.iter().any(|method| method.heuristic == Some(heuristic) && method.partition.is_none())
            {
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

fn next_to_the_goal(solver: &Solver) -> Board {
    let goal = solver.goal().board(solver.size()).expect("the goal suits its solver");
    Move::ALL.iter().find_map(|&step| goal.after(&[step]).ok()).expect("the blank has a neighbour")
}

fn or_default<'a, T>(given: &'a [T], default: &'a [T]) -> &'a [T] {
    if given.is_empty() { default } else { given }
}

fn each_or_none<T: Copy>(items: &[T]) -> impl Iterator<Item = Option<T>> {
    items.iter().copied().map(Some).chain(items.is_empty().then_some(None))
}

impl Method {
    /// The solver for a run. The tables of a partition or a named set are loaded here, without a time limit, so
    /// that what is stored changes neither the run's nodes nor its time.
    pub fn solver(&self, solver: &Solver, tables: TableChoice) -> Result<Solver, BuildError> {
        let reads_tables = matches!(self.heuristic, Some(HeuristicKind::Pdb | HeuristicKind::Auto));
        let solver = match &self.partition {
            Some(partition) => solver.with_partitions([partition.clone()])?,
            None if reads_tables && tables.set().is_some() => solver.clone(),
            None => return Ok(solver.clone()),
        };
        // A* reads the tables whole, and IDA* its automaton. The run itself reports any failure.
        for algorithm in [Algorithm::AStar, self.algorithm] {
            let options = Options::new().cancel_token(interrupt::token()).heuristic(HeuristicKind::Pdb);
            let _ = solver.solve_with(&next_to_the_goal(&solver), &options.algorithm(algorithm));
        }
        Ok(solver)
    }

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

    /// The same, with what `auto` stood for in a run.
    pub fn as_run(&self, record: &SearchRecord) -> Self {
        Method {
            algorithm: if self.algorithm == Algorithm::Auto { record.algorithm() } else { self.algorithm },
            heuristic: if self.heuristic == Some(HeuristicKind::Auto) {
                record.heuristic()
            } else {
                self.heuristic
            },
            ..self.clone()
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

    /// The heuristic, with only the sizes of a partition's groups.
    pub fn short_heuristic_name(&self) -> String {
        match &self.partition {
            Some(PartitionChoice::Groups(groups)) => format!("pdb {}", output::group_sizes(groups)),
            _ => self.heuristic_name(),
        }
    }

    /// The heuristic, with its partition.
    pub fn heuristic_name(&self) -> String {
        match &self.partition {
            Some(partition) => format!("pdb {partition}"),
            None => self.heuristic.map_or("-", HeuristicKind::name).into(),
        }
    }
}
