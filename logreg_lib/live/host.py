"""The host of this Python, and the views that it shows."""

from collections.abc import Callable, Sequence
from pathlib import Path

from .seam import Host, Json, Link, Receiver, Still

_host: Host | None = None
_made_in_cell: dict[str, tuple[str, list[Callable[[], None]]]] = {}


def use_host(host: Host) -> None:
    global _host
    _host = host


def current_host() -> Host:
    global _host
    if _host is None:
        from .jupyter import Jupyter

        _host = Jupyter()
    return _host


def close_on_rerun(close: Callable[[], None]) -> None:
    """Call `close` once a later run of the running cell has made something in its place."""
    if running := current_host().running_cell():
        cell, run = running
        last_run, earlier = _made_in_cell.get(cell, (run, []))
        while last_run != run and earlier:
            earlier.pop()()
        _made_in_cell[cell] = run, [*earlier, close]


class View:
    """Something live in a cell's output. Running the cell again closes it."""

    def __init__(
        self, script: Path, setup: Json, receive: Receiver, first_picture: bytes = b""
    ) -> None:
        self._link: Link | None = current_host().connect(script, setup, first_picture, receive)
        close_on_rerun(self.close)

    @property
    def closed(self) -> bool:
        return self._link is None

    def send(self, message: Json, buffers: Sequence[bytes] = ()) -> None:
        if self._link:
            self._link.send(message, buffers)

    def show(self, still: Still) -> None:
        if self._link and current_host().running_cell():
            self._link.show(still)

    def close(self) -> None:
        if self._link:
            self._link.close()
            self._link = None
