//! Proofs that start from a solution that is too long, and samples of passes.

use taquin_oracle::{distances, goal_board};
use taquin_state::{Board, Metric, Move};

use taquin_pdb::internal::complete;

use super::pass_tables::Pruning;
use super::sampling::sample;
use super::subtree::SubtreeSearch;
use super::{AdditiveProver, KernelSettings};
use crate::search::incumbent::Incumbent;
use crate::tables::Demand;
use crate::{Options, Scrambler, Solver, TableSet};

fn solver(size: &str, partition: &str) -> Solver {
    Solver::builder(size.parse().unwrap())
        .partitions([partition.parse().unwrap()])
        .threads(1)
        .build()
        .unwrap()
}

/// A solution with `extra` moves to and fro at its end.
fn padded(solver: &Solver, board: &Board, extra: usize) -> Vec<Move> {
    let detour = [Move::Up, Move::Down].into_iter().cycle().take(extra);
    solver.solve(board).unwrap().moves().iter().copied().chain(detour).collect()
}

#[test]
fn any_upper_bound_leads_to_the_shortest_solution() {
    let solver = solver("3x3", "1 2 3/4 7/5 6 8");
    let (distances, mut boards) = (distances(&goal_board(solver.goal())), Scrambler::new(solver.goal(), 7));
    let context = solver.context(&Options::new(), None);
    let mut skips_that_found = 0;
    for extra in [0, 2, 4, 6].repeat(100) {
        let board = boards.board();
        let best = Incumbent::new(context.clone(), &board, Metric::Single, true);
        let mut prover =
            AdditiveProver::new(best.clone(), KernelSettings { passes_only: true, ..Default::default() });
        best.offer(padded(&solver, &board, extra));
        prover.take_upper_bound();
        prover.instance.publish(&prover.proof);
        while best.is_open() {
            prover.forecast();
            let (skips, before) = (prover.proof.bound > prover.proof.lower_bound, prover.proof.upper_bound());
            complete(prover.turn()).unwrap();
            skips_that_found += usize::from(skips && prover.proof.upper_bound() < before);
            assert!(best.lower_bound() <= distances[&board], "{board} with {extra} moves too many");
        }
        let solution = best.answer(None);
        assert!(solution.is_optimal());
        assert_eq!(
            (solution.len(), &board.after(solution.moves()).unwrap()),
            (distances[&board], &goal_board(solver.goal()))
        );
    }
    assert!(skips_that_found >= 100, "{skips_that_found}");
}

#[test]
fn a_sample_foretells_its_pass() {
    let solver = solver("4x4", "1 2 3 5 6/4 7 8 11 12/9 10 13 14 15");
    solver.build_tables(TableSet::Default, &Options::new()).unwrap();
    let board = "0 6 13 9/14 2 11 10/1 7 8 15/4 12 5 3".parse().unwrap();
    let context = solver.context(&Options::new(), None);
    let mut prover =
        AdditiveProver::new(Incumbent::new(context, &board, Metric::Single, true), Default::default());
    let mut nodes = |width| {
        let weigh = |subtrees: &SubtreeSearch| {
            let (mut visited, mut weight) = (0, 0.0);
            sample(&subtrees.root, (), 58, width, |node, ()| {
                (visited, weight) = (visited + 1, weight + node.weight);
                Some(())
            });
            Ok((visited, weight))
        };
        prover.with_tables(Demand::nodes(u64::MAX), Pruning::Duplicates, weigh).unwrap()
    };
    let ((all, _), (some, weight)) = (nodes(usize::MAX), nodes(100));
    assert!(
        5 * some < all && (0.8..1.25).contains(&(weight / f64::from(all))),
        "{some} for {weight} of {all}"
    );
}
