"""How good a classifier or diagnostic test is: one function for each calculator.

>>> import roccalc
>>> roccalc.roc_auc([1, 1, 0, 0], [0.9, 0.35, 0.4, 0.1]).auc.value
0.75
"""

from collections.abc import Callable
from typing import TYPE_CHECKING

from roccalc.errors import InputError as InputError

if TYPE_CHECKING:
    from roccalc.library import Analysis


def __getattr__(name: str) -> "Callable[..., Analysis] | list[str]":
    """The functions come from the calculators' records, which load at first use."""
    if name == "__all__":
        return ["InputError", *_functions()]
    # `from roccalc import limits` asks here too, before it looks for the module.
    from importlib.util import find_spec

    if name.startswith("_") or find_spec(f"{__name__}.{name}") or name not in _functions():
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return _functions()[name]


def __dir__() -> list[str]:
    return ["InputError", *_functions()]


def _functions() -> "dict[str, Callable[..., Analysis]]":
    from roccalc.library import FUNCTIONS

    return FUNCTIONS
