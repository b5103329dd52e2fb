"""A course is a folder of lessons. Its course.toml, if it has one, names and orders them."""

import tomllib
from dataclasses import dataclass
from pathlib import Path
from typing import Any

PACKAGE = Path(__file__).parent
# The wheel carries the lessons inside the package. In a checkout they lie beside it.
ORIGINALS = (PACKAGE if (PACKAGE / "notebooks").is_dir() else PACKAGE.parent) / "notebooks"
SETTINGS = "course.toml"
DEFAULTS: dict[str, Any] = {"title": "Lessons", "language": "en", "files": [], "path": []}


@dataclass(frozen=True)
class Course:
    folder: Path
    title: str
    language: str
    files: tuple[str, ...]
    paths: tuple[tuple[str, tuple[Path, ...]], ...]  # each one's name and lessons

    @property
    def lessons(self) -> list[Path]:
        return [lesson for _, lessons in self.paths for lesson in lessons]

    @property
    def passed_over(self) -> list[Path]:
        return sorted({*self.folder.glob("*.ipynb")} - {*self.lessons})


def read_course(folder: Path | None) -> Course:
    """With None, the course that is installed."""
    folder = (folder or ORIGINALS).expanduser()
    if not (settings := folder / SETTINGS).exists():
        return _course_of(folder, {} if folder == ORIGINALS else {"title": read_course(None).title})
    try:
        return _course_of(folder, tomllib.loads(settings.read_text(encoding="utf-8-sig")))
    except ValueError as problem:
        raise ValueError(f"In {settings}: {problem}") from None


def _course_of(folder: Path, given: dict[str, Any]) -> Course:
    given = _with_defaults(given, DEFAULTS)
    paths = [_with_defaults(path, {"name": "", "lessons": []}) for path in given["path"]]
    paths = paths or [{"name": "", "lessons": _numbered(folder)}]
    if not all(path["lessons"] for path in paths):
        raise ValueError("every path needs at least one lesson.")
    names = [*given["files"], *(name for path in paths for name in path["lessons"])]
    for name in names:
        if not (isinstance(name, str) and (folder / name).is_file()):
            raise ValueError(f"there is no file {name!r} in its folder.")
        if Path(name).anchor or (folder / name).resolve() != folder.resolve() / name:
            raise ValueError(f"{name!r} leads outside its folder, or is a link. Put a copy there.")
        if names.count(name) > 1:
            raise ValueError(f"{name!r} is listed twice.")
    listed = tuple((path["name"], tuple(map(folder.joinpath, path["lessons"]))) for path in paths)
    files = tuple(Path(name).as_posix() for name in given["files"])
    return Course(folder, given["title"], given["language"], files, listed)


def _with_defaults(given: Any, defaults: dict[str, Any]) -> dict[str, Any]:
    for key, value in given.items() if isinstance(given, dict) else [(given, None)]:
        if key not in defaults:
            raise ValueError(f"{key!r} is not one of {', '.join(defaults)}.")
        if type(value) is not type(defaults[key]):
            raise ValueError(f"{key} must be {'a list' if defaults[key] == [] else 'text'}.")
    return defaults | given


def _numbered(folder: Path) -> list[str]:
    by_number: dict[str, Path] = {}
    # The shortest name wins, so a copy such as 04_circular_boundary-Copy1.ipynb is passed over.
    for file in sorted(folder.glob("[0-9][0-9]_*.ipynb"), key=lambda file: (len(file.name), file)):
        by_number.setdefault(file.name[:2], file)
    if not by_number:
        raise ValueError(f"There are no lessons in {folder}. Their names look like 01_title.ipynb.")
    return sorted(file.name for file in by_number.values())


def lessons_in(folder: Path | None) -> list[Path]:
    return read_course(folder).lessons


def find_lesson(wanted: str, folder: Path | None) -> Path:
    """By its number, or by its file's name."""
    lessons = lessons_in(folder)
    for lesson in lessons:
        if wanted in (lesson.stem, lesson.name) or lesson.name.startswith(f"{wanted:0>2}_"):
            return lesson
    names = "".join(f"\n  {lesson.stem}" for lesson in lessons)
    raise ValueError(f"There is no lesson {wanted}. Give the number or name of one of:{names}")
