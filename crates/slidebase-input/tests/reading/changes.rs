//! Whatever could change the puzzle is used or refused: after any change to one tile, key or column of an
//! input, the answer is for the changed puzzle, or an error.

use fastrand::Rng;

use crate::read;

const SIZES: [(usize, usize); 8] = [(2, 2), (2, 3), (3, 2), (3, 3), (2, 4), (4, 3), (4, 4), (5, 5)];

/// Rows of tiles.
type Rows = Vec<Vec<usize>>;

/// How a board is spelt: its tiles, and what is before, between and after them.
#[derive(Clone, Copy)]
struct Spelling {
    tile: fn(usize) -> String,
    before: &'static str,
    between_tiles: &'static str,
    between_rows: &'static str,
    after: &'static str,
}

impl Spelling {
    fn of(self, rows: &Rows) -> String {
        let row = |row: &Vec<usize>| {
            row.iter().map(|&tile| (self.tile)(tile)).collect::<Vec<_>>().join(self.between_tiles)
        };
        let rows: Vec<_> = rows.iter().map(row).collect();
        format!("{}{}{}", self.before, rows.join(self.between_rows), self.after)
    }
}

const PRINTED: Spelling = Spelling {
    tile: |tile| tile.to_string(),
    before: "",
    between_tiles: " ",
    between_rows: "/",
    after: "",
};

fn character(tile: usize) -> String {
    char::from_digit(tile as u32, 36).unwrap().to_uppercase().to_string()
}

fn letter(tile: usize) -> String {
    if tile == 0 { "*".to_owned() } else { character(tile + 9) }
}

const SPELLINGS: [Spelling; 9] = [
    PRINTED,
    Spelling { between_rows: "\n", ..PRINTED },
    Spelling { between_tiles: ",", between_rows: "\r\n", ..PRINTED },
    Spelling { between_tiles: ":", between_rows: "-", ..PRINTED },
    Spelling { before: "[[", between_tiles: ", ", between_rows: "],\n [", after: "]]", ..PRINTED },
    Spelling { before: "| ", between_tiles: " | ", between_rows: " |\n| ", after: " |", ..PRINTED },
    Spelling { tile: character, between_tiles: "", between_rows: "\n", ..PRINTED },
    Spelling { tile: letter, between_tiles: "", ..PRINTED },
    Spelling { tile: letter, between_rows: "\n", ..PRINTED },
];

/// An input with a `START` and a `GOAL`, and its flags.
const PAIRS: [(&str, &str); 9] = [
    ("Start:\nSTART\nGoal:\nGOAL\n", ""),
    ("target = GOAL\nstart = START", ""),
    ("BEGIN\nSTART\n\nGOAL\nEND\n", "pairs"),
    ("id,board,goal\n7,\"START\",\"GOAL\"\n", "column=board"),
    ("final_state;b\n\"GOAL\";\"START\"\n", "column=b"),
    ("a,b\n\"START\",\"GOAL\"", "column=1 goal=2"),
    (r#"{"board":"START","goal":"GOAL"}"#, ""),
    (r#"{"destination_grid":"GOAL","board":"START"}"#, ""),
    (r#"{"board":"START","task":{"end":"GOAL"}}"#, ""),
];

fn shuffled((rows, columns): (usize, usize), random: &mut Rng) -> Rows {
    let mut tiles: Vec<_> = (0..rows * columns).collect();
    // A nearly solved board has the most rows that look like boards.
    if random.bool() {
        tiles.rotate_left(1);
        tiles.swap(random.usize(..rows * columns), rows * columns - 1);
    } else {
        random.shuffle(&mut tiles);
    }
    tiles.chunks(columns).map(Vec::from).collect()
}

/// The same board with a tile mistyped or left out, or with two exchanged.
fn changed(board: &Rows, random: &mut Rng) -> Rows {
    let mut board = board.clone();
    let columns = board[0].len();
    let cells = board.len() * columns;
    let [(row, column), (other_row, other_column)] =
        [(); 2].map(|()| (random.usize(..board.len()), random.usize(..columns)));
    let tile = board[row][column];
    match random.usize(..3) {
        // The blank may be left out, and written as any number or letter that is no tile.
        0 if tile != 0 => drop(board[row].remove(column)),
        1 => board[row][column] = random.usize(..cells + usize::from(tile != 0)),
        _ => board[row][column] = std::mem::replace(&mut board[other_row][other_column], tile),
    }
    board
}

fn input(frame: &str, spelling: Spelling, start: &Rows, goal: &Rows) -> String {
    let is_json = frame.starts_with('{');
    let spelt = |board| {
        let text = spelling.of(board);
        if is_json { text.escape_default().to_string() } else { text }
    };
    frame.replace("START", &spelt(start)).replace("GOAL", &spelt(goal))
}

/// What is read, unless there is any error.
fn puzzles(input: &str, flags: &str) -> Option<Vec<String>> {
    let mut found = read(input, flags);
    found.retain(|item| item != "title");
    (!found.iter().any(|item| item.starts_with("line"))).then_some(found)
}

#[test]
fn a_changed_tile_changes_the_puzzle_or_is_an_error() {
    let mut random = Rng::with_seed(1);
    let mut refusals = 0;
    for trial in 0..3000 {
        let size = SIZES[random.usize(..SIZES.len())];
        let spelling = SPELLINGS[trial % SPELLINGS.len()];
        let (frame, flags) =
            if random.bool() { ("START", "") } else { PAIRS[random.usize(..PAIRS.len())] };
        let expected = |start: &Rows, goal: &Rows| {
            let to_goal = if frame.contains("GOAL") {
                format!(" to {}", PRINTED.of(goal))
            } else {
                String::new()
            };
            vec![PRINTED.of(start) + &to_goal]
        };
        let mut boards = [(); 2].map(|()| shuffled(size, &mut random));
        let text = input(frame, spelling, &boards[0], &boards[1]);
        assert_eq!(puzzles(&text, flags), Some(expected(&boards[0], &boards[1])), "{text}");

        let which = random.usize(..2);
        boards[which] = changed(&boards[which], &mut random);
        let text = input(frame, spelling, &boards[0], &boards[1]);
        match puzzles(&text, flags) {
            Some(found) => assert_eq!(found, expected(&boards[0], &boards[1]), "{text}"),
            None => refusals += 1,
        }
    }
    assert!(refusals > 500, "{refusals}");
}

#[test]
fn a_renamed_goal_is_still_the_goal_or_is_an_error() {
    let mut random = Rng::with_seed(2);
    let [start, goal] = [(); 2].map(|()| shuffled((3, 3), &mut random));
    let expected = vec![format!("{} to {}", PRINTED.of(&start), PRINTED.of(&goal))];
    for name in [
        "goal",
        "gaol",
        "Goal ",
        "want",
        "",
        "b2",
        "answer_grid",
        "EndState",
        "legend",
        "Ziel",
        "goal.0",
    ] {
        for spelling in SPELLINGS {
            for (frame, flags) in [
                ("board,NAME\n\"START\",\"GOAL\"\n", "column=board"),
                ("NAME\tid\tboard\n\"GOAL\"\t1\t\"START\"\n", "column=3 header"),
                (r#"{"board":"START","NAME":"GOAL"}"#, ""),
                (r#"{"board":"START","extra":{"NAME":"GOAL"}}"#, ""),
            ] {
                let text = input(&frame.replace("NAME", name), spelling, &start, &goal);
                assert!(puzzles(&text, flags).is_none_or(|found| found == expected), "{text}");
            }
        }
    }
}
