//! Files of solves, for `check`, `review` and `shorten`.

use crate::Sandbox;

#[test]
fn a_line_is_read_in_every_usual_form() {
    let lines = [
        "1 2 3/4 0 6/7 5 8 UL",
        "1 2 3/4 0 6/7 5 8\tU L",
        "1 2 3 / 4 0 6 / 7 5 8 : U, L",
        "1,2,3/4,0,6/7,5,8,UL",
        "\"1 2 3/4 0 6/7 5 8\",\"UL\"",
        "123/4x6/758;ul",
        "ABC/D*F/GEH | up left",
        "123406758 UL",
        "[[1, 2, 3], [4, 0, 6], [7, 5, 8]] [\"U\", \"L\"]",
        "Scramble: 1 2 3/4 0 6/7 5 8 UL",
        "  UL  ",
        "[\"U\", \"L\"]",
    ];
    let file = format!("\u{feff}# my solves\r\n\r\n{}", lines.join("\r\n"));
    let done = Sandbox::new().pipe("shorten --input - --size 3x3 --moves tile --json", &file);
    let read = |(line, _)| {
        format!(r#"{{"line":{line},"board":"1 2 3/4 0 6/7 5 8","moves":"UL","length":2,"was":2}}"#)
            + "\n"
    };
    done.prints(&(3..).zip(lines).map(read).collect::<String>());
}

#[test]
fn moves_that_look_like_tiles_are_not_taken_for_them() {
    let sandbox = Sandbox::new();
    let labels = "1 2 3/4 0 6/7 5 8 5 8\n1 2/0 3 3\n1 2 3/4 5 0/7 8 6, 6\n";
    sandbox.pipe("check --input - --moves labels", labels).prints(&"optimal\n".repeat(3));
    sandbox
        .pipe("check --input - --size 2x2 --letters 0,1,2,3", "2323\n1 2/0 3 3\n")
        .says("1 optimal, 1 solves");
}

#[test]
fn a_remark_may_follow_the_moves_and_a_solved_board_needs_none() {
    let file = "1 2/0 3 r # my best\n1 2/0 3 r\t#1\ndr# 2.3 s\n1 2/3 0\n";
    Sandbox::new().pipe("check --input - --size 2x2", file).prints(&"optimal\n".repeat(4));
}

#[test]
fn a_bad_line_names_its_cause_and_costs_the_others_nothing() {
    let sandbox = Sandbox::new();
    let too_long = "r".repeat(70_000);
    for (flags, line, cause) in [
        ("", "dr", "need its size (--size)"),
        (" --size 2x2", "rrr", "solve no 2x2 board"),
        (" --size 2x2", "UL", "--moves tile"),
        ("", "1 2/0 3", "no moves"),
        ("", "[[1,2],[0,3]], # DNF", "no moves"),
        (" --size 2x2", "board,answer", "--answer-column"),
        (" --size 2x2 --goal rows", "r", "goal that is one board"),
        ("", "1 2/3 3 r", "3"),
        ("", "1 2 3/4 5/7 8 0 6 r", "row"),
        ("", "1 2/0 3 sideways", "move"),
        ("", &too_long, "limit"),
    ] {
        let file = format!("1 2/0 3 r\n{line}\n1 2/0 3 r\n");
        let done = sandbox.pipe(&format!("check --input -{flags}"), &file);
        done.ends(2, "optimal\nerror\noptimal\n").says("line 2: ").says(cause);
    }
    sandbox.pipe("review --input -", "# nothing\n").ends(2, "").says("no row");
}

#[test]
fn each_line_of_a_review_says_which_solve_it_is_about() {
    let sandbox = Sandbox::new();
    let sheet = "name,board,moves\n=ann,123456078,rudr\nbob,123456078,uuu\ncy,123456708,r\n";
    let columns = "--input - --answer-column moves";
    let review = |names: [&str; 3]| {
        let [ann, bob, cy] = names;
        format!(
            "{ann}\tmove 2: u, but r is best\n{ann}\tsolved in 4; the fewest is 2\n\
            {bob}\terror\n{cy}\tsolved in 1; the fewest is 1\n"
        )
    };
    sandbox.pipe(&format!("review {columns}"), sheet).ends(2, &review(["2", "3", "4"]));
    let named = format!("{columns} --id-column name");
    sandbox.pipe(&format!("review {named}"), sheet).ends(2, &review(["'=ann", "bob", "cy"]));
    sandbox.pipe(&format!("shorten {named}"), sheet).ends(2, "'=ann\trr\nbob\terror\ncy\tr\n");
}

#[test]
fn a_summary_takes_the_place_of_every_line() {
    let file = "123456078 rudr\nnonsense\n123456078 r\n1 2/0 3 r\n";
    let expected = r#"{"size":"2x2","answers":1,"solved":1,"mean_length":1.0,"mean_at_least":1.0,"mean_at_most":1.0,"excess":{"0":1}}
{"size":"3x3","answers":2,"solved":1,"mean_length":4.0,"mean_at_least":2.0,"mean_at_most":2.0,"excess":{"2":1}}
"#;
    Sandbox::new().pipe("check --input - --summary --json", file).ends(2, expected).says("1 error");
}

#[test]
fn a_hard_board_is_pointed_to_stages() {
    let sandbox = Sandbox::new();
    let done = sandbox.pipe("show -q", &sandbox.run("scramble --size 9x9 --seed 1").out);
    done.ends(2, "").says("`show --stages`");
}
