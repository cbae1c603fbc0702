"""Whole arrays of actions, and batches with a hard board."""

import pickle

import numpy as np
import pytest
from slidebase import Solver

LETTERS = "dlru"


@pytest.mark.parametrize(
    ("goal", "size"), [("snail", "3x3"), ("rows", "5x4"), ("1 1 2/1 2 0", None), ("1 2/0 4", None)]
)
def test_a_step_is_what_apply_gives(goal, size):
    solver = Solver(goal, size=size)
    boards = solver.scramble_array(100, about=2, quick=1, seed=1)
    actions = np.random.default_rng(1).integers(4, size=100)
    before = boards.copy()
    step = solver.step(boards, actions)
    assert (boards == before).all()
    assert (step.legal == solver.action_masks(boards)[range(100), actions]).all()
    assert (step.masks == solver.action_masks(step.boards)).all()
    for board, action, after, legal, solved in zip(
        boards, actions, step.boards, step.legal, step.solved, strict=True
    ):
        assert legal == (solver.check(board, LETTERS[action], quick=1).name != "illegal")
        assert after.tolist() == solver.apply(board, LETTERS[action] * int(legal))
        assert solved == solver.check(after, "", quick=1).accepted


def test_a_large_batch_keeps_each_action_with_its_board():
    solver = Solver(size="3x3")
    boards = solver.scramble_array(100_000, seed=1)
    step = solver.step(boards.reshape(-1, 9), solver.hints(boards).argmax(axis=1))
    assert (solver.distances(step.boards) == solver.distances(boards) - 1).all()
    assert solver.step([], []).boards.shape == (0, 3, 3)


@pytest.mark.parametrize(
    ("actions", "error", "cause"),
    [
        ([0, 4], ValueError, "row 1: an action is 0 to 3"),
        ([-1, 0], ValueError, "row 0"),
        ([0], ValueError, "2 boards, but 1 actions"),
        ([0.5, 1], TypeError, "whole numbers"),
        ([[0, 1]], TypeError, "one for each board"),
        ("ud", TypeError, "whole numbers"),
    ],
)
def test_bad_actions_are_named(actions, error, cause):
    with pytest.raises(error, match=cause):
        Solver(size="2x2").step(["1203", "1230"], actions)


def test_checks_take_actions_or_text():
    solver = Solver(size="3x3")
    boards = ["123456078"] * 4
    actions = np.array([[2, 2, -1, -1], [2, 3, 0, 2], [2, 0, -1, -1], [-1, -1, -1, -1]])
    for answers in (actions, ["rr", "rudr", "rd", ""], [[2, 2], list("rudr"), (2, 0), []]):
        verdicts = solver.checks(boards, answers)
        assert verdicts.name.tolist() == ["optimal", "solves", "illegal", "unsolved"]
        assert verdicts.accepted.tolist() == [True, True, False, False]
        assert verdicts.length.tolist() == [2, 4, 2, 0]
        assert verdicts.at_most.tolist() == [2] * 4
        assert verdicts.left_at_least.tolist() == [-1, -1, 1, 2]
    odd = solver.checks(["213456780", "123456078"], [None, "no idea"])
    assert odd.name.tolist() == ["optimal", "unreadable"]
    with pytest.raises(ValueError, match="row 0"):
        solver.checks(boards[:1], [[2, -1, 2]])
    assert solver.check(boards[0], "rd").reached == [[1, 2, 3], [4, 5, 6], [7, 0, 8]]


@pytest.mark.parametrize(
    ("size", "timeout", "error"), [("9x9", None, ValueError), ("5x5", 0.2, TimeoutError)]
)
def test_a_hard_board_costs_a_batch_no_other_answer(size, timeout, error):
    solver = Solver(size=size, timeout=timeout, compact=True)
    near = solver.apply(solver.goal, "ul")
    boards = [near, solver.scramble(seed=1), solver.goal]
    for ask, answers in [
        (solver.distances, [2, -2, 0]),
        (solver.paths, ["rd", None, ""]),
        (solver.hints, [[False, False, True, False], [False] * 4, [False] * 4]),
    ]:
        with pytest.raises(error) as raised:
            ask(boards)
        found = pickle.loads(pickle.dumps(raised.value))
        assert (found.rows, np.array(found.answers).tolist()) == ([1], answers)
        assert solver.apply(boards[1], found.moves) == solver.goal


def test_each_kind_of_scramble_is_the_commands(command):
    solver = Solver(size="3x3")
    for keywords, flags in [
        ({"keep": "rows"}, ["--keep", "rows"]),
        ({"mixed": True}, ["--mixed"]),
        ({"about": 9}, ["--about", "9"]),
        ({"distance": (1, 3), "each": True}, ["--distance", "1..3", "--each"]),
    ]:
        lines = command("scramble", "--size", "3x3", "-n", "3", "--seed", "1", *flags)
        expected = [solver.apply(line, "") for line in lines]
        assert solver.scrambles(3, seed=1, **keywords) == expected
        assert solver.scramble_array(3, seed=1, **keywords).tolist() == expected


def test_a_solve_with_no_board_has_phases():
    solver = Solver(size="3x3")
    first = solver.phases(solver.board_solved_by("lrdrd"), "lrdrd")[0]
    assert (first.tiles, first.played, first.better) == ([1, 4, 7], "lr", "")
