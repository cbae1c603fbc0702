from . import slidebase as _compiled
from .answers import (
    Hint,
    Mistake,
    Picture,
    SearchStats,
    Shortened,
    Solution,
    Stage,
    StagedSolution,
    Stretch,
    Turn,
    Verdict,
)
from .slidebase import Game, Solver, TableError, __version__, rank, ranks, rewrite, unrank, unranks

__doc__ = _compiled.__doc__
__all__ = [
    "Game",
    "Hint",
    "Mistake",
    "Picture",
    "SearchStats",
    "Shortened",
    "Solution",
    "Solver",
    "Stage",
    "StagedSolution",
    "Stretch",
    "TableError",
    "Turn",
    "Verdict",
    "__version__",
    "rank",
    "ranks",
    "rewrite",
    "unrank",
    "unranks",
]
