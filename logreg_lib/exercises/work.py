"""What the learner has done in the running notebook. In JupyterLab it is kept in a file nearby."""

import json
import time
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from threading import RLock

from ..files import write_whole
from ..live.host import current_host
from .outline import Cell, lesson_id
from .record import FILE, Entry, merged, read_record, record_of


class Work:
    def __init__(self) -> None:
        self.path: Path | None = None  # of the notebook, if the host knows it
        self.cells: list[Cell] = []
        self.problem = ""
        self.followers: dict[str, Callable[[], None]] = {}  # They are called after each change.
        self._lesson, self._lock = "", RLock()
        self._entries: list[Entry] = []

    def read_notebook(self) -> "Work":
        """As it was last saved. After a rename it cannot be found, and what was read stays."""
        if path := current_host().notebook():
            with suppress(OSError, ValueError, KeyError, TypeError, AttributeError):
                notebook = json.loads(path.read_bytes())
                self.cells = [_cell(cell) for cell in notebook["cells"]]
                self.path, self._lesson = path, lesson_id(path, notebook)
                self._share(is_changed=False)
        return self

    def history(self, kind: str, cell: str) -> list[Entry]:
        place = {"lesson": self._lesson, "cell": cell, "kind": kind}
        return [entry for entry in self._entries if place.items() <= entry.items()]

    def add(self, kind: str, cell: str, **texts: str) -> None:
        """Add an entry, unless the last one says the same."""
        with self._lock:
            last = [{"at": 0}, *self.history(kind, cell)][-1]
            if not texts.items() <= last.items():
                at = max(round(1000 * time.time()), last["at"] + 1)
                place = {"lesson": self._lesson, "cell": cell, "kind": kind, "at": at}
                self._entries.append(place | texts)
                self._share(is_changed=True)
        for follow in [*self.followers.values()]:
            follow()

    def _share(self, is_changed: bool) -> None:
        """Other notebooks write to the same file, so it is always read first."""
        if not self.path:
            return
        path, self.problem = self.path.with_name(FILE), ""
        try:
            with self._lock, suppress(FileNotFoundError), path.open("rb") as file:
                self._entries = merged([*read_record(file), *self._entries])
            if is_changed:
                write_whole(path, record_of(self._entries))
        except (OSError, ValueError) as problem:
            self.problem = f"**Your work is not being saved** in `{FILE}`: {problem}."


def _cell(cell: dict) -> Cell:
    tags = set(cell["metadata"].get("tags", []))
    return Cell(cell["id"], cell["cell_type"] == "code", "".join(cell["source"]), tags)


this_kernel = cache(Work)


def show_live_text(name: str, text: Callable[[], str]) -> None:
    """Show Markdown that follows the learner's work. A saved notebook has its latest form."""
    work = this_kernel()

    def whole() -> str:
        return f"{text()}\n\n{work.problem}".strip()

    shown = whole()
    update = current_host().show_text(shown)

    def follow() -> None:
        nonlocal shown
        if whole() != shown:
            update(shown := whole())

    work.followers[name] = follow
