"""Lesson 10's form: choose a table and its columns, and the results follow. See chooser.js."""

from dataclasses import asdict, replace
from functools import cache
from pathlib import Path
from threading import RLock
from typing import Any

import numpy as np
import pandas as pd

from ..advice import Slip
from ..figures.lesson10 import held_out_cases, no_cases
from ..figures.scenes import Names
from ..live.host import View, current_host
from ..live.seam import Json, Still
from ..model import sigmoid
from ..tables.labels import title
from ..tables.preparing import Prepared
from ..tables.questions import Answer, Unclear
from ..tables.saving import has_apostrophes, predictions_csv
from .findings import COUNTS_HINT, Findings, looks_counted, tagged
from .sources import EXAMPLES, Sources


class Chooser:
    """`table` and `data` follow the form and its file. While it shows a problem, they raise it."""

    def __init__(self) -> None:
        self.choices, self.explorer, self._sources = EXAMPLES[0], no_cases(), Sources()
        self._remembered = {choices.table: choices for choices in EXAMPLES}
        self._table: pd.DataFrame | None = None
        self._found: Findings | str = ""  # or what the problem is
        self._answers: tuple[Answer, ...] = ()  # to the problem, if it is a question
        self._view: View | None = None
        self.explorer.on_change = self._follow_threshold
        self._lock = RLock()  # JupyterLab may deliver the form's messages while a cell runs.

    @property
    def table(self) -> pd.DataFrame:
        self.set()
        if self._table is None:
            raise Slip(f"The form above is not ready. {self._found}")
        return self._table.copy()

    @property
    def data(self) -> Prepared:
        return self.findings().data

    def findings(self) -> Findings:
        self.set()
        if isinstance(self._found, str):
            raise Slip(f"The form above is not ready. {self._found}")
        return self._found

    def set(self, **changes: Any) -> None:
        """Change some of the choices, as the form's controls do, and update the results."""
        with self._lock:
            before = choices = self._remembered[self.choices.table] = self.choices
            if (name := changes.get("table", choices.table)) != choices.table:
                # How one file had to be read says nothing about the next.
                borrowed = replace(choices, reading={}, answers=(), is_borrowed=True)
                choices = self._remembered.get(name, borrowed)
            if "target" in changes:
                choices = replace(choices, is_borrowed=False)
            if changes.get("target", choices.target) != choices.target:
                choices = replace(choices, positive=None, others_are_zero=False, labels=())
            self.choices, fitted, self._table = replace(choices, **changes), self._table, None
            try:
                self._table = self._sources.read(self.choices)
                if self._table is fitted and self.choices == before:
                    return
                self._found = "The fit was interrupted. Change a choice."
                self.choices = self.choices.suited_to(self._table)
                self.choices = self.choices.with_labels(self._table)
                self._found = self._find(self._table)
            except Unclear as unclear:
                self._found, self._answers = unclear.question, unclear.answers
            except (ValueError, MemoryError) as problem:
                self._found = str(problem) or "There is not enough memory here for this table."
                self._answers = ()
            self._send({})
            self._draw()

    def answer(self, answer: Answer) -> None:
        """Settle the form's question, as its buttons do."""
        with self._lock:
            self.set(**vars(self.choices.with_answer(answer)))

    def _find(self, table: pd.DataFrame) -> Findings:
        choices, self._answers = self.choices, ()
        found = Findings(choices.prepare(table))
        if choices.counts is choices.trials is None and looks_counted(table, choices.target):
            found.notes.insert(0, f"This looks like a table of counts. {COUNTS_HINT}")
        return found

    def predictions(self) -> bytes:
        """The table as CSV, with each row's probability and its label at the threshold shown."""
        with self._lock:
            found = self.findings()
            h = sigmoid(found.score(np.vstack([found.data.X, found.data.unlabeled_X])))
            return predictions_csv(self.table, found.data, h, self.explorer.values["threshold"])

    def _about_download(self, content: bytes) -> str:
        data, threshold = self.data, self.explorer.values["threshold"]
        predicted = len({*data.rows, *data.unlabeled_rows})
        about = f"at threshold {threshold:g}. Rows predicted: {predicted:,} of {len(self.table):,}."
        if has_apostrophes(content):
            about += " Text that Excel would run as a formula has gained an apostrophe."
        return about

    def show(self) -> None:
        if self._view:
            self._view.close()
        self.set()
        if current_host().running_cell():
            state: Json = self._state() | {"isNew": not self._view}
            caption = tagged("p", [f"{self.choices.table}. Once live, this is a form."])
            verdict = f"<p>{state['verdict']}</p>"
            self._view = View(Path(__file__).with_suffix(".js"), state, self._receive)
            self._view.show(Still("The form of lesson 10", caption + state["results"] + verdict))
            self.explorer.show()

    def _ipython_display_(self) -> None:
        """Nothing more: `choose_table` has shown the form."""

    def _draw(self) -> None:
        if isinstance(self._found, str):
            picture = no_cases()
        else:
            found, data = self._found, self._found.data
            names = Names(*data.names, classes=[data.negative, data.positive])
            picture = held_out_cases(found.score, data.X, data.y, found.test, names)
        self.explorer.replace(picture)

    def _verdict(self) -> str:
        found = self._found
        return "" if isinstance(found, str) else found.verdict(self.explorer.values["threshold"])

    def _follow_threshold(self) -> None:
        if view := self._view:  # Not under the lock: whoever holds it may be waiting to draw.
            view.send({"verdict": self._verdict()})

    def _state(self) -> Json:
        found, columns = self._found, [] if self._table is None else self.choices.columns
        problem = f'<div class="logreg-problem">{tagged("span", [f"Not ready. {found}"])}</div>'
        features = [] if isinstance(found, str) else found.data.features
        return {
            "choices": asdict(self.choices),
            "tables": self._sources.names(),
            "sheets": self._sources.sheets,
            "levels": [[each.column, each.levels] for each in features if each.levels],
            "answers": self._answers,
            "verdict": self._verdict(),
            "columns": [[name, title(name)] for name in columns],
            "results": problem if isinstance(found, str) else found.html(),
            "ready": not isinstance(found, str),
        }

    def _send(self, message: Json, *buffers: bytes) -> None:
        with self._lock:
            if self._view:
                self._view.send(message | {"state": self._state()}, buffers)

    def _receive(self, request: Json, buffers: list[bytes]) -> None:
        """Answer every request, come what may: the browser sends no other until we do."""
        reply, files = {"to": request["from"]}, []
        try:
            if "download" in request:
                files.append(self.predictions())
                reply["file"] = Path(self.choices.table.split(" (")[0]).stem + "-predictions.csv"
                reply["about"] = self._about_download(files[0])
            elif "answer" in request:
                self.answer(Answer(*request["answer"]))
            elif "choose" in request:
                self.set(**request["choose"])
            elif name := self._sources.add_piece(**request["upload"], piece=buffers[0]):
                self.set(table=name)
        except Exception as problem:
            reply["error"] = str(problem) or type(problem).__name__
        self._send(reply, *files)


_one_per_kernel = cache(Chooser)


def choose_table() -> Chooser:
    """Show the form. It keeps what was chosen when its cell is run again."""
    chooser = _one_per_kernel()
    chooser.show()
    return chooser
