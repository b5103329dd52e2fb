"""Whatever `draw` does, the picture is that of a fresh figure with the same values."""

import gc
from io import BytesIO

import numpy as np
import pytest
from matplotlib.artist import Artist
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from PIL import Image

from logreg_lib import Slider, explore

FIELD = np.add.outer(np.arange(9.0), np.arange(9.0))
# Out of 255. Stored pixels have 8 bits, and are rounded again when laid over a frame.
LAYER_ROUNDING = 3


def scene(ax):
    ax.plot([0, 4, 8], [1, 7, 3], "o-", label="data")
    ax.set(xlabel="x", title="scene")
    ax.legend(loc="upper left")


def surface(ax, a):
    ax.set_visible(False)
    ax.figure.add_subplot(projection="3d").plot_surface(*np.indices(FIELD.shape), FIELD * a)


ORDINARY = {
    "color cycle": lambda ax, a: (ax.plot([0, 8], [a, 2]), ax.scatter([a], [3])),
    "under the scene": lambda ax, a: ax.contourf(FIELD + a, np.arange(0, 20, 2)),
    "autoscale": lambda ax, a: ax.plot([0, 8], [0, 100**a]),
    "limits": lambda ax, a: ax.set_xlim(-a, 9),
    "title": lambda ax, a: ax.set_title("two\nlines" * a, color="red", style="italic", pad=20),
    "side title": lambda ax, a: ax.set_title(a, loc="left"),
    "legend": lambda ax, a: (ax.plot([a, 8], label=f"line {a}"), ax.legend()),
    "axis label": lambda ax, a: ax.set_ylabel(f"label {a}", fontsize=14),
    "bars and text": lambda ax, a: (ax.bar([1, 2], [a, 3]), ax.annotate(a, (4, 4))),
    "image": lambda ax, a: ax.imshow(FIELD * a),
    "inset": lambda ax, a: ax.inset_axes([0.6, 0.6, 0.3, 0.3]).plot([0, a]),
}
DRASTIC = {
    "labeled contours": lambda ax, a: ax.clabel(ax.contour(FIELD + a)),
    "axis off": lambda ax, a: ax.set_axis_off(),
    "text that sticks out": lambda ax, a: (ax.grid(), ax.text(8, 4, "wide " * a)),
    "3D": surface,
    "grid": lambda ax, a: ax.grid(True),
    "ticks": lambda ax, a: ax.set_xticks([a, 5]),
    "tick style": lambda ax, a: ax.tick_params(colors="red"),
    "tick format": lambda ax, a: ax.ticklabel_format(scilimits=(0, 0)),
    "formatter": lambda ax, a: ax.xaxis.set_major_formatter("{x} cm"),
    "log scale": lambda ax, a: ax.set_yscale("log"),
    "background": lambda ax, a: ax.set_facecolor("yellow"),
    "scene edited": lambda ax, a: ax.lines[0].set_ydata([a, a, a]),
    "scene removed": lambda ax, a: ax.lines[0].remove(),
    "legend removed": lambda ax, a: ax.get_legend().remove(),
    "clear": lambda ax, a: (ax.clear(), ax.plot([a, 0])),
    "color bar": lambda ax, a: ax.figure.colorbar(ax.imshow(FIELD * a)),
    "twin": lambda ax, a: ax.twinx().plot([0, a]),
    "figure title": lambda ax, a: ax.figure.suptitle(a),
    "spine": lambda ax, a: ax.spines["top"].set_visible(False),
}


def pixels(encoded):
    return np.asarray(Image.open(BytesIO(encoded)).convert("RGB")).astype(int)


def plain_matplotlib(draw, a):
    # A millionth of a pixel larger, like an explorer's, or a shade may round the other way.
    figure = Figure(((500 + 1e-6) / 125, (400 + 1e-6) / 125), dpi=125, layout="constrained")
    ax = figure.subplots()
    scene(ax)
    draw(ax, a)
    canvas = FigureCanvasAgg(figure)
    canvas.draw()
    return np.asarray(canvas.buffer_rgba())[..., :3]


@pytest.fixture(scope="module")
def scene_alone():
    return plain_matplotlib(lambda ax, a: None, 0)


def moving_frame(explorer, a):
    explorer.set(a=a)
    return explorer.frame()


@pytest.mark.parametrize("name", ORDINARY | DRASTIC)
def test_the_picture_at_rest_equals_a_full_redraw(name, scene_alone):
    def draw(ax, a):
        if a:  # At 0 nothing is drawn, so anything left over shows.
            (ORDINARY | DRASTIC)[name](ax, a)

    explorer = explore(draw, scene, figsize=(5, 4), a=(0, 3))
    for passed, a, redrawn in [(3, 0, scene_alone), (2, 1, plain_matplotlib(draw, 1))]:
        moving_frame(explorer, passed)
        moving_frame(explorer, a)
        assert (pixels(explorer.png()) == redrawn).all(), a


@pytest.mark.parametrize("name", ORDINARY)
def test_a_moving_frame_differs_by_jpeg_noise_only_and_reuses_the_scene(name):
    explorer = explore(ORDINARY[name], scene, (5, 4), a=(1, 3))
    figure = explorer.figure
    for a in (3, 1, 3):
        moving_frame(explorer, a)
    explorer.set(a=2)
    at_rest = pixels(explorer.png())
    moving_frame(explorer, 1), moving_frame(explorer, 2)
    brightness_error = (pixels(explorer.frame()) - at_rest) @ [0.299, 0.587, 0.114]
    assert np.abs(brightness_error).max() < 45
    assert explorer.figure is figure


def exact_frame(explorer, a):
    explorer.set(a=a)
    return np.frombuffer(explorer.frame(raw=True), np.uint8).reshape(400, 500, 4)[..., :3] + 0.0


@pytest.mark.parametrize("name", ORDINARY | DRASTIC)
def test_a_moving_frame_keeps_nothing_of_the_one_before(name):
    def draw(ax, a):
        if a:
            (ORDINARY | DRASTIC)[name](ax, a)

    explorer = explore(draw, scene, figsize=(5, 4), a=Slider(0, 3, start=0))
    at_rest = pixels(explorer.png())
    for _ in range(2):  # The second time, the scene comes from stored pixels.
        exact_frame(explorer, 3), exact_frame(explorer, 2)
        assert np.abs(exact_frame(explorer, 0) - at_rest).max() <= LAYER_ROUNDING


@pytest.mark.parametrize(
    "over",
    [
        lambda figure: figure.text(0.5, 0.5, "over the axes", size=20),
        lambda figure: figure.legend(loc="center"),
        lambda figure: figure.add_axes([0.4, 0.4, 0.3, 0.3]),
    ],
)
def test_what_the_scene_puts_over_the_axes_stays_on_top_in_a_moving_frame(over):
    def covered(ax):
        scene(ax)
        ax.set(xlim=(0, 8), ylim=(0, 8))
        over(ax.figure)

    explorer = explore(lambda ax, a: ax.axhspan(a, 8), covered, (5, 4), a=Slider(0, 3, start=0))
    at_rest = pixels(explorer.png())
    exact_frame(explorer, 1), exact_frame(explorer, 2)
    assert np.abs(exact_frame(explorer, 0) - at_rest).max() <= LAYER_ROUNDING


def test_categories_of_earlier_frames_do_not_pile_up():
    explorer = explore(lambda ax, a: ax.bar([f"a={a}"], [a]), lambda ax: ax.bar("s", 1), a=(0, 3))
    for a in (0, 1, 2):
        moving_frame(explorer, a)
    assert [tick.get_text() for tick in explorer.figure.axes[0].get_xticklabels()] == ["s", "a=2"]


def test_a_random_scene_is_drawn_once():
    def jitter(ax):
        ax.plot(np.random.default_rng().random(9), "o")

    explorer = explore(lambda ax, a: None, jitter, a=(0, 3))
    before = explorer.png()
    moving_frame(explorer, 3)
    assert explorer.png() == before


def test_draw_can_edit_an_artist_that_the_scene_stored():
    stored = {}

    def storing(ax):
        scene(ax)
        stored["line"] = ax.lines[0]

    def draw(ax, a):
        if a:
            stored["line"].set_ydata([a, a, a])

    explorer = explore(draw, storing, (5, 4), a=Slider(0, 3, start=0))
    for a, same in [(2, DRASTIC["scene edited"]), (0, lambda ax, a: None)]:
        moving_frame(explorer, a)
        assert (pixels(explorer.png()) == plain_matplotlib(same, a)).all()


def test_a_dense_screen_gets_more_pixels_and_leaves_no_trace():
    explorer = explore(ORDINARY["color cycle"], scene, (5, 4), a=(0, 3))
    before = pixels(explorer.png())
    assert pixels(explorer.png(scale=2)).shape == (800, 1000, 3)
    assert (pixels(explorer.png()) == before).all()


def test_a_failed_draw_leaves_nothing_behind():
    def draw(ax, a):
        ax.plot([0, 8], [a, 1 / (a - 2)])
        ax.set_title(1 / (a - 3))

    explorer = explore(draw, scene, (5, 4), a=(0, 3))
    with pytest.raises(ZeroDivisionError):
        explorer.set(a=3)
    explorer.set(a=0)
    assert (pixels(explorer.png()) == plain_matplotlib(draw, 0)).all()


def test_old_frames_are_freed():
    def draw(ax, a):
        for name in ("under the scene", "legend", "bars and text", "image"):
            ORDINARY[name](ax, a)

    def artists_after(frames):
        for a in range(frames):
            moving_frame(explorer, a % 2)
        gc.collect()
        return sum(issubclass(type(thing), Artist) for thing in gc.get_objects())

    explorer = explore(draw, scene, a=(0, 3))
    assert artists_after(4) >= artists_after(20)
