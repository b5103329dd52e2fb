"""The end of a lesson in Jupyter: the exercises that are done, and the predictions missed."""

import re
from urllib.parse import quote

from ..live.host import current_host
from .diagnosis import Verdict
from .lessons import titles
from .outline import Question, exercises_in, questions_in
from .picks import picks_of
from .work import show_live_text, this_kernel


def progress(lesson: int | None = None) -> None:
    """List what is done and what was missed, and follow later checks and picks.

    Where the notebook cannot be read, as on Colab, it lists the exercises of the course's `lesson`.
    """
    work = this_kernel().read_notebook()
    listed = {} if work.path or lesson is None else titles(lesson)

    def link(cell: str, title: str) -> str:
        return f"[{title}]({quote(work.path.name)}#cell-id={cell})" if work.path else title

    def text() -> str:
        exercises = exercises_in(work.cells) or listed
        lines = [f"**Exercises done: {sum(map(_is_done, exercises))} of {len(exercises)}**", ""]
        for cell, title in exercises.items():
            lines.append(f"- {'✓ Done' if _is_done(cell) else 'Left'}: {link(cell, title)}")
        if missed := [*filter(_was_missed, questions_in(work.cells))]:
            lines += ["", "**Predictions to look at again**", ""]
            lines += [f"- {link(question.id, question.title)}" for question in missed]
        return "\n".join(lines)

    show_live_text("progress", text)


def note_verdict(verdict: Verdict, name: str | None) -> None:
    """`name` is that of one of the course's exercises, which may be checked from any cell."""
    host, work = current_host(), this_kernel().read_notebook()
    host.note_verdict(verdict.status, verdict.reason)
    running, source = (host.running_cell() or [""])[0], host.running_code()
    named = [c.id for c in work.cells if name and re.search(rf"\b{name}\b", " ".join(c.checks))]
    cell = [*named, running][0] if work.path else name or running
    if verdict.status != "Not attempted" or work.history("verdict", cell):
        work.add("code", cell, source=source, original="")
        work.add("verdict", cell, status=verdict.status, mistake=verdict.reason, source=source)


def _is_done(cell: str) -> bool:
    return any(last["status"] == "Correct" for last in this_kernel().history("verdict", cell)[-1:])


def _was_missed(question: Question) -> bool:
    picks = picks_of(question)
    return bool(question.right and {*picks[:1], *picks[-1:]} - {question.right})
