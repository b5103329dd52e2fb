"""A scene that is drawn once, and copies of it for `draw` to add to."""

from collections.abc import Callable
from threading import RLock
from typing import Any, NamedTuple

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.layout_engine import ConstrainedLayoutEngine
from matplotlib.transforms import Bbox

from .copying import Frozen
from .eraser import Eraser

# An inch of figsize is 100 pixels, as usual. Drawing a smaller figure at a higher dpi makes all
# text and lines a quarter larger, for projectors, without touching the global style.
PIXELS_PER_INCH = 100
DPI = 125

# JupyterLab may deliver widget messages on a second thread, and matplotlib is not thread-safe.
DRAWING = RLock()

Scene = Callable[[Any], object]
Panels = int | str | tuple[int, int]


class Sheet(NamedTuple):
    figure: Figure
    panels: list[Axes]

    def run(self, draw: Scene) -> object:
        return draw(self.panels[0] if len(self.panels) == 1 else list(self.panels))

    def lay_out(self) -> None:
        ConstrainedLayoutEngine().execute(self.figure)


def pixels_of(figsize: tuple[float, float]) -> tuple[int, int]:
    if len(figsize) != 2 or not all(1 <= side <= 30 for side in figsize):
        raise ValueError(f"figsize is (width, height) in inches, each 1 to 30, not {figsize}.")
    return round(figsize[0] * PIXELS_PER_INCH), round(figsize[1] * PIXELS_PER_INCH)


def new_sheet(scene: Scene | None, size: tuple[int, int], panels: Panels) -> Sheet:
    width, height = ((side + 1e-6) / DPI for side in size)  # Agg rounds down.
    figure = Figure((width, height), dpi=DPI, facecolor="white", layout="constrained")
    figure.set_layout_engine("none")  # Layout is slow, so it runs only when asked for.
    FigureCanvasAgg(figure)
    named = figure.subplot_mosaic(_mosaic(panels))
    sheet = Sheet(figure, [named[key] for key in sorted(named)])
    if scene:
        sheet.run(scene)
    return sheet


def stacked(figsize: tuple[float, float], panels: Panels) -> tuple[tuple[float, float], Panels]:
    """A row or a square of panels as a column, or a very wide mosaic as its two halves."""
    if isinstance(panels, int) and 1 < panels < 10:
        return (4.2, 2.5 * panels), (panels, 1)
    if panels == (2, 2):
        return (4.2, 8.4), (4, 1)
    if isinstance(panels, str) and panels.isalpha() and figsize[0] > 8:
        halves = panels[: len(panels) // 2], panels[len(panels) // 2 :]
        if len(panels) % 2 == 0 and not {*halves[0]} & {*halves[1]}:
            return (4.6, 5.4), ";".join(halves)
    return figsize, panels


def _mosaic(panels: Panels) -> Any:
    match panels:
        case str():
            return panels
        case int() if panels > 0:
            return [list(range(panels))]
        case (int() as rows, int() as columns) if rows > 0 and columns > 0:
            return np.arange(rows * columns).reshape(rows, columns).tolist()
    raise ValueError(f'panels is a count, (rows, columns) or a mosaic like "AB;AC", not {panels}.')


class Stage:
    """`sheet` is the latest picture. `still` holds the artists of it that are as in the scene."""

    def __init__(self, scene: Scene | None, figsize: tuple[float, float], panels: Panels) -> None:
        self.size = pixels_of(figsize)
        self._scene, self._panels = scene, panels
        self.sheet = self._original = new_sheet(scene, self.size, panels)
        self._frozen: Frozen[Sheet] | None = Frozen(self._original)
        self._moving: tuple[Sheet, Eraser] | None = None
        self._places: list[Bbox] = []
        self.still: set[Artist] = set()

    def at_rest(self, draw: Scene) -> object:
        """Draw on an untouched copy of the scene, and lay it out: a full redraw."""
        sheet = self._fresh()
        result, reached_back = self._run(sheet, draw)
        if reached_back:
            return self.at_rest(draw)
        self.sheet, self.still = sheet, set()
        self._lay_out()
        return result

    def moving(self, draw: Scene) -> object:
        """Draw on the last moving frame's sheet if that can be wiped, and keep the last layout."""
        if self._moving:
            (sheet, eraser), self._moving = self._moving, None
            eraser.erase()
        else:
            sheet = self._fresh()
            eraser = Eraser(sheet.figure)
        eraser.watch()
        result, reached_back = self._run(sheet, draw)
        if reached_back:
            return self.moving(draw)
        self.sheet, self.still = sheet, set()
        if self._frozen and eraser.can_erase():
            self._moving, self.still = (sheet, eraser), eraser.untouched()
        if len(sheet.figure.axes) != len(self._places):
            self._lay_out()
        for ax, place in zip(sheet.figure.axes, self._places):
            if ax.get_position(original=True).bounds != place.bounds:
                ax.set_position(place)
            ax.apply_aspect()
        return result

    def _fresh(self) -> Sheet:
        if self._frozen is None:
            return new_sheet(self._scene, self.size, self._panels)
        sheet = self._frozen.copy()
        FigureCanvasAgg(sheet.figure)
        return sheet

    def _run(self, sheet: Sheet, draw: Scene) -> tuple[object, bool]:
        """Also tell whether `draw` changed the original, through an artist that `scene` stored.

        Copies cannot serve such a `draw`, so from then on every frame runs `scene` again.
        """
        self._original.figure.stale = False
        result = sheet.run(draw)
        reached_back = self._frozen is not None and self._original.figure.stale
        if reached_back:
            self._frozen = None
        return result, reached_back

    def _lay_out(self) -> None:
        self.sheet.lay_out()
        self._places = [ax.get_position(original=True) for ax in self.sheet.figure.axes]
