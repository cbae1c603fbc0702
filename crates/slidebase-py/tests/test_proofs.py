"""Long proofs: their work, their progress, their shares, and what is known when they give up."""

import multiprocessing
import pickle
from concurrent.futures import ProcessPoolExecutor

import pytest
from slidebase import Solver

BOARD = "8 14 0 4/9 5 2 6/15 10 1 13/12 3 7 11"


def fifteen(**settings):
    return Solver(size="4x4", compact=True, threads=1, **settings)


def test_stats_count_a_search_and_not_a_look_up():
    solver = fifteen()
    path, stats = solver.solve_with_stats(BOARD, notation="labels")
    assert path == solver.solve(BOARD, notation="labels")
    assert stats.nodes == sum(stats.rounds.values()) > 0
    assert max(stats.rounds) <= solver.distance(BOARD)
    assert stats.seconds > 0
    assert pickle.loads(pickle.dumps(stats)) == stats

    path, stats = Solver(size="3x3").solve_with_stats("213456780")
    assert path is None
    assert stats.nodes == 0
    assert stats.rounds == {}


def test_a_finished_board_is_not_searched_again(tmp_path):
    path, first_run = fifteen(checkpoint=tmp_path / "progress").solve_with_stats(BOARD)
    same_path, second_run = fifteen(checkpoint=tmp_path / "progress").solve_with_stats(BOARD)
    assert path == same_path == fifteen().solve(BOARD)
    assert first_run.nodes > 0
    assert second_run.nodes == 0


@pytest.mark.parametrize("numbers", [[1, 2, 3], [3, 3]], ids=["all", "one twice"])
def test_shares_from_a_pool_give_the_plain_answer(tmp_path, numbers):
    plain_path = fifteen().solve(BOARD)
    solver = fifteen(checkpoint=tmp_path / "progress")
    with ProcessPoolExecutor(2, multiprocessing.get_context("spawn")) as pool:
        shares = [pool.submit(solver.search_share, BOARD, number, 3) for number in numbers]
    shared_nodes = sum(share.result().nodes for share in shares)
    assert shared_nodes > 0
    assert solver.search_share(BOARD, 3, 3).nodes < shared_nodes
    assert solver.solve(BOARD) == plain_path


def test_a_share_needs_a_checkpoint_and_a_number_from_1(tmp_path):
    with pytest.raises(ValueError, match="needs a checkpoint"):
        fifteen().search_share(BOARD, 1, 2)
    for number in (0, 3):
        with pytest.raises(ValueError, match="from 1"):
            fifteen(checkpoint=tmp_path).search_share(BOARD, number, 2)


@pytest.mark.parametrize("notation", ["blank", "tile", "labels"])
@pytest.mark.parametrize(
    ("size", "timeout", "kind"), [("5x5", 0.01, TimeoutError), ("7x7", None, ValueError)]
)
def test_a_search_that_gives_up_leaves_bounds_and_a_path(size, timeout, kind, notation):
    solver = Solver(size=size, compact=True, timeout=timeout)
    board = solver.scramble(seed=1)
    with pytest.raises(kind, match="Solver.quick") as raised:
        solver.solve(board, notation=notation)
    error = pickle.loads(pickle.dumps(raised.value))
    assert type(error) is kind
    assert 0 < error.at_least < error.at_most
    verdict = solver.check(board, error.moves, notation=notation, quick=1)
    assert verdict.accepted
    assert verdict.length == error.at_most


def test_a_failed_save_warns_and_keeps_the_answer(tmp_path):
    solver = Solver(size="4x4", compact=True, checkpoint=tmp_path)
    board = "1 2 3 4/5 6 7 8/9 10 11 12/0 13 14 15"
    solver.solve(board)
    (file,) = tmp_path.glob("*/whole.progress")
    file.unlink()
    file.mkdir()
    with pytest.warns(RuntimeWarning, match="cannot save the progress"):
        assert solver.solve(board) == "rrr"
