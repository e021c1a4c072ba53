//! A board that was dealt.

use serde::Serialize;

#[derive(Serialize)]
pub struct Dealt<'a> {
    pub board: String,
    pub goal: &'a str,
    pub seed: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub distance: Option<usize>,
}
