"""The course as a static site, which with --live runs Python in the browser."""

import re
from collections.abc import Iterator
from pathlib import Path

from ..lessons import SETTINGS, Course
from ..page.deck import cut
from ..page.lesson import Lesson, read_lesson
from ..page.links import linked_articles
from ..page.site import site_files
from . import packs
from .folder import refuse_if_in_the_way, write_site
from .pyodide import download, local_copy

SECRET = re.compile(rb"BEGIN (SOLUTION|HIDDEN TESTS|MARK SCHEME)")


def export(course: Course, folder: Path, live: bool = False, pyodide: Path | None = None) -> None:
    lessons = [read_lesson(path) for path in course.lessons]
    refuse_if_in_the_way(folder, ["index.html", *(f"{lesson.name}.html" for lesson in lessons)])
    decks = [cut(lesson) for lesson in lessons]
    own = {name: (course.folder / name).read_bytes() for name in course.files}
    dead = [link for _, links in linked_articles(course, decks) for link in links]
    _refuse([*_faults(course, lessons), *dead])

    files: dict[str, bytes] = {}
    starts: dict[str, dict] = {}
    if live:
        python = local_copy(pyodide) if pyodide else download()
        files, starts, failures = packs.build_runtime(lessons, own, python)
        _refuse(failures)
    files |= site_files(course, decks, lambda lesson: starts.get(lesson.name))
    if live:
        files["licenses.txt"] += packs.licenses(python).encode()
    _refuse([f"The site has a {name} of its own. Rename yours." for name in own.keys() & files])
    write_site(folder, files | own)

    print("Made public, whole:", *(path.name for path in course.lessons), *own, sep="\n  ")
    for path in course.passed_over:
        print(f"Passed over: {path.name}. To publish it, list it in {SETTINGS}.")
    for lesson in lessons:
        for doubt in _doubts(lesson):
            print(f"{lesson.name}, cell {doubt}")
    if live:
        print(f'To try it: python -m http.server --bind 127.0.0.1 --directory "{folder}"')
    else:
        print(f"Open {folder / 'index.html'}")


def _refuse(problems: list[str]) -> None:
    if problems:
        raise ValueError("\n  ".join(["Nothing was published, because:", *problems]))


def _faults(course: Course, lessons: list[Lesson]) -> Iterator[str]:
    for path in [*course.lessons, *(course.folder / name for name in course.files)]:
        if SECRET.search(path.read_bytes()):
            yield f"{path.name} holds a homework's solutions. Publish the students' version."
    first_with: dict[str, Lesson] = {}
    for lesson in lessons:
        if (first := first_with.setdefault(lesson.id, lesson)) is not lesson:
            yield (
                f"{lesson.name} has the id of {first.name}, so they would share learners' work. "
                'In the copy, delete "logreg" from the notebook\'s metadata.'
            )
        for cell in lesson.code:
            for output in cell.outputs:
                if output.output_type == "error" and not cell.may_fail:
                    yield f"{lesson.name}, cell {cell.id}: it was saved with {output.ename}."


def _doubts(lesson: Lesson) -> Iterator[str]:
    """The cells that look like a question, but will not work as one."""
    for question in lesson.questions:
        if len(question.options) < 2:
            yield f'{question.id}: this question has no options, such as "- **A.** Up".'
        elif question.right not in question.options:
            yield f'{question.id}: no <details> block after it begins with a letter, as "**A.**".'
    for cell in lesson.cells:
        if len(cell.options) > 1 and not (cell.is_question or "<details>" in cell.source):
            yield f'{cell.id}: it has options, but lacks "**Predict.**", so it is no question.'
