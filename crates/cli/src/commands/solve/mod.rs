//! `taquin solve`.

mod args;
mod batch;
mod judges;
mod plan;
mod printer;
mod progress;
mod text;

pub use args::Args;

use anyhow::ensure;

use crate::exit::Exit;
use crate::solvers::Solvers;
use plan::Plan;
use printer::Printer;

const ONE_CHECKPOINT: &str = "--checkpoint holds the search of one board, but there are more";

pub fn run(args: Args) -> anyhow::Result<Exit> {
    args.validate()?;
    let entries = args.boards.read(args.default_goal())?;
    let mut printer = Printer::new(args.format, args.moves.moves, args.metric.get());
    let mut solvers = Solvers::new(&args.resources).partition(args.partition.clone());
    let plan = Plan::new(&args);

    let most_boards = entries.size_hint().1;
    ensure!(args.checkpoint.is_none() || most_boards.is_none_or(|boards| boards == 1), ONE_CHECKPOINT);
    let workers = args.resources.threads().min(most_boards.unwrap_or(usize::MAX));
    let cap = args.solution_cap();
    if workers > 1 && cap.is_none() && args.checkpoint.is_none() {
        return batch::run(workers, entries, solvers, plan, printer);
    }
    for (number, entry) in (1..).zip(entries) {
        ensure!(args.checkpoint.is_none() || number == 1, ONE_CHECKPOINT);
        match (plan::task(number, entry, &mut solvers), cap) {
            (Ok(task), Some(cap)) => printer.print_all(&task, plan.options(&task).into_owned(), cap)?,
            (task, _) => printer.print(&task.map(|task| plan.solve(task)))?,
        }
    }
    Ok(printer.finish())
}
