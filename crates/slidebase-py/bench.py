"""For `cargo xtask bench python`: the seconds that `distances` takes for each board of a file."""

import statistics
import sys
import timeit
from pathlib import Path

import numpy as np
import slidebase

file, kind, threads = sys.argv[1:]
boards = np.array(Path(file).read_text().replace("/", " ").split(), dtype=kind).reshape(-1, 9)
solver = slidebase.Solver(size="3x3", threads=int(threads))
times = timeit.repeat(lambda: solver.distances(boards), number=1, repeat=9)
print(statistics.median(times) / len(boards))
