"""The answers that have more than one part. Their fields are those of the library's records."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Literal

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray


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
    played: str


@dataclass(frozen=True)
class Phase:
    """The moves of a solve that bring some tiles home, and the shortest way found to do that."""

    tiles: list[int]
    played: str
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
    `distance` if they meet. Wrong moves `reached` a board, which needs from `left_at_least` to
    `left_at_most`. Each is `None` where it is not known, and none counts for `==`.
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
    reached: list[list[int]] | None = field(compare=False)
    left_at_least: int | None = field(compare=False)
    left_at_most: int | None = field(compare=False)

    def __bool__(self) -> bool:
        return self.accepted

    def __str__(self) -> str:
        return self.message

    def __repr__(self) -> str:
        return f"<Verdict: {self.message}>"


@dataclass(frozen=True, eq=False)
class Verdicts:
    """Some fields of a `Verdict`, each as an array with a row for each board, and -1 for `None`."""

    name: "NDArray[np.str_]"
    accepted: "NDArray[np.bool_]"
    length: "NDArray[np.int64]"
    at_least: "NDArray[np.int64]"
    at_most: "NDArray[np.int64]"
    left_at_least: "NDArray[np.int64]"
    left_at_most: "NDArray[np.int64]"


@dataclass(frozen=True, eq=False)
class Step:
    """What came of one action on each board.

    `boards` is (N, rows, columns), `legal` says whether each action was, and `solved` whether its
    board now meets the goal. `masks` is (N, 4), and has the actions that are legal next.
    """

    boards: "NDArray[np.uint8]"
    legal: "NDArray[np.bool_]"
    solved: "NDArray[np.bool_]"
    masks: "NDArray[np.bool_]"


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
    if reached := fields.get("reached"):
        tiles, columns = reached["tiles"], reached["columns"]
        fields["reached"] = [tiles[at : at + columns] for at in range(0, len(tiles), columns)]
    return globals()[name](**fields)


def _verdicts(names: list[str], table: "NDArray[np.int64]") -> Verdicts:
    """Splits a table that has a row for each board, with the other fields in their order."""
    # Only calls for arrays should wait for NumPy to load.
    import numpy as np

    accepted, *numbers = table.T.copy()
    return Verdicts(np.array(names, dtype=str), accepted.astype(bool), *numbers)
