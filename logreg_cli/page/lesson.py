"""A notebook cut into the pieces that a page is made of. Cell tags say what each piece is."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import nbformat

WIDGET = "application/vnd.jupyter.widget-view+json"
CAPTION = 'class="logreg-caption'  # A view's saved stand-in, which outlasts its widget.
OPTION = re.compile(r"^- \*\*([A-Z])\.\*\* +", re.MULTILINE)
OPENING = re.compile(r"# +(?P<heading>.+)\s*(?:\*\*(?P<question>.+)\*\*[ \t]*$)?", re.MULTILINE)


@dataclass
class Cell:
    id: str
    is_code: bool
    source: str
    tags: set[str]
    outputs: list[Any]
    attachments: dict[str, Any]

    @property
    def shows_view(self) -> bool:
        """Whether the cell showed something live when the notebook was last run."""
        bundles = [output.get("data", {}) for output in self.outputs]
        return any(WIDGET in data or CAPTION in data.get("text/html", "") for data in bundles)

    @property
    def starts_section(self) -> bool:
        return not self.is_code and bool(re.match(r"#{1,6} ", self.source))


@dataclass
class Question:
    prompt: str
    options: dict[str, str]
    """Each letter's text."""


@dataclass
class Lesson:
    path: Path
    notebook: Any
    title: str
    question: str
    cells: list[Cell]
    """All but those tagged `jupyter`. The title and the question are cut from the first."""

    @property
    def name(self) -> str:
        return self.path.stem

    @property
    def number(self) -> int:
        return int(self.name[:2])


def read_course(paths: Iterable[Path]) -> list[Lesson]:
    """One lesson for each number. The original name wins over one such as 04_title-Copy1."""
    chosen: dict[str, Path] = {}
    for path in sorted(paths, key=lambda path: (len(path.name), path.name)):
        chosen.setdefault(path.name[:2], path)
    return [read_lesson(chosen[number]) for number in sorted(chosen)]


def read_lesson(path: Path) -> Lesson:
    notebook = _read_notebook(path)
    cells = [
        Cell(
            id=cell.id,
            is_code=cell.cell_type == "code",
            source=cell.source,
            tags=set(cell.metadata.get("tags", [])),
            outputs=cell.get("outputs", []),
            attachments=cell.get("attachments", {}),
        )
        for cell in notebook.cells
        if cell.cell_type != "raw"
    ]
    if not any(cell.tags for cell in cells):
        _infer_tags(cells)
    cells = [cell for cell in cells if "jupyter" not in cell.tags]

    title, question = path.stem[3:].replace("_", " ").capitalize(), ""
    first = next((cell for cell in cells if not cell.is_code), None)
    if first and (opening := OPENING.match(first.source)):
        title = re.sub(r"^\d+ · ", "", opening["heading"]).strip()
        question = opening["question"] or ""
        first.source = first.source[opening.end() :].strip()
    return Lesson(path, notebook, title, question, [cell for cell in cells if cell.source.strip()])


def sections(cells: Iterable[Cell]) -> list[list[Cell]]:
    """The cells in runs, each from one heading to the next."""
    runs: list[list[Cell]] = []
    for cell in cells:
        if cell.starts_section or not runs:
            runs.append([])
        runs[-1].append(cell)
    return runs


def read_question(cell: Cell) -> Question:
    prompt, *rest = OPTION.split(cell.source)
    return Question(prompt.strip(), dict(zip(rest[::2], map(str.strip, rest[1::2]))))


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


def _infer_tags(cells: list[Cell]) -> None:
    """Tag a notebook that has no tags, by what its cells do."""
    code = [cell for cell in cells if cell.is_code]
    if code and not code[0].outputs:
        code[0].tags.add("setup")
    for cell in code:
        if cell.shows_view:
            cell.tags.add("explorer")
    following_is_exercise = False
    for section in reversed(sections(cells)):
        checks = any(cell.is_code and re.search(r"^check\(", cell.source, re.M) for cell in section)
        bare_heading = len(section) == 1 and "\n" not in section[0].source.strip()
        following_is_exercise = checks or (bare_heading and following_is_exercise)
        if following_is_exercise:
            for cell in section:
                cell.tags.add("exercise")
