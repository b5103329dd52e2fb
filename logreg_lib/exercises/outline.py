"""A lesson's predictions and exercises, read from its cells. docs/exercises.md has their forms."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

OPTION = re.compile(r"^[-*+] +(?:\*\*)?([A-Z])[.)](?:\*\*)? +(.+(?:\n +\S.*)*)", re.MULTILINE)
RIGHT = re.compile(r"</summary>\s*\*\*([A-Z])\.?\*\*")
CHECK = re.compile(r"^check\(.*", re.MULTILINE)
PICK = re.compile(r"""^pick\(\s*(["'])(.+?)\1""", re.MULTILINE)
TITLE = re.compile(r"""\btitle=(["'])(.+?)\1""")
HEADING = re.compile(r"^#+ +(?:\w+ \d+ · )?(.+)", re.MULTILINE)


@dataclass
class Cell:
    id: str
    is_code: bool
    source: str
    tags: set[str]

    @property
    def checks(self) -> list[str]:
        return CHECK.findall(self.source) if self.is_code else []

    @property
    def options(self) -> dict[str, str]:
        return {} if self.is_code else dict(OPTION.findall(self.source))

    @property
    def is_question(self) -> bool:
        return not self.is_code and ("question" in self.tags or "**Predict.**" in self.source)


@dataclass
class Question:
    id: str
    title: str
    options: dict[str, str]
    pick: str = ""  # the cell that takes the pick in Jupyter
    answer: str = ""  # the cell that has the answer
    right: str = ""
    words: dict[str, str] = field(default_factory=dict)  # for whoever chose that letter


def lesson_id(path: Path, notebook: Any) -> str:
    return str(notebook["metadata"].get("logreg", {}).get("id") or path.stem)


def questions_in(cells: Sequence[Cell]) -> list[Question]:
    questions: list[Question] = []
    for heading, cell in _under_headings(cells):
        last = questions[-1] if questions and not questions[-1].answer else None
        if cell.is_question:
            questions.append(Question(cell.id, heading, cell.options))
        elif last and cell.is_code and (pick := PICK.search(cell.source)):
            last.pick, last.title = cell.id, pick[2]
        elif last and (right := RIGHT.search(cell.source)):
            last.answer, last.right, last.words = cell.id, right[1], cell.options
    return questions


def exercises_in(cells: Sequence[Cell]) -> dict[str, str]:
    """Each one's title, by the id of the cell that checks it."""
    exercises, given = {}, None
    for heading, cell in _under_headings(cells):
        if cell.is_code and "Exercise(" in cell.source:
            given = TITLE.search(cell.source)
        if cell.checks:
            exercises[cell.id], given = given[2] if given else heading, None
    return exercises


def _under_headings(cells: Sequence[Cell]) -> Iterator[tuple[str, Cell]]:
    heading = ""
    for cell in cells:
        prose = "" if cell.is_code else re.sub(r"(?s)```.*?```", "", cell.source)
        heading = [heading, *HEADING.findall(prose)][-1]
        yield heading, cell
