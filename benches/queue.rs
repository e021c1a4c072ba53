//! The bucket queue against `BinaryHeap`, on the pushes and pops of a real A* search.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::hint::black_box;

use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use taquin_engine::internal::{BucketQueue, QueueOperation, queue_operations};
use taquin_engine::{Board, Goal, Solver};

/// Board 9 of Korf (1985), 46 moves from the blank-first goal.
const BOARD: &str = "3 14 9 11/5 4 8 2/13 12 6 7/10 1 15 0";

/// Both replays return a digest of the items in the order in which they were popped.
fn digest(so_far: u32, item: u32) -> u32 {
    so_far.rotate_left(5) ^ item
}

fn replay_buckets(operations: &[QueueOperation]) -> u32 {
    let (mut queue, mut popped) = (BucketQueue::default(), 0);
    for (item, operation) in (0u32..).zip(operations) {
        match *operation {
            Some((f, g)) => queue.push(f, g, item).unwrap(),
            None => popped = digest(popped, queue.pop().unwrap().2),
        }
    }
    popped
}

/// The heap gets its best case: both keys and the item in one word, compared in one instruction.
fn replay_heap(operations: &[QueueOperation]) -> u32 {
    let (mut heap, mut popped) = (BinaryHeap::new(), 0);
    for (item, operation) in (0u32..).zip(operations) {
        match *operation {
            Some((f, g)) => {
                heap.push(Reverse((f as u64) << 48 | u64::from(!(g as u16)) << 32 | u64::from(!item)))
            }
            None => popped = digest(popped, !(heap.pop().unwrap().0 as u32)),
        }
    }
    popped
}

fn queues(criterion: &mut Criterion) {
    let board: Board = BOARD.parse().unwrap();
    let solver = Solver::builder(board.size()).goal(Goal::BlankFirst).build().unwrap();
    let operations = queue_operations(&solver, &board).unwrap();
    assert_eq!(replay_buckets(&operations), replay_heap(&operations), "the queues disagree");

    let mut group = criterion.benchmark_group("queue");
    group.throughput(Throughput::Elements(operations.len() as u64)).sample_size(20);
    group.bench_function("buckets", |bencher| bencher.iter(|| replay_buckets(black_box(&operations))));
    group.bench_function("binary-heap", |bencher| bencher.iter(|| replay_heap(black_box(&operations))));
    group.finish();
}

criterion_group!(benches, queues);
criterion_main!(benches);
