//! Sizes, and rules that taquin lacks.

use super::*;

#[test]
fn a_size_is_obeyed() {
    all_give(
        &["$W"],
        &[
            "Size: 2x8\n$_W",
            "SIZE = 2 X 8\n$_W",
            "size 2×8\n\n$_W",
            "Dimensions: 2 by 8\n$_W",
            "Board size: 2, 8\n$_W",
            "Size:\n2x8\n$_W",
            "Size (width x height): 8x2\n$_W",
            "size: 8 columns, 2 rows\n$_W",
            "rows: 2\ncols: 8\n$_W",
            "width=8 height=2\n$_W",
            "rows 2\ncolumns 8\n$_W",
            "Width: 8\n$_W",
            "2 8\n$_W",
            "2 x 8\n$_W",
            "# 2 rows and 8 columns\n$_W",
            "2x8: $_W",
            "2x8 $_W",
            "2x8,$,W",
            "size,2x8\n$_W",
            "Puzzle (2x8): $_W",
            "# 2x8\n$_W",
            "# rows: 2, cols: 8\n$_W",
            "$_W # 2x8",
            "size=2x8 tiles=$_W",
            "tiles: $_W, size: 2x8",
            "shape = (2, 8)\ntiles = [$,W]",
            "int board[2][8] = {$,W};",
            "np.array([$,W]).reshape(2, 8)",
            r#"{"tiles": [$,W], "size": [2, 8]}"#,
            r#"{"width": 8, "height": 2, "tiles": [$,W]}"#,
            r#"{"size": {"cols": 8, "rows": 2}, "tiles": "$_W"}"#,
            r#"{"w": 8, "h": 2, "tiles": [$,W]}"#,
            "rows,cols,tiles\n2,8,$_W",
        ],
    );
    expect(&[
        ("Size: 2x8\n$_W\n$_W\n$_A\n7 $_W", &["$W", "$W", "$A", "7=$W"]),
        ("Size: 2x8\n$_W\nSize: 4\n$_W", &["$W", "9 1 3 5/6 13 15 7/10 11 0 2/4 12 14 8"]),
        ("Size: 8\n$A\nSize: 9\n$A\nsize: 3\n$A", &["$A"; 3]),
        ("2x8 puzzle\n$_W", &["2x8 puzzle=$W"]),
        ("Size: large\n$A", &["!line 1: \"large\" is not a size"]),
        ("# size: two by eight\n$_W", &["!line 1: \"two by eight\" is not a size"]),
        ("tiles: $_W\nsize: 2x8\n\ntiles: $_A\nsize: 3", &["$W", "$A"]),
        ("Size: 4\n$A", &["!line 2: the board is 3x3, but the size given is 4"]),
        ("Size: 300x2\n$A", &["!line 1: a board of 300x2 is out of range"]),
        ("8x2:$,W", &["!line 1: 8x2 may be rows by columns, or width by height"]),
        ("3x3:$,A", &["$A"]),
        ("$A\nSize: 2x8", &["$A", "!line 2: no board follows this size"]),
    ]);
}

#[test]
fn numbers_that_mean_something_else_are_refused() {
    for text in [
        "positions:\n$_A",
        "The position of each tile\n$_A",
        "# tile positions\n$_A",
        "# column-major\n$_A",
        r#"{"positions": [$,A]}"#,
        r#"{"board": "$A", "goal_positions": [$,G]}"#,
        "id,tile_locations\n1,$_A",
    ] {
        let items = read(BoardReader::new(expand(text).as_bytes()));
        assert!(matches!(&items[..], [error] if error.contains("the tiles' positions")), "{text}: {items:?}");
    }
    all_give(&["$A"], &["Starting position:\n$|A", "# 100 random positions\n$A"]);
}

#[test]
fn a_setting_in_an_odd_place_is_obeyed_or_reported() {
    all_give(&["$W"], &["2 rows x 8 cols\n$_W", "#define ROWS 2\n#define COLS 8\n$_W", "$_W (2x8)"]);
    expect(&[
        (
            "id,board\n1,$_W,2x8\n2,$A,snail",
            &["!line 2: the row has 3 cells", "!line 3: the row has 3 cells"],
        ),
        ("id,board\n1,$A,$G", &["!line 2: the row has 3 cells"]),
        (r#"{"config": {"goal": "snail"}, "boards": ["$A"]}"#, &["$A>snail"]),
        (r#"{"board": [$,A], "order": "column-major"}"#, &["!line 1: the numbers are said to be"]),
    ]);
}

#[test]
fn a_size_is_found_under_other_keys() {
    for size in [
        r#""nrows": 2, "ncols": 8"#,
        r#""numRows": 2"#,
        r#""n": 2, "m": 8"#,
        r#""dims": [2, 8]"#,
        r#""type": "2x8""#,
    ] {
        expect(&[(&format!(r#"{{{size}, "tiles": [$,W]}}"#), &["$W"])]);
    }
    expect(&[("n,m,board\n2,8,$_W", &["$W"])]);
}
