"""Which of a lesson's exercises are done, by their latest checks."""

from collections.abc import Callable
from html import escape
from pathlib import Path
from typing import Any

from ..live.host import View, current_host
from ..live.seam import Still
from .lessons import titles

SCRIPT = Path(__file__).with_name("progress.js")

_statuses: dict[str, str] = {}
_followers: dict[View, Callable[[], dict[str, Any]]] = {}


def progress(lesson: int) -> None:
    """List the exercises of a lesson as done or left. The list follows later checks."""
    exercises = titles(lesson)

    def state() -> dict[str, Any]:
        return _state(exercises)

    view = View(SCRIPT, state(), lambda message, buffers: view.send(state()))
    _followers[view] = state
    view.show(_still(state()))


def note_status(name: str, status: str) -> None:
    _statuses[name] = status
    current_host().note_verdict(name, status)
    for view, state in list(_followers.items()):
        if view.closed:
            del _followers[view]
        else:
            view.send(state())


def _state(exercises: dict[str, str]) -> dict[str, Any]:
    done = [name for name in exercises if _statuses.get(name) == "Correct"]
    rows = [
        {"done": name in done, "text": f"{'Done' if name in done else 'Left'}: {title}"}
        for name, title in exercises.items()
    ]
    return {"heading": f"Exercises done: {len(done)} of {len(exercises)}", "rows": rows}


def _still(state: dict[str, Any]) -> Still:
    lines = [row["text"] for row in state["rows"]]
    items = "".join(f"<li>{escape(line)}</li>" for line in lines)
    html = f"<p><strong>{state['heading']}</strong></p><ul>{items}</ul>"
    return Still("\n  ".join([state["heading"], *lines]), html)
