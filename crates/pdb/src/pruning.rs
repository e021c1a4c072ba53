//! Builds the automaton that prunes duplicate move strings (Taylor and Korf, 1993).
//!
//! It refuses a string only if part of it is a *duplicate*: a shorter string, or an equally long one that
//! is earlier in the order U, L, R, D, has the same effect from the same cell. The first of a board's
//! shortest solutions holds no duplicate, so every such automaton accepts it.

use std::hash::Hash;
use std::sync::atomic::{AtomicUsize, Ordering};

use hashbrown::HashMap;
use taquin_state::{Cell, Move, Packed, Size, State};

use crate::monitor::{Interrupted, Monitor};
use crate::pauses::Pauses;
use crate::storage::buffer::Buffer;

/// A state's successor for each move, or `PRUNED`. State `c` starts a string with the blank in cell `c`.
type Transitions = Vec<[u32; 4]>;
pub const PRUNED: u32 = u32::MAX;

/// Each round lists only the strings that the rounds before it allow.
const ROUND: usize = 6;
/// A thread takes this many states at a time.
const TASK_STATES: usize = 1 << 13;

/// Two bits a move, the first highest, under a leading 1; so numeric order is by length, then by moves.
type Word = u64;

fn moves(word: Word) -> impl Iterator<Item = usize> {
    (0..word.ilog2() / 2).rev().map(move |place| (word >> (2 * place) & 3) as usize)
}

/// Builds, on the current rayon pool, the automaton for the duplicates of up to `length` moves, at most
/// 20, on a board of at most 25 cells. The payload has each state's four successors, little-endian.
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
        automaton = minimise(&neighbours, &matcher, limit, monitor.pauses()).await;
        monitor.pauses().after_piece().await;
    }
    let mut payload = Buffer::zeroed(size_of_val(&automaton[..]))?;
    for (bytes, next) in payload.as_chunks_mut().0.iter_mut().zip(automaton.as_flattened()) {
        *bytes = next.to_le_bytes();
    }
    Ok(payload)
}

/// The allowed strings from `start` that reach the same board as an earlier one. If the two share their first or
/// last move, the rest is a duplicate already, and the string is left out.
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
    // Each is a word, under as much of its board's hash as there is room for.
    let word_bits: Word = (2 << (2 * limit)) - 1;
    let mut strings: Vec<u64> = Vec::new();
    let mut stack = vec![(1 as Word, solved, start, start as u32)];
    while let Some((word, board, blank, state)) = stack.pop() {
        strings.push(hash(board) & !word_bits | word);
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
    strings.sort_unstable();
    // A hash only suggests duplicates; replaying them is the proof.
    let replay = |word| {
        let slide = |(mut board, blank): (Packed<u128>, usize), step: usize| {
            let cell = neighbours[blank][step] as usize;
            board.swap(blank, cell);
            (board, cell)
        };
        moves(word).fold((solved, start), slide).0
    };
    let share_an_end = |twin: Word, word: Word| {
        twin > 1 && (twin % 4 == word % 4 || moves(twin).next() == moves(word).next())
    };
    let mut duplicates = Vec::new();
    for suspects in strings.chunk_by(|a, b| a ^ b <= word_bits) {
        for (index, word) in suspects.iter().map(|string| string & word_bits).enumerate().skip(1) {
            let earlier = suspects[..index].iter().map(|string| string & word_bits);
            let has_twin = |sharing: bool| {
                let mut candidates = earlier.clone().filter(|&twin| share_an_end(twin, word) == sharing);
                candidates.any(|twin| replay(twin) == replay(word))
            };
            if has_twin(false) && !has_twin(true) {
                duplicates.push(word);
            }
        }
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

/// Merges the states that have the same cell and accept the same strings (Moore's algorithm). No refused string
/// is longer than `length`, so two states that differ do so within that many moves.
async fn minimise(
    neighbours: &Transitions,
    automaton: &Transitions,
    length: usize,
    pauses: &Pauses,
) -> Transitions {
    let mut cells: Vec<u32> = (0..automaton.len() as u32).collect();
    for (state, row) in automaton.iter().enumerate() {
        for (&next, cell) in
            row.iter().zip(neighbours[cells[state] as usize]).filter(|&(&next, _)| next != PRUNED)
        {
            cells[next as usize] = cell;
        }
    }
    // The rounds hash a state's future, which needs no dictionary and so suits threads.
    let hasher = ahash::RandomState::with_seed(0);
    let mut hashes: Vec<u64> = cells.iter().map(|&cell| cell.into()).collect();
    let mut deeper = hashes.clone();
    for _ in 0..length {
        let refine = |(rows, deeper): (&[[u32; 4]], &mut [u64])| {
            let hash_of = |next: u32| hashes.get(next as usize).copied().unwrap_or(u64::MAX);
            for (row, hash) in rows.iter().zip(deeper) {
                let [up, left, right, down] = row.map(hash_of);
                *hash = hasher.hash_one((up, left, right, down));
            }
        };
        let tasks = automaton.chunks(TASK_STATES).zip(deeper.chunks_mut(TASK_STATES));
        pauses.map::<_, _, ()>(tasks.collect(), refine).await;
        std::mem::swap(&mut hashes, &mut deeper);
    }
    // Hashes only suggest the classes. A round that splits none is the proof.
    let (mut classes, mut count) = numbered(cells.into_iter().zip(hashes));
    loop {
        let class_of = |next: u32| classes.get(next as usize).copied().unwrap_or(PRUNED);
        let (refined, refined_count) =
            numbered(classes.iter().zip(automaton.iter().map(|row| row.map(class_of))));
        if refined_count == count {
            return renumber(neighbours.len(), automaton, |state| classes[state] as usize);
        }
        (classes, count) = (refined, refined_count);
    }
}

/// A number for each key, the same for equal ones, and how many differ.
fn numbered<K: Eq + Hash>(keys: impl Iterator<Item = K>) -> (Vec<u32>, usize) {
    let mut numbers = HashMap::with_hasher(ahash::RandomState::with_seed(0));
    let number = |key| {
        let fresh = numbers.len() as u32;
        *numbers.entry(key).or_insert(fresh)
    };
    (keys.map(number).collect(), numbers.len())
}
