"""`explore`: redraw a picture whenever a control changes."""

import inspect
import traceback
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from matplotlib.artist import Artist
from matplotlib.figure import Figure

from .board import Board, Preset
from .copying import Frozen
from .drawing import Drawing, describe, refusing_pyplot
from .host import View, close_on_rerun, current_host
from .pointer import Drag
from .seam import Json, Still
from .shorthand import as_control, is_widget
from .stage import DRAWING, Panels, Scene, Stage

SCRIPT = Path(__file__).with_name("view.js")
LEAST_SCALE, MOST_SCALE = 0.25, 4  # Any smaller, and text is too small to be rendered.
FOLLOWED = ["value", "index", "min", "max", "step", "options"]

# Jupyter's server holds back anything short of a full packet for up to 40 ms (Nagle's algorithm).
# On a network every frame fills several, but on loopback one packet is 64 kB. There every reply
# is padded, with or without a picture, since the browser waits for it before it asks again.
FULL_PACKET = 66_000


def explore(
    draw: Callable[..., object],
    scene: Scene | None = None,
    figsize: tuple[float, float] = (6.8, 3.8),
    *,
    panels: Panels = 1,
    presets: Mapping[str, Preset] | None = None,
    drag: Drag | Sequence[Drag] = (),
    description: str = "",
    **controls: Any,
) -> "Explorer":
    """Show controls beside a picture, and call `draw(ax, **values)` whenever one changes.

    `scene(ax)` draws what never changes. A string that `draw` returns becomes the readout.
    With `panels` (a count, (rows, columns) or a mosaic such as "AB;AC"), both get a list of Axes.
    `presets` maps a button's text to values, or to a function from the current values to new ones.
    `description` tells a screen reader what the picture shows.
    Each control is a range, a list, a bool, a widget, or a Slider, Choice, Toggle or Points.

    The explorer keeps its own copy of these, and of every variable and function that they use.
    """
    options: Json = {"panels": panels, "presets": presets, "drag": drag, "description": description}
    explorer = make_explorer(draw, scene, figsize, **options, **controls)
    close_on_rerun(explorer.close)
    explorer.show()
    return explorer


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
) -> "Explorer":
    """`explore`, without showing the result."""
    defaults = _defaults(draw, controls)
    made = {
        name: as_control(name, given, defaults.get(name, inspect.Parameter.empty))
        for name, given in controls.items()
    }
    draw, scene, presets, made = Frozen((draw, scene, presets, made), _is_on_screen).copy()
    with DRAWING, refusing_pyplot():
        stage = Stage(scene, figsize, panels)
        drags = [drag] if isinstance(drag, Drag) else drag
        drawing = Drawing(draw, stage, Board(made, presets or {}, drags, len(stage.sheet.panels)))
        drawing.sharp()
    return Explorer(drawing, description or describe(stage.sheet.figure))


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


class Explorer:
    """What `explore` returns. Code can move its controls with `set` and read the result."""

    def __init__(self, drawing: Drawing, description: str) -> None:
        self._current: Drawing | None = drawing
        self._description = description
        self._edition = 0
        self._view: View | None = None
        self._shown_in: object = None
        self.on_change: Callable[[], None] = lambda: None  # for what stands beside the explorer
        self._listen()

    @property
    def _drawing(self) -> Drawing:
        if self._current is None:
            raise ValueError("This explorer is closed. Run its cell again for a new one.")
        return self._current

    @property
    def values(self) -> dict[str, Any]:
        return {name: control.as_given() for name, control in self._drawing.board.controls.items()}

    @property
    def readout(self) -> str:
        with DRAWING:
            if self._drawing.board.changed:
                self._drawing.update()
            return self._drawing.readout

    @property
    def figure(self) -> Figure:
        with DRAWING:
            self._drawing.update()
            return self._drawing.stage.sheet.figure

    def set(self, **values: Any) -> None:
        """Move several controls, and redraw once."""
        with DRAWING:
            self._drawing.board.set(values)
            self._tell_view()
            self._drawing.update()
            self.on_change()

    def frame(self, raw: bool = False) -> bytes:
        """The picture as it is sent while a control moves: a JPEG, or with `raw` its pixels."""
        with DRAWING:
            return self._drawing.quick(raw)

    def png(self, scale: float = 1) -> bytes:
        """The picture at rest."""
        with DRAWING:
            return self._drawing.sharp(scale)

    def replace(self, other: "Explorer") -> None:
        """Take over the picture and the controls of `other`, which is closed."""
        with DRAWING:
            drawing = other._drawing
            other.close()
            self._stop_listening()
            self._current, self._description = drawing, other._description
            self._edition += 1
            self._listen()
            self._tell_view()

    def show(self) -> None:
        self._shown_in = current_host().running_cell()
        if not self._shown_in:
            return
        png, controls = self.png(), self._drawing.board.controls.values()
        if self._view is None or self._view.closed:
            self._view = View(SCRIPT, self._setup(), self._receive, png)
        for control in controls:
            if control.widget is not None and not control.describe():
                from IPython.display import display

                display(control.widget)
        texts = [(c.label, c.state().get("text", "").replace("-", "−")) for c in controls]
        settings = [f"{label} = {text}" for label, text in texts if text]
        caption = self.readout + (f"\nControls: {', '.join(settings)}" if settings else "")
        width = self._drawing.stage.size[0]
        self._view.show(Still(caption.strip(), "", png, width, self._description))

    def close(self) -> None:
        """Stop listening and free the figure. Running the cell again does this by itself."""
        with DRAWING:
            if self._current:
                self._stop_listening()
            if self._view:
                self._view.close()
            self._current = self._view = None

    def _ipython_display_(self) -> None:
        if self._shown_in != current_host().running_cell():
            self.show()

    def _widgets(self) -> list[Any]:
        return [c.widget for c in self._drawing.board.controls.values() if c.widget is not None]

    def _listen(self) -> None:
        for widget in self._widgets():
            widget.observe(self._follow_widget, FOLLOWED)

    def _stop_listening(self) -> None:
        for widget in self._widgets():
            widget.unobserve(self._follow_widget, FOLLOWED)

    def _follow_widget(self, change: Any) -> None:
        from .widgets import renewed

        with DRAWING, suppress(ValueError):  # Between two changes, a widget can be inconsistent.
            board = self._drawing.board
            for name, control in board.controls.items():
                if control.widget is not change.owner:
                    continue
                if change.name not in ("value", "index"):
                    board.controls[name] = renewed(control)
                elif not control.take(control.from_widget()):
                    continue
                board.changed = True
                self._tell_view()

    def _tell_view(self) -> None:
        """Only ask the browser to ask for a frame, so that changes meanwhile are merged."""
        if self._view:
            self._view.send({"stale": True})

    def _setup(self) -> Json:
        drawing = self._drawing
        about: Json = {"size": drawing.stage.size, "description": self._description}
        about |= {"edition": self._edition, "state": self._state()}
        return drawing.board.describe() | about

    def _state(self) -> Json:
        drawing = self._drawing
        return drawing.board.state(drawing.stage.sheet.panels) | {"readout": drawing.readout}

    def _receive(self, request: Json, buffers: object) -> None:
        """Answer every request, come what may: the browser sends no other until we do."""
        with DRAWING:
            if not self._view:
                return
            if "ping" in request:
                return self._view.send(request)
            reply, picture = {"to": request["from"], "sharp": bool(request["scale"])}, b""
            try:
                if request["edition"] != self._edition:
                    picture = self.png()
                    reply |= {"setup": self._setup(), "sharp": False}
                else:
                    reply["hint"] = self._apply(request["events"])
                    if request["scale"]:
                        scale = min(max(request["scale"], LEAST_SCALE), MOST_SCALE)
                        picture = self.png(round(scale, 2))
                    elif self._drawing.board.changed or {} in request["events"]:
                        picture = self.frame(request.get("raw", False))
            except Exception as problem:
                reply["error"] = _explain(problem)
            padding = bytes(max(0, FULL_PACKET - len(picture)) if request["local"] else 0)
            self._view.send(reply | self._state(), [picture, padding])
            if any(request["events"]):
                self.on_change()

    def _apply(self, events: list[Json]) -> str:
        """Return why an event was refused, if one was: a typed value, or a preset."""
        hint = ""
        for event in events:
            try:
                self._drawing.board.apply(event, self._drawing.stage.sheet.panels)
            except ValueError as refusal:
                hint = str(refusal)
        return hint


def _explain(problem: Exception) -> str:
    """The error, with the first line of the user's own code on the way to it."""
    frames = traceback.extract_tb(problem.__traceback__)
    own = [frame for frame in frames if SCRIPT.parents[1] not in Path(frame.filename).parents]
    where = f"\nin {own[0].name}, line {own[0].lineno}: {own[0].line}" if own else ""
    return f"{type(problem).__name__}: {problem}{where}"
