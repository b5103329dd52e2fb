"""One click that makes a saved lesson live in JupyterLab."""

from pathlib import Path

from .host import View
from .seam import BUTTON, Still


def live_button() -> None:
    """The button, when nothing is running. It is an output because JupyterLab trusts those."""
    about = "It starts Python afresh and runs every cell. Outside JupyterLab, choose Run all."
    view = View(Path(__file__).with_suffix(".js"), {}, lambda *_: None)
    view.show(Still("Run all cells to make this lesson live.", f"<p>{BUTTON} {about}</p>"))
