//! Boards, goals and ranks.

use slidebase::{Board, Goal, Size};

use crate::{board, every_board, size};

#[test]
fn ranks_follow_dictionary_order_with_the_blank_last() {
    let key = |board: Board| board.tiles().map(|tile| tile.wrapping_sub(1)).collect::<Vec<_>>();
    let boards: Vec<_> = every_board(size("3x3")).collect();
    assert_eq!(boards.len(), 362_880);
    assert!(boards.is_sorted_by(|&a, &b| key(a) < key(b)));
    assert!(boards.iter().map(|board| board.rank()).eq(0..362_880));

    let last = board("0 15 14 13 12 11 10 9 8 7 6 5 4 3 2 1");
    assert_eq!(last.rank() + 1, (1..=16).product::<u64>());
    assert_eq!(Board::unrank(last.size(), last.rank()), Ok(last));
    assert!(Board::unrank(last.size(), last.rank() + 1).is_err());
}

#[test]
fn named_goals_fit_every_size() {
    let cases = [
        ("standard", "3x2", "1 2/3 4/5 0"),
        ("Blank-First", "2x3", "0 1 2/3 4 5"),
        ("snail", "2x2", "1 2/0 3"),
        ("snail", "4x3", "1 2 3/10 11 4/9 0 5/8 7 6"),
        ("snail", "4x4", "1 2 3 4/12 13 14 5/11 0 15 6/10 9 8 7"),
        ("1 2 3 4 5 6 7 8 9 10 0 11", "6x2", "1 2/3 4/5 6/7 8/9 10/0 11"),
    ];
    for (goal, shape, expected) in cases {
        assert_eq!(goal.parse::<Goal>().unwrap().board(size(shape)).unwrap().to_string(), expected);
    }
    assert!("spiral".parse::<Goal>().unwrap_err().to_string().contains("snail"));
    assert!("1 2 3/4 5 0".parse::<Goal>().unwrap().board(size("3x2")).is_err());
}

#[test]
fn bad_sizes_and_tiles_name_their_cause() {
    for (text, named) in [
        ("17x5", "16"),
        ("1x4", "2 or more"),
        ("33", "rows x columns"),
        ("99999999999x99999999999", "16"),
    ] {
        assert!(text.parse::<Size>().unwrap_err().to_string().contains(named), "{text}");
    }
    for (tiles, named) in [
        (&[1, 2, 2, 0][..], "tile 2 is repeated"),
        (&[1, 2, 200, 0], "200"),
        (&[0; 40], "40 cells"),
    ] {
        assert!(
            Board::new(size("2x2"), tiles).unwrap_err().to_string().contains(named),
            "{tiles:?}"
        );
    }
    assert!("123450\n123405".parse::<Board>().unwrap_err().to_string().contains("more than one"));
    assert!("a title\n123450".parse::<Board>().is_err());
    assert_eq!(board("# from a course\r\n2\r\n1 2\r\n3 0\r\n"), board("1230"));
}
