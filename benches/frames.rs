//! What a game sees: the times of hints that get 1 ms a frame, and the cost of proving in such slices.
//!
//! `cargo bench --bench frames [-- SIDE...]`. The tables are the small set, from an export that another
//! process makes, so that the peak memory is that of a game. In the last line, each game ships none and
//! starts from nothing.

use std::error::Error;
use std::io::Write;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use taquin_engine::{Game, Move, Options, Scrambler, Size, Solver, TableChoice, TableSet};

const BUDGET: Duration = Duration::from_millis(1);
const GAMES: usize = 1000;
/// The player moves after this many frames, and this many times in a game. Every third move ignores the hint.
const FRAMES_A_MOVE: usize = 5;
const MOVES: usize = 6;

fn shipped(side: usize) -> Result<Solver, Box<dyn Error>> {
    let mut builder = Solver::builder(Size::square(side)?).threads(1).tables(TableChoice::Stored);
    if side <= 5 {
        let mut exporter = Command::new(std::env::current_exe()?);
        let exported = exporter.args(["export", &side.to_string()]).stderr(Stdio::inherit()).output()?;
        builder = builder.table_bytes(exported.stdout);
    }
    Ok(builder.build()?)
}

/// `for_game` gives each game its solver.
fn hints(for_game: impl Fn() -> Result<Solver, Box<dyn Error>>) -> Result<(), Box<dyn Error>> {
    let solver = &for_game()?;
    let (mut scrambler, options) = (Scrambler::new(solver.goal(), 1), Options::new().time_limit(BUDGET));
    let (mut times, mut lengths) = (Vec::new(), [0; 2]);
    for _ in 0..GAMES {
        let mut game = Game::new(&for_game()?, scrambler.board())?;
        for frame in 1..=FRAMES_A_MOVE * MOVES {
            let (was_proven, started) = (game.is_proven(), Instant::now());
            let hint = game.hint_with(&options)?.ok_or("a call gave no hint")?;
            if !was_proven {
                times.push(started.elapsed());
            }
            if frame == 1 || frame == FRAMES_A_MOVE * MOVES {
                lengths[usize::from(frame > 1)] += hint.moves_left();
            }
            if frame % (3 * FRAMES_A_MOVE) == 0 {
                let mut others = Move::ALL.into_iter().filter(|&step| step != hint.step());
                others.find(|&step| game.slide(step).is_some());
            } else if frame % FRAMES_A_MOVE == 0 {
                game.slide(hint.step());
            }
        }
    }
    times.sort();
    let at = |share: f64| times[((times.len() - 1) as f64 * share) as usize];
    let [first, last] = lengths.map(|length| length as f64 / GAMES as f64);
    println!(
        "{}: {} calls that searched; median {:.2?}, 99% {:.2?}, 99.9% {:.2?}, longest {:.2?}; \
         mean plan {first:.1} moves in the first frame, {last:.1} in the last",
        solver.size(),
        times.len(),
        at(0.5),
        at(0.99),
        at(0.999),
        at(1.0)
    );
    Ok(())
}

fn proofs(solver: &Solver) -> Result<(), Box<dyn Error>> {
    let mut scrambler = Scrambler::new(solver.goal(), 2);
    let (mut nodes, mut seconds) = ([0.0; 2], [0.0; 2]);
    for board in (0..GAMES).map(|_| scrambler.board()) {
        let started = Instant::now();
        let whole = solver.solve(&board)?;
        let between = Instant::now();
        let mut solve = solver.solve_in_slices(&board, &Options::new())?;
        while !solve.is_finished() {
            solve.run_for(BUDGET);
        }
        seconds[1] += between.elapsed().as_secs_f64();
        seconds[0] += (between - started).as_secs_f64();
        assert_eq!((solve.best().len(), solve.best().is_optimal()), (whole.len(), true));
        nodes[0] += whole.statistics().generated() as f64;
        nodes[1] += solve.best().statistics().generated() as f64;
    }
    let (more_nodes, more_time) = (nodes[1] / nodes[0], seconds[1] / seconds[0]);
    println!(
        "{}: slices take x{more_nodes:.2} the nodes and x{more_time:.2} the time of one call",
        solver.size()
    );
    Ok(())
}

fn main() -> Result<(), Box<dyn Error>> {
    let sides: Vec<usize> = std::env::args().filter_map(|argument| argument.parse().ok()).collect();
    if std::env::args().any(|argument| argument == "export") {
        let solver = Solver::builder(Size::square(sides[0])?).build()?;
        return Ok(std::io::stdout().write_all(&solver.export_tables(TableSet::Small, &Options::new())?)?);
    }
    for side in if sides.is_empty() { vec![4, 5, 8] } else { sides } {
        let solver = shipped(side)?;
        hints(|| Ok(solver.clone()))?;
        // Only Linux has this file.
        let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
        if let Some(peak) = status.lines().find_map(|line| line.strip_prefix("VmHWM:")) {
            println!("{}: peak memory so far {}", solver.size(), peak.trim());
        }
        if side <= 4 {
            proofs(&solver)?;
        }
    }
    print!("without shipped tables, in 16 MiB, ");
    hints(|| Ok(Solver::builder(Size::square(4)?).threads(1).memory(16 << 20).build()?))
}
