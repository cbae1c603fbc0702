"""The answers that have more than one part. Their fields are those of the library's records."""

from dataclasses import dataclass, field
from typing import Any, Literal


@dataclass(frozen=True)
class Hint:
    """The fewest moves left, and every first move of a shortest path. A solved board has none."""

    distance: int
    moves: list[str]


@dataclass(frozen=True)
class Solution:
    """A path of `length` moves. No path has fewer than `at_least`."""

    moves: str
    length: int
    at_least: int
    shortest: bool


@dataclass(frozen=True)
class Stage:
    """The moves that bring some tiles home. No later stage moves those tiles."""

    tiles: list[int]
    moves: str


@dataclass(frozen=True)
class StagedSolution(Solution):
    """A path that finishes one outer row or column after another, and the same stage by stage."""

    stages: list[Stage]


@dataclass(frozen=True)
class Stretch:
    """The moves from `first` to `last`, counted from 1, and a shorter way to the same board."""

    first: int
    last: int
    better: str


@dataclass(frozen=True)
class Shortened:
    """Moves that lead to the same board as some others, and where those lost time."""

    moves: str
    length: int
    original_length: int
    stretches: list[Stretch]


@dataclass(frozen=True)
class Mistake:
    """A move, counted from 1, that did not bring the goal nearer, and those that would have."""

    number: int
    played: str
    best: list[str]


@dataclass(frozen=True)
class Verdict:
    """What someone's answer amounts to. It is true if that is accepted, and `str` has the details.

    `length` is the answer's moves, `extra` how many too many they are, and `illegal_move` the
    first that cannot be made. The board needs from `at_least` to `at_most` moves, which is its
    `distance` if they meet. Each is `None` where it is not known, and none counts for `==`.
    """

    name: Literal["optimal", "solves", "illegal", "unsolved", "unreadable"]
    accepted: bool
    message: str
    length: int | None = field(compare=False)
    extra: int | None = field(compare=False)
    illegal_move: int | None = field(compare=False)
    distance: int | None = field(compare=False)
    at_least: int | None = field(compare=False)
    at_most: int | None = field(compare=False)

    def __bool__(self) -> bool:
        return self.accepted

    def __str__(self) -> str:
        return self.message

    def __repr__(self) -> str:
        return f"<Verdict: {self.message}>"


@dataclass(frozen=True)
class SearchStats:
    """The work of one call, and the names of the tables that it read.

    `nodes` are the boards whose neighbours the search looked at, and `rounds` has them by the
    length of the paths that it looked for. `seconds` includes any table that had to be built.
    """

    nodes: int
    seconds: float
    rounds: dict[int, int]
    tables: list[str]


@dataclass(frozen=True)
class Turn:
    """A move on a game's board: where the blank goes, the tile to push, and that tile's cell."""

    direction: Literal["d", "l", "r", "u"]
    tile: int
    cell: int


@dataclass(frozen=True)
class Picture:
    """A board, and perhaps moves on it. A notebook shows its SVG, and `print` its text."""

    svg: str
    text: str

    def _repr_svg_(self) -> str:
        return self.svg

    def __repr__(self) -> str:
        return self.text


def _from_record(name: str, fields: dict[str, Any]) -> Any:
    """The instance of one of these classes, for the compiled module."""
    if "stages" in fields:
        fields["stages"] = [Stage(**stage) for stage in fields["stages"]]
    if "stretches" in fields:
        fields["stretches"] = [Stretch(**stretch) for stretch in fields["stretches"]]
    if "rounds" in fields:
        fields["rounds"] = {each["length"]: each["nodes"] for each in fields["rounds"]}
    return globals()[name](**fields)
