"""Answers, against a plain queue search and the command."""

import doctest
import json
from collections import deque
from itertools import permutations
from pathlib import Path

import numpy as np
import pytest
import slidebase
from slidebase import Solver

EVERY_BOARD = list(permutations((1, 2, 3, 4, 5, 6, 7, 8, 0)))


def queue_search(goal):
    distances, queue = {goal: 0}, deque([goal])
    while queue:
        board = queue.popleft()
        blank = board.index(0)
        for cell in range(9):
            if abs(cell // 3 - blank // 3) + abs(cell % 3 - blank % 3) == 1:
                tiles = list(board)
                tiles[blank], tiles[cell] = tiles[cell], 0
                if (moved := tuple(tiles)) not in distances:
                    distances[moved] = distances[board] + 1
                    queue.append(moved)
    return distances


@pytest.mark.parametrize("goal", ["123456780", "123804765"])
def test_every_3x3_distance_is_the_plain_searchs(goal):
    truth = queue_search(tuple(map(int, goal)))
    distances = Solver(goal).distances(np.array(EVERY_BOARD))
    assert distances.dtype == np.int16
    assert distances.tolist() == [truth.get(board, -1) for board in EVERY_BOARD]


def test_every_3x3_path_is_the_commands(command):
    solver = Solver("123804765")
    lines = command("solve", "--goal=snail", boards=(list(board) for board in EVERY_BOARD))
    expected = [None if line == "unsolvable" else line for line in lines]
    assert [solver.solve(board) for board in EVERY_BOARD] == expected


def test_ranks_count_in_dictionary_order():
    assert np.array_equal(slidebase.ranks(np.array(EVERY_BOARD)), np.arange(len(EVERY_BOARD)))
    last = [[0, 15, 14, 13], [12, 11, 10, 9], [8, 7, 6, 5], [4, 3, 2, 1]]
    assert slidebase.rank(last) == slidebase.ranks([last])[0] == 20_922_789_887_999
    assert slidebase.unrank(20_922_789_887_999, (4, 4)) == last
    assert slidebase.ranks(np.array([[*range(1, 11), 0, 11]])).tolist() == [1]
    for rank in (-1, 24):
        with pytest.raises(ValueError, match="ranks"):
            slidebase.unrank(rank, "2x2")


@pytest.mark.parametrize(
    ("size", "metric", "compact"),
    [("2x3", "mtm", False), ("4x2", "stm", False), ("3x4", "stm", True), ("4x4", "stm", True)],
)
def test_every_job_agrees_with_the_command(command, size, metric, compact):
    solver = Solver("snail", size=size, metric=metric, compact=compact)
    flags = [f"--size={size}", "--goal=snail", f"--metric={metric}", *["--compact"] * compact]
    boards = solver.scrambles(5, distance=(10, 18), seed=7)
    drawn = command("scramble", *flags, "-n5", "--distance=10..18", "--seed=7")
    assert [slidebase.rank(board) for board in boards] == slidebase.ranks(drawn).tolist()

    def ask(*job):
        return command(*job, *flags, boards=drawn)

    hints = [solver.hint(board, notation="labels") for board in boards]
    assert [" ".join(hint.moves) for hint in hints] == ask("hint", "--moves=labels")
    assert [str(hint.distance) for hint in hints] == ask("distance")
    assert solver.distances(boards).tolist() == [solver.distance(board) for board in boards]
    assert [solver.solve(b, notation="tile") for b in boards] == ask("solve", "--moves=tile")
    paths = [json.loads(line)["paths"] for line in ask("solve", "--all", "--json")]
    assert [solver.all_paths(board) for board in boards] == paths
    assert [solver.count_paths(board) for board in boards] == [len(each) for each in paths]


def test_a_verdict_is_true_when_the_moves_solve():
    verdicts = [Solver(size="3x3").check("123456078", moves) for moves in ("rr", "udrr", "d", "r")]
    assert [verdict.name for verdict in verdicts] == ["optimal", "solves", "illegal", "unsolved"]
    assert [bool(verdict) for verdict in verdicts] == [True, True, False, False]
    assert str(verdicts[1]) == "solves (2 moves too long)"


def test_unsolvable_boards_and_plain_scrambles_need_no_table(table_directory):
    solver = Solver(size="4x4")
    board = solver.scramble(solvable=False)
    assert (solver.distance(board), solver.solve(board), solver.hint(board)) == (None, None, None)
    assert (solver.all_paths(board), solver.count_paths(board)) == ([], 0)
    assert solver.solvable(solver.scramble()) and solver.scramble() != solver.scramble()
    assert not table_directory.exists()


def test_a_table_file_sets_the_defaults_and_damage_is_an_error(command, tmp_path):
    file = tmp_path / "mine.slide"
    command("table", "build", "--goal=01/23/45", "--metric=mtm", "-o", file)
    solver = Solver(table=file)
    assert (solver.goal, solver.size, solver.metric) == ([[0, 1], [2, 3], [4, 5]], (3, 2), "mtm")
    assert Solver("standard", table=file).distance("123405") == 1
    with pytest.raises(ValueError, match="mtm"):
        Solver(table=file, metric="stm")
    file.with_suffix(".cut").write_bytes(file.read_bytes()[:-1])
    with pytest.raises(slidebase.TableError, match="mine.cut"):
        Solver(table=file.with_suffix(".cut"))
    with pytest.raises(FileNotFoundError):
        Solver(table=tmp_path / "none.slide")


def test_the_docstrings_and_the_manual_are_true():
    manual = Path(__file__).parents[3] / "docs/embedding.md"
    pages = [slidebase.__doc__, slidebase.rank.__doc__, slidebase.unrank.__doc__]
    for page in [*pages, manual.read_text().replace("```", "\n")]:
        test = doctest.DocTestParser().get_doctest(page, vars(slidebase), "page", None, 0)
        outcome = doctest.DocTestRunner().run(test)
        assert outcome.attempted and not outcome.failed


def test_large_boards_are_shuffled_played_judged_and_drawn_with_no_table(command, table_directory):
    solver = Solver(size="16x16")
    board = solver.scramble(seed=3)
    [printed] = command("scramble", "--size=16x16", "--seed=3", "--style=flat")
    assert np.ravel(board).tolist() == list(map(int, printed.split()))
    assert solver.solvable(np.array(board, np.uint8))
    assert solver.distances(np.array(solver.scrambles(2, solvable=False))).tolist() == [-1, -1]
    moved = solver.apply(solver.goal, "ul")
    assert (moved[14][14:], solver.check(moved, "r").name) == ([0, 239], "unsolved")
    with pytest.raises(ValueError, match="move 2"):
        solver.apply(moved, "ddd")
    assert "237 238   · 239 │" in str(solver.draw(moved))
    assert solver.draw(moved, "rd").svg.startswith("<svg")
    assert not table_directory.exists()


def test_a_damaged_table_in_the_directory_is_mended(table_directory):
    Solver(size="2x5").distance("12345/67809")
    [file] = table_directory.glob("*.slide")
    sound = file.read_bytes()
    file.write_bytes(sound[:500] + bytes(len(sound) - 500))
    assert Solver(size="2x5").distance("12345/67809") == 1
    assert file.read_bytes() == sound
