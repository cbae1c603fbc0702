"""Grading replies, in prose and on boards that are too large to prove."""

import json
import pickle
import re
from pathlib import Path

import pytest
from slidebase import Solver

TWO_MOVES = "123456078"
UNSOLVABLE = "213456780"


@pytest.fixture
def solver():
    return Solver(size="3x3")


@pytest.mark.parametrize(
    ("pattern", "reply", "name"),
    [
        (r"ANSWER: (.*)", "ANSWER: u\nNo, wait.\nANSWER: right, right", "optimal"),
        (r"ANSWER: (.*)", "ANSWER: rr\nANSWER: u", "unsolved"),
        (r"ANSWER: (.*)", "ANSWER: d", "illegal"),
        (r"ANSWER: (.*)", "ANSWER: perhaps", "unreadable"),
        (r"ANSWER: (.*)", "rr", "unreadable"),
        (r"ANSWER: (.*)", "", "unreadable"),
        (r"\b[UDLR]{2,}\b", "Try UD, or better RUDR.", "solves"),
        (r"<a>(.*)</a>|=(.*)", "path=→→", "optimal"),
        (r"ANSWER:(.+)?", "ANSWER:", "unreadable"),
        (re.compile(r"answer: (\w+)", re.IGNORECASE), "Answer: RR", "optimal"),
    ],
)
def test_the_answer_is_the_first_group_of_the_last_match(solver, pattern, reply, name):
    verdict = solver.check(TWO_MOVES, reply, answer_pattern=pattern)
    assert verdict.name == name
    assert bool(verdict) == (name in {"optimal", "solves"})


def test_bad_patterns_and_replies_are_errors(solver):
    with pytest.raises(re.error):
        solver.check(TWO_MOVES, "rr", answer_pattern="(")
    with pytest.raises(TypeError, match="a string or None, not float"):
        solver.check(TWO_MOVES, float("nan"), answer_pattern="(.*)")
    with pytest.raises(ValueError):
        solver.check(TWO_MOVES, "perhaps")


@pytest.mark.parametrize("claim", [None, "unsolvable", "No solution", "I give up.", "STUCK"])
def test_a_claim_of_no_path_is_right_only_for_an_unsolvable_board(solver, claim):
    phrases = ["I give up", "stuck"]
    assert solver.check(UNSOLVABLE, claim, unsolvable_answer=phrases).name == "optimal"
    assert solver.check(TWO_MOVES, claim, unsolvable_answer=phrases).name == "unsolved"


def test_require_optimal_rejects_a_longer_answer(solver):
    assert solver.check(TWO_MOVES, "rr", require_optimal=True)
    verdict = solver.check(TWO_MOVES, "rudr", require_optimal=True)
    assert verdict.name == "solves"
    assert not verdict
    assert not pickle.loads(pickle.dumps(verdict))


def test_a_wrong_answer_gets_the_distance_only_on_request(solver):
    assert solver.check(TWO_MOVES, "rudr").distance == 2
    assert solver.check(TWO_MOVES, "u").distance is None
    assert solver.check(TWO_MOVES, "u", find_distance=True).distance == 2
    assert solver.check(UNSOLVABLE, "u", find_distance=True).at_least is None


def test_an_unproved_answer_has_bounds():
    solver = Solver(size="7x7")
    board = solver.scramble(seed=1)
    path = solver.quick(board, 1)
    verdict = pickle.loads(pickle.dumps(solver.check(board, path.moves)))
    assert verdict.name == "solves"
    assert verdict.distance is None
    assert solver.bound(board) <= verdict.at_least < verdict.at_most <= path.length
    with pytest.raises(ValueError, match="only an easy board"):
        solver.check(board, path.moves, require_optimal=True)


def test_a_grade_is_the_commands(solver, command):
    replies = ["so <a>rr</a>", "<a>u</a>, no: <a>r u d r</a>"]
    rows = [json.dumps({"board": TWO_MOVES, "reply": reply}) for reply in replies]
    pattern = "<a>(.*?)</a>"
    flags = ["--input=-", "--answer-column=reply", f"--answer-pattern={pattern}"]
    printed = command("check", *flags, boards=rows)
    verdicts = [solver.check(TWO_MOVES, reply, answer_pattern=pattern) for reply in replies]
    assert list(map(str, verdicts)) == printed


def test_each_reply_gets_the_commands_verdict(solver):
    replies = Path(__file__).parents[2] / "slidebase-cli/tests/replies.jsonl"
    for case in map(json.loads, replies.read_text().splitlines()):
        rules = {"answer_pattern": case.get("pattern"), "notation": case.get("notation", "blank")}
        assert solver.check(case["board"], case["reply"], **rules).name == case["verdict"], case


def test_a_lone_surrogate_is_text_like_any_other(solver):
    assert solver.check(TWO_MOVES, "\ud83d <a>rr</a>", answer_pattern="<a>(.*)</a>")
    with pytest.raises(ValueError, match="UTF-8"):
        solver.check(TWO_MOVES, "r\ud83d")


def test_a_picture_keeps_its_own_numbers():
    picture = Solver("1 2 3/4 0 6/7 8 9")
    board = picture.scramble(distance=5, seed=1)
    assert sorted(tile for row in board for tile in row) == [0, 1, 2, 3, 4, 6, 7, 8, 9]
    assert picture.apply(board, picture.solve(board)) == picture.goal
