//! `taquin solve`.

mod args;
mod judges;
mod printer;
mod progress;
mod task;
mod text;

pub use args::Args;

use std::ops::ControlFlow;

use anyhow::ensure;

use crate::exit::Exit;
use crate::solvers::Solvers;
use crate::{interrupt, status};
use printer::Printer;
use task::Task;

const ONE_CHECKPOINT: &str = "--checkpoint holds the search of one board, but there are more";

pub fn run(args: Args) -> anyhow::Result<Exit> {
    args.validate()?;
    if args.ignores_partition() {
        status::warn("--partition has no effect, since this search reads no additive tables");
    }
    let entries = args.boards.read(args.default_goal())?;
    let most_boards = entries.size_hint().1;
    ensure!(args.checkpoint.is_none() || most_boards.is_none_or(|boards| boards == 1), ONE_CHECKPOINT);

    let (options, metric, cap) = (args.options(), args.metric.get(), args.solution_cap());
    let mut printer = Printer::new(&args);
    let mut solvers = Solvers::new(&args.resources, args.partition.get(metric)?);
    let tasks = (1..).zip(entries).map(|(number, entry)| Task::new(number, entry, metric, &mut solvers));
    let mut tasks = tasks.peekable();

    // A batch starts with the first entry that has a solver.
    let is_batch = cap.is_none() && args.checkpoint.is_none() && !args.is_traced();
    while let Some(task) = tasks.next_if(|task| !is_batch || task.search.is_err()) {
        ensure!(args.checkpoint.is_none() || printer.count() == 0, ONE_CHECKPOINT);
        match (&task.search, cap) {
            (Ok(search), Some(cap)) => {
                printer.print_all(search, search.options(&options).into_owned(), cap)?
            }
            _ if args.is_traced() => printer.print_traced(task, &options)?,
            _ => printer.print(&task.solve(&options).0)?,
        }
    }
    if let Some(Ok(first)) = tasks.peek().map(|task| &task.search) {
        first.solver.clone().solve_many(tasks, &options, |(outcome, _hold)| {
            match printer.print(&outcome) {
                Ok(()) => ControlFlow::Continue(()),
                Err(error) => {
                    // Another thread may wait for input that never comes.
                    interrupt::end_early(Exit::report(&error.into()));
                    ControlFlow::Break(())
                }
            }
        })?;
    }
    Ok(printer.finish()?)
}
