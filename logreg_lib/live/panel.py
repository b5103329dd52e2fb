"""A small view whose markup Python writes, such as a prediction's buttons."""

import sys
from collections.abc import Callable
from pathlib import Path

from .host import View
from .seam import BUTTON, Json, Still

NOTHING = Still("")


class Panel(View):
    """It shows as soon as it is made. `still` is what a saved notebook has in its place."""

    def __init__(
        self,
        markup: Callable[[], str],
        on_press: Callable[[str], None] = lambda text: None,
        still: Still = NOTHING,
    ) -> None:
        self._markup, self._on_press = markup, on_press
        super().__init__(Path(__file__).with_suffix(".js"), {"html": markup()}, self._receive)
        self.show(still)

    def _receive(self, message: Json, buffers: list[bytes]) -> None:
        if "pressed" in message:
            self._on_press(message["pressed"])
        self.send({"html": self._markup()})


def live_button() -> None:
    """The button, when nothing is running. It is an output because JupyterLab trusts those."""
    about = "It starts Python afresh and runs every cell. Outside JupyterLab, choose Run all."
    running = "✓ Python is running. The pictures below come alive as their cells finish."
    still = Still("Run all cells to make this lesson live.", f"<p>{BUTTON} {about}</p>")
    Panel(lambda: f'<div class="logreg-running">{running}</div>', still=still)
    if jupyter := sys.modules.get(f"{__package__}.jupyter"):
        jupyter.go_on_after_errors()
