//! Proofs that start from a solution that is too long, and samples of passes.

use taquin_oracle::{distances, goal_board};
use taquin_state::{Board, Move};

use taquin_pdb::internal::complete;

use super::iterations::{IdaSearch, Settings};
use super::sample_pass;
use crate::tables::Demand;
use crate::{Options, Scrambler, Solver, TableSet};

fn solver(size: &str, partition: &str) -> Solver {
    Solver::builder(size.parse().unwrap()).partition(partition.parse().unwrap()).threads(1).build().unwrap()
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
        let mut search =
            IdaSearch::new(&context, &board, &Settings { passes_only: true, ..Settings::default() });
        let mut proof = search.instance.initial_proof();
        proof.offer(context.goal.canonical_moves(&padded(&solver, &board, extra)));
        while !proof.is_complete() {
            complete(search.plan(&mut proof));
            complete(search.run_pass(&mut proof, Demand::default())).unwrap();
            skips_that_found += usize::from(proof.bound > proof.lower_bound && proof.pass_has_solution());
            search.next_pass(&mut proof);
            assert!(proof.lower_bound <= distances[&board], "{board} with {extra} moves too many");
        }
        let solution = search.instance.solution(&proof).unwrap();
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
    // It needs 62 moves, so the pass finds nothing.
    let (board, bound) = ("0 6 13 9/14 2 11 10/1 7 8 15/4 12 5 3".parse().unwrap(), 60);
    let context = solver.context(&Options::new(), None);
    let mut search = IdaSearch::new(&context, &board, &Settings::default());
    let mut proof = search.instance.initial_proof();
    proof.start_pass(bound);
    // A sample is taken with the longest automaton.
    complete(search.run_pass(&mut proof, Demand::nodes(u64::MAX))).unwrap();
    let share = |width| sample_pass(&context, &board, bound, width).unwrap() / proof.pass_nodes as f64;
    assert_eq!(share(usize::MAX), 1.0);
    assert!(share(30) != 1.0 && (0.8..1.25).contains(&share(30)), "{}", share(30));
}
