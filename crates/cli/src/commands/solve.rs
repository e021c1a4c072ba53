//! `taquin solve`.

use taquin_engine::Solver;

use crate::answer::Answer;
use crate::exit::Exit;
use crate::flags::{FormatFlag, MetricFlag, MovesFlag, ResourceFlags, TimeLimitFlag};
use crate::input::BoardFlags;
use crate::output;

/// Solve boards
#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    boards: BoardFlags,
    #[command(flatten)]
    format: FormatFlag,
    #[command(flatten)]
    moves: MovesFlag,
    #[command(flatten)]
    metric: MetricFlag,
    #[command(flatten)]
    time_limit: TimeLimitFlag,
    #[arg(long)]
    optimal: bool,
    #[arg(long, default_value = "auto")]
    algorithm: String,
    #[command(flatten)]
    resources: ResourceFlags,
}

pub fn run(args: Args) -> anyhow::Result<Exit> {
    let algorithm = taquin_engine::Algorithm::from_name(&args.algorithm);
    let algorithm = algorithm.ok_or_else(|| anyhow::anyhow!("no such algorithm"))?;
    let options =
        args.time_limit.options().optimal(args.optimal).metric(args.metric.get()).algorithm(algorithm);
    let (mut out, mut exit, mut kept) = (output::stdout(), Exit::Answered, None::<Solver>);
    for entry in args.boards.read()? {
        let answer = match entry {
            Ok(board) => {
                let solver = match kept.take().filter(|solver| solver.size() == board.size()) {
                    Some(solver) => solver,
                    None => args.resources.builder(board.size(), args.boards.goal()?).build()?,
                };
                let result = solver.solve_with(&board, &options);
                Answer::new(&board, kept.insert(solver).goal(), &result, args.moves.moves)
            }
            Err(reason) => Answer::invalid(reason),
        };
        exit = exit.max(answer.status.exit());
        output::json_line(&mut out, &answer)?;
    }
    Ok(exit)
}
