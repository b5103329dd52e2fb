"""`check`: print the verdict on an answer, and draw a wrong function beside the right one."""

import sys
from collections.abc import Mapping
from typing import Any

import numpy as np

from .. import plots
from ..inputs.arrays import Floats
from ..live import picture
from .answers import as_numbers
from .diagnosis import PASS_THE_FUNCTION, Verdict, diagnose
from .exercise import Case, Exercise, Function
from .lessons import EXERCISES
from .running import run
from .tally import note_verdict


def check(answer: Any, exercise: str | Exercise | None = None) -> None:
    """Say how `answer` does on `exercise`. For a function, that is by default its own name."""
    if isinstance(exercise, Exercise):
        note_verdict(_report(exercise, answer), None)
    elif exercise is None and not callable(answer):
        print(f'{PASS_THE_FUNCTION}\nWith a value, pass its name too: check(my_value, "my_value").')
    elif (name := str(exercise or _name_of(answer, sys._getframe(1).f_locals))) in EXERCISES:
        note_verdict(_report(EXERCISES[name], answer), name)
    else:
        print(f"No exercise is named {name!r}. Keep the name that the lesson gave it.")


def or_ours(function: Function) -> Function:
    """The learner's function if it is right, or else the course's, so that they can go on."""
    exercise = EXERCISES[_name_of(function, sys._getframe(1).f_locals)]
    if diagnose(exercise, function).status == "Correct":
        return function
    print("Until yours is right, the later steps use the course's own.")
    return exercise.solution


def _name_of(function: Any, variables: Mapping[str, Any]) -> str:
    """The exercise that the caller named it after. A lambda does not know its own name."""
    own = getattr(function, "__name__", "")
    names = [name for name in EXERCISES if variables.get(name) is function]
    return names[0] if names and own not in names else own


def _report(exercise: Exercise, answer: Any) -> Verdict:
    verdict = diagnose(exercise, answer)
    print(verdict)
    if verdict.status == "Not yet" and exercise.plot:
        _compare(exercise, answer, *exercise.plot)
    return verdict


def _compare(exercise: Exercise, function: Function, label: str, low: float, high: float) -> None:
    inputs, others = np.linspace(low, high, 201), exercise.all_cases()[0][1:]
    yours, right = _curve(function, inputs, others), _curve(exercise.solution, inputs, others)
    if np.isnan(yours).all() or np.isnan(right).all():
        return
    if np.allclose(yours, right, equal_nan=True):
        return  # Two identical curves would suggest that nothing is wrong.
    bottom, top = np.nanmin(right), np.nanmax(right)
    margin = 0.6 * (top - bottom) or 1

    def scene(ax: Any) -> None:
        plots.curve(ax, inputs, right, plots.GRAY, linewidth=5, alpha=0.5, label="right")
        plots.curve(ax, inputs, np.clip(yours, -1e6, 1e6), plots.PURPLE, label="yours")
        plots.frame(ax, label, "", (low, high), (bottom - margin, top + margin))
        plots.legend(ax)

    picture(scene, (5, 2.8), description=f"Your function and the right one, over {label}")


def _curve(function: Function, inputs: Floats, others: Case) -> Floats:
    """The function's value at each input, with nan where it has no finite one."""
    numbers = [as_numbers(run(function, (x, *others)).result) for x in inputs.tolist()]
    values = np.array([np.nan if one is None or one.ndim else one for one in numbers])
    return np.where(np.isfinite(values), values, np.nan)
