//! Every kernel that this processor has, against a recursive search that finds each distance afresh.

use std::collections::BTreeSet;
use std::sync::Arc;

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use taquin_kernel::{Automaton, Catalogue, Distances, InstructionSet, Layout, NotAPartition, Position, Work};
use taquin_pdb::internal::Unmonitored;
use taquin_pdb::{Table, pruning};
use taquin_state::{Cell, Move, Size};

/// The instruction sets that this processor has, found without asking the kernels.
fn instruction_sets() -> Vec<InstructionSet> {
    let mut sets = vec![InstructionSet::Portable];
    #[cfg(target_arch = "x86_64")]
    if is_x86_feature_detected!("avx2") && is_x86_feature_detected!("bmi2") {
        sets.push(InstructionSet::Avx2);
        sets.extend(is_x86_feature_detected!("avx512bw").then_some(InstructionSet::Avx512));
    }
    sets.extend(cfg!(target_arch = "aarch64").then_some(InstructionSet::Neon));
    sets
}

/// A picture gives each cell its group, and the blank's home a dot.
fn groups(picture: &str) -> Vec<u64> {
    let cells = picture.bytes().filter(|&letter| letter != b'/').enumerate();
    let group =
        |wanted| cells.clone().filter(|&(_, letter)| letter == wanted).map(|(cell, _)| 1 << cell).sum();
    (b'a'..=b'z').map(group).take_while(|&members| members != 0).collect()
}

struct Case {
    size: Size,
    home: usize,
    catalogue: Arc<Catalogue>,
    tables: Vec<Arc<Table>>,
}

/// What a search met. Solutions are the first moves that a node remembers.
#[derive(Debug, Default, PartialEq)]
struct Tree {
    generated: u64,
    solutions: BTreeSet<Vec<Move>>,
}

impl Case {
    fn new(pictures: &[&str]) -> Self {
        let size = Size::new(pictures[0].split('/').count(), pictures[0].find('/').unwrap()).unwrap();
        let home = pictures[0].replace('/', "").find('.').unwrap();
        let partitions: Vec<_> = pictures.iter().map(|picture| groups(picture)).collect();
        let catalogue = Arc::new(Catalogue::new(size, Cell::new(home as u16), &partitions).unwrap());
        let tables = catalogue.patterns().iter().map(|&pattern| Arc::new(Table::build(pattern))).collect();
        Case { size, home, catalogue, tables }
    }

    fn after(&self, labels: &[u16], step: Move) -> Option<Vec<u16>> {
        let blank = labels.iter().position(|&label| usize::from(label) == self.home)?;
        let mut labels = labels.to_vec();
        labels.swap(blank, self.size.neighbour(Cell::new(blank as u16), step)?.index());
        Some(labels)
    }

    fn scramble(&self, steps: usize, random: &mut ChaCha8Rng) -> Vec<u16> {
        let mut labels: Vec<u16> = (0..self.size.cells() as u16).collect();
        let mut path = Vec::new();
        while path.len() < steps {
            let step = Move::ALL[random.random_range(0..4)];
            if let Some(next) = self.after(&labels, step).filter(|_| path.last() != Some(&step.opposite())) {
                labels = next;
                path.push(step);
            }
        }
        labels
    }

    fn estimate(&self, labels: &[u16]) -> usize {
        let mut cell_of = [0; 32];
        labels.iter().zip(0..).for_each(|(&label, cell)| cell_of[usize::from(label)] = cell);
        let catalogue = &self.catalogue;
        let distance =
            |part| self.tables[catalogue.table_of(part)].walk(catalogue.placement(part, &cell_of)).unwrap();
        (0..catalogue.view_count()).map(|view| catalogue.parts_of(view).map(distance).sum()).max().unwrap()
    }

    fn reference(&self, labels: &[u16], moves_left: usize, path: &mut Vec<Move>, tree: &mut Tree) {
        if labels.is_sorted() {
            tree.solutions.insert(path.iter().copied().take(taquin_kernel::REMEMBERED).collect());
            return;
        }
        for step in Move::ALL {
            let Some(child) = self.after(labels, step).filter(|_| path.last() != Some(&step.opposite()))
            else {
                continue;
            };
            tree.generated += 1;
            if self.estimate(&child) < moves_left {
                path.push(step);
                self.reference(&child, moves_left - 1, path, tree);
                path.pop();
            }
        }
    }

    fn check(&self) {
        let layout = Layout::new(&self.catalogue, &self.tables).unwrap();
        let automaton = |length| {
            Automaton::from_bytes(
                self.size,
                &taquin_pdb::internal::complete(pruning::build(self.size, length, &Unmonitored)).unwrap(),
            )
            .unwrap()
        };
        let (lossless, pruned) = (automaton(2), automaton(10));
        let mut random = ChaCha8Rng::seed_from_u64(self.size.cells() as u64);
        let (mut generated, mut solved) = (0, 0);
        for steps in [1, 12, 25, 36, 45, 60, 500] {
            let labels = self.scramble(steps, &mut random);
            let distances = Distances::new(&layout, &labels).unwrap();
            let root = |automaton| Position::root(&layout, automaton, &labels, &distances);
            assert_eq!(root(&lossless).estimate(), self.estimate(&labels));
            for bound in (self.estimate(&labels)..).step_by(2) {
                let mut expected = Tree::default();
                self.reference(&labels, bound, &mut Vec::new(), &mut expected);
                let twin = depth_first(&root(&pruned), bound, InstructionSet::Portable);
                assert_eq!(twin.solutions.first(), expected.solutions.first(), "{labels:?}");
                for instructions in instruction_sets() {
                    self.compare(&depth_first(&root(&lossless), bound, instructions), &expected);
                    self.compare(&depth_first(&root(&pruned), bound, instructions), &twin);
                    self.compare(&fringe(&root(&lossless), bound, instructions), &expected);
                }
                generated += expected.generated;
                solved += usize::from(!expected.solutions.is_empty());
                if let Some(first) = expected.solutions.first().filter(|_| expected.generated < 3000) {
                    // A pass that skips a bound must still find the shorter solutions.
                    for instructions in instruction_sets() {
                        assert!(
                            depth_first(&root(&pruned), bound + 2, instructions).solutions.contains(first)
                        );
                    }
                }
                if !expected.solutions.is_empty() || expected.generated > 3000 {
                    break;
                }
            }
        }
        assert!(
            generated > 2000 && solved >= 3,
            "{generated} nodes and {solved} solved boards test too little"
        );
    }

    /// With more than two views, a kernel may drop some in a subtree, and so search more.
    #[track_caller]
    fn compare(&self, found: &Tree, expected: &Tree) {
        assert_eq!(found.solutions, expected.solutions);
        if self.catalogue.view_count() <= 2 {
            assert_eq!(found.generated, expected.generated);
        } else {
            assert!((expected.generated..=4 * expected.generated).contains(&found.generated));
        }
    }
}

fn depth_first(root: &Position, bound: usize, instructions: InstructionSet) -> Tree {
    let mut search = taquin_kernel::depth_first(root, bound, instructions);
    assert_eq!(search.instructions(), instructions);
    let (mut work, mut tree) = (Work::default(), Tree::default());
    while !search.is_done() {
        let mut found = Vec::new();
        work += search.advance(1000, &mut found);
        tree.solutions.extend(found.iter().map(|trace| trace.moves().collect()));
    }
    Tree { generated: work.generated, ..tree }
}

/// Its iterations up to the bound together generate what one pass at the bound does.
fn fringe(root: &Position, bound: usize, instructions: InstructionSet) -> Tree {
    let mut search = taquin_kernel::fringe(root, root.estimate(), instructions);
    let (mut tree, mut found) = (Tree::default(), Vec::new());
    for iteration in 0..=(bound - root.estimate()) / 2 {
        if iteration > 0 {
            assert!(search.raise_bound());
        }
        while let Some(work) = search.expand(true, &mut found) {
            tree.generated += work.generated;
            tree.solutions.extend(found.drain(..).map(|trace| trace.moves().collect()));
        }
    }
    tree
}

#[test]
fn the_15_puzzle_in_tables_of_seven_and_eight_tiles() {
    Case::new(&[".aaa/aaaa/bbbb/bbbb"]).check();
}

#[test]
fn the_24_puzzle_in_two_views() {
    Case::new(&[".aabb/aabbb/aabcc/dddcc/dddcc"]).check();
}

#[test]
fn sixteen_views_on_more_than_sixteen_tables() {
    Case::new(&[
        ".aaa/bbcc/bbcc/bbcc",
        ".aab/aabb/ccbd/ccdd",
        ".abb/aabb/accc/dddc",
        ".aaa/bbbb/cccc/dddd",
        ".abb/aacb/dccb/dddc",
        ".aaa/abbb/ccdb/ccdd",
        ".abc/aabc/dabc/ddbc",
        ".aab/cabb/ccdb/cddd",
    ])
    .check();
}

#[test]
fn more_than_two_views() {
    Case::new(&[".aaa/bbcc/bbcc/bbcc", ".aab/aabb/ccbd/ccdd", ".abb/aabb/accc/dddc"]).check();
    Case::new(&[".aa/aaa/bbb/bbb", ".ab/aab/abb/abb", ".aa/baa/bba/bba"]).check();
}

#[test]
fn one_view_and_a_blank_in_the_middle() {
    Case::new(&["aaa/a.b/bbb/ccc/ccc"]).check();
}

#[test]
fn three_parts_and_other_packings() {
    Case::new(&[".aaa/bbcc/bbcc/bbcc"]).check();
    Case::new(&[".aaa/aaab/bbbb/bccc/cccc"]).check();
    Case::new(&[".aabb/aabbb/ccdee/ccdee/cddde"]).check();
}

#[test]
fn a_part_of_nine_tiles() {
    Case::new(&[".aa/aaa/aab/aab"]).check();
}

#[test]
fn more_parts_than_a_status_and_more_tables_than_a_vector_holds() {
    Case::new(&[".aabc/defgh/ijklm/nopqr/stuuu"]).check();
}

#[test]
fn a_view_that_is_no_partition_is_refused() {
    let size = Size::square(3).unwrap();
    let covered = groups(".aa/aab/bbb");
    for groups in
        [vec![], groups(".aa/aab/bb."), vec![covered[0], covered[1] | 2], vec![covered[0] | 1, covered[1]]]
    {
        assert_eq!(Catalogue::new(size, Cell::new(0), &[groups]).unwrap_err(), NotAPartition);
    }
}

#[test]
fn a_layout_takes_only_its_catalogues_tables() {
    let (case, other) = (Case::new(&[".aa/aab/bbb"]), Case::new(&[".aa/abb/bbb"]));
    assert!(Layout::new(&case.catalogue, &other.tables).is_none());
    assert!(Layout::new(&case.catalogue, &case.tables[1..]).is_none());
}
