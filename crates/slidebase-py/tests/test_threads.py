"""Long work leaves the interpreter free, and Ctrl-C stops it."""

import signal
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

import pytest
from slidebase import Solver

# With compact tables this takes minutes.
HARD = "0 12 8 4/15 11 7 3/14 10 6 2/13 9 5 1"


@pytest.fixture(autouse=True)
def heed_ctrl_c():
    """A job in the background starts with the signal ignored."""
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, before)


def press_ctrl_c(when):
    """From a Python thread, which can run only if the interpreter has been released."""

    def press():
        pause = threading.Event()
        while not pause.wait(0.02) and not when():
            pass
        signal.raise_signal(signal.SIGINT)

    threading.Thread(target=press, daemon=True).start()


@pytest.mark.parametrize("job", [Solver.solve, lambda solver, board: solver.distances([board])])
def test_ctrl_c_stops_a_search_and_the_solver_works_on(job):
    solver = Solver(size="4x4", compact=True)
    assert solver.distance(solver.goal) == 0
    with pytest.raises(KeyboardInterrupt):
        press_ctrl_c(when=lambda: True)
        job(solver, HARD)
    assert solver.solve("123456789abcde0f") == "r"


def test_ctrl_c_leaves_the_progress_saved(tmp_path):
    solver = Solver(size="4x4", compact=True, threads=1, checkpoint=tmp_path / "progress")

    def saved():
        return {
            file.name: file.read_bytes() for file in (tmp_path / "progress").glob("**/*.progress")
        }

    seen = []

    def has_searched_since_a_save():
        if progress := saved():
            seen.append(progress)
        # Ten looks are far fewer than there are between two regular saves.
        return len(seen) == 10

    with pytest.raises(KeyboardInterrupt):
        press_ctrl_c(when=has_searched_since_a_save)
        solver.solve(HARD)
    assert saved() not in [{}, *seen]


def test_ctrl_c_stops_a_build_and_leaves_no_table(table_directory):
    solver = Solver(size="4x4", threads=1)
    with pytest.raises(KeyboardInterrupt):
        press_ctrl_c(when=lambda: any(table_directory.glob("*.partial")))
        solver.solve(HARD)
    assert list(table_directory.iterdir()) == []


def test_threads_share_a_solver_from_its_first_use():
    solver = Solver(size="2x5")
    boards = solver.scrambles(200, seed=1)
    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(solver.distance, boards)) == solver.distances(boards).tolist()


def busy_threads():
    """The ids of this process's threads that have run for ten clock ticks."""
    busy = set()
    for thread in Path("/proc/self/task").iterdir():
        with suppress(OSError):  # The thread has ended.
            fields = (thread / "stat").read_text().rpartition(")")[2].split()
            user_ticks = int(fields[11])
            if user_ticks >= 10:
                busy.add(thread.name)
    return busy


@pytest.mark.skipif(sys.platform != "linux", reason="it reads /proc")
def test_a_large_batch_keeps_every_thread_busy():
    threads = 4
    solver = Solver(size="6x6", threads=threads)
    boards = solver.scramble_array(33_000, seed=1)
    others = busy_threads() | {str(threading.get_native_id())}
    # With fewer threads at work, Ctrl-C never comes and the batch runs to its end.
    with pytest.raises(KeyboardInterrupt):
        press_ctrl_c(when=lambda: len(busy_threads() - others) >= threads)
        solver.quick_paths(boards, effort=1)
