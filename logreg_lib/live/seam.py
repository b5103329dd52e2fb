"""The seam between Python and whatever shows it: Jupyter, or a page of our own.

A view is an ES module in anywidget's form, with a style sheet of the same name beside it.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Protocol

Json = dict[str, Any]
Receiver = Callable[[Any, list[bytes]], None]

# Run All jumps to the last cell. Restart and Run All leaves the reader in place, but asks first
# unless the kernel has been shut down.
BUTTON = (
    '<button class="jp-mod-styled jp-mod-accept" '
    'data-commandlinker-command="apputils:run-all-enabled" data-commandlinker-args='
    """'{"commands": ["notebook:shutdown-kernel", "notebook:restart-run-all"], "args": {}}'>"""
    "▶ Make this lesson live</button>"
)


@dataclass(frozen=True)
class Still:
    """What a reader sees when nothing is running: text, and a picture or markup if there is any."""

    text: str
    html: str = ""
    png: bytes = b""
    width: int = 0
    description: str = ""


class Link(Protocol):
    """A host's connection to one view in the browser."""

    def send(self, message: Json, buffers: Sequence[bytes]) -> None: ...

    def show(self, still: Still) -> None:
        """Put the view in the running cell's output."""

    def close(self) -> None: ...


class Host(Protocol):
    def running_cell(self) -> tuple[str, str] | None:
        """Which cell is running, and which run of it this is. None where there are no cells."""

    def connect(self, script: Path, setup: Json, first_picture: bytes, receive: Receiver) -> Link:
        """The view's `model.get` has `setup` and `first_picture`. Its messages go to `receive`."""

    def show_picture(self, still: Still) -> None: ...

    def show_text(self, markdown: str) -> Callable[[str], None]:
        """Return the function that puts another text in its place."""

    def notebook(self) -> Path | None:
        """The running notebook, if a learner's work is to be kept beside it."""

    def running_code(self) -> str: ...

    def note_verdict(self, status: str, mistake: str) -> None:
        """For a host that keeps a learner's work by itself."""
