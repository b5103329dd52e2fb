"""A matplotlib backend that puts pyplot's figures in the running cell's output."""

from io import BytesIO

from matplotlib import pyplot
from matplotlib.backends.backend_agg import FigureCanvasAgg as FigureCanvas

from logreg_lib.live.host import current_host
from logreg_lib.live.seam import Still

__all__ = ["FigureCanvas", "show"]

DPI = 200  # Shown at half size, so that it is sharp on dense screens.


def show(block: bool | None = None) -> None:
    for number in pyplot.get_fignums():
        figure, png = pyplot.figure(number), BytesIO()
        pyplot.close(figure)
        figure.savefig(png, format="png", dpi=DPI)
        width = round(figure.get_figwidth() * DPI / 2)
        current_host().show_picture(Still("A plot", png=png.getvalue(), width=width))
