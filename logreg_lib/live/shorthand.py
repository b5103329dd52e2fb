"""Read a control as `ipywidgets.interact` would, without needing ipywidgets for the usual ones."""

import re
from collections.abc import Iterable
from contextlib import suppress
from copy import copy
from inspect import Parameter
from numbers import Integral, Real
from typing import Any

from ..inputs.arrays import subscript
from .controls import Control, Slider, Toggle, choice_of


def as_control(name: str, given: Any, default: Any = Parameter.empty) -> Control:
    """`default` is from `draw`'s signature."""
    if isinstance(given, Control):
        control = copy(given)  # One Slider can then serve several explorers.
    elif isinstance(given, str) or is_widget(given):
        from .widgets import widget_control

        control = widget_control(name, given, default)
    else:
        control = _from_shorthand(name, given)
        if default is not Parameter.empty:
            with suppress(ValueError):  # As in interact, a default that does not fit is ignored.
                control.start = control.accept(default)
                control.take(control.start)
    symbol = re.sub(r"^theta_?(\d+)$", lambda match: "θ" + subscript(int(match[1])), name)
    control.label = control.label or symbol.replace("_", " ")
    return control


def is_widget(thing: Any) -> bool:
    return any(kind.__name__ == "HasTraits" for kind in type(thing).__mro__)


def _from_shorthand(name: str, given: Any) -> Control:
    if isinstance(given, bool):
        return Toggle(given)
    if isinstance(given, Real):
        number: Any = given
        low, high = sorted((-number, 3 * number or 1))
        return _slider(low, high, start=number)
    numbers = isinstance(given, tuple) and all(isinstance(part, Real) for part in given)
    if numbers and len(given) in (2, 3):
        return _slider(*given)
    if isinstance(given, Iterable):
        return choice_of(given)
    raise ValueError(f"{name}={given!r} is no control. Give a range, list, bool or widget.")


def _slider(low: Any, high: Any, step: Any = None, start: Any = None) -> Slider:
    whole = all(isinstance(number, Integral) for number in (low, high, step or 1))
    if step is None and not whole and high - low >= 10:
        step = 0.1  # This is interact's step. A shorter range gets about a hundred stops.
    elif start is None and step is not None and step > 0:
        start = low + int((high - low) / 2 / step) * step
    if start is None:
        start = (low + high) // 2 if whole else low + (high - low) / 2
    return Slider(low, high, start, step)
