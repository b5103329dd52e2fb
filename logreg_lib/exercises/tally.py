"""Which of a lesson's exercises are done, by their latest checks."""

from html import escape

from ..live.host import current_host
from ..live.panel import Panel
from ..live.seam import Still
from .lessons import titles

_statuses: dict[str, str] = {}
_followers: list[Panel] = []


def progress(lesson: int) -> None:
    """List the exercises of a lesson as done or left. The list follows later checks."""
    panel = Panel(lambda: f'<div class="logreg-progress">{_markup(lesson)}</div>')
    _followers.append(panel)
    panel.show(Still("\n  ".join(_lines(lesson)), _markup(lesson)))


def note_status(name: str, status: str) -> None:
    _statuses[name] = status
    current_host().note_verdict(name, status)
    _followers[:] = [panel for panel in _followers if not panel.closed]
    for panel in _followers:
        panel.update()


def _lines(lesson: int) -> list[str]:
    """A heading, and then a line for each exercise."""
    done = {title: _statuses.get(name) == "Correct" for name, title in titles(lesson).items()}
    lines = [f"{'Done' if is_done else 'Left'}: {title}" for title, is_done in done.items()]
    return [f"Exercises done: {sum(done.values())} of {len(done)}", *lines]


def _markup(lesson: int) -> str:
    heading, *lines = map(escape, _lines(lesson))
    starts = {"Done": '<li class="logreg-done">', "Left": "<li>"}
    items = "".join(f"{starts[line[:4]]}{line}</li>" for line in lines)
    return f"<p><strong>{heading}</strong></p><ul>{items}</ul>"
