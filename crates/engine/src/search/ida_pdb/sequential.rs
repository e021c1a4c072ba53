//! Running a pass on the caller's thread alone, so that it can pause.

use super::proof::Proof;
use super::subtree::{Control, CorruptTable, SubtreeSearch};

/// Searches until the pass is over, the deadline passes, or about `most_nodes` are generated.
pub(super) async fn run_pass(
    subtrees: &SubtreeSearch<'_>,
    proof: &mut Proof,
    most_nodes: u64,
) -> Result<(), CorruptTable> {
    let deadline = &subtrees.instance.runtime().deadline;
    let mut generated = 0;
    while !proof.pass_has_solution()
        && generated < most_nodes
        && deadline.check().is_ok()
        && let Some(subtree) = proof.pending.pop()
    {
        let mut controller = |work: taquin_kernel::Work| {
            generated += work.generated;
            match deadline.check() {
                Err(_) => Control::Abort,
                Ok(()) if generated < most_nodes => Control::Continue,
                Ok(()) => Control::Split,
            }
        };
        let result = subtrees.search(proof.bound, &subtree, &mut controller).await;
        if !subtrees.is_sound(&result) {
            proof.pending.push(subtree);
            return Err(CorruptTable);
        }
        proof.take_in(result);
    }
    subtrees.record(generated, None);
    Ok(())
}
