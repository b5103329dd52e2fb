"""A `draw`, its scene and its controls: the pictures and the readout for the current values."""

import sys
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from functools import cached_property
from typing import Any

import matplotlib
from matplotlib.figure import Figure

from .board import Board
from .copying import Frozen
from .host import current_host
from .painter import Painter, sharp
from .seam import Still
from .stage import DRAWING, Panels, Scene, Stage, new_sheet, pixels_of, stacked

Plan = tuple[Scene | None, tuple[float, float], Panels]


class Drawing:
    def __init__(self, draw: Callable[..., object], plan: Plan, mark: Frozen, board: Board) -> None:
        """`mark` is the plan as it was at first, to compare with another."""
        self.board, self.readout = board, ""
        self._draw, self._plan, self._mark, self._style = draw, plan, mark, _style()
        self._sharp: dict[float, bytes] = {}
        self._moving = self._is_narrow = False

    @cached_property
    def stage(self) -> Stage:
        stage = Stage(self._plan[0], *self._layout())
        self.board.check_panels(len(stage.sheet.panels))
        return stage

    @cached_property
    def _painter(self) -> Painter:
        return Painter(self.stage)

    def arrange(self, is_narrow: bool) -> bool:
        """On a narrow screen, panels that stand side by side are stacked. Say if that changes."""
        before, self._is_narrow = self._layout(), is_narrow
        if is_changed := self._layout() != before:
            vars(self).pop("stage", None)
            vars(self).pop("_painter", None)
            self.board.changed = True
        return is_changed

    def _layout(self) -> tuple[tuple[float, float], Panels]:
        _, figsize, panels = self._plan
        return stacked(figsize, panels) if self._is_narrow else (figsize, panels)

    def follow(self, earlier: "Drawing") -> None:
        """Take over its values and its style. Its scene too, if this one would draw the same."""
        self.board.follow(earlier.board)
        self.arrange(earlier._is_narrow)
        self._style = earlier._style
        # A notebook's own scene may do more than draw, such as set a variable.
        if not self._mark.has_own_code and self._mark.equals(earlier._mark):
            self.stage, self._painter = earlier.stage, earlier._painter
            earlier.board.changed = True  # If this one fails, the earlier must draw again.

    def update(self) -> None:
        """Bring the moving frame's figure and the readout up to date."""
        if self.board.changed or not self._moving:
            self._play(Stage.moving)
            self._moving = True

    def quick(self, raw: bool, scale: float) -> bytes:
        self.update()
        with self._own_style():
            return self._painter.quick(raw, scale)

    def sharp(self, scale: float = 1) -> bytes:
        if self.board.changed or scale not in self._sharp:
            if self.board.changed or self._moving:
                self._play(Stage.at_rest)
                self._moving = False
            with self._own_style():
                self._sharp = {scale: sharp(self.stage.sheet.figure, self.stage.size, scale)}
        return self._sharp[scale]

    def _play(self, way: Callable[[Stage, Scene], object]) -> None:
        with self._own_style():
            result = way(self.stage, lambda ax: self._draw(ax, **self.board.values))
        self.readout = result if isinstance(result, str) else ""
        if self.board.changed:
            self._sharp, self.board.changed = {}, False

    def _own_style(self) -> AbstractContextManager[None]:
        """A style that the notebook chooses later is for later pictures."""
        return nullcontext() if _style() == self._style else matplotlib.rc_context(self._style)


def _style() -> Any:
    # As a plain dict, since RcParams would start a backend in order to name it.
    style = dict(dict.items(matplotlib.rcParams))
    del style["backend"], style["interactive"]
    return style


@contextmanager
def refusing_pyplot() -> Iterator[None]:
    def open_figures() -> set[int]:
        pyplot = sys.modules.get("matplotlib.pyplot")
        return set(pyplot.get_fignums() if pyplot else ())

    before = open_figures()
    yield
    drawn_on = False
    for number in open_figures() - before:
        pyplot = sys.modules["matplotlib.pyplot"]
        drawn_on |= bool(pyplot.figure(number).axes)
        pyplot.close(number)
    if drawn_on:
        raise ValueError("Draw on the ax that you are given: ax.plot(…), and not plt.plot(…).")


def describe(figure: Figure) -> str:
    """For a screen reader, when the author gave no description."""
    parts = []
    for ax in figure.axes:
        legend = ax.get_legend()
        shown = [text.get_text() for text in legend.get_texts()] if legend else []
        against = " against ".join(filter(None, [ax.get_ylabel(), ax.get_xlabel()]))
        parts.append(", ".join(filter(None, [ax.get_title(), against, *shown])))
    return f"A plot: {'; '.join(filter(None, parts)) or 'no labels'}."


def picture(
    scene: Scene,
    figsize: tuple[float, float] = (7, 3),
    panels: Panels = 1,
    *,
    description: str = "",
) -> None:
    """Show `scene(ax)` as a still picture, in the same style as the explorers."""
    size = pixels_of(figsize)
    with DRAWING, refusing_pyplot():
        sheet = new_sheet(scene, size, panels)
        sheet.lay_out()
        png = sharp(sheet.figure, size, scale=2)
    description = description or describe(sheet.figure)
    current_host().show_picture(Still("<picture>", "", png, size[0], description))
