"""Shortening, stages and alike tiles on large boards, replayed by plain Python."""

import copy
import pickle

import numpy as np
import pytest
from slidebase import Solver, Stretch

STEPS = {"d": (1, 0), "l": (0, -1), "r": (0, 1), "u": (-1, 0)}


def replay(board, moves):
    """The board before any move, and after each."""
    boards = [board]
    for move in moves:
        board = copy.deepcopy(board)
        [(row, column)] = np.argwhere(np.array(board) == 0)
        down, right = STEPS[move]
        assert row + down >= 0 and column + right >= 0
        board[row][column] = board[row + down][column + right]
        board[row + down][column + right] = 0
        boards.append(board)
    return boards


def test_shortened_moves_and_each_stretch_lead_to_the_same_board():
    solver = Solver(size="6x6")
    moves = "ulul" + "uldr" * 2 + "ulud" + "lurd" * 3 + "r"
    boards = replay(solver.goal, moves)
    shortened = solver.shorten(solver.goal, moves)
    assert replay(solver.goal, shortened.moves)[-1] == boards[-1]
    assert shortened.length == len(shortened.moves) < shortened.original_length == len(moves)
    assert shortened.stretches
    for stretch in shortened.stretches:
        assert len(stretch.better) <= stretch.last - stretch.first
        assert replay(boards[stretch.first - 1], stretch.better)[-1] == boards[stretch.last]
    assert pickle.loads(pickle.dumps(shortened)) == shortened


def test_shortening_keeps_the_notation_and_counts_in_the_metric():
    solver = Solver(size="3x3")
    shortened = solver.shorten("123456078", [7, 5, 5, 8], notation="labels")
    assert shortened.moves == "7,8"
    assert shortened.stretches == [Stretch(2, 3, "", "5,5")]
    assert Solver(size="3x3", metric="mtm").shorten("123456078", "rudr").length == 1
    with pytest.raises(ValueError, match="move 3"):
        solver.shorten("123456078", "rrr")


@pytest.mark.parametrize(("goal", "size"), [("standard", "5x5"), ("snail", "4x7")])
def test_no_stage_moves_the_tiles_of_an_earlier_one(goal, size):
    solver = Solver(goal, size=size)
    board = solver.scramble(seed=1)
    staged = solver.solve_in_stages(board, 1)
    assert "".join(stage.moves for stage in staged.stages) == staged.moves
    assert staged.at_least <= staged.length == len(staged.moves)
    assert pickle.loads(pickle.dumps(staged)) == staged

    boards = np.array(replay(board, staged.moves))
    moves_made = 0
    for stage in staged.stages:
        moves_made += len(stage.moves)
        homes = np.isin(solver.goal, stage.tiles)
        assert (boards[moves_made:, homes] == stage.tiles).all()
    assert boards[-1].tolist() == solver.goal


def test_each_stage_is_written_for_its_own_board():
    solver = Solver(size="4x4")
    board = solver.scramble(seed=1)
    for stage in solver.solve_in_stages(board, 1, notation="labels").stages:
        board = solver.apply(board, stage.moves, notation="labels")
    assert board == solver.goal


def test_stages_need_a_solvable_board_and_a_home_for_each_tile():
    solver = Solver(size="5x5")
    assert solver.solve_in_stages(solver.scramble(solvable=False)) is None
    with pytest.raises(ValueError, match="a home"):
        Solver("rows", size="5x5").solve_in_stages(solver.scramble())


SKY = [[1, 1, 1, 1, 1], [1, 1, 2, 1, 1], [3, 4, 5, 6, 7], [8, 8, 8, 8, 8], [8, 8, 8, 8, 0]]
FIRST_ROW = [[1, 2, 3, 4, 5], *[["?"] * 5] * 4]


def has_tiles_in_their_rows(board):
    columns = len(board[0])
    tiles = np.ravel(board)
    return all((tile - 1) // columns == cell // columns for cell, tile in enumerate(tiles[:-1]))


ALIKE_GOALS = [
    pytest.param(SKY, "5x5", lambda board: board == SKY, id="identical tiles"),
    pytest.param(FIRST_ROW, "5x5", lambda board: board[0] == FIRST_ROW[0], id="first row"),
    pytest.param("rows", "6x7", has_tiles_in_their_rows, id="rows"),
]


@pytest.mark.parametrize(("goal", "size", "is_met"), ALIKE_GOALS)
def test_alike_tiles_are_shuffled_solved_and_checked(goal, size, is_met):
    solver = pickle.loads(pickle.dumps(Solver(goal, size=size)))
    board = solver.scramble(seed=1)
    assert solver.solvable(board)
    assert not is_met(board)
    path = solver.quick(board, 1)
    end = replay(board, path.moves)[-1]
    assert is_met(end)
    assert solver.apply(board, path.moves) == end
    assert solver.check(board, path.moves, quick=1).accepted
    assert solver.check(board, "").name == "unsolved"
    with pytest.raises(ValueError, match="Solver.quick"):
        solver.solve(board)


@pytest.mark.parametrize(("goal", "size", "is_met"), ALIKE_GOALS)
def test_alike_tiles_come_in_arrays(goal, size, is_met):
    solver = Solver(goal, size=size)
    boards = solver.scramble_array(3, seed=1)
    paths = solver.quick_paths(boards, 1)
    assert paths == solver.quick_paths(boards.tolist(), 1)
    for board, path, bound in zip(boards.tolist(), paths, solver.bounds(boards), strict=True):
        assert is_met(replay(board, path.moves)[-1])
        assert 0 < bound <= path.length


@pytest.mark.parametrize(("goal", "size", "is_met"), ALIKE_GOALS)
def test_a_game_with_alike_tiles_follows_its_plan(goal, size, is_met):
    solver = Solver(goal, size=size)
    game = solver.game(solver.scramble(seed=1))
    game.play(game.legal_moves[0])
    game.think(1)
    game = pickle.loads(pickle.dumps(game))
    for _ in range(game.at_most):
        game.play(game.next_move)
    assert game.solved
    assert is_met(game.board)
