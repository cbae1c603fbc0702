//! Labels, and boards that come with their goal.

use crate::{A, B, FIFTEEN, all_read_as, check};

const A_TO_B: &str = "8 1 3/4 0 2/7 6 5 to 1 2 3/0 4 6/7 5 8";

#[test]
fn a_label_is_no_part_of_its_board() {
    all_read_as(
        A,
        &[
            "Board: 8 1 3 4 0 2 7 6 5",
            "x = 813402765",
            "17: 8,1,3,4,0,2,7,6,5",
            "Set 2: case 4: 813402765",
            "3x3:8,1,3,4,0,2,7,6,5",
            "Start:\n8 1 3\n4 0 2\n7 6 5",
            "Start: 8 1 3\n       4 0 2\n       7 6 5",
            "初始：813402765",
            "tiles: tuple[int, ...] = (8, 1, 3, 4, 0, 2, 7, 6, 5)",
            "goal = 813402765",
            "std::array<int, 9> legend = {8, 1, 3, 4, 0, 2, 7, 6, 5};",
        ],
    );
    check(&[
        ("n=3\n8 1 3\n4 0 2\n7 6 5", "", &["title", A]),
        ("Easy one\n8 1 3\n4 0 2\n7 6 5\nHard one\n1 2 3\n0 4 6\n7 5 8", "", &["title", A, B]),
        ("Easy\n[[8,1,3],[4,0,2],[7,6,5]]\nHard\n[[1,2,3],[0,4,6],[7,5,8]]", "", &["title", A, B]),
        ("2\nCase 1:\n813402765\nCase 2:\n123046758", "", &[A, B]),
        ("813402765\nsome words\n123046758", "", &[A, "!line 2", B]),
        ("8 1 3\n4 0 2\n7 6 5\nthe end", "", &[A, "title"]),
        ("813402765: 14", "", &["!line 1"]),
        ("4x4: 813402765", "", &["!4x4"]),
        ("3x2: 123450", "", &["!which side"]),
        ("3x2: 123450", "3x2", &["1 2/3 4/5 0"]),
    ]);
}

#[test]
fn a_goal_belongs_to_the_board_beside_it() {
    all_read_as(
        A_TO_B,
        &[
            "start = 813402765\ngoal = 123046758",
            "s = 813402765\nGOALSTATE = 123046758",
            "final int[] a = {8,1,3,4,0,2,7,6,5};\nstatic final int[] GOAL = {1,2,3,0,4,6,7,5,8};",
            "8 1 3\n4 0 2\n7 6 5\n\nGoal:\n1 2 3\n0 4 6\n7 5 8\n",
            "TARGET: 123046758\nfrom: 813402765",
            "start: 813402765, end: 123046758",
            "初始：813402765\n目标状态：123046758",
            "a = [[8,1,3],[4,0,2],[7,6,5]]\nfinalState = [[1,2,3],[0,4,6],[7,5,8]]",
            "Start:\r\n8 1 3\r\n4 _ 2\r\n7 6 5\r\n\r\nThe goal state is:\r\n1 2 3\r\n_ 4 6\r\n7 5 8\r\n",
        ],
    );
    check(&[
        ("START\n8 1 3\n4 0 2\n7 6 5\nGOAL\n1 2 3\n0 4 6\n7 5 8", "", &["title", A_TO_B]),
        ("Goal\n1 2 3\n0 4 6\n7 5 8\nStart\n8 1 3\n4 0 2\n7 6 5", "", &["title", A_TO_B]),
        ("s: 813402765\ngoal: 123046758\ns: 813402765\ngoal: 123046758", "", &[A_TO_B, A_TO_B]),
        ("start: 12345670\ngoal: 1234/5607", "", &["1 2 3 4/5 6 7 0 to 1 2 3 4/5 6 0 7"]),
        ("start: 813402766\ngoal: 123046758", "", &["!6 is repeated"]),
        ("start: 813402765\ngoal: 123046755", "", &["!in its goal"]),
        ("start: 813402765\ngoal: 1230", "", &["!in its goal"]),
        ("start: 813402765\ngoal: 123046758\ngoal: 123046758", "", &[A_TO_B, "!no board beside"]),
    ]);
}

#[test]
fn pairs_and_goal_columns() {
    check(&[
        ("813402765\n123046758\n813402765\n123046758", "pairs", &[A_TO_B, A_TO_B]),
        ("813402765\n123046758\n813402765", "pairs", &[A_TO_B, "!no goal after"]),
        ("81340276\n123046758\n813402765\n123046758", "pairs", &["!line 1", A_TO_B]),
        ("to,from\n123046758,813402765", "column=from goal=to", &[A_TO_B]),
        ("8;1;3;4;0;2;7;6;5;123046758", "column=1-9 goal=10", &[A_TO_B]),
        ("to,from\n123046758,813402765", "column=from,to", &["title", "!two boards"]),
        ("813402765,123046758", "column=1-2", &["!two boards"]),
        ("to,from\n123046758,813402765", "column=from goal=aim", &["title", "!\"aim\""]),
        (r#"{"board":"813402765","goal":"123046758","distance":12}"#, "", &[A_TO_B]),
        (r#"{"end":"noon","board":"813402765","goal_state":"123046758"}"#, "", &[A_TO_B]),
        (r#"{"board":"813402765","target":12}"#, "", &[A]),
        (r#"{"target":"813402765"}"#, "column=target", &[A]),
        ("Ada,,123046758\nBo,813402765,123046758", "column=2 goal=3", &["!line 1", A_TO_B]),
        (r#"{"s":"813402765","t":[1,2,3,0,4,6,7,5,8]}"#, "column=s goal=t", &[A_TO_B]),
    ]);
}

#[test]
fn rows_with_labels_make_one_grid() {
    all_read_as(
        A,
        &[
            "Row 1: 8 1 3\nRow 2: 4 0 2\nRow 3: 7 6 5",
            "Row 1: 813\nRow 2: 402\nRow 3: 765",
            "row0 = [8, 1, 3]\nrow1 = [4, 0, 2]\nrow2 = [7, 6, 5]",
            "Row 1: 8 1 3, Row 2: 4 0 2, Row 3: 7 6 5",
            "top: 8 1 3\nmiddle: 4 _ 2\nbottom: 7 6 5",
        ],
    );
    let both = "Start:\nRow 1: 8 1 3\nRow 2: 4 0 2\nRow 3: 7 6 5\nGoal:\nRow 1: 1 2 3\nRow 2: 0 4 6\nRow 3: 7 5 8";
    check(&[
        (both, "", &[A_TO_B]),
        ("1: 1 2 3 0\n2: 5 6 7 4\n3: 9 10 12 8\n4: 13 14 11 15", "", &[FIFTEEN]),
        ("a: 1 2 3 0\nb: 1 2 0 3", "", &["1 2/3 0", "1 2/0 3"]),
        ("Row 1: 813402765\nRow 2: 123046758", "", &[A, B]),
        ("Row 1: 1 2 3 4\nRow 2: 5 6 7 8", "4x4", &["!the size is 4x4"]),
        ("2026: 813402765\nGoals: 123046758", "", &[A_TO_B]),
    ]);
}

#[test]
fn a_goal_in_the_input_may_have_a_name_or_alike_tiles() {
    let twins = "2 1 1/3 2 2/0 3 1 to 1 1 2/1 2 2/3 3 0";
    check(&[
        ("2 1 1/3 2 2/0 3 1\n1 1 2/1 2 2/3 3 0", "pairs", &[twins]),
        ("start:\n2 1 1\n3 2 2\n0 3 1\ngoal:\n1 1 2\n1 2 2\n3 3 0", "", &[twins]),
        ("a,b\n211322031,112122330", "column=a goal=b", &[twins]),
        (r#"{"board":"2 1 1/3 2 2/0 3 1","goal":"1 1 2/1 2 2/3 3 0"}"#, "", &[twins]),
        (r#"{"board":"813402765","goal":"rows"}"#, "", &[&format!("{A} to rows")]),
        ("start: 813402765\ngoal: 123??????", "", &[&format!("{A} to 1 2 3/? ? ?/? ? ?")]),
        (r#"{"board":"813402765","target":[1,1,0,1]}"#, "", &[A]),
        ("211322031\n112122230", "pairs", &["!but the goal has"]),
    ]);
}

#[test]
fn a_goal_is_found_by_its_name_in_a_sheet_and_in_json() {
    for name in
        ["goal", "Target", "destination_grid", "finalState", "GOALBOARD", "end position", "目标"]
    {
        check(&[
            (&format!("id,board,{name}\n1,813402765,123046758"), "column=board", &[A_TO_B]),
            (&format!("id,board,{name}\n1,813402765,123046758"), "column=2 header", &[A_TO_B]),
            (&format!("board,{name}\n813402765,123046755"), "column=board", &["!in its goal"]),
            (
                &format!(r#"{{"board":"813402765","{name}":[[1,2,3],[0,4,6],[7,5,8]]}}"#),
                "",
                &[A_TO_B],
            ),
            (&format!(r#"{{"board":"813402765","{name}":{{"grid":"123046758"}}}}"#), "", &[A_TO_B]),
        ]);
    }
    check(&[
        ("board,goal\n813402765,", "column=board", &["!in its goal"]),
        ("board,goal\n813402765", "column=board", &["!in its goal"]),
        ("board,end,target\n813402765,2026-01-05,14", "column=board", &[A]),
        ("board,goal\n813402765,snail", "column=board", &[&format!("{A} to 1 2 3/8 0 4/7 6 5")]),
        ("start: 813402765\ngoal: snail", "", &[&format!("{A} to 1 2 3/8 0 4/7 6 5")]),
        ("start: 813402765\ngoal: spiral", "", &["!in its goal"]),
        ("start: 813402765\ngoal:", "", &["!in its goal"]),
        ("Puzzle(start=[8,1,3,4,0,2,7,6,5], goal=[1,2,3,0,4,6,7,5,8])", "", &[A_TO_B]),
        ("goals = [813402765, 123046758]", "", &["!list of goals"]),
    ]);
}

#[test]
fn a_second_board_in_a_row_is_refused_unless_it_cannot_be_the_goal() {
    let refused = &["!another board"][..];
    check(&[
        ("board,want\n813402765,123046758", "column=board", refused),
        ("813402765,123046758", "column=1", refused),
        ("8,1,3,4,0,2,7,6,5,1,2,3,0,4,6,7,5,8", "column=1-9", refused),
        ("board,goal,target\n813402765,123046758,123456780", "column=board", refused),
        (r#"{"board":"813402765","meta":{"want":[1,2,3,0,4,6,7,5,8]}}"#, "", refused),
        ("board,want\n813402765,123456780", "column=board", &[A]),
        ("board,goal,copy\n813402765,123046758,123046758", "column=board", &[A_TO_B]),
        ("board,initial_state\n813402765,123046758", "column=board", &[A]),
        ("board,other\n813402765,1230", "column=board", &[A]),
        (r#"{"board":"813402765","reached":"123046758"}"#, "", &[A]),
    ]);
}

#[test]
fn a_label_is_words_with_at_most_a_size_or_one_number() {
    check(&[
        ("3,4,82B7A59=0321", "", &["!wall"]),
        ("82B7A59=0321", "", &["!wall"]),
        ("B7A59846=0321", "", &["!wall"]),
        ("4 7 9:1230", "", &["!line 1"]),
        ("78:123456", "", &["!cannot be the blank"]),
        ("813402766, goal: 123046758", "", &["!6 is repeated"]),
        ("rows=3 cols=2\n123450", "", &["title", "1 2/3 4/5 0"]),
        ("My 3x2 boards\n123450", "", &["title", "!which side"]),
    ]);
}

#[test]
fn a_pictures_own_numbers_need_a_goal_that_has_them() {
    let pair = "1 2 3/4 6 0/7 8 9 to 1 2 3/4 0 6/7 8 9";
    check(&[
        ("123460789\n123406789", "pairs", &[pair]),
        ("board,goal\n1 2 3/4 6 x/7 8 9,123406789", "column=board", &[pair]),
        ("123460789", "", &["!the goal \"1 2 3/4 0 6/7 8 9\""]),
        ("123450678\n123406789", "pairs", &["!in its goal"]),
        ("123450789\n123406789", "pairs", &["!line 1"]),
    ]);
}

#[test]
fn a_size_beside_a_flat_board_is_used_or_refused() {
    let upright = "1 2/3 4/0 5";
    check(&[
        (r#"{"board":[1,2,3,4,0,5],"rows":3,"cols":2}"#, "", &[upright]),
        (r#"{"board":[1,2,3,4,0,5],"width":2}"#, "", &[upright]),
        (r#"{"board":[1,2,3,4,0,5],"shape":[3,2]}"#, "", &["!which side"]),
        ("board,n_rows\n123405,3\n123405,2", "column=board", &[upright, "1 2 3/4 0 5"]),
        ("Size: 3x2\nid,board\n1,123405", "column=board", &["title", "!which side"]),
        ("Board([1,2,3,4,0,5], rows=3, cols=2)", "", &[upright]),
        ("#define ROWS 3\n#define COLS 2\nint b[] = {1,2,3,4,0,5};", "", &[upright]),
        ("3 rows, 2 columns\n1 2 3 4 0 5", "", &["title", upright]),
        ("board: [1,2,3,4,0,5]\nrows: 3", "", &["1 2 3/4 0 5", "!another size"]),
    ]);
}

#[test]
fn words_about_a_goal_are_used_or_refused_and_others_make_none() {
    let grids = ["8 1 3\n4 0 2\n7 6 5", "1 2 3\n0 4 6\n7 5 8"];
    check(&[
        (&format!("## Start\n{}\n## Goal\n{}", grids[0], grids[1]), "", &[A_TO_B]),
        (&format!("Warm-up:\n{}\nFinal puzzle:\n{}", grids[0], grids[1]), "", &[A, B]),
        (
            &format!("The goal is to put the tiles in order\n{}\n{}", grids[0], grids[1]),
            "",
            &["title", A, B],
        ),
        ("a: 813402765\nThe goal is snail.", "", &[&format!("{A} to 1 2 3/8 0 4/7 6 5")]),
        ("Goal: 123046758\na: 813402765\nb: 813402765", "", &[A_TO_B, "!has none"]),
        ("Goal: snail\nid,board\n1,813402765", "column=board", &["!a goal for the rows"]),
        ("board,goal_state\n813402765,1.23E+08", "column=board", &["!in its goal"]),
        (r#"{"board":"813402765","goal_type":"spiral"}"#, "", &["!in its goal"]),
        (
            r#"{"board":"813402765","goal":"blank_first"}"#,
            "",
            &[&format!("{A} to 0 1 2/3 4 5/6 7 8")],
        ),
        ("- 813402765\n2. 123046758", "", &[A, B]),
    ]);
}
