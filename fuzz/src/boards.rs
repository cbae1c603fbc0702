use std::io::Read;

use slidebase::{Goal, Grid, internal::Workers};
use slidebase_core::text::Expected;
use slidebase_input::{Goals, Item, Note, Problem, Settings};

use crate::assert_printable;

/// Whatever is read is a true board, and does not depend on how the input arrives.
/// The first byte picks the settings.
pub fn board_reader(data: &[u8]) {
    let Some((&choice, input)) = data.split_first() else { return };
    let choice = usize::from(choice);
    let settings = Settings {
        expected: Expected {
            size: ["", "", "2x3", "3x3"][choice % 4].parse().ok(),
            ..Expected::default()
        },
        answers: None,
        column: [None, None, None, Some("2"), Some("2-5"), Some("b")][choice / 4 % 6]
            .and_then(|column| column.parse().ok()),
        header: [None, None, Some(true), Some(false)][choice / 24 % 4],
        goals: if choice / 96 == 1 { Goals::Paired } else { Goals::Labelled },
    };
    let (head, tail) = input.split_at(input.len() / 3);
    let (whole, parted) = (read(input, &settings), read(head.chain(tail), &settings));
    // A board with no label is answered before a wait, so a goal after that wait comes too late.
    let is_late = |(_, found): &(u64, Found)| *found == Err(Problem::NoStart.to_string());
    assert!(whole == parted || parted.iter().any(is_late), "{whole:?} {parted:?}");

    let text = String::from_utf8_lossy(input);
    match Grid::parse(&text, settings.expected.size) {
        Ok(board) => assert_sound(board),
        Err(error) => assert_printable(&error),
    }
    if let Ok(goal) =
        text.parse::<Goal>().and_then(|goal| goal.resolve_grid(settings.expected.size))
    {
        assert_sound(goal);
    }
}

/// A board and its goal, or a message.
type Found = Result<(Grid, Option<Grid>), String>;

fn read(mut input: impl Read, settings: &Settings) -> Vec<(u64, Found)> {
    let mut found = Vec::new();
    let mut take = |item| match item {
        Item::Boards(run) => found.extend(
            run.boards.iter().enumerate().map(|(at, &it)| (run.line(at), Ok((it.into(), None)))),
        ),
        Item::Case(case) => found.push((case.line, Ok((case.board, case.goal)))),
        Item::Bad { line, problem } | Item::Fault { line, problem } => {
            found.push((line, Err(problem.to_string())))
        }
        Item::Note { line, note: Note::Title } => found.push((line, Err("title".to_owned()))),
        Item::Note { .. } => {}
    };
    let deliver = &mut |items: Vec<Item>| {
        items.into_iter().for_each(&mut take);
        true
    };
    slidebase_input::read(&mut input, settings, &Workers::default(), deliver).unwrap();
    for (_, outcome) in &found {
        outcome.as_ref().map_or_else(assert_printable, |&(board, goal)| {
            [board].into_iter().chain(goal).for_each(assert_sound);
            assert!(
                settings
                    .expected
                    .size
                    .into_iter()
                    .chain(goal.map(|it| it.size()))
                    .all(|it| it == board.size())
            );
        });
    }
    // A note may overtake a board that waits for its goal, so each kind is compared in its own order.
    found.sort_by_key(|(_, outcome)| outcome.as_ref().is_err_and(|message| message == "title"));
    found
}

fn assert_sound(board: Grid) {
    let mut tiles = board.tiles().to_vec();
    assert_eq!(tiles[board.blank()], 0);
    tiles.sort_unstable();
    assert!(tiles.into_iter().map(usize::from).eq(0..board.size().cells()));
    assert_eq!(board.to_string().parse(), Ok(board));
}
