//! The exit codes.

use taquin_report::Cause;
use taquin_report::answer::Status;

use crate::{output, status};

/// How a command ended. Where several apply, the greatest wins.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Exit {
    #[default]
    Answered,
    /// A board is unsolvable, a checked solution is wrong, or a table is damaged or missing.
    Negative,
    /// A limit or a dead end stopped a search.
    Stopped,
    /// Bad input, bad usage or an I/O error.
    Invalid,
    Interrupted,
}

impl From<Status> for Exit {
    fn from(status: Status) -> Self {
        match status {
            Status::Optimal | Status::Solved => Exit::Answered,
            Status::Unsolvable => Exit::Negative,
            Status::Stopped => Exit::Stopped,
            Status::Invalid => Exit::Invalid,
        }
    }
}

impl From<Cause> for Exit {
    fn from(cause: Cause) -> Self {
        match cause {
            Cause::Unsolvable | Cause::Wrong => Exit::Negative,
            Cause::Stopped => Exit::Stopped,
            Cause::Invalid => Exit::Invalid,
        }
    }
}

impl Exit {
    /// Prints the error that ends a command. A reader that has seen enough is no error.
    pub fn report(error: &anyhow::Error) -> Self {
        if output::is_closed_pipe(error) {
            return Exit::Answered;
        }
        status::warn(format_args!("{error:#}"));
        Exit::Invalid
    }

    pub fn code(self) -> u8 {
        match self {
            Exit::Answered => 0,
            Exit::Negative => 1,
            Exit::Invalid => 2,
            Exit::Stopped => 3,
            Exit::Interrupted => 130,
        }
    }
}
