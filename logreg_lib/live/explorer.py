"""An explorer: it redraws its picture whenever a control or a formula changes."""

import site
import traceback
from collections.abc import Callable
from contextlib import AbstractContextManager, suppress
from pathlib import Path
from typing import Any, NamedTuple

from matplotlib.figure import Figure

from ..advice import IN_PICTURES, advice_on
from .drawing import Drawing, describe, refusing_pyplot
from .editing import time_limit
from .host import View, current_host
from .seam import Json, Still
from .stage import DRAWING

SCRIPT = Path(__file__).with_name("view.js")
LIBRARIES = str(SCRIPT.parents[1]), str(Path(traceback.__file__).parent), *site.getsitepackages()
LEAST_SCALE, MOST_SCALE = 0.25, 4  # Any smaller, and text is too small to be rendered.
FOLLOWED = ["value", "index", "min", "max", "step", "options"]

# Jupyter's server holds back anything short of a full packet for up to 40 ms (Nagle's algorithm).
# On a network every frame fills several, but on loopback one packet is 64 kB. There every reply
# is padded, with or without a picture, since the browser waits for it before it asks again.
FULL_PACKET = 66_000


class Editing(NamedTuple):
    original: str
    what_ifs: dict[str, str]
    remake: Callable[[str], "Explorer"]
    seconds: float
    """How long edited code may take"""


class Explorer:
    """What `explore` returns. Code can move its controls with `set` and read the result."""

    def __init__(self, drawing: Drawing, description: str) -> None:
        self._current: Drawing | None = drawing
        self._original: Drawing | None = drawing
        self._description, self._edition = description, 0
        self._editing: Editing | None = None
        self.formula = ""  # the text of the notebook's functions that it runs on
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

    def frame(self, raw: bool = False, scale: float = 1) -> bytes:
        """The picture as it is sent while a control moves: a JPEG, or with `raw` its pixels."""
        with DRAWING:
            return self._drawing.quick(raw, scale)

    def png(self, scale: float = 1) -> bytes:
        """The picture at rest."""
        with DRAWING:
            return self._drawing.sharp(scale)

    def offer(self, editing: Editing) -> None:
        self._editing, self.formula = editing, editing.original

    def edit(self, formula: str) -> None:
        """Run on another text of the formula. If that fails, the picture stays as it is."""
        with DRAWING, self._time_limit():
            self._edit(formula)
            self._tell_view()

    def _edit(self, formula: str) -> None:
        if not (self._editing and self._original):
            raise ValueError("This explorer runs on no function of the notebook's.")
        with refusing_pyplot():
            if formula == self._editing.original:
                self._take_over(self._original)
            else:
                self._take_over(self._editing.remake(formula)._give_up())
        self.formula = formula

    def replace(self, other: "Explorer") -> None:
        """Take over the picture and the controls of `other`, which is closed. Values stay."""
        with DRAWING:
            self._take_over(other._give_up())
            self._original, self._description = self._drawing, other._description
            self._tell_view()

    def _time_limit(self) -> AbstractContextManager[None]:
        return time_limit(self._editing.seconds if self._editing else 0)

    def _give_up(self) -> Drawing:
        drawing = self._drawing
        self.close()
        return drawing

    def _take_over(self, drawing: Drawing) -> None:
        drawing.follow(self._drawing)
        drawing.update()
        self._stop_listening()
        self._current = drawing
        self._edition += 1
        self._listen()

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
        self._view.show(Still(caption.strip(), "", png, width, self._described()))

    def close(self) -> None:
        """Stop listening and free the figure. Running the cell again does this by itself."""
        with DRAWING:
            if self._current:
                self._stop_listening()
            if self._view:
                self._view.close()
            self._current = self._original = self._editing = self._view = None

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
        about: Json = {"size": drawing.stage.size, "description": self._described()}
        about |= {"edition": self._edition, "state": self._state(), "formula": self.formula}
        if self._editing:
            about |= {"original": self._editing.original, "whatIfs": self._editing.what_ifs}
        return drawing.board.describe() | about

    def _described(self) -> str:
        return self._description or describe(self._drawing.stage.sheet.figure)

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
            reply, picture = {"to": request["from"], "sharp": request["sharp"], "hint": ""}, b""
            try:
                with self._time_limit():
                    picture = self._answer(request, reply)
            except (Exception, KeyboardInterrupt) as problem:
                reply["error"] = explain(problem)
            if request["edition"] != self._edition:
                reply["setup"] = self._setup()
            padding = bytes(max(0, FULL_PACKET - len(picture)) if request["local"] else 0)
            self._view.send(reply | self._state(), [picture, padding])
            if any(request["events"]):
                self.on_change()

    def _answer(self, request: Json, reply: Json) -> bytes:
        """Apply the events that were meant for this edition, and return a picture if it is new."""
        events = request["events"] if request["edition"] == self._edition else []
        for event in events:
            try:
                self._drawing.board.apply(event, self._drawing.stage.sheet.panels)
            except ValueError as refusal:  # of a typed value, or of a preset
                reply["hint"] = str(refusal)
        if (formula := request.get("formula")) is not None:
            reply |= {"tried": formula, "advice": ""}
            try:
                self._edit(formula)
            except BaseException as problem:
                reply["advice"] = explain(problem)
        self._edition += self._drawing.arrange(request["narrow"])
        scale = round(min(max(request["scale"], LEAST_SCALE), MOST_SCALE), 2)
        reply["width"] = round(self._drawing.stage.size[0] * scale)
        if request["sharp"]:
            return self.png(scale)
        is_new = self._drawing.board.changed or request["edition"] != self._edition or {} in events
        return self.frame(request["raw"], scale) if is_new else b""


def explain(problem: BaseException) -> str:
    """Where the user's own code went wrong, and what to do about it. For an edit it is one line."""
    if isinstance(problem, SyntaxError):
        return f"Line {problem.lineno}: Python cannot read this: {problem.msg}."
    what = advice_on(problem, IN_PICTURES) or f"{type(problem).__name__}: {problem}"
    # On the site, looking up the lines of a library would fetch its source.
    steps = traceback.walk_tb(problem.__traceback__)
    frames = traceback.StackSummary.extract(steps, lookup_lines=False)
    own = [frame for frame in frames if not frame.filename.startswith(LIBRARIES)]
    if not own:
        return what.removeprefix("ValueError: ")
    return f"In {own[-1].name}, line {own[-1].lineno}: {what}\n{own[-1].line}".strip()
