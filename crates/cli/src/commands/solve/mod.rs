//! `taquin solve`.

mod args;
mod batch;
mod judges;
mod plan;
mod printer;
mod progress;
mod text;

pub use args::Args;

use crate::exit::Exit;
use crate::solvers::Solvers;
use plan::Plan;
use printer::Printer;

pub fn run(args: Args) -> anyhow::Result<Exit> {
    args.validate()?;
    let goal = args.goal()?;
    let entries = args.boards.read()?;
    let mut printer = Printer::new(args.format, args.moves.moves, args.metric.get(), goal.clone());
    let mut solvers = Solvers::new(&args.resources, goal);
    let plan = Plan::new(&args);

    let workers = args.resources.threads().min(entries.size_hint().1.unwrap_or(usize::MAX));
    let cap = args.solution_cap();
    if workers > 1 && cap.is_none() && args.checkpoint.is_none() {
        return batch::run(workers, entries, solvers, plan, printer);
    }
    for (number, entry) in (1..).zip(entries) {
        match (plan::task(number, entry, &mut solvers), cap) {
            (Ok(_), Some(_)) => anyhow::bail!("not yet"),
            (task, _) => printer.print(&task.map(|task| plan.solve(task)))?,
        }
    }
    Ok(printer.finish())
}
