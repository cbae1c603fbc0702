"""The forms that boards may take, and the errors for bad ones."""

import numpy as np
import pytest
from slidebase import Solver, TableError

GRID = [[2, 8, 3], [1, 0, 4], [7, 6, 5]]
BOARDS = np.array([GRID, [[1, 2, 3], [8, 0, 4], [7, 6, 5]], [[2, 1, 3], [8, 0, 4], [7, 6, 5]]])


@pytest.fixture
def solver():
    return Solver("123804765")


@pytest.mark.parametrize(
    "board",
    [
        "2 8 3\n1 _ 4\n7 6 5",
        GRID,
        (2, 8, 3, 1, None, 4, 7, 6, 5),
        list("2831x4765"),
        ["283", "104", "765"],
        np.array(GRID, dtype=np.int8),
        np.array(GRID).T.copy().T,
        list(np.array(GRID)),
        list(np.array(GRID).ravel()),
    ],
)
def test_one_board_in_any_form(solver, board):
    assert solver.solve(board) == "uldr"


@pytest.mark.parametrize(
    "boards",
    [
        *(BOARDS.astype(kind) for kind in "u1 i1 u2 i2 u4 i4 u8 i8 q >i4 >u8 f8 O".split()),
        BOARDS.reshape(3, 9),
        np.asfortranarray(BOARDS),
        BOARDS.repeat(2, axis=2)[:, :, ::2],
        BOARDS[::-1].copy()[::-1],
        np.frombuffer(b"\0" + BOARDS.tobytes(), BOARDS.dtype, offset=1).reshape(3, 9),
        np.where(BOARDS == 0, -1, BOARDS),
        np.where(BOARDS == 0, 9, BOARDS),
        BOARDS.tolist(),
        np.array(["283104765", "123804765", "213804765"]),
    ],
)
def test_many_boards_in_any_type_and_layout(solver, boards):
    assert solver.distances(boards).tolist() == [4, 0, -1]


def test_no_boards(solver):
    assert solver.distances([]).shape == solver.distances(np.empty((0, 9), int)).shape == (0,)


@pytest.mark.parametrize(("tile", "cause"), [(8, "8 is repeated"), (258, "258 is too large")])
def test_a_bad_board_is_named_by_its_row(solver, tile, cause):
    boards = np.tile(BOARDS[0], (5000, 1, 1))
    boards[4321, 0, 0] = tile
    for form in (boards, boards.tolist()):
        with pytest.raises(ValueError, match=f"row 4321: tile {cause}"):
            solver.distances(form)


@pytest.mark.parametrize("shape", [(9,), (2, 8), (2, 2, 3), (1, 1, 3, 3)])
def test_an_array_of_another_shape_is_refused(solver, shape):
    with pytest.raises(ValueError, match=r"\(N, 9\) or \(N, 3, 3\)"):
        solver.distances(np.zeros(shape, int))


def test_what_is_not_a_board_is_refused(solver):
    endless = []
    endless.append(endless)
    for board in (endless, range(10**12), [], "1 2/3 0", [2.5, 8, 3, 1, 0, 4, 7, 6, 5]):
        with pytest.raises(ValueError):
            solver.distance(board)
    for board in (None, set(range(9)), 283104765):
        with pytest.raises(TypeError, match="a board is"):
            solver.distance(board)


def test_limits_are_stated():
    with pytest.raises(ValueError, match="16 rows"):
        Solver(size="17x5")
    with pytest.raises(ValueError, match="16 cells"):
        Solver(size="5x5", metric="mtm").hint([*range(1, 24), 0, 24])
    with pytest.raises(ValueError, match="size"):
        Solver("snail")


def test_rows_that_are_strings_show_the_size():
    assert Solver(["1 2", "3 0", "5 4"]).goal == [[1, 2], [3, 0], [5, 4]]


def test_the_first_bad_row_is_named_however_the_work_is_shared():
    boards = np.tile(np.array(GRID).ravel(), (200_000, 1))
    boards[[70_001, 190_000], 0] = 8
    with pytest.raises(ValueError, match="row 70001: tile 8 is repeated"):
        Solver("123804765", threads=4).distances(boards)


def test_each_error_has_its_type(tmp_path):
    (tmp_path / "bad.slide").write_bytes(b"not a table")
    assert issubclass(TableError, OSError)
    for error, call in [
        (TableError, lambda: Solver(table=tmp_path / "bad.slide")),
        (FileNotFoundError, lambda: Solver(table=tmp_path / "none.slide")),
        (ValueError, lambda: Solver("snail")),
        (ValueError, lambda: Solver(size="3x3").scramble(distance=99)),
    ]:
        with pytest.raises(error):
            call()
