"""Games that are copied, pickled, and used while they think."""

import copy
import pickle
from concurrent.futures import ThreadPoolExecutor

import pytest
from slidebase import Solver


def through_pickle(value):
    return pickle.loads(pickle.dumps(value))


COPIERS = [copy.copy, copy.deepcopy, through_pickle]


def boards_by_undoing(game):
    boards = [game.board]
    while game.undo():
        boards.append(game.board)
    return boards


@pytest.mark.parametrize("make_copy", COPIERS)
@pytest.mark.parametrize(("size", "metric"), [("3x3", "stm"), ("3x3", "mtm"), ("4x4", "stm")])
def test_a_copy_of_a_game_has_its_plan_and_moves_and_is_independent(make_copy, size, metric):
    solver = Solver("snail", size=size, metric=metric)
    game = solver.game(solver.scramble(seed=1))
    for _ in range(3):
        game.play(game.legal_moves[-1])
    game.think(2)

    twin = make_copy(game)
    assert twin.plan().moves == game.plan().moves
    assert twin.at_most == game.at_most
    assert twin.at_least == game.at_least
    history = boards_by_undoing(twin)
    assert len(history) == 4
    assert boards_by_undoing(game) == history


@pytest.mark.parametrize("make_copy", COPIERS)
def test_pictures_and_turns_are_copied(make_copy):
    solver = Solver(size="2x2")
    picture = solver.draw("1203", "r")
    assert make_copy(picture).svg == picture.svg
    assert repr(make_copy(picture)) == repr(picture)
    turn = solver.game("1203").next_move
    assert make_copy(turn) == turn


def test_a_saved_game_is_restored_only_for_its_own_puzzle():
    game = Solver(size="3x3").game("123456078")
    game.play("u")
    assert Solver(size="3x3").restore_game(game.save()).plan() == game.plan()
    with pytest.raises(ValueError, match="saved with the goal"):
        Solver("snail", size="3x3").restore_game(game.save())


def test_a_game_is_read_and_played_while_it_thinks():
    solver = Solver(size="4x4")
    start = solver.scramble(seed=1)
    game = solver.game(start)
    first_plan_length = game.at_most
    wrong_turn = next(turn for turn in game.legal_moves if turn != game.next_move)
    game.play(wrong_turn)

    with ThreadPoolExecutor(1) as pool:
        thinking = pool.submit(game.think, 3)
        moves_made = 0
        while not thinking.done():
            assert game.undo()
            assert game.board == start
            game.play(game.legal_moves[moves_made % 2])
            moves_made += 1
        thinking.result()

    assert moves_made > 0
    assert game.at_most < first_plan_length
    assert solver.apply(game.board, game.plan().moves) == solver.goal
    assert boards_by_undoing(game)[1:] == [start]
