//! The *members* of a goal that many boards meet: those boards. Only the half that a board can reach is of use.

use taquin_state::{Board, Cell, Size, Tile};

use crate::colouring::Colouring;

/// Matching alike tiles to their cells takes the square of their number. It is done where their number times the
/// board's cells is at most this.
const MATCHING_WORK: usize = 1 << 18;

/// Every member that `board` can reach. They are few.
pub(crate) fn all(goal: &Colouring, board: &Board) -> Vec<Board> {
    let (counted, free): (Vec<usize>, Vec<usize>) =
        (0..goal.wanted.len()).partition(|&cell| goal.wanted[cell].is_some());
    // The free cells come last, and take whatever is left.
    let cells = [counted, free].concat();
    let (mut tiles, mut members) = (board.tiles().to_vec(), Vec::new());
    fill(goal, &cells, &mut tiles, &mut |tiles| members.push(arranged(goal.size, tiles)));
    members.retain(|member| board.has_parity_of(member));
    members
}

/// Visits each way to order the tiles on `cells` so that every one of them has what it asks for.
fn fill(goal: &Colouring, cells: &[usize], tiles: &mut [Tile], visit: &mut impl FnMut(&[Tile])) {
    let Some((&cell, later)) = cells.split_first() else { return visit(tiles) };
    for &source in cells {
        if goal.wanted[cell].is_none_or(|colour| colour == goal.colour(tiles[source])) {
            tiles.swap(cell, source);
            fill(goal, later, tiles, visit);
            tiles.swap(cell, source);
        }
    }
}

/// A member that `board` can reach, in which tiles have stayed near their cells. Some member can be reached.
pub(crate) fn nearby(goal: &Colouring, board: &Board) -> Board {
    let size = goal.size;
    let mut of_group = vec![Vec::new(); goal.groups.len()];
    let mut left_over = Vec::new();
    for (cell, tile) in board.tiles().iter().enumerate().filter(|(_, tile)| !tile.is_blank()) {
        goal.group_of(goal.colour(*tile)).map_or(&mut left_over, |group| &mut of_group[group]).push(cell);
    }
    let mut tiles = vec![Tile::BLANK; size.cells()];
    let mut place = |sources: Vec<usize>, homes: &[usize]| -> Vec<usize> {
        let sources = matched(size, sources, homes);
        homes.iter().zip(&sources).for_each(|(&home, &source)| tiles[home] = board.tiles()[source]);
        sources[homes.len()..].to_vec()
    };
    for (group, sources) in goal.groups.iter().zip(of_group) {
        left_over.extend(place(sources, &group.homes));
    }
    let blank = goal.blank_home.unwrap_or_else(|| farthest_free_cell(goal));
    let free: Vec<usize> =
        (0..size.cells()).filter(|&cell| goal.wanted[cell].is_none() && cell != blank).collect();
    place(left_over, &free);

    let member = arranged(size, &tiles);
    if board.has_parity_of(&member) {
        return member;
    }
    // Exchanging two tiles that may take each other's cells changes the parity.
    let alike = goal.groups.iter().find(|group| group.tiles > 1).map(|group| {
        let mut cells = (0..size.cells()).filter(|&cell| goal.colour(tiles[cell]) == group.colour);
        [cells.next_back(), cells.next_back()].map(|cell| cell.expect("the group has two tiles"))
    });
    match free.last_chunk().copied().or(alike) {
        Some([a, b]) => tiles.swap(a, b),
        // There is just one other member, with the blank and a tile exchanged.
        None => tiles.swap(blank, free[0]),
    }
    arranged(size, &tiles)
}

/// The constructive solver ends at the blank's home, so it should lie far from the cells that count.
fn farthest_free_cell(goal: &Colouring) -> usize {
    let place = |cell: usize| goal.size.row_col(Cell::new(cell as u16));
    let homes = goal.groups.iter().flat_map(|group| &group.homes).map(|&home| place(home));
    let (rows, cols) = homes.fold((0, 0), |(rows, cols), (row, col)| (rows + row, cols + col));
    let count = goal.homes();
    let from_centre =
        |&cell: &usize| (place(cell).0 * count).abs_diff(rows) + (place(cell).1 * count).abs_diff(cols);
    let free = (0..goal.wanted.len()).filter(|&cell| goal.wanted[cell].is_none());
    free.max_by_key(from_centre).expect("the blank has a cell")
}

/// Orders `sources` so that the first of them go to `homes`, until no exchange of two shortens their ways.
fn matched(size: Size, mut sources: Vec<usize>, homes: &[usize]) -> Vec<usize> {
    // Squares favour ways of equal length, which cross less.
    let cost = |source: usize, index: usize| {
        homes
            .get(index)
            .map_or(0, |&home| size.distance(Cell::new(source as u16), Cell::new(home as u16)).pow(2))
    };
    let count = sources.len();
    let mut has_changed = count * size.cells() <= MATCHING_WORK;
    while std::mem::take(&mut has_changed) {
        for (a, b) in (0..homes.len()).flat_map(|a| (a + 1..count).map(move |b| (a, b))) {
            if cost(sources[a], b) + cost(sources[b], a) < cost(sources[a], a) + cost(sources[b], b) {
                sources.swap(a, b);
                has_changed = true;
            }
        }
    }
    sources
}

fn arranged(size: Size, tiles: &[Tile]) -> Board {
    Board::new(size, tiles.iter().map(|tile| tile.number())).expect("every tile has one cell")
}
