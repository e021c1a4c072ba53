//! Any bytes as a table file, and then look-ups in whatever is accepted: no panic and no endless walk.
//!
//! Random bytes never pass the checksums. So the input is also taken as edits to a sound file, which
//! must then be refused, and again with the checksums made to fit, as `docs/file-formats.md` gives them.

#![no_main]

use std::sync::LazyLock;

use libfuzzer_sys::fuzz_target;
use taquin_pdb::{Pattern, Table};
use taquin_state::{Cell, Size};
use twox_hash::XxHash3_64;

const HEADER: usize = 128;
const PAGE: usize = 4096;

static SOUND: LazyLock<Vec<Vec<u8>>> = LazyLock::new(|| {
    let patterns: [(usize, usize, &[u16]); 5] = [
        (2, 2, &[1, 2, 3]),
        (2, 3, &[1, 4]),
        (3, 3, &[1, 2, 4, 5]),
        (4, 4, &[1, 5, 6]),
        (3, 4, &[1, 2, 3, 5, 6]),
    ];
    let file = |(rows, cols, homes): (usize, usize, &[u16])| {
        let homes = homes.iter().copied().map(Cell::new);
        let pattern = Pattern::new(Size::new(rows, cols).unwrap(), homes, Cell::new(0)).unwrap();
        let mut file = Vec::new();
        Table::build(pattern).write_to(&mut file).unwrap();
        file
    };
    patterns.map(file).into()
});

fn look_up(file: &[u8], choices: &[u8]) {
    let Ok(table) = Table::from_bytes(file) else { return };
    let pattern = table.pattern();
    assert_eq!(table.distance(&pattern.homes().collect::<Vec<_>>(), pattern.blank()), Some(0));
    let mut cells: Vec<Cell> = pattern.size().iter().collect();
    let count = cells.len();
    for (turn, &choice) in choices.iter().take(16).enumerate() {
        cells.swap(turn % count, usize::from(choice) % count);
        table.distance(&cells[..pattern.tile_count()], cells[count - 1]);
        table.distance(&cells[..pattern.tile_count()], Cell::new(choice.into()));
    }
}

fn sealed(header: &[u8], payload: &[u8]) -> Vec<u8> {
    let sum = |bytes: &[u8]| XxHash3_64::oneshot(bytes).to_le_bytes();
    let directory: Vec<u8> = payload.chunks(PAGE).flat_map(sum).collect();
    let mut file = [header, &directory, payload].concat();
    file[16..24].copy_from_slice(&(payload.len() as u64).to_le_bytes());
    file[112..120].copy_from_slice(&sum(&directory));
    let header_sum = sum(&file[..120]);
    file[120..HEADER].copy_from_slice(&header_sum);
    file
}

fuzz_target!(|bytes: &[u8]| {
    look_up(bytes, bytes);
    let [which, low, high, edits @ ..] = bytes else { return };
    let sound = &SOUND[usize::from(*which) % SOUND.len()];
    let mut file = sound.clone();
    for &[low, high, value] in edits.as_chunks().0 {
        file[usize::from(u16::from_le_bytes([low, high])) % sound.len()] = value;
    }
    assert_eq!(Table::from_bytes(&file).is_ok(), &file == sound);

    let length = u64::from_le_bytes(sound[16..24].try_into().unwrap()) as usize;
    let mut payload = file[sound.len() - length..].to_vec();
    if *which >= 128 {
        payload.resize(usize::from(u16::from_le_bytes([*low, *high])), *which);
    }
    look_up(&sealed(&file[..HEADER], &payload), edits);
});
