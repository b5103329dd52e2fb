"""Any ipywidget as a control. This is loaded only when an explorer is given one."""

from contextlib import suppress
from typing import Any

import ipywidgets

from .controls import Control, Place, Slider, Toggle, choice_of


def widget_control(name: str, given: Any, default: Any) -> Control:
    if isinstance(given, ipywidgets.fixed):
        return Control(given.value)
    widget = ipywidgets.interactive.widget_from_abbrev(given, default)
    if widget is None:
        raise ValueError(f"{name}={given!r} is no control. Give a widget that has a value.")
    control = _like(widget)
    control.widget, widget.description = widget, widget.description or name
    return control


def renewed(control: Control) -> Control:
    """The control, after a change in its widget's range or options."""
    updated = _like(control.widget)
    updated.widget, updated.label = control.widget, control.label
    with suppress(ValueError):  # The old start may be out of the new range.
        updated.start = updated.accept(control.start)
    return updated


def _like(widget: Any) -> Control:
    """Our own version of the common widgets, because theirs send at most 20 values a second."""
    kind, label = type(widget), widget.description
    if kind in (ipywidgets.FloatSlider, ipywidgets.IntSlider):
        return Slider(widget.min, widget.max, widget.value, widget.step, label)
    if kind is ipywidgets.Checkbox:
        return Toggle(widget.value, label)
    if hasattr(widget, "options") and widget.options and not isinstance(widget.index, tuple):
        choice = choice_of(
            widget.options, Place(-1 if widget.index is None else widget.index), label
        )
        choice.is_drawn = kind is ipywidgets.Dropdown
        return choice
    return Control(widget.value, label)
