//! `taquin play`. However the game ends, the terminal is restored before the process does.

use std::hash::{BuildHasher, RandomState};
use std::io::Write;
use std::sync::mpsc;

use taquin_engine::{Board, Game, Goal, Scrambler, Size, SolveError};
use taquin_play::{Ending, TerminalGame};

use crate::exit::Exit;
use crate::flags::{GoalFlag, Moves, PartitionFlag, ResourceFlags};
use crate::input::Reading;
use crate::{interrupt, output, status};

const DEFAULT_SIDE: usize = 4;

const EXAMPLES: &str = "\
Examples:
  taquin play
  taquin play --size 3x5 --goal snail --seed 7
  taquin play --size 5 --goal top-row
  taquin play '4 1 3/7 2 6/0 5 8'

Slide tiles with the arrow keys or the mouse. h gives hints, w plays the solution, ? lists the keys, q quits.";

/// Play the puzzle in the terminal
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The board to start from, such as '4 1 3/7 2 6/0 5 8' [default: a random one]
    board: Option<String>,

    /// The board's size, ROWSxCOLS or N [default: that of the board or the goal, or 4]
    #[arg(short, long)]
    size: Option<Size>,

    #[command(flatten)]
    goal: GoalFlag,

    /// The same seed deals the same boards [default: a new one each time]
    #[arg(long, value_name = "K")]
    seed: Option<u64>,

    /// What the arrow keys move
    #[arg(long, value_enum, value_name = "WHAT", default_value_t)]
    arrows: Arrows,

    #[command(flatten)]
    partition: PartitionFlag,

    #[command(flatten)]
    resources: ResourceFlags,
}

#[derive(clap::ValueEnum, Clone, Copy, Default, PartialEq, Eq)]
enum Arrows {
    /// The tile that can slide that way
    #[default]
    Tile,
    /// The blank
    Blank,
}

pub fn run(args: Args) -> anyhow::Result<Exit> {
    let (board, goal) = match &args.board {
        Some(text) => {
            let puzzle = Reading::one(text, args.size, &args.goal)?;
            (Some(puzzle.board().clone()), puzzle.goal().clone())
        }
        None => (None, args.goal.get(args.size)?.unwrap_or_default()),
    };
    let size =
        board.as_ref().map(Board::size).or(args.size).or(goal.size()).unwrap_or(Size::square(DEFAULT_SIDE)?);
    // Standard error is the game's screen too, so notices go to its status line.
    let (sender, notices) = mpsc::channel();
    let builder = args.resources.builder(size, &goal).partitions(args.partition.partition.clone());
    let solver = builder.on_notice(move |notice| drop(sender.send(notice.clone()))).build()?;

    let mut deal = dealer(solver.goal(), args.seed.unwrap_or_else(|| RandomState::new().hash_one(())));
    let game = match Game::new(&solver, board.unwrap_or_else(&mut deal)) {
        Err(SolveError::Unsolvable(reason)) => {
            status::warn(format_args!("this board is unsolvable: {reason}"));
            return Ok(Exit::Negative);
        }
        game => game?,
    };
    let mut terminal = TerminalGame::new(game)
        .new_boards(deal)
        .arrows_move_blank(args.arrows == Arrows::Blank)
        .notices(notices);
    if play(&mut terminal)? != Ending::Quit {
        return Ok(Exit::Interrupted);
    }
    let game = terminal.game();
    if game.can_undo() {
        let moves = game.moves().len();
        let mut out = output::stdout();
        if game.is_solved() {
            writeln!(out, "Solved in {moves} move{}.", if moves == 1 { "" } else { "s" })?;
        }
        writeln!(out, "To see where moves were lost:\n{}", review_command(game, &goal))?;
        out.flush()?;
    }
    Ok(Exit::Answered)
}

/// Double quotes work in the shells of Unix and of Windows alike.
fn review_command(game: &Game, goal: &Goal) -> String {
    let goal = match goal.size() {
        _ if *goal == Goal::default() => String::new(),
        None => format!(" --goal {goal}"),
        Some(_) => format!(" --goal \"{goal}\""),
    };
    format!("taquin review \"{}\" {}{goal}", game.start(), Moves::Blank.plain(game.start(), game.moves()))
}

/// Deals random solvable boards that do not meet the goal, unless nearly every board does.
fn dealer(goal: &Goal, seed: u64) -> impl FnMut() -> Board + Send + use<> {
    const TRIES: usize = 1000;
    let mut scrambler = Scrambler::new(goal, seed);
    let goal = goal.clone();
    move || {
        std::iter::repeat_with(|| scrambler.board())
            .take(TRIES)
            .find(|board| !goal.is_met_by(board))
            .unwrap_or_else(|| scrambler.board())
    }
}

#[cfg(unix)]
fn play(terminal: &mut TerminalGame) -> anyhow::Result<Ending> {
    use std::sync::Arc;
    use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};

    use nix::sys::signal::{Signal, killpg};
    use signal_hook::consts::{SIGALRM, SIGHUP, SIGQUIT, SIGTERM, SIGUSR1, SIGUSR2};

    let interrupt = interrupt::token();
    let caught = Arc::new(AtomicUsize::new(0));
    for signal in [SIGHUP, SIGQUIT, SIGTERM, SIGALRM, SIGUSR1, SIGUSR2] {
        signal_hook::flag::register_usize(signal, caught.clone(), signal as usize)?;
    }
    loop {
        let ending = terminal.run_until(|| caught.load(SeqCst) != 0 || interrupt.is_cancelled());
        match (caught.load(SeqCst) as i32, ending) {
            // What the terminal would have done with Ctrl-Z and Ctrl-C, had it not been in raw mode.
            (0, Ok(Ending::Interrupted)) => {
                killpg(nix::unistd::getpgrp(), Signal::SIGINT)?;
                interrupt::end(Exit::Interrupted)
            }
            (0, Ok(Ending::Suspended)) => killpg(nix::unistd::getpgrp(), Signal::SIGTSTP)?,
            (0, ending) => return Ok(ending?),
            (signal, _) => signal_hook::low_level::emulate_default_handler(signal)?,
        }
    }
}

#[cfg(not(unix))]
fn play(terminal: &mut TerminalGame) -> anyhow::Result<Ending> {
    let interrupt = interrupt::token();
    loop {
        match terminal.run_until(|| interrupt.is_cancelled())? {
            Ending::Suspended => {}
            ending => return Ok(ending),
        }
    }
}
