from collections.abc import Iterable, Sequence
from os import PathLike
from re import Pattern
from typing import Any, Literal, TypeAlias, final

import numpy as np
from numpy.typing import NDArray
from typing_extensions import Self

from .answers import (
    Hint,
    Mistake,
    Phase,
    Picture,
    SearchStats,
    Shortened,
    Solution,
    StagedSolution,
    Step,
    Turn,
    Verdict,
    Verdicts,
)

__all__ = [
    "Game",
    "Solver",
    "TableError",
    "__version__",
    "rank",
    "ranks",
    "rewrite",
    "unrank",
    "unranks",
]
__version__: str

_Row: TypeAlias = Sequence[int | str | None] | NDArray[np.integer[Any]]
_Board: TypeAlias = _Row | Sequence[_Row]
_Boards: TypeAlias = NDArray[np.integer[Any]] | Iterable[_Board]
_Size: TypeAlias = str | tuple[int, int]
_Metric: TypeAlias = Literal["stm", "mtm"]
# "blank", "tile", "labels", "words" or "boards", or such as "blank:w,s,a,d" or "tile:0,1,2,3".
_Notation: TypeAlias = str
_Moves: TypeAlias = str | Iterable[str | int]
_Distance: TypeAlias = int | Sequence[int]

class TableError(OSError): ...

@final
class Game:
    @property
    def board(self) -> list[list[int]]: ...
    @property
    def solved(self) -> bool: ...
    @property
    def at_least(self) -> int: ...
    @property
    def at_most(self) -> int: ...
    @property
    def legal_moves(self) -> list[Turn]: ...
    @property
    def next_move(self) -> Turn | None: ...
    def plan(self, *, notation: _Notation = "blank") -> Solution: ...
    def play(self, turn: Turn | str | int) -> None: ...
    def undo(self) -> bool: ...
    def think(self, effort: int = 4) -> bool: ...
    def adopt(self, moves: _Moves) -> bool: ...
    def save(self) -> str: ...
    def __copy__(self) -> Self: ...
    def __deepcopy__(self, memo: object) -> Self: ...

@final
class Solver:
    def __new__(
        cls,
        goal: _Board | None = None,
        *,
        size: _Size | None = None,
        metric: _Metric | None = None,
        compact: bool = False,
        table: str | PathLike[str] | None = None,
        tables: str | PathLike[str] | None = None,
        threads: int | None = None,
        timeout: float | None = None,
        checkpoint: str | PathLike[str] | None = None,
    ) -> Self: ...
    @property
    def goal(self) -> list[list[int]]: ...
    @property
    def size(self) -> tuple[int, int]: ...
    @property
    def metric(self) -> _Metric: ...
    def solvable(self, board: _Board) -> bool: ...
    def distance(self, board: _Board) -> int | None: ...
    def distances(self, boards: _Boards) -> NDArray[np.int16]: ...
    def solve(self, board: _Board, *, notation: _Notation = "blank") -> str | None: ...
    def solve_with_stats(
        self, board: _Board, *, notation: _Notation = "blank"
    ) -> tuple[str | None, SearchStats]: ...
    def search_share(self, board: _Board, number: int, count: int) -> SearchStats: ...
    def hint(self, board: _Board, *, notation: _Notation = "blank") -> Hint | None: ...
    def all_paths(self, board: _Board, *, notation: _Notation = "blank") -> list[str]: ...
    def count_paths(self, board: _Board) -> int: ...
    def bound(self, board: _Board) -> int | None: ...
    def bounds(self, boards: _Boards) -> NDArray[np.int16]: ...
    def counts(self) -> list[int]: ...
    def moves(self, board: _Board, *, notation: _Notation = "blank") -> list[str] | None: ...
    def paths(self, boards: _Boards, *, notation: _Notation = "blank") -> list[str | None]: ...
    def hints(self, boards: _Boards) -> NDArray[np.bool_]: ...
    def quick(
        self, board: _Board, effort: int = 4, *, notation: _Notation = "blank"
    ) -> Solution | None: ...
    def quick_paths(
        self, boards: _Boards, effort: int = 4, *, notation: _Notation = "blank"
    ) -> list[Solution | None]: ...
    def solve_in_stages(
        self, board: _Board, effort: int = 4, *, notation: _Notation = "blank"
    ) -> StagedSolution | None: ...
    def game(self, board: _Board) -> Game | None: ...
    def restore_game(self, saved: str) -> Game: ...
    def step(self, boards: _Boards, actions: NDArray[np.integer[Any]] | Sequence[int]) -> Step: ...
    def action_masks(self, boards: _Boards) -> NDArray[np.bool_]: ...
    def checks(
        self,
        boards: _Boards,
        answers: NDArray[np.integer[Any]] | Iterable[_Moves | None],
        *,
        notation: _Notation = "blank",
        quick: int | None = None,
    ) -> Verdicts: ...
    def check(
        self,
        board: _Board,
        moves: _Moves | None,
        *,
        notation: _Notation = "blank",
        quick: int | None = None,
        answer_pattern: str | Pattern[str] | None = None,
        unsolvable_answer: str | Iterable[str] | None = None,
        require_optimal: bool = False,
        find_distance: bool = False,
    ) -> Verdict: ...
    def review(
        self, board: _Board, moves: _Moves, *, notation: _Notation = "blank"
    ) -> list[Mistake]: ...
    def shorten(
        self, board: _Board, moves: _Moves, effort: int = 4, *, notation: _Notation = "blank"
    ) -> Shortened: ...
    def phases(
        self, board: _Board, moves: _Moves, effort: int = 4, *, notation: _Notation = "blank"
    ) -> list[Phase] | None: ...
    def board_solved_by(
        self, moves: _Moves, *, notation: _Notation = "blank"
    ) -> list[list[int]]: ...
    def apply(
        self, board: _Board, moves: _Moves, *, notation: _Notation = "blank"
    ) -> list[list[int]]: ...
    def draw(
        self, board: _Board, moves: _Moves | None = None, *, notation: _Notation = "blank"
    ) -> Picture: ...
    def scramble(
        self,
        *,
        distance: _Distance | None = None,
        solvable: bool = True,
        seed: int | None = None,
        quick: int | None = None,
        about: int | None = None,
        keep: _Board | None = None,
        mixed: bool = False,
    ) -> list[list[int]]: ...
    def scrambles(
        self,
        count: int,
        *,
        distance: _Distance | None = None,
        solvable: bool = True,
        seed: int | None = None,
        quick: int | None = None,
        about: int | None = None,
        keep: _Board | None = None,
        mixed: bool = False,
        distinct: bool = False,
        each: bool = False,
    ) -> list[list[list[int]]]: ...
    def scramble_array(
        self,
        count: int,
        *,
        distance: _Distance | None = None,
        solvable: bool = True,
        seed: int | None = None,
        quick: int | None = None,
        about: int | None = None,
        keep: _Board | None = None,
        mixed: bool = False,
        distinct: bool = False,
        each: bool = False,
    ) -> NDArray[np.uint8]: ...

def rewrite(
    moves: _Moves,
    *,
    invert: bool = False,
    transpose: bool = False,
    simplify: bool = False,
    notation: _Notation = "blank",
    to: _Notation | None = None,
) -> str: ...
def unranks(ranks: NDArray[np.integer[Any]] | Iterable[int], size: _Size) -> NDArray[np.uint8]: ...
def rank(board: _Board, *, size: _Size | None = None) -> int: ...
def ranks(boards: _Boards) -> NDArray[np.int64]: ...
def unrank(rank: int, size: _Size) -> list[list[int]]: ...
