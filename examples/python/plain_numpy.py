"""The environment of `vector_env.py` with its steps and rewards in plain NumPy, and a race.

Give it the number of puzzles. It checks that the two agree, and prints the seconds that each takes
for one puzzle's step: first slidebase, and then NumPy.
"""

import math
import statistics
import sys
import time

import numpy as np
from numpy.typing import NDArray
from vector_env import Boards, Flags, SlidingPuzzles

STEPS = 100

# For each cell of the blank, where each action takes it. An illegal one leaves it there.
ROWS, COLUMNS = np.divmod(np.arange(9)[:, None], 3)
TARGETS = (ROWS + [1, 0, 0, -1]).clip(0, 2) * 3 + (COLUMNS + [0, -1, 1, 0]).clip(0, 2)
MASKS = TARGETS != np.arange(9)[:, None]


def ranks(boards: Boards) -> NDArray[np.int32]:
    """Each board's place among all orders of the tiles."""
    cells = boards.reshape(-1, 9).T.copy()
    total = np.zeros(len(boards), np.int32)
    for cell in range(8):
        smaller = (cells[cell + 1 :] < cells[cell]).sum(axis=0, dtype=np.int32)
        total += smaller * math.factorial(8 - cell)
    return total


class PlainNumpy(SlidingPuzzles):
    def __init__(self, num_envs: int) -> None:
        super().__init__(num_envs)
        self.table = np.full(math.factorial(9), -1, np.int16)
        layer = np.array([[1, 2, 3, 4, 5, 6, 7, 8, 0]], np.uint8)
        distance = 0
        while len(layer):
            self.table[ranks(layer)] = distance
            reached, _ = self.slide(layer.repeat(4, axis=0), np.tile(np.arange(4), len(layer)))
            found, first = np.unique(ranks(reached), return_index=True)
            layer = reached[first[self.table[found] < 0]]
            distance += 1

    def slide(self, boards: Boards, actions: NDArray[np.int64]) -> tuple[Boards, Flags]:
        tiles = boards.flatten()
        blanks = np.flatnonzero(tiles == 0)
        cells = blanks % 9
        targets = TARGETS[cells, actions]
        sources = blanks - cells + targets
        tiles[blanks] = tiles[sources]
        tiles[sources] = 0
        return tiles.reshape(-1, 3, 3), MASKS[targets]

    def distances(self, boards: Boards) -> NDArray[np.int16]:
        return self.table[ranks(boards)]


def race(count: int) -> list[float]:
    environments = [SlidingPuzzles(count), PlainNumpy(count)]
    seconds: list[list[float]] = [[], []]
    for environment in environments:
        boards, _ = environment.reset(seed=1)
    random = np.random.default_rng(1)
    solved = 0
    for _ in range(STEPS):
        # Mostly best moves, so that puzzles get solved.
        best = environments[0].solver.hints(boards).argmax(axis=1)
        actions = np.where(random.random(count) < 0.8, best, random.integers(4, size=count))
        outcomes = []
        for environment, times in zip(environments, seconds, strict=True):
            start = time.perf_counter()
            outcomes.append(environment.step(actions))
            times.append(time.perf_counter() - start)
        np.testing.assert_equal(outcomes[0], outcomes[1])
        boards, _, terminated, _, _ = outcomes[0]
        solved += terminated.sum()
    assert solved > count and environments[0].observation_space.contains(boards)
    return [statistics.median(times) / count for times in seconds]


if __name__ == "__main__":
    print(*race(int(sys.argv[1])))
