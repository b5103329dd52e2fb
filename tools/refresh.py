"""Run the lessons and save their outputs: python start.py refresh [NUMBER ...]"""

import sys
from pathlib import Path

import nbformat
from nbclient import NotebookClient

from logreg_cli.lessons import find_lesson, lessons_in
from logreg_lib.files import write_whole

FOLDER = Path(__file__).parents[1] / "notebooks"


def refresh(path: Path) -> None:
    notebook = nbformat.read(path, as_version=4)
    NotebookClient(notebook, store_widget_state=False, record_timing=False).execute(cwd=path.parent)
    notebook.metadata = {
        "logreg": notebook.metadata.get("logreg", {"id": path.stem}),  # It outlasts a rename.
        "kernelspec": notebook.metadata.kernelspec,
        "language_info": {"name": "python", "pygments_lexer": "ipython3"},
    }
    for cell in notebook.cells:
        for output in cell.get("outputs", []):
            # It points into a kernel that is gone, and would differ at every run.
            output.get("data", {}).pop("application/vnd.jupyter.widget-view+json", None)
    write_whole(path, f"{nbformat.writes(notebook)}\n".encode())


if __name__ == "__main__":
    for lesson in [find_lesson(wanted, FOLDER) for wanted in sys.argv[1:]] or lessons_in(FOLDER):
        refresh(lesson)
        print(lesson.name)
