"""Data sets, games, grading and pools."""

import multiprocessing
import os
import pickle
import subprocess
from importlib import metadata

import numpy as np
import pytest
from slidebase import Mistake, Solver, ranks, rewrite, unranks


def test_whole_arrays_agree_with_single_boards():
    solver = Solver(size="2x4")
    boards = unranks(np.arange(0, 40320, 97), "2x4")
    assert boards.shape[1:] == (2, 4) and list(ranks(boards)) == list(range(0, 40320, 97))
    assert solver.paths(boards) == [solver.solve(board) for board in boards]
    assert list(solver.bounds(boards)) == list(solver.distances(boards))
    best = [hint.moves if hint else [] for hint in map(solver.hint, boards)]
    assert solver.hints(boards).tolist() == [[way in moves for way in "dlru"] for moves in best]
    assert sum(solver.counts()) == 20160
    with pytest.raises(ValueError, match="row 1: ranks start at 0"):
        unranks([0, -1], "2x4")


def test_scrambles_take_ranges_and_come_as_arrays():
    solver = Solver(size="3x3")
    boards = solver.scramble_array(116, distance=range(8, 9), distinct=True, seed=1)
    assert len(set(ranks(boards))) == 116 and set(solver.distances(boards)) == {8}
    assert boards.tolist() == solver.scrambles(116, distance=[8, 8], distinct=True, seed=1)
    with pytest.raises(ValueError, match="only 116"):
        solver.scrambles(117, distance=8, distinct=True)
    with pytest.raises(TypeError, match="step 1"):
        solver.scramble(distance=range(2, 9, 2))


def test_a_large_array_of_scrambles_is_the_same_on_any_number_of_threads():
    one, three = (Solver(size="4x4", threads=threads) for threads in (1, 3))
    boards = three.scramble_array(20_000, seed=1)
    assert np.array_equal(boards, one.scramble_array(20_000, seed=1))
    assert boards[:4096].tolist() == one.scrambles(4096, seed=1)
    assert len(set(ranks(boards)) | set(ranks(three.scramble_array(20_000, seed=2)))) == 40_000
    small = Solver(size="3x3", threads=3)
    assert set(small.distances(small.scramble_array(10_000, distance=20, seed=1))) == {20}
    assert small.scramble_array(0).shape == (0, 3, 3)


def test_a_quick_path_is_the_commands():
    solver = Solver(size="4x6")
    board = solver.scramble(seed=3)
    path = solver.quick(board, 3)
    command = [os.environ.get("SLIDEBASE_COMMAND", "slidebase"), "solve", "--quick=3", str(board)]
    assert subprocess.check_output(command, text=True).strip() == path.moves
    assert solver.bound(board) <= path.at_least < path.length and not path.shortest
    assert solver.apply(board, path.moves) == solver.goal
    assert solver.quick_paths([board], 3) == [path]
    assert solver.check(board, path.moves, quick=1).name == "solves"
    with pytest.raises(TimeoutError, match="at least"):
        Solver(size="4x6", compact=True, timeout=0.01).solve(board)


def test_a_game_follows_its_plan():
    solver = Solver(size="6x6")
    game = solver.game(solver.scramble(distance=(20, 30), quick=1, seed=1))
    start = game.board
    game.play(game.legal_moves[0].direction)
    assert game.undo() and game.board == start and not game.undo()
    game.think(1)
    for left in reversed(range(game.at_most)):
        game.play(game.next_move)
        assert game.at_most == left
    assert game.solved and game.next_move is None
    with pytest.raises(ValueError, match="leaves the board"):
        game.play("down")


def test_moves_come_and_go_as_lists():
    solver = Solver(size="3x3")
    assert solver.moves("123405786", notation="words") == ["right", "down"]
    assert solver.check("123405786", [5, 6], notation="labels").extra == 0
    verdict = solver.check("123456078", ["Right"] * 3)
    assert (verdict.length, verdict.illegal_move, verdict.extra) == (3, 3, None)
    assert solver.review("123456078", "rudr") == [Mistake(2, "u", ["r"])]
    assert rewrite(["up", "left"], invert=True) == "rd"


def test_alike_tiles():
    twins = Solver("1 1 2/1 2 2/3 3 0")
    boards = twins.scramble_array(5, distance=6, seed=1)
    assert list(twins.distances(boards)) == [6] * 5
    assert Solver("rows", size="2x3").solve("3 2 1/5 0 4") == "r"


def test_a_pool_works_under_spawn():
    solver = Solver("snail", size="3x3", metric="mtm")
    boards = solver.scrambles(6, seed=1)
    assert len(pickle.dumps(solver)) < 500
    with multiprocessing.get_context("spawn").Pool(2) as pool:
        assert pool.map(solver.hint, boards) == [solver.hint(board) for board in boards]
        assert pool.map(solver.quick, boards) == solver.quick_paths(boards)
        verdict = pool.apply(solver.check, (boards[0], "unsolvable"))
    assert (verdict.name, verdict.length, bool(verdict)) == ("unsolved", None, False)


def test_slips_say_what_to_write():
    with pytest.raises(ValueError, match="size='3x3'"):
        Solver("3x3")
    with pytest.raises(ValueError, match="the keyword is size"):
        Solver("snail")
    solver = Solver(size="3x3")
    with pytest.raises(ValueError, match="Solver.apply plays moves"):
        solver.solve("uldr")
    boards = solver.scramble_array(4, seed=1)
    for many in (boards, boards.reshape(4, 9), boards.tolist(), ["123456780", "123456078"]):
        with pytest.raises(ValueError, match="call paths"):
            solver.solve(many)


def test_a_notebook_gets_a_picture():
    picture = Solver(size="2x2").draw("1203", "r")
    assert picture._repr_svg_().startswith("<svg") and "│ 1 2 │" in repr(picture)


def test_the_package_has_its_stubs_and_licences():
    files = {file.name: file for file in metadata.files("slidebase")}
    assert {"slidebase.pyi", "py.typed", "LICENSE-APACHE"} <= set(files)
    assert "Permission is hereby granted" in files["LICENSE-MIT"].read_text()
