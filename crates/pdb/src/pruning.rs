//! Builds the automaton that prunes duplicate move strings (Taylor and Korf, 1993).
//!
//! It refuses a string only if part of it is a *duplicate*: a shorter string, or an equally long one that
//! is earlier in the order U, L, R, D, has the same effect from the same cell. The first of a board's
//! shortest solutions holds no duplicate, so every such automaton accepts it.

use std::sync::atomic::{AtomicUsize, Ordering};

use hashbrown::HashMap;
use taquin_state::{Cell, Move, Packed, Size, State};

use crate::monitor::{Interrupted, Monitor};
use crate::storage::buffer::Buffer;

/// A state's successor for each move, or `PRUNED`. State `c` starts a string with the blank in cell `c`.
type Transitions = Vec<[u32; 4]>;
pub const PRUNED: u32 = u32::MAX;

/// Each round lists only the strings that the rounds before it allow.
const ROUND: usize = 6;

/// Two bits a move, the first highest, under a leading 1; so numeric order is by length, then by moves.
type Word = u64;

fn moves(word: Word) -> impl Iterator<Item = usize> {
    (0..word.ilog2() / 2).rev().map(move |place| (word >> (2 * place) & 3) as usize)
}

/// Builds, on the current rayon pool, the automaton for the duplicates of up to `length` moves, at most
/// 30, on a board of at most 25 cells. The payload has each state's four successors, little-endian.
pub async fn build(size: Size, length: usize, monitor: &dyn Monitor) -> Result<Buffer, Interrupted> {
    let neighbour = |cell, step| size.neighbour(cell, step).map_or(PRUNED, |next: Cell| next.index() as u32);
    let neighbours: Transitions =
        size.iter().map(|cell| Move::ALL.map(|step| neighbour(cell, step))).collect();
    let (mut automaton, mut refused) = (neighbours.clone(), Vec::new());
    let mut limits: Vec<usize> = (3..=length).rev().step_by(ROUND).chain([2]).collect();
    limits.reverse();
    for limit in limits {
        let done = AtomicUsize::new(0);
        let from = |start: usize| {
            monitor.check()?;
            let duplicates = duplicates_from(&neighbours, &automaton, start, limit);
            if limit == length {
                monitor.advance((done.fetch_add(1, Ordering::Relaxed) + 1) as f64 / size.cells() as f64);
            }
            Ok(duplicates.into_iter().map(|word| (word, start)).collect::<Vec<_>>())
        };
        let found: Result<Vec<_>, Interrupted> =
            monitor.pauses().map((0..size.cells()).collect(), from).await;
        refused.extend(found?.into_iter().flatten());
        let matcher = matcher(&neighbours, &mut refused);
        monitor.pauses().after_piece().await;
        automaton = minimise(&neighbours, &matcher);
        monitor.pauses().after_piece().await;
    }
    let mut payload = Buffer::zeroed(size_of_val(&automaton[..]))?;
    for (bytes, next) in payload.as_chunks_mut().0.iter_mut().zip(automaton.as_flattened()) {
        *bytes = next.to_le_bytes();
    }
    Ok(payload)
}

/// The allowed strings from `start` that reach the same board as an earlier one.
fn duplicates_from(
    neighbours: &Transitions,
    automaton: &Transitions,
    start: usize,
    limit: usize,
) -> Vec<Word> {
    let solved = Packed::<u128>::pack(0..neighbours.len() as u16);
    let hash = |board: Packed<u128>| {
        (board.0 as u64 ^ ((board.0 >> 64) as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15))
            .wrapping_mul(0xd6e8_feb8_6659_fd93)
    };
    let mut strings: Vec<(u64, Word)> = Vec::new();
    let mut stack = vec![(1 as Word, solved, start, start as u32)];
    while let Some((word, board, blank, state)) = stack.pop() {
        strings.push((hash(board), word));
        if word >> (2 * limit) == 0 {
            for (step, &next) in
                automaton[state as usize].iter().enumerate().filter(|&(_, &next)| next != PRUNED)
            {
                let (mut board, cell) = (board, neighbours[blank][step] as usize);
                board.swap(blank, cell);
                stack.push((word << 2 | step as Word, board, cell, next));
            }
        }
    }
    strings.sort_unstable_by_key(|&(hash, _)| hash);
    // A hash only suggests duplicates; replaying them is the proof.
    let replay = |word| {
        let slide = |(mut board, blank): (Packed<u128>, usize), step: usize| {
            let cell = neighbours[blank][step] as usize;
            board.swap(blank, cell);
            (board, cell)
        };
        moves(word).fold((solved, start), slide).0
    };
    let mut duplicates = Vec::new();
    for suspects in strings.chunk_by(|a, b| a.0 == b.0).filter(|suspects| suspects.len() > 1) {
        let mut boards: Vec<_> = suspects.iter().map(|&(_, word)| (replay(word), word)).collect();
        boards.sort_unstable();
        duplicates.extend(boards.windows(2).filter(|pair| pair[0].0 == pair[1].0).map(|pair| pair[1].1));
    }
    duplicates
}

/// The Aho-Corasick automaton that refuses each `(word, starting cell)` wherever it occurs.
fn matcher(neighbours: &Transitions, refused: &mut [(Word, usize)]) -> Transitions {
    const ABSENT: u32 = PRUNED - 1;
    let roots = neighbours.len();
    let mut trie = vec![[ABSENT; 4]; roots];
    refused.sort_unstable();
    'words: for &(word, start) in &*refused {
        let mut state = start;
        for step in moves(word >> 2) {
            if trie[state][step] == ABSENT {
                trie[state][step] = trie.len() as u32;
                trie.push([ABSENT; 4]);
            }
            match trie[state][step] {
                PRUNED => continue 'words,
                next => state = next as usize,
            }
        }
        trie[state][word as usize % 4] = PRUNED;
    }
    // Breadth first, so a state's longest proper suffix has its row complete before the state does.
    let mut queue: std::collections::VecDeque<(usize, Option<usize>)> =
        (0..roots).map(|root| (root, None)).collect();
    while let Some((state, suffix)) = queue.pop_front() {
        let fallback = suffix.map_or_else(|| neighbours[state], |suffix| trie[suffix]);
        for (next, fallback) in trie[state].iter_mut().zip(fallback) {
            if *next == ABSENT || fallback == PRUNED {
                *next = fallback;
            } else if *next != PRUNED {
                queue.push_back((*next as usize, Some(fallback as usize)));
            }
        }
    }
    renumber(roots, &trie, |state| state)
}

/// The states that the roots reach, breadth first, with those of one class merged.
fn renumber(roots: usize, automaton: &Transitions, class: impl Fn(usize) -> usize) -> Transitions {
    let mut numbers = vec![PRUNED; automaton.len()];
    let mut order: Vec<usize> = (0..roots).collect();
    order.iter().for_each(|&root| numbers[class(root)] = root as u32);
    let mut result = Vec::new();
    while let Some(&state) = order.get(result.len()) {
        result.push(automaton[state].map(|next| {
            if next == PRUNED {
                return PRUNED;
            }
            let number = &mut numbers[class(next as usize)];
            if *number == PRUNED {
                *number = order.len() as u32;
                order.push(next as usize);
            }
            *number
        }));
    }
    result
}

/// Merges the states that have the same cell and accept the same strings (Moore's algorithm).
fn minimise(neighbours: &Transitions, automaton: &Transitions) -> Transitions {
    let roots = neighbours.len();
    let mut classes: Vec<u32> = (0..automaton.len() as u32).collect();
    for (state, row) in automaton.iter().enumerate() {
        for (&next, cell) in
            row.iter().zip(neighbours[classes[state] as usize]).filter(|&(&next, _)| next != PRUNED)
        {
            classes[next as usize] = cell;
        }
    }
    let mut count = roots;
    loop {
        let mut numbers =
            HashMap::with_capacity_and_hasher(automaton.len(), ahash::RandomState::with_seed(0));
        let class_of = |next: u32| classes.get(next as usize).copied().unwrap_or(PRUNED);
        let refine = |(row, &class): (&[u32; 4], &u32)| {
            let fresh = numbers.len() as u32;
            *numbers.entry((class, row.map(class_of))).or_insert(fresh)
        };
        classes = automaton.iter().zip(&classes).map(refine).collect();
        if std::mem::replace(&mut count, numbers.len()) == count {
            return renumber(roots, automaton, |state| classes[state] as usize);
        }
    }
}
