from . import slidebase as _compiled
from .slidebase import *  # noqa: F403

__doc__ = _compiled.__doc__
__all__ = _compiled.__all__
