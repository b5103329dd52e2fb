"""Turn a stage into pixels: a quick JPEG while controls move, and an exact PNG at rest."""

from collections.abc import Iterator
from contextlib import contextmanager
from io import BytesIO
from itertools import groupby

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import RendererAgg
from matplotlib.figure import Figure
from matplotlib.legend import Legend
from matplotlib.transforms import BboxBase
from PIL import Image

from .stage import DPI, Stage

MOST_LAYERS = 24


class Layer:
    """Artists rendered once, to be laid over each frame at their place in the z-order."""

    def __init__(self, artists: list[Artist], renderer: RendererAgg) -> None:
        for artist in artists:
            artist.draw(renderer)
        pixels = np.asarray(renderer.buffer_rgba()).reshape(-1, 4)
        self._where = np.flatnonzero(pixels[:, 3])
        inked = pixels[self._where].astype(np.uint16)
        alpha = inked[:, 3:].repeat(4, axis=1)
        inked[:, 3] = 255
        self._ink, self._shows_through = inked * alpha + 127, 255 - alpha

    def draw(self, renderer: RendererAgg) -> None:
        pixels = np.asarray(renderer.buffer_rgba()).reshape(-1).view(np.uint32)
        below = pixels[self._where].view(np.uint8).reshape(-1, 4)
        mixed = (self._ink + below * self._shows_through) // 255
        pixels[self._where] = mixed.astype(np.uint8).view(np.uint32).ravel()


def sharp(figure: Figure, size: tuple[int, int], scale: float = 1) -> bytes:
    """Matplotlib's own full rendering, at `scale` device pixels per pixel."""
    renderer = _blank(size, scale)
    with _magnified(figure, scale):
        figure.draw(renderer)
    return _encode(_image(renderer).convert("RGB"), "PNG", compress_level=1)


class Painter:
    """Renders only what `draw` added to a moving frame. The scene comes from stored pixels."""

    def __init__(self, stage: Stage) -> None:
        self._stage = stage
        self._renderer, self._scale = _blank(stage.size), 1.0
        self._view: object = None
        self._background: tuple[list[Artist], np.ndarray] | None = None
        self._layers: dict[tuple[Artist, ...], Layer] = {}

    def quick(self, raw: bool, scale: float) -> bytes:
        """A JPEG, or with `raw` the RGBA pixels themselves."""
        if scale != self._scale:
            self._renderer, self._scale = _blank(self._stage.size, scale), scale
        with _magnified(self._stage.sheet.figure, scale):
            if self._same_view() and self._stage.still:
                self._composite()
            else:
                self._stage.sheet.figure.draw(self._renderer)
        if raw:
            return bytes(self._renderer.buffer_rgba())
        return _encode(_image(self._renderer), "JPEG", quality=85)

    def _same_view(self) -> bool:
        view = [
            (ax, ax.bbox.bounds, ax.get_xlim(), ax.get_ylim(), ax.get_xlabel(), ax.get_ylabel())
            for ax in self._stage.sheet.figure.axes
        ]
        if view == self._view and len(self._layers) <= MOST_LAYERS:
            return True
        self._view, self._background, self._layers = view, None, {}
        return False

    def _composite(self) -> None:
        stage, figure, renderer = self._stage, self._stage.sheet.figure, self._renderer
        below: list[Artist] = []
        above: list[Artist | Layer] = []
        drawn_on: list[BboxBase] = []
        for part in [figure.patch, *sorted(figure.get_children()[1:], key=Artist.get_zorder)]:
            if not part.get_visible():
                continue
            artists = _in_drawing_order(part) if isinstance(part, Axes) else [part]
            area = part.bbox if isinstance(part, Axes) else figure.bbox
            for still, run in groupby(artists, lambda a: a in stage.still and not _dodges(a)):
                if not still:
                    above += run
                    drawn_on.append(area)
                elif not any(map(area.fully_overlaps, drawn_on)):
                    below += run
                else:
                    key = tuple(run)
                    if key not in self._layers:
                        self._layers[key] = Layer(list(key), _blank(stage.size, self._scale))
                    above.append(self._layers[key])

        pixels = np.asarray(renderer.buffer_rgba())
        if self._background and self._background[0] == below:
            pixels[:] = self._background[1]
        else:
            for artist in below:
                artist.draw(renderer)
            self._background = below, pixels.copy()
        for item in above:
            item.draw(renderer)


def _in_drawing_order(ax: Axes) -> list[Artist]:
    framed = ax.axison and ax.get_frame_on()
    skipped: set[Artist] = {ax.patch}
    skipped.update([] if framed else ax.spines.values(), [] if ax.axison else [ax.xaxis, ax.yaxis])
    children = [child for child in ax.get_children() if child not in skipped]
    return [ax.patch] * framed + sorted(children, key=Artist.get_zorder)


def _dodges(artist: Artist) -> bool:
    """A legend placed at "best" moves out of the way of whatever is drawn."""
    return isinstance(artist, Legend) and getattr(artist, "_loc", 0) == 0


@contextmanager
def _magnified(figure: Figure, scale: float) -> Iterator[None]:
    figure.dpi = DPI * scale
    try:
        yield
    finally:
        figure.dpi = DPI


def _blank(size: tuple[int, int], scale: float = 1) -> RendererAgg:
    width, height = (round(side * scale) for side in size)
    return RendererAgg(width, height, DPI * scale)


def _image(renderer: RendererAgg) -> Image.Image:
    pixels = np.asarray(renderer.buffer_rgba())
    return Image.frombuffer("RGBX", pixels.shape[1::-1], pixels, "raw", "RGBX", 0, 1)


def _encode(image: Image.Image, kind: str, **options: int) -> bytes:
    file = BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()
