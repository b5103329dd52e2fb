"""A notebook, read as a title, a question and cells."""

import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import nbformat

from logreg_lib.exercises.outline import Question, exercises_in, lesson_id, questions_in

from .cells import LEFT_OUT, TAGS, Cell, with_guessed_tags

OPENING = re.compile(r"# +(?P<heading>.+)\s*(?:\*\*(?P<question>.+)\*\*[ \t]*$)?", re.MULTILINE)


@dataclass
class Lesson:
    path: Path
    notebook: Any
    title: str  # in Markdown, as the question is
    question: str
    cells: list[Cell]
    """Those on the page. The title and the question are cut from the first."""
    questions: list[Question]
    exercises: dict[str, str]

    @property
    def id(self) -> str:
        return lesson_id(self.path, self.notebook)

    @property
    def name(self) -> str:
        return self.path.stem

    @property
    def number(self) -> int | None:
        return int(self.name[:2]) if re.match(r"\d\d_", self.name) else None

    @property
    def is_homework(self) -> bool:
        return any(cell.grading for cell in self.cells)

    @property
    def label(self) -> str:
        kind = "Homework" if self.is_homework else "Lesson"
        return kind if self.number is None else f"{kind} {self.number}"

    @property
    def numbered_title(self) -> str:
        return self.title if self.number is None else f"{self.number} · {self.title}"

    @property
    def code(self) -> list[Cell]:
        return [cell for cell in self.cells if cell.is_code]


def read_lesson(path: Path) -> Lesson:
    notebook = _read_notebook(path)
    cells = [
        Cell(
            id=cell.id,
            is_code=cell.cell_type == "code",
            source=cell.source,
            tags=TAGS & set(cell.metadata.get("tags", [])),
            outputs=cell.get("outputs", []),
            attachments=cell.get("attachments", {}),
            was_run=cell.get("execution_count") is not None,
            may_fail="raises-exception" in cell.metadata.get("tags", []),
            grading=cell.metadata.get("nbgrader", {}),
        )
        for cell in notebook.cells
        if cell.cell_type != "raw"
    ]
    cells = with_guessed_tags(cells)
    questions, exercises = questions_in(cells), exercises_in(cells)
    cells = [cell for cell in cells if not cell.tags & LEFT_OUT]

    # A file's name is text, so each sign in it is written as its number.
    words = re.sub(r"^\d\d_", "", path.stem).replace("_", " ").capitalize()
    title, question = re.sub(r"[^\w ]", lambda sign: f"&#{ord(sign[0])};", words), ""
    first = next((cell for cell in cells if not cell.is_code), None)
    if first and (opening := OPENING.match(first.source)):
        title = re.sub(r"^\d+ · ", "", opening["heading"]).strip()
        question = opening["question"] or ""
        first.source = first.source[opening.end() :].strip()
    cells = [cell for cell in cells if cell.source.strip()]
    return Lesson(path, notebook, title, question, cells, questions, exercises)


def _read_notebook(path: Path) -> Any:
    try:
        notebook = nbformat.convert(nbformat.reader.reads(path.read_text(encoding="utf-8")), 4)
        # Ids came with format 4.5. Made up at random, they would differ at every export.
        notebook.nbformat_minor = max(notebook.nbformat_minor, 5)
        seen = set()
        for position, cell in enumerate(notebook.cells):
            if "id" not in cell or cell.id in seen:
                cell.id = f"cell-{position}"
            seen.add(cell.id)
        nbformat.validate(notebook)
    except (ValueError, TypeError, AttributeError, nbformat.ValidationError) as problem:
        reason = str(problem).partition("\n")[0]
        raise ValueError(f"{path} is not a notebook that can be read: {reason}") from None
    return notebook
