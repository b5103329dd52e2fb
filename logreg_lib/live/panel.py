"""A small view whose markup Python writes: a prediction's buttons, say, or a list of exercises."""

from collections.abc import Callable
from pathlib import Path

from .host import View
from .seam import BUTTON, Json, Still


class Panel(View):
    def __init__(
        self, markup: Callable[[], str], on_press: Callable[[str], None] | None = None
    ) -> None:
        self._markup, self._on_press = markup, on_press
        super().__init__(Path(__file__).with_suffix(".js"), {"html": markup()}, self._receive)

    def update(self) -> None:
        self.send({"html": self._markup()})

    def _receive(self, message: Json, buffers: list[bytes]) -> None:
        if self._on_press and "pressed" in message:
            self._on_press(message["pressed"])
        self.update()


def live_button() -> None:
    """The button, when nothing is running. It is an output because JupyterLab trusts those."""
    about = "It starts Python afresh and runs every cell. Outside JupyterLab, choose Run all."
    running = "✓ Python is running. The pictures below come alive as their cells finish."
    panel = Panel(lambda: f'<div class="logreg-running">{running}</div>')
    panel.show(Still("Run all cells to make this lesson live.", f"<p>{BUTTON} {about}</p>"))
