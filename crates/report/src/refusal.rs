//! Why a call has no report.

use serde::Serialize;
use taquin_engine::ErrorKind;

#[derive(Serialize)]
pub struct Refusal {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub id: Option<String>,
    pub reason: String,
    pub status: Cause,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(into = "&str")]
pub enum Cause {
    Invalid,
    Unsolvable,
    /// A move is illegal.
    Wrong,
    Stopped,
}

impl Refusal {
    pub fn new(status: impl Into<Cause>, reason: impl ToString) -> Self {
        Refusal { id: None, reason: reason.to_string(), status: status.into() }
    }

    pub fn invalid(reason: impl ToString) -> Self {
        Refusal::new(Cause::Invalid, reason)
    }
}

impl From<ErrorKind> for Cause {
    fn from(kind: ErrorKind) -> Self {
        match kind {
            ErrorKind::Unsolvable => Cause::Unsolvable,
            ErrorKind::Stopped => Cause::Stopped,
            _ => Cause::Invalid,
        }
    }
}

impl From<Cause> for &str {
    fn from(cause: Cause) -> Self {
        match cause {
            Cause::Invalid => "invalid",
            Cause::Unsolvable => "unsolvable",
            Cause::Wrong => "wrong",
            Cause::Stopped => "stopped",
        }
    }
}
