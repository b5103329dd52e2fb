"""A lesson's cells, and what their tags mean. docs/site.md has the same table."""

import ast
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

from logreg_lib.exercises import outline

from .outputs import WIDGET

LEFT_OUT = {"jupyter", "pick", "progress"}  # A page does these by itself.
NOT_ON_SLIDES = {"setup", "aside", "exercise"}
RUN_ALONE = {"exercise", "explorer", "aside"}  # Editing one does not run the later cells again.
LOOKS = {"question", "formula", "try", "answer", "summary", "wide"}
TAGS = {*LOOKS, *LEFT_OUT, *NOT_ON_SLIDES, *RUN_ALONE}

# Too large for a browser to load unasked. Each is given by the name that imports it.
ON_REQUEST = {"sklearn": "scikit-learn", "statsmodels": "statsmodels", "scipy": "scipy"}

CAPTION = 'class="logreg-caption'  # A view's saved stand-in, which outlasts its widget.
EXPLORER_CALL = re.compile(r"^(\w+ = )?(explore|choose_table|figures\.[a-z_]+)\(", re.M)
JUPYTER_CALL = re.compile(r"(pick|reveal|progress|figures\.live_button)\(.*\)")
LONGEST_SILENT_CODE = 12  # lines
# What an untagged cell may hold in the middle of its prose.
PARTS = {
    "answer": r"<details>.*?</details>",
    "question": r"\*\*Predict\.\*\*.*?(?:\n\n(?!\$\$|[-*+] )|\Z)",
    "try": r"\*\*Try it\.\*\*.*?(?:\n\n(?!\d+\. )|\Z)",
}
PART = re.compile("|".join(f"^(?P<{tag}>{form})" for tag, form in PARTS.items()), re.M | re.S)


@dataclass
class Cell(outline.Cell):
    outputs: list[Any]
    attachments: dict[str, Any]
    was_run: bool
    may_fail: bool
    grading: dict[str, Any]  # nbgrader's metadata, in a homework

    @property
    def shows_view(self) -> bool:
        """Whether the cell showed something live when the notebook was last run."""
        bundles = [output.get("data", {}) for output in self.outputs]
        return any(WIDGET in data or CAPTION in data.get("text/html", "") for data in bundles)

    @property
    def imports(self) -> set[str]:
        try:
            nodes = list(ast.walk(ast.parse(self.source)))
        except (SyntaxError, ValueError):
            return set()
        modules = [
            name.name for node in nodes if isinstance(node, ast.Import) for name in node.names
        ]
        modules += [node.module or "" for node in nodes if isinstance(node, ast.ImportFrom)]
        return {module.partition(".")[0] for module in modules}

    @property
    def large_packages(self) -> list[str]:
        return sorted(ON_REQUEST[name] for name in self.imports & ON_REQUEST.keys())


def with_guessed_tags(cells: list[Cell]) -> list[Cell]:
    """Tag the untagged cells by what they hold. Prose may become several cells."""
    if not any(cell.tags for cell in cells):
        _guess_setup_and_exercises(cells)
    for cell in cells:
        if not cell.is_code or cell.tags:
            continue
        is_long = len(cell.source.splitlines()) > LONGEST_SILENT_CODE
        if JUPYTER_CALL.fullmatch(cell.source.strip()):
            cell.tags.add("jupyter")
        elif cell.checks:
            cell.tags.add("exercise")
        elif cell.shows_view or EXPLORER_CALL.search(cell.source):
            cell.tags.add("explorer")
        elif is_long and cell.was_run and not cell.outputs:
            cell.tags.add("setup")  # It is only there to serve a later cell.
    return [
        replace(part, id=f"{cell.id}.{number}") if number > 1 else part
        for cell in cells
        for number, part in enumerate(_parts(cell), 1)
    ]


def _guess_setup_and_exercises(cells: list[Cell]) -> None:
    first = next((cell for cell in cells if cell.is_code), None)
    if first and not first.outputs and not EXPLORER_CALL.search(first.source):
        first.tags.add("setup")
    sections: list[list[Cell]] = []
    for cell in cells:
        if not sections or (not cell.is_code and re.match(r"#{1,6} ", cell.source)):
            sections.append([])
        sections[-1].append(cell)
    is_exercise = False
    for section in reversed(sections):
        is_bare_heading = len(section) == 1 and "\n" not in section[0].source.strip()
        is_exercise = any(cell.checks for cell in section) or (is_bare_heading and is_exercise)
        for cell in section if is_exercise else []:
            cell.tags.add("exercise")


def _parts(cell: Cell) -> Iterator[Cell]:
    start = 0
    for part in [] if cell.is_code or cell.tags else PART.finditer(cell.source):
        before = cell.source[start : part.start()]
        if before.count("```") % 2 == 0:
            if before.strip():
                yield replace(cell, source=before)
            yield replace(cell, source=part[0], tags={str(part.lastgroup)})
            start = part.end()
    if cell.source[start:].strip():
        yield replace(cell, source=cell.source[start:])
