//! Tables and objects.

use super::*;

#[test]
fn columns_are_read_by_their_header() {
    all_give(
        &["p=$A>$G", "q=$B>snail"],
        &[
            "id,board,goal\np,$A,$G\nq,$B,snail",
            "Goal State;Name;Start State\n$G;p;$A\n;;\nSnail;q;$B\n",
            "# id\tsize\tgoal\ttiles\toptimal\np\t3x3\t$_G\t$_A\t2\n# a remark\nq\t3x3\tsnail\t$_B\t8",
            "Boards\n\nid, start, end\np, \"$,A\", \"$,G\"\nid, start, end\nq, \"$[B\", snail",
            "\"id\",\"board\",\"goal\",\"\"\n\"p\",\"$|A\",\"$|G\",\"\"\n\"q\",\"$B\",\"snail\",\"\"",
            "| name | board | goal |\n|---|---|---|\n| p | $A | $G |\n| q | $B | snail |",
            "puzzle,tiles,target\np,123406758,123804765\nq,413726058,snail",
            "id,board,goal,status,length,moves,reason\np,$A,$G,optimal,4,5 8 7 4,\nq,$B,snail,unsolvable,,,\"a, b\"",
            "id,note,board,end,goal\np,\"two\nlines, (#1\",$A,2024-01-05 12:30:00,$G\nq,1 2 3 4 5 5,$B,,snail",
            "name,t1,t2,t3,t4,t5,t6,t7,t8,t9,goal,n\np,$,A,$G,5\nq,$,B,snail,6",
            "id,board,goal\np,$A,$G\n\ngoal,name,tiles\nsnail,q,$B",
        ],
    );
    expect(&[
        (
            "name,board\nKorf #1,$A\n#2,$B\n#a,$A\nend,$B\ngoal,$A",
            &["Korf #1=$A", "#2=$B", "#a=$A", "end=$B", "goal=$A"],
        ),
        ("name,board\nsize: 3,$A\n=A1+1,$B\n{x},$A", &["size: 3=$A", "=A1+1=$B", "{x}=$A"]),
        ("name,board\n# p,$A\nq,$B", &["# p=$A", "q=$B"]),
        ("name,board\n//b,$A\n# 1,$B\n# a remark, and no row", &["//b=$A", "# 1=$B"]),
        ("name,a,b,c,d,e,f,g,h,i,goal\np,$,A,$G", &["!line 2"]),
        ("id,board,goal\n\"a\nb\",$A,$G", &["a\nb=$A>$G"]),
        ("board,goal\n$A,$G\n# name, date\n$B,$G", &["$A>$G", "$B>$G"]),
        ("#,board\n1,$A", &["1=$A"]),
        ("date,board\n1/5/2024,$A", &["$A"]),
        ("name,board\np,$,A\nqq,$[B\n\n1 2\n3 0", &["p=$A", "qq=$B", "1 2/3 0"]),
        ("s0,s1,s2,s3,goal0,goal1,goal2,goal3\n1,0,3,2,0,1,2,3", &["1 0/3 2>0 1/2 3"]),
        ("board,goal\n$A,", &["$A"]),
        (
            "name,board\nfirst,\nsecond,lost\nPuzzle 3,n/a\nq,$B",
            &["!line 2: the row holds no board", "!line 3", "!line 4", "q=$B"],
        ),
        (
            "board,goal\n$A,spiral\n1 2/3 0,1 1/2 0",
            &["!line 2: \"spiral\" is not a goal", "!line 3: in the goal, tile 1"],
        ),
        ("size,board\n2x8,$A", &["!line 2: the board is 3x3, but the size given is 2x8"]),
        ("board,soll\n$A,$G\n$B,$G", &["$A", "$B", "?line 2: \"soll\" is not read"]),
        (
            "board,note\n$A,\"5 inch\n$B,x",
            &["!line 2: a quote is never closed, so nothing up to line 2", "$B"],
        ),
        ("board,note\n$A,\"5 inch\n$B,6\"\n$A,", &["!line 2: a quote is never closed", "$B", "$A"]),
        ("board,is_goal\n$A,False", &["$A"]),
        ("rows,cols,tiles\n-,-,-\n2,8,$_W", &["!line 2", "$W"]),
        ("name,board", &[]),
    ]);
}

#[test]
fn objects_are_read_by_their_keys() {
    all_give(
        &["7=$A>$G"],
        &[
            r#"{"id": 7, "board": "$A", "goal": "$G", "status": "optimal", "moves": "5 8 7 4"}"#,
            r#"{"goal": $[G, "start": $[A, "id": "7", "note": "} #1 \" {", "tags": [1, 2, 3, 4, 4]}"#,
            "{\n  \"name\": \"7\",\n  \"initialState\": [\n    $,A\n  ],\n  \"goalState\": $[G\n}\n",
            r#"[{"index": 7, "tiles": "1 2 3\n4 0 6\n7 5 8", "target": "1 2 3\/8 0 4\/7 6 5", "size": null}]"#,
            r#"{"version": 2, "puzzles": [{"id": 7, "board": $[A}], "goal": "$G"}"#,
            r#"{"data": [{"id": 7, "start": {"tiles": $[A}, "goal": {"tiles": $[G}}]}"#,
            r#"{"7": {"board": $[A, "goal": $[G}}"#,
            "{'id': 7, 'start': $[A, 'goal': ($,G), 'size': None}",
            "const puzzle = {\n  id: 7, // the first\n  start: $[A,\n  goal: $[G,\n};",
            "{\"id\": 7, \"board\": $[A, \"goal\": $[G,}",
        ],
    );
    expect(&[
        ("[\n  {\n \"board\": \"$A\"\n  },\n  {\n \"board\": \"$B\"\n  }\n]", &["$A", "$B"]),
        (r#"{"board": "$A"}{"board": "$B"}, {"board": 123406758}"#, &["$A", "$B", "$A"]),
        (r#"["$A", "$_B", "123406758"]"#, &["$A", "$B", "$A"]),
        (r#"["1 2 3", "4 0 6", "7 5 8"]"#, &["$A"]),
        (r#"{"easy": $[A, "hard": "$B"}"#, &["easy=$A", "hard=$B"]),
        (r#"{"boards": [[$,W], [$,W]], "size": "2x8"}"#, &["$W", "$W"]),
        ("{\"board\": \"1 2 3/4\n{\"board\": \"$B\"}", &["!line 1: a bracket is never closed", "$B"]),
        ("[{\"board\": \"$A\"},\n{\"board\": \"$B\"", &["!line 1: a bracket is never closed"]),
        (
            "{\"status\": \"invalid\"}\n{\"goal\": \"$G\"}",
            &["!line 1: the object holds no board", "!line 2: the object"],
        ),
        (r#"{"board": "$A", "goal": "$G", "goal": "$B"}"#, &["!line 1: there are two goals"]),
        ("{\"id\": 1,\n\"boards\": [\n$[A,\n[1,1,2,0]]}", &["1=$A", "!line 4: tile 1 appears twice"]),
        (r#"{"board": "$A", "options": {"goal": "snail"}}"#, &["$A>snail"]),
        (
            &format!("{}\"$A\"{}", "{\"board\":".repeat(12), "}".repeat(12)),
            &["!line 1: lists or objects are nested more than 8"],
        ),
    ]);
}

#[test]
fn a_long_list_on_one_line_is_an_ordinary_file() {
    for (start, item, end) in [
        ("[", "$[A", "]"),
        ("[", "[$,A]", "]"),
        ("[", "\"$A\"", "]"),
        ("[", r#"{"board": $[A, "note": "],"}"#, "]"),
        ("boards = [", "($,A)", "]"),
        ("{\"boards\": [", "$[A", "]}"),
    ] {
        let text = format!("{start}{}{end}\n1 1/2 0", vec![expand(item); 100_000].join(", "));
        let board: Board = expand("$A").parse().unwrap();
        let mut reader = BoardReader::new(text.as_bytes());
        let right = (0..100_000)
            .filter(|_| reader.next_puzzle().unwrap().is_ok_and(|puzzle| *puzzle.board() == board))
            .count();
        assert_eq!(right, 100_000, "{start}{item}");
        assert!(matches!(&read(reader)[..], [error] if error.starts_with("!line 2: ")), "{start}{item}");
    }
}

#[test]
fn brackets_in_quotes_do_not_overflow_the_stack() {
    let deep = format!("\"{}1 2{}\"", "[".repeat(20_000), "]".repeat(20_000));
    expect(&[
        ("1 \"[2\" 3 0\n$A", &["!line 1: a bracket is never closed", "$A"]),
        (&deep, &["!line 1: lists or objects are nested"]),
    ]);
}
