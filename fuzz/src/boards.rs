use std::io::Read;

use slidebase::{Board, Goal};
use slidebase_input::{Item, Reader, Settings};

use crate::assert_printable;

/// Whatever is read is a true board, and does not depend on how the input arrives.
/// The first byte picks the settings.
pub fn board_reader(data: &[u8]) {
    let Some((&choice, input)) = data.split_first() else { return };
    let choice = usize::from(choice);
    let settings = Settings {
        size: ["", "", "2x3", "3x3"][choice % 4].parse().ok(),
        column: [None, None, None, Some("2"), Some("2-5"), Some("b")][choice / 4 % 6]
            .and_then(|column| column.parse().ok()),
        header: [None, None, Some(true), Some(false)][choice / 24 % 4],
    };
    let (head, tail) = input.split_at(input.len() / 3);
    assert_eq!(read(input, &settings), read(head.chain(tail), &settings));

    let text = String::from_utf8_lossy(input);
    match Board::parse(&text, settings.size) {
        Ok(board) => assert_sound(board),
        Err(error) => assert_printable(&error),
    }
    if let Ok(goal) = text.parse::<Goal>().and_then(|goal| goal.resolve(settings.size)) {
        assert_sound(goal);
    }
}

fn read(input: impl Read, settings: &Settings) -> Vec<(u64, Result<Board, String>)> {
    let mut found = Vec::new();
    for item in Reader::new(input, settings.clone()).flat_map(Result::unwrap) {
        match item {
            Item::Boards(run) => found.extend(
                run.boards.iter().enumerate().map(|(at, &board)| (run.line(at), Ok(board))),
            ),
            Item::Bad { line, problem } | Item::Fault { line, problem } => {
                found.push((line, Err(problem.to_string())))
            }
            Item::Title { line } => found.push((line, Err("title".to_owned()))),
        }
    }
    for (_, outcome) in &found {
        outcome.as_ref().map_or_else(assert_printable, |&board| {
            assert_sound(board);
            assert!(settings.size.is_none_or(|size| size == board.size()));
        });
    }
    found
}

fn assert_sound(board: Board) {
    let mut tiles: Vec<_> = board.tiles().collect();
    assert_eq!(tiles[board.blank()], 0);
    tiles.sort_unstable();
    assert!(tiles.into_iter().eq(0..board.size().cells() as u8));
    assert_eq!(board.to_string().parse(), Ok(board));
}
