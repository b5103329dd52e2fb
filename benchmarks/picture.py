"""The benchmark picture, drawn three ways.

700 × 500 pixels with 200 points, a legend and axis labels. Every change brings a 10-band
contourf and a zero contour on a 120 × 120 grid, and a new title.
"""

import numpy as np

SLIDER = (-3.0, 3.0, 0.01)
FIGSIZE = (7, 5)
POINTS = np.random.default_rng(0).normal(size=(200, 2))
OUTSIDE = (POINTS**2).sum(axis=1) > 1.4
X1, X2 = np.meshgrid(np.linspace(-3, 3, 120), np.linspace(-3, 3, 120))


def scene(ax):
    ax.plot(*POINTS[OUTSIDE].T, "bx", label="y = 1")
    ax.plot(*POINTS[~OUTSIDE].T, "ro", fillstyle="none", label="y = 0")
    ax.set(xlabel="x1", ylabel="x2", xlim=(-3, 3), ylim=(-3, 3))
    ax.legend(loc="upper right")


def draw(ax, theta):
    z = -2 + theta * X1 + X1**2 + X2**2
    bands = ax.contourf(X1, X2, 1 / (1 + np.exp(-z)), np.linspace(0, 1, 11), cmap="RdBu")
    line = ax.contour(X1, X2, z, [0], colors="green")
    ax.set_title(f"theta = {theta:.2f}")
    return bands, line


def with_explore():
    from logreg_lib import explore

    explore(draw, scene, FIGSIZE, theta=SLIDER)


def with_nothing():
    from logreg_lib import explore

    explore(lambda ax, theta: None, lambda ax: ax.set_axis_off(), (1, 1), theta=SLIDER)


def with_interact():
    import matplotlib.pyplot as plt
    from ipywidgets import interact

    @interact(theta=SLIDER)
    def redraw(theta):
        _, ax = plt.subplots(figsize=FIGSIZE)
        scene(ax)
        draw(ax, theta)
        plt.show()


def with_ipympl():
    import matplotlib.pyplot as plt
    from IPython.display import display
    from ipywidgets import FloatSlider, VBox

    with plt.ioff():
        figure, ax = plt.subplots(figsize=FIGSIZE)
    figure.canvas.header_visible = figure.canvas.footer_visible = False
    scene(ax)
    artists = list(draw(ax, 0))

    def redraw(change):
        for artist in artists:
            artist.remove()
        artists[:] = draw(ax, change.new)
        figure.canvas.draw_idle()

    slider = FloatSlider(0, min=SLIDER[0], max=SLIDER[1], step=SLIDER[2])
    slider.observe(redraw, "value")
    display(VBox([slider, figure.canvas]))
