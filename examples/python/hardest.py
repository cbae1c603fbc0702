"""Finds the hardest of all 3x3 boards, and solves it."""

from itertools import permutations

import numpy as np
import slidebase

solver = slidebase.Solver(size="3x3")
boards = np.array(list(permutations(range(9))))
distances = solver.distances(boards)

hardest = boards[distances.argmax()]
print(f"{hardest} takes {distances.max()} moves: {solver.solve(hardest)}")
