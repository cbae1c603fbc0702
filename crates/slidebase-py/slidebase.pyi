from collections.abc import Iterable, Sequence
from os import PathLike
from typing import Any, Literal, TypeAlias, final

import numpy as np
from numpy.typing import NDArray
from typing_extensions import Self

__all__ = ["Hint", "Solver", "TableError", "Verdict", "__version__", "rank", "ranks", "unrank"]
__version__: str

_Row: TypeAlias = Sequence[int | str | None] | NDArray[np.integer[Any]]
_Board: TypeAlias = _Row | Sequence[_Row]
_Boards: TypeAlias = NDArray[np.integer[Any]] | Iterable[_Board]
_Size: TypeAlias = str | tuple[int, int]
_Metric: TypeAlias = Literal["stm", "mtm"]
_Notation: TypeAlias = Literal["blank", "tile", "labels"]

class TableError(OSError): ...

@final
class Hint:
    @property
    def distance(self) -> int: ...
    @property
    def moves(self) -> list[str]: ...

@final
class Verdict:
    @property
    def name(self) -> Literal["optimal", "solves", "illegal", "unsolved"]: ...
    @property
    def accepted(self) -> bool: ...
    def __bool__(self) -> bool: ...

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
    def hint(self, board: _Board, *, notation: _Notation = "blank") -> Hint | None: ...
    def all_paths(self, board: _Board, *, notation: _Notation = "blank") -> list[str]: ...
    def count_paths(self, board: _Board) -> int: ...
    def check(self, board: _Board, moves: str, *, notation: _Notation = "blank") -> Verdict: ...
    def apply(
        self, board: _Board, moves: str, *, notation: _Notation = "blank"
    ) -> list[list[int]]: ...
    def draw(
        self, board: _Board, moves: str = "", *, notation: _Notation = "blank", svg: bool = False
    ) -> str: ...
    def scramble(
        self,
        *,
        distance: int | tuple[int, int] | None = None,
        solvable: bool = True,
        seed: int | None = None,
    ) -> list[list[int]]: ...
    def scrambles(
        self,
        count: int,
        *,
        distance: int | tuple[int, int] | None = None,
        solvable: bool = True,
        seed: int | None = None,
    ) -> list[list[list[int]]]: ...

def rank(board: _Board, *, size: _Size | None = None) -> int: ...
def ranks(boards: _Boards) -> NDArray[np.int64]: ...
def unrank(rank: int, size: _Size) -> list[list[int]]: ...
