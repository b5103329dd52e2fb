"""Call a learner's function so that nothing it does can stop the check or spoil the cases."""

import io
import sys
import warnings
from contextlib import redirect_stdout
from copy import deepcopy
from typing import Any, NamedTuple

import numpy as np

from .exercise import Case, Function


class Run(NamedTuple):
    result: Any
    """What the function returned, or the exception in its place."""
    changed: list[int]
    """The positions of the arguments that it changed."""


def run(function: Function, case: Case, may_print: bool = False) -> Run:
    arguments = deepcopy(case)
    output = sys.stdout if may_print else io.StringIO()
    try:
        with warnings.catch_warnings(action="ignore"), redirect_stdout(output):
            result = function(*arguments)
    except (Exception, SystemExit) as error:
        result = error
    if isinstance(result, AttributeError) and (as_numpy := _numpy_scalars(case)):
        return run(function, as_numpy)  # Right code for arrays may call .astype on a lone number.
    return Run(result, [i for i, before in enumerate(case) if _differs(before, arguments[i])])


def _numpy_scalars(case: Case) -> Case:
    """The case with numpy's numbers for Python's, or nothing if it has none of those."""
    plain = [type(argument) in (int, float) for argument in case]
    converted = (np.array(each)[()] if is_plain else each for each, is_plain in zip(case, plain))
    return tuple(converted) if any(plain) else ()


def _differs(before: Any, after: Any) -> bool:
    if isinstance(before, np.ndarray):
        return before.shape != after.shape or before.tobytes() != after.tobytes()
    return hasattr(before, "__setitem__") and repr(before) != repr(after)
