"""A count that cannot fit in memory raises an exception, and does not end the interpreter."""

import sys
from itertools import repeat

import numpy as np
import pytest
from slidebase import Solver, ranks, rewrite, unranks

BOARD = [1, 2, 3, 4, 5, 6, 7, 0, 8]

CALLS = {
    "scramble_array": lambda count: Solver(size="3x3").scramble_array(count),
    "distinct array": lambda count: Solver(size="6x6").scramble_array(count, distinct=True),
    "scrambles": lambda count: Solver(size="3x3").scrambles(count),
    "array of boards": lambda count: ranks(np.broadcast_to(np.uint8(BOARD), (count // 9, 9))),
    "iterable of boards": lambda count: Solver(size="3x3").paths(repeat(BOARD, count)),
    "array of ranks": lambda count: unranks(np.broadcast_to(np.int64(0), count // 8), "3x3"),
    "range of ranks": lambda count: unranks(range(count), "4x4"),
    "moves": lambda count: rewrite(repeat("u", count)),
}


@pytest.mark.parametrize("count", [10**16, sys.maxsize])
@pytest.mark.parametrize("name", CALLS)
def test_a_huge_count_is_a_memory_error(name, count):
    with pytest.raises(MemoryError):
        CALLS[name](count)


def test_more_distinct_boards_than_exist_is_a_value_error():
    with pytest.raises(ValueError, match="only 181439"):
        Solver(size="3x3").scramble_array(10**15, distinct=True)


def test_a_huge_array_is_not_one_board():
    with pytest.raises(ValueError, match="up to 256 tiles"):
        Solver(size="3x3").solve(np.broadcast_to(0, (3, 10**15)))
