"""A `draw`, its scene and its controls: the pictures and the readout for the current values."""

import sys
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from typing import Any

import matplotlib
from matplotlib.figure import Figure

from .board import Board
from .host import current_host
from .painter import Painter, sharp
from .seam import Still
from .stage import DRAWING, Panels, Scene, Stage, new_sheet, pixels_of


class Drawing:
    def __init__(self, draw: Callable[..., object], stage: Stage, board: Board) -> None:
        self.stage, self.board = stage, board
        self.readout = ""
        self._draw, self._painter, self._style = draw, Painter(stage), _style()
        self._sharp: dict[float, bytes] = {}
        self._moving = False

    def update(self) -> None:
        """Bring the moving frame's figure and the readout up to date."""
        if self.board.changed or not self._moving:
            self._play(self.stage.moving)
            self._moving = True

    def quick(self, raw: bool, scale: float) -> bytes:
        self.update()
        with self._own_style():
            return self._painter.quick(raw, scale)

    def sharp(self, scale: float = 1) -> bytes:
        if self.board.changed or scale not in self._sharp:
            if self.board.changed or self._moving:
                self._play(self.stage.at_rest)
                self._moving = False
            with self._own_style():
                self._sharp = {scale: sharp(self.stage.sheet.figure, self.stage.size, scale)}
        return self._sharp[scale]

    def _play(self, way: Callable[[Scene], object]) -> None:
        with self._own_style():
            result = way(lambda ax: self._draw(ax, **self.board.values))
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
