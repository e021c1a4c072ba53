//! `taquin render`. The pictures are read back as a viewer would play them.

mod common;

use std::collections::BTreeSet;

use common::taquin;
use roxmltree::{Document, Node};
use taquin_engine::{Board, Move, Notation, Size};

const BOARD: &str = "4 1 3/7 2 6/0 5 8";

fn render(args: &[&str]) -> String {
    let run = taquin(&[&["render"], args].concat()).run();
    assert_eq!(run.code, 0, "{run:?}");
    run.stdout
}

fn point(text: &str) -> (i64, i64) {
    let (x, y) = text.trim_start_matches("translate(").trim_end_matches(')').split_once(' ').unwrap();
    (x.parse().unwrap(), y.parse().unwrap())
}

fn child<'a>(node: Node<'a, 'a>, name: &str) -> Option<Node<'a, 'a>> {
    node.children().find(|child| child.has_tag_name(name))
}

fn tiles<'a>(svg: &'a Document<'a>) -> impl Iterator<Item = (u16, Node<'a, 'a>)> {
    let groups = svg.descendants().filter(|node| node.has_attribute("transform"));
    groups.filter_map(|node| Some((child(node, "text")?.text()?.parse().ok()?, node)))
}

/// The key frames, in seconds, of an element's attribute.
fn frames<'a>(node: Node<'a, 'a>, attribute: &str) -> Vec<(f64, &'a str)> {
    let Some(animation) = node.children().find(|child| child.attribute("attributeName") == Some(attribute))
    else {
        return vec![(0.0, node.attribute(attribute).unwrap_or("1"))];
    };
    let list = |name| animation.attribute(name).unwrap().split(';');
    let seconds: f64 = animation.attribute("dur").unwrap().trim_end_matches('s').parse().unwrap();
    let times: Vec<f64> = list("keyTimes").map(|time| time.parse().unwrap()).collect();
    // A browser ignores an animation that breaks any of these rules.
    assert!(times[0] == 0.0 && times.is_sorted() && times.len() == list("values").count());
    if animation.attribute("calcMode") == Some("spline") {
        assert!(times.last() == Some(&1.0) && list("keySplines").count() == times.len() - 1);
    }
    times.into_iter().map(|time| time * seconds).zip(list("values")).collect()
}

fn value_at<'a>(frames: &[(f64, &'a str)], seconds: f64) -> &'a str {
    frames[frames.partition_point(|(time, _)| *time <= seconds) - 1].1
}

/// The boards that the picture shows at these moments.
fn boards_at(svg: &Document<'_>, size: Size, moments: &[f64]) -> Vec<Board> {
    let tiles: Vec<_> = tiles(svg).map(|(number, node)| (number, frames(node, "transform"))).collect();
    let board_at = |&seconds: &f64| {
        let places: Vec<_> =
            tiles.iter().map(|(number, frames)| (*number, point(value_at(frames, seconds)))).collect();
        let xs: BTreeSet<i64> = places.iter().map(|(_, (x, _))| *x).collect();
        let ys: BTreeSet<i64> = places.iter().map(|(_, (_, y))| *y).collect();
        let number =
            |place| places.iter().find(|(_, other)| *other == place).map_or(0, |(number, _)| *number);
        Board::new(size, ys.iter().flat_map(|&y| xs.iter().map(move |&x| number((x, y))))).unwrap()
    };
    moments.iter().map(board_at).collect()
}

/// Checks the board and the counter between every two moves, at the default speed.
fn assert_plays(svg: &str, board: &Board, moves: &[Move]) {
    let svg = Document::parse(svg).unwrap();
    let moments: Vec<f64> = (0..=moves.len()).map(|done| 0.97 + 0.3 * done as f64).collect();
    let mut caption: Vec<_> = svg.descendants().filter(|node| node.attribute("y") == Some("16")).collect();
    caption.sort_by_key(|text| text.attribute("x").unwrap().parse::<i64>().unwrap());
    let caption: Vec<_> =
        caption.iter().map(|&text| (text.text().unwrap(), frames(text, "opacity"))).collect();
    let mut expected = board.clone();
    for (done, shown) in boards_at(&svg, board.size(), &moments).into_iter().enumerate() {
        assert_eq!(shown, expected, "after {done} moves");
        let visible = caption.iter().filter(|(_, frames)| value_at(frames, moments[done]) == "1");
        assert_eq!(visible.map(|(text, _)| *text).collect::<String>(), format!("{done}/ {}", moves.len()));
        expected.apply(moves.get(done..=done).unwrap_or_default()).unwrap();
    }
}

#[test]
fn a_still_picture_shows_its_board_even_if_unsolvable() {
    for text in ["2 1/3 0", "5 0 1 2/4 3 7 6", BOARD] {
        let (svg, board) = (render(&[text]), text.parse::<Board>().unwrap());
        assert!(!svg.contains("<animate"));
        assert_eq!(boards_at(&Document::parse(&svg).unwrap(), board.size(), &[0.0]), [board]);
    }
}

#[test]
fn an_animation_shows_each_board_in_turn() {
    let board: Board = BOARD.parse().unwrap();
    let svg = render(&[BOARD, "--solution", "UURDDR"]);
    assert_plays(&svg, &board, &Notation::Blank.read("UURDDR", &board).unwrap());
    assert_eq!(svg, render(&[BOARD, "--solve"]));
    assert_eq!(svg, render(&[BOARD, "--solution", "7 4 1 2 5 8", "--moves", "numbers"]));
    assert!(render(&[BOARD, "--solve", "--move-time", "1s"]).contains(r#"dur="9.500s""#));
}

#[test]
fn the_longest_animation_keeps_time() {
    let (board, text) = ("1 2/3 0".parse::<Board>().unwrap(), "ULDR".repeat(2499) + "UDLR");
    let svg = render(&["1 2/3 0", "--solution", &text]);
    assert_plays(&svg, &board, &Notation::Blank.read(&text, &board).unwrap());
    let run = taquin(&["render", "1 2/3 0", "--solution", &(text + "U")]).run();
    assert!(run.code == 2 && run.stderr.contains("10001 moves are too many"), "{run:?}");
}

#[test]
fn the_tiles_of_a_goal_row_share_a_colour() {
    let svg = render(&[BOARD, "--goal", "snail"]);
    let svg = Document::parse(&svg).unwrap();
    let colour =
        |number| child(tiles(&svg).find(|tile| tile.0 == number).unwrap().1, "rect")?.attribute("fill");
    assert_eq!([colour(8), colour(7)], [colour(4), colour(5)]);
    assert_eq!(BTreeSet::from([1, 8, 7].map(colour)).len(), 3);
}

#[test]
fn a_name_that_promises_another_format_is_refused() {
    let directory = tempfile::tempdir().unwrap();
    for (command, name) in [("render", "b.png"), ("render", "b.PDF"), ("compare", "chart.jpg")] {
        let path = directory.path().join(name);
        let run = taquin(&[command, BOARD, "--output", path.to_str().unwrap()]).run();
        assert!(run.code == 2 && run.stderr.contains("only SVG is written") && !path.exists(), "{run:?}");
    }
}

#[test]
fn a_refusal_leaves_the_output_alone() {
    let directory = tempfile::tempdir().unwrap();
    let path = directory.path().join("picture.svg");
    std::fs::write(&path, "mine").unwrap();
    let run = |args: &[&str]| taquin(&[&["render", "--output", path.to_str().unwrap()], args].concat()).run();
    let refusals: [(&[&str], i32, &str); 5] = [
        (&["1 1/2 0"], 2, "tile 1 appears twice"),
        (&[BOARD, "--solution", "UUU"], 2, "move 3"),
        (&[BOARD, "--goal", "1 2/3 0"], 2, "the goal is 2x2"),
        (&[BOARD, "--solve", "--move-time", "0"], 2, "from 10ms to 1m"),
        (&["2 1/3 0", "--solve"], 1, "unsolvable"),
    ];
    for (args, code, cause) in refusals {
        let run = run(args);
        assert!(run.code == code && run.stderr.contains(cause), "{run:?}");
        assert_eq!(std::fs::read_to_string(&path).unwrap(), "mine");
    }
    let unfinished = run(&[BOARD, "--solution", "UU"]);
    assert!(unfinished.code == 1 && unfinished.stderr.contains("do not reach the goal"), "{unfinished:?}");
    assert!(std::fs::read_to_string(&path).unwrap().contains("and 2 moves"));
}
