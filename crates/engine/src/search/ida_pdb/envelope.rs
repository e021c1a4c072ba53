//! The envelope of checkpoints, work units and their results: a line with the kind, the format
//! version and a checksum, then a line of JSON.

use serde::de::{DeserializeOwned, Error};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use twox_hash::XxHash3_64;

use taquin_state::Move;

/// What a file holds, and the newest version of its format.
#[derive(Clone, Copy)]
pub(super) struct Kind {
    name: &'static str,
    newest: u32,
}

pub(super) const CHECKPOINT: Kind = Kind { name: "checkpoint", newest: 1 };
pub(super) const UNIT: Kind = Kind { name: "unit", newest: 2 };
pub(super) const UNIT_V1: Kind = Kind { newest: 1, ..UNIT };
pub(super) const RESULT: Kind = Kind { name: "result", newest: 1 };

pub(super) fn checksum(bytes: &[u8]) -> u64 {
    XxHash3_64::oneshot(bytes)
}

pub(super) fn encode(kind: Kind, value: &impl Serialize) -> Vec<u8> {
    let body = serde_json::to_string(value).expect("these types have no maps or fallible fields");
    format!("taquin-{} {} {:016x}\n{body}\n", kind.name, kind.newest, checksum(body.as_bytes())).into_bytes()
}

/// The error is a clause about "it".
pub(super) fn decode<T: DeserializeOwned>(kind: Kind, bytes: &[u8]) -> Result<T, String> {
    let Kind { name: kind, newest } = kind;
    let rest = bytes
        .strip_prefix(format!("taquin-{kind} ").as_bytes())
        .ok_or_else(|| format!("it is not a taquin {kind}"))?;
    let damaged = |cause: &str| format!("it is damaged: {cause}");
    let text = std::str::from_utf8(rest).map_err(|_| damaged("it is not text"))?;
    let mut fields = text.splitn(3, [' ', '\n']).map(str::trim_ascii);
    match fields.next().and_then(|version| version.parse::<u32>().ok()) {
        Some(version) if (1..=newest).contains(&version) => {}
        Some(newer) if newer > newest => {
            return Err(format!("it has format version {newer}, from a newer taquin"));
        }
        _ => return Err(damaged("it has no format version")),
    }
    match (fields.next(), fields.next()) {
        (Some(sum), Some(body)) if sum == format!("{:016x}", checksum(body.as_bytes())) => {
            serde_json::from_str(body).map_err(|_| damaged("its fields make no sense"))
        }
        _ => Err(damaged("it fails its checksum")),
    }
}

/// Moves, as a string of letters.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Moves(pub Vec<Move>);

impl Serialize for Moves {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.0.iter().map(|step| step.letter()).collect::<String>().serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Moves {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let moves: Option<_> = String::deserialize(deserializer)?.chars().map(Move::from_letter).collect();
        moves.map(Moves).ok_or_else(|| D::Error::custom("not a move"))
    }
}

/// A board, as its one-line text. No search depends on the names of tiles, so only their numbers are stored.
pub(super) mod board {
    use serde::de::Error;
    use serde::{Deserialize, Deserializer, Serializer};
    use taquin_state::Board;

    pub fn serialize<S: Serializer>(board: &Board, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(&board.clone().without_names())
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Board, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(D::Error::custom)
    }
}
