"""The course as a static site, which with --live runs Python in the browser."""

from pathlib import Path

from ..page.deck import cut
from ..page.lesson import read_lesson
from ..page.site import site_files
from . import packs
from .folder import refuse_if_in_the_way, write_site
from .pyodide import download, local_copy


def export(
    lessons: list[Path], folder: Path, live: bool = False, pyodide: Path | None = None
) -> None:
    course = [read_lesson(path) for path in lessons]
    refuse_if_in_the_way(folder, ["index.html", *(f"{lesson.name}.html" for lesson in course)])
    decks = [cut(lesson) for lesson in course]
    if not live:
        write_site(folder, site_files(decks, lambda lesson: None))
        print(f"Open {folder / 'index.html'}")
        return
    python = local_copy(pyodide) if pyodide else download()
    runtime, starts = packs.build_runtime(course, python)
    files = runtime | site_files(decks, lambda lesson: starts[lesson.name])
    files["licenses.txt"] += packs.licenses(python).encode()
    write_site(folder, files)
    print(f'To try it: python -m http.server --bind 127.0.0.1 --directory "{folder}"')
