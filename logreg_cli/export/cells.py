"""What the site does with each code cell, beyond what its tags say."""

import re

from ..page.lesson import Cell, Lesson
from .pyodide import ON_REQUEST

IMPORT = re.compile(r"^\s*(?:from|import) +(\w+)", re.MULTILINE)
PYTHON_BLOCK = re.compile(r"^```python\n(.*?)^```", re.MULTILINE | re.DOTALL)


def code_cells(lesson: Lesson) -> list[Cell]:
    """Those that a page runs. It has buttons of its own in place of a `pick`."""
    return [cell for cell in lesson.cells if cell.is_code and "pick" not in cell.tags]


def large_packages(cell: Cell) -> list[str]:
    """The packages that the cell imports, and that a page loads only on request."""
    return sorted({ON_REQUEST[name] for name in IMPORT.findall(cell.source) if name in ON_REQUEST})


def is_exercise(cell: Cell) -> bool:
    return cell.is_code and "exercise" in cell.tags and bool(_checks(cell))


def solved(lesson: Lesson) -> dict[str, str]:
    """Each exercise's cell as the lesson's solution would have it, by the cell's id."""
    sources, waiting = {}, None
    for cell in lesson.cells:
        if is_exercise(cell):
            waiting = cell
        elif waiting and (block := PYTHON_BLOCK.search(cell.source.partition("Solution")[2])):
            sources[waiting.id] = "\n".join([block[1], *_checks(waiting)])
            waiting = None
    return sources


def _checks(cell: Cell) -> list[str]:
    return re.findall(r"^check\(.*\)", cell.source, re.MULTILINE)
