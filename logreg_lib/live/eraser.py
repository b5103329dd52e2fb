"""Wipe what `draw` added to a figure, so that the next moving frame can use it again.

This only buys speed. The picture at rest is drawn on a fresh copy of the scene.
"""

import pickle
from typing import Any

from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties
from matplotlib.text import Text

COLOR_CYCLES = ("_get_lines", "_get_patches_for_fill")  # Matplotlib has no public name for them.


class Eraser:
    """Takes back added artists, titles, axis labels and limits, and notices any other change."""

    def __init__(self, figure: Figure) -> None:
        self._figure = figure
        self._settings = _settings(figure) if _is_plain(figure) else None
        self._panels = [Panel(ax) for ax in figure.axes]
        self._labels = {label: _look(label) for ax in figure.axes for label in _labels(ax)}
        self._artists = {child for ax in figure.axes for child in ax.get_children()}
        self._axes = [axis for ax in figure.axes for axis in (ax.xaxis, ax.yaxis)]
        self._fixed = set(figure.findobj()) - {figure, *figure.axes, *self._axes, *self._labels}
        self._watched: list[Artist] = []

    def erase(self) -> None:
        for panel in self._panels:
            for artist in panel.ax.get_children():
                # Removing a contour also removes its labels.
                if artist not in self._artists and artist.figure is not None:
                    artist.remove()
            panel.restore()
        for label, (attributes, font) in self._labels.items():
            vars(label).update(attributes)
            label.set_fontproperties(font)

    def watch(self) -> None:
        """Call just before `draw`. Every matplotlib setter marks its artist as stale."""
        ticks = [tick for axis in self._axes for tick in (*axis.majorTicks, *axis.minorTicks)]
        self._watched = [*self._fixed, *(part for tick in ticks for part in tick.get_children())]
        for artist in (*self._watched, *self._labels):
            if artist.stale:
                artist.stale = False

    def can_erase(self) -> bool:
        return _is_plain(self._figure) and not (
            any(artist.stale for artist in self._watched)
            or any(artist.figure is None for artist in self._artists)
            or _settings(self._figure) != self._settings
        )

    def untouched(self) -> set[Artist]:
        return {*self._artists, *self._figure.get_children()} - {
            label for label in self._labels if label.stale
        }


class Panel:
    """What adding artists changes in an Axes."""

    def __init__(self, ax: Axes) -> None:
        self.ax = ax
        self._view, self._data = self._view_now(), ax.dataLim.frozen()
        self._empty = ax.ignore_existing_data_limits
        self._legend, self._containers = ax.get_legend(), list(ax.containers)
        self._pads = self._pads_now()
        self._cycles = pickle.dumps({name: getattr(ax, name) for name in COLOR_CYCLES})

    def _view_now(self) -> tuple[Any, ...]:
        ax = self.ax
        autoscaled = ax.get_autoscalex_on(), ax.get_autoscaley_on()
        return ax.get_xlim(), ax.get_ylim(), *autoscaled, ax.get_aspect()

    def _pads_now(self) -> tuple[float, float, float]:
        """How far the title and the axis labels stand off, in points."""
        ax: Any = self.ax
        title = ax.titleOffsetTrans.get_matrix()[1, 2] * 72 / ax.figure.dpi
        return title, ax.xaxis.labelpad, ax.yaxis.labelpad

    def restore(self) -> None:
        ax = self.ax
        if self._pads_now() != self._pads:
            title, ax.xaxis.labelpad, ax.yaxis.labelpad = self._pads
            ax.set_title("", pad=title)
        if self._view_now() != self._view:
            xlim, ylim, x_autoscaled, y_autoscaled, aspect = self._view
            ax.set_xlim(xlim, auto=x_autoscaled)
            ax.set_ylim(ylim, auto=y_autoscaled)
            ax.set_aspect(aspect)
        ax.dataLim, ax.ignore_existing_data_limits = self._data.frozen(), self._empty
        ax.legend_, ax.containers = self._legend, list(self._containers)
        vars(ax).update(pickle.loads(self._cycles))


def _labels(ax: Axes) -> list[Text]:
    titles = [part for part in ax.get_children() if isinstance(part, Text) and part not in ax.texts]
    return [*titles, ax.xaxis.label, ax.yaxis.label]


def _look(label: Text) -> tuple[dict[str, Any], FontProperties]:
    """Its text and style. Setters replace an attribute, except that they edit the font in place."""
    return dict(vars(label)), label.get_fontproperties().copy()


def _is_plain(figure: Figure) -> bool:
    """A 3D view has more to take back, and an axis of categories remembers every one it saw."""
    return all(
        ax.name == "rectilinear" and ax.xaxis.units is None and ax.yaxis.units is None
        for ax in figure.axes
    )


def _settings(figure: Figure) -> list[object]:
    """What can change with no artist turning stale."""
    settings: list[object] = [figure.get_children()]
    for ax in figure.axes:
        settings += [ax.axison, ax.get_frame_on(), ax.get_visible(), ax.get_box_aspect()]
        for axis in (ax.xaxis, ax.yaxis):
            settings += [axis.get_major_locator(), axis.get_major_formatter()]
            settings += [axis.get_minor_locator(), axis.get_minor_formatter()]
    return settings
