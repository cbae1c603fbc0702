"""A program written against version 0.1. It is never edited to fit a change."""

import numpy as np
import pytest
import slidebase
from slidebase import Hint, Solver, TableError, Verdict, rank, ranks, unrank

BOARD = [[2, 3, 4], [1, 5, 0], [7, 6, 8]]
UNSOLVABLE = "213456780"


def test_a_solver_answers(tmp_path):
    solver = Solver("standard", size=(3, 3), metric="stm", compact=True, tables=tmp_path, threads=2)
    assert solver.goal == [[1, 2, 3], [4, 5, 6], [7, 8, 0]]
    assert (solver.size, solver.metric) == ((3, 3), "stm")
    assert repr(solver) == "Solver('1 2 3/4 5 6/7 8 0', metric='stm')"
    assert (solver.solvable(BOARD), solver.solvable(UNSOLVABLE)) == (True, False)
    assert (solver.distance(BOARD), solver.distance(UNSOLVABLE)) == (19, None)
    assert (solver.solve(BOARD), solver.solve(UNSOLVABLE)) == ("dlurullddrurdllurdr", None)
    assert solver.solve(np.array(BOARD), notation="tile") == "URDLDR2U2LDLUR2DLUL"
    assert solver.all_paths("123456078", notation="labels") == ["7,8"]
    assert (solver.count_paths(BOARD), solver.all_paths(UNSOLVABLE)) == (4, [])

    distances = solver.distances([BOARD, UNSOLVABLE])
    assert (distances.dtype, distances.tolist()) == (np.int16, [19, -1])
    assert solver.distances(np.array([BOARD], np.uint8).reshape(1, 9)).tolist() == [19]

    hint = solver.hint(BOARD, notation="blank")
    assert isinstance(hint, Hint) and (hint.distance, hint.moves) == (19, ["d", "l", "u"])
    assert (hint, repr(hint)) == (solver.hint(BOARD), "Hint(distance=19, moves=['d', 'l', 'u'])")

    verdict = solver.check("123456078", "DUL2", notation="tile")
    assert isinstance(verdict, Verdict) and verdict and verdict.accepted
    assert (verdict.name, str(verdict)) == ("solves", "solves (2 moves too long)")
    assert not solver.check("123456078", "d")


def test_seeds_give_the_same_boards():
    solver = Solver(size="3x3")
    assert solver.scramble(distance=20, seed=1) == [[7, 4, 2], [5, 6, 3], [8, 1, 0]]
    assert solver.scrambles(2, distance=(20, 25), seed=7)[1] == [[5, 4, 3], [7, 0, 6], [8, 1, 2]]
    assert not solver.solvable(solver.scramble(solvable=False))
    assert Solver(size="4x4").scramble(seed=7)[0] == [8, 14, 0, 4]


def test_ranks():
    assert (rank("1234567x8"), rank("12345670", size="2x4")) == (1, 0)
    assert (ranks([BOARD]).dtype, unrank(1, "2x3")) == (np.int64, [[1, 2, 3], [4, 0, 5]])
    assert isinstance(slidebase.__version__, str)


def test_errors_keep_their_types(tmp_path):
    (tmp_path / "bad.slide").write_bytes(b"not a table")
    assert issubclass(TableError, OSError)
    for error, call in [
        (TableError, lambda: Solver(table=tmp_path / "bad.slide")),
        (FileNotFoundError, lambda: Solver(table=tmp_path / "none.slide")),
        (ValueError, lambda: Solver("snail")),
        (ValueError, lambda: Solver(size="3x3").solve("123456788")),
        (ValueError, lambda: Solver(size="3x3").solve("12/30")),
        (ValueError, lambda: Solver(size="3x3").scramble(distance=99)),
        (TypeError, lambda: Solver(size="3x3").solve(None)),
    ]:
        with pytest.raises(error):
            call()
