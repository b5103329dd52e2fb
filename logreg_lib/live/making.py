"""`explore`, and what it shares with the lessons' own pictures."""

import inspect
from collections.abc import Callable, Mapping, Sequence
from functools import wraps
from time import monotonic
from typing import Any, ParamSpec

from matplotlib.artist import Artist

from ..advice import IN_PICTURES, Slip, advice_on
from .board import Board, Preset
from .copying import Frozen
from .drawing import Drawing, refusing_pyplot
from .editing import Formulas
from .explorer import Editing, Explorer, explain
from .host import View, close_on_rerun
from .pointer import Drag
from .shorthand import as_control, is_widget
from .stage import Panels, Scene

P = ParamSpec("P")

# An edited formula may take this many seconds, and this many times as long as the original did.
GRACE, SLOWER = 2, 5


def make_explorer(
    draw: Callable[..., object],
    scene: Scene | None = None,
    figsize: tuple[float, float] = (6.8, 3.8),
    *,
    panels: Panels = 1,
    presets: Mapping[str, Preset] | None = None,
    drag: Drag | Sequence[Drag] = (),
    description: str = "",
    **controls: Any,
) -> Explorer:
    """Controls beside a picture. Whenever one changes, `draw(ax, **values)` is called.

    `scene(ax)` draws what never changes. A string that `draw` returns becomes the readout.
    With `panels` (a count, (rows, columns) or a mosaic such as "AB;AC"), both get a list of Axes.
    `presets` maps a button's text to values, or to a function from the current values to new ones.
    `description` tells a screen reader what the picture shows.
    Each control is a range, a list, a bool, a widget, or a Slider, Choice, Toggle or Points.
    `explore` also takes `what_if`, which maps a button's text to an (old, new) pair of code.

    The explorer keeps its own copy of these, and of every variable and function that they use.
    """
    defaults = _defaults(draw, controls)
    made = {
        name: as_control(name, given, defaults.get(name, inspect.Parameter.empty))
        for name, given in controls.items()
    }
    draw, scene, presets, made = Frozen((draw, scene, presets, made), _is_on_screen).copy()
    board = Board(made, presets or {}, [drag] if isinstance(drag, Drag) else drag)
    plan = scene, figsize, panels
    return Explorer(Drawing(draw, plan, Frozen(plan, _is_on_screen), board), description)


def shown(make: Callable[P, Explorer]) -> Callable[P, Explorer]:
    """A function that also shows the explorer, with its formula to edit. It takes `what_if` too."""

    @wraps(make)
    def show(*args: Any, what_if: Any = None, **options: Any) -> Explorer:
        formulas, began = Formulas(args, options, _is_on_screen), monotonic()
        try:
            with refusing_pyplot():
                explorer = make(*args, **options)
                explorer.png()
        except Exception as problem:
            if type(problem) is ValueError or advice_on(problem, IN_PICTURES):
                raise Slip(explain(problem)) from problem
            raise

        def remake(text: str) -> Explorer:
            args, options = formulas.edited(text)
            return make(*args, **options)

        if formulas.text:
            seconds = GRACE + SLOWER * (monotonic() - began)
            explorer.offer(Editing(formulas.text, formulas.what_if(what_if or {}), remake, seconds))
        close_on_rerun(explorer.close)
        explorer.show()
        return explorer

    return show


explore = shown(make_explorer)


def _defaults(draw: Callable[..., object], controls: Mapping[str, Any]) -> dict[str, Any]:
    signature = inspect.signature(draw)
    try:
        signature.bind("ax", **controls)
    except TypeError:
        wanted = ", ".join(["ax", *controls])
        raise ValueError(
            f"draw is called as draw({wanted}): the Axes first, then each control by its name. "
            f"Yours takes {signature}."
        ) from None
    return {name: parameter.default for name, parameter in signature.parameters.items()}


def _is_on_screen(thing: Any) -> bool:
    return isinstance(thing, Explorer | View | Artist) or is_widget(thing)
