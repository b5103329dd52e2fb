"""Where the lessons are."""

from pathlib import Path

PACKAGE = Path(__file__).parent
# The wheel carries the lessons inside the package. In a checkout they lie beside it.
ORIGINALS = (PACKAGE if (PACKAGE / "notebooks").is_dir() else PACKAGE.parent) / "notebooks"


def lessons_in(folder: Path | None) -> list[Path]:
    """One lesson for each number in a folder, in order, or with None the originals."""
    folder = (folder or ORIGINALS).expanduser()
    by_number: dict[str, Path] = {}
    # The shortest name wins, so a copy such as 04_circular_boundary-Copy1.ipynb is passed over.
    for file in sorted(folder.glob("[0-9][0-9]_*.ipynb"), key=lambda file: (len(file.name), file)):
        by_number.setdefault(file.name[:2], file)
    if not by_number:
        raise ValueError(f"There are no lessons in {folder}. Their names look like 01_title.ipynb.")
    return sorted(by_number.values())


def find_lesson(number: str, folder: Path | None) -> Path:
    lessons = lessons_in(folder)
    for lesson in lessons:
        if lesson.name[:2] == number.zfill(2):
            return lesson
    names = "".join(f"\n  {lesson.stem}" for lesson in lessons)
    raise ValueError(f"There is no lesson {number}. Give the number of one of these:{names}")
