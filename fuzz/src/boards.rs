use std::io::Read;

use slidebase::{Goal, Grid, Tablebase, Workers};
use slidebase_core::puzzle::Expected;
use slidebase_input::{Batches, Column, Goals, Item, Note, Problem, Settings};

use crate::{Choices, assert_printable};

/// Whatever is read is a true board, and does not depend on how the input arrives.
/// The first byte picks the settings.
pub fn board_reader(data: &[u8]) {
    let Some((&choice, input)) = data.split_first() else { return };
    let settings = settings(choice);
    let (head, tail) = input.split_at(input.len() / 3);
    let whole = read(input, &settings);
    let in_two_parts = read(head.chain(tail), &settings);
    // A board with no label is answered before a wait, so a goal after that wait comes too late.
    let too_late = Problem::NoStart.to_string();
    let has_late_goal =
        in_two_parts.answers.iter().any(|(_, found)| found.as_ref() == Err(&too_late));
    assert!(whole == in_two_parts || has_late_goal, "{whole:?} {in_two_parts:?}");

    let text = String::from_utf8_lossy(input);
    let size = settings.expected.size;
    match Grid::parse(&text, size) {
        Ok(board) => assert_sound(board),
        Err(error) => assert_printable(&error),
    }
    let as_board = |goal: Goal| goal.grid(size.map_or_else(|| goal.implied_size(), Ok)?);
    if let Ok(goal) = text.parse().and_then(as_board) {
        assert_sound(goal);
    }
}

fn settings(choice: u8) -> Settings {
    let mut choices = Choices::new(choice);
    let size = choices.pick(&[None, None, Some("2x3"), Some("3x3")]);
    let column = choices.pick(&[None, None, None, Some("2"), Some("2-5"), Some("b")]);
    let header = choices.pick(&[None, None, Some(true), Some(false)]);
    // The last choice is a sheet of answers, each with its id.
    let (goals, answers) = choices.pick(&[
        (Goals::Labelled, None),
        (Goals::Paired, None),
        (Goals::Labelled, Some("1")),
    ]);
    let answers: Option<Column> = answers.map(|column| column.parse().unwrap());
    Settings {
        expected: Expected { size: size.map(|size| size.parse().unwrap()), ..Expected::default() },
        column: column.map(|column| column.parse().unwrap()),
        header,
        goals,
        ids: answers.clone(),
        answers,
        ..Settings::default()
    }
}

/// A board and its goal, or a message.
type Found = Result<(Grid, Option<String>), String>;

/// What was read, with its lines. A title may overtake a board that waits for its goal, so the two
/// are kept apart.
#[derive(Debug, Default, PartialEq)]
struct Reading {
    answers: Vec<(u64, Found)>,
    titles: Vec<u64>,
}

fn read(input: impl Read, settings: &Settings) -> Reading {
    let mut reading = Reading::default();
    let workers = Workers::default();
    for item in Batches::new(input, settings, &workers).unwrap().flat_map(Result::unwrap) {
        match item {
            Item::Boards(run) => {
                for (at, &board) in run.boards.iter().enumerate() {
                    assert_sound(board.into());
                    reading.answers.push((run.line(at), Ok((board.into(), None))));
                }
            }
            Item::Case(case) => {
                let goal = case.goal.map(|goal| checked_goal(case.board, goal));
                if !case.goal.is_some_and(|goal| goal.has_alike_tiles()) {
                    assert_sound(case.board);
                }
                reading.answers.push((case.line, Ok((case.board, goal))));
            }
            Item::Bad { line, problem, .. } | Item::Fault { line, problem } => {
                assert_printable(&problem);
                reading.answers.push((line, Err(problem.to_string())));
            }
            Item::Note { line, note: Note::Title } => reading.titles.push(line),
            Item::Note { .. } => {}
        }
    }
    for (_, found) in &reading.answers {
        if let (Ok((board, _)), Some(size)) = (found, settings.expected.size) {
            assert_eq!(board.size(), size);
        }
    }
    reading
}

/// The text of a board's goal. The goal must have the board's size and tiles, and read back.
fn checked_goal(board: Grid, goal: Goal) -> String {
    let tablebase = Tablebase::new().for_goal(goal);
    tablebase.is_solvable(board).unwrap();
    let text = tablebase.goal_text(board.size()).unwrap();
    let read_back = tablebase.for_goal(text.parse::<Goal>().unwrap());
    assert_eq!(read_back.goal_text(board.size()).unwrap(), text);
    text
}

fn assert_sound(board: Grid) {
    let mut tiles = board.tiles().to_vec();
    assert_eq!(tiles[board.blank()], 0);
    tiles.sort_unstable();
    assert!(tiles.into_iter().map(usize::from).eq(0..board.size().cells()));
    // A picture's own numbers are read only for a goal that has them.
    assert_eq!(Tablebase::new().for_goal(board).read(&board.to_string()).unwrap(), board);
}
