"""The report's page, which can be projected, and its CSV file, which names the students."""

import csv
import io
from collections import defaultdict
from html import escape
from itertools import count, groupby
from pathlib import Path

from logreg_lib.exercises.outline import OPTION
from logreg_lib.files import write_new
from logreg_lib.tables.saving import as_text

from ..lessons import Course
from ..page.deck import cut
from ..page.lesson import read_lesson
from ..page.markup import inline, markdown
from .counting import Prediction, Task, items_of
from .submissions import records_in

STYLE = """body { max-width: 52rem; margin: 2rem auto; padding: 0 1rem; font: 18px/1.5 sans-serif }
a { color: #6d28b5 } h2 { margin-top: 2.5em } h3 { margin: 1.6em 0 0.3em } li { margin: 0.5em 0 }
p { margin: 0.3em 0 } td { padding: 0.15em 0.8em 0.15em 0; vertical-align: baseline }
td:first-child { white-space: nowrap } progress { width: 8em; accent-color: #6d28b5 }"""


def report(source: Path, course: Course, site: str, folder: Path) -> list[Path]:
    items = [item for path in course.lessons for item in items_of(cut(read_lesson(path)))]
    rows: list[list] = []
    for student, entries in records_in(source):
        by_cell = defaultdict(list)
        for entry in entries:
            by_cell[entry["lesson"], entry["cell"]].append(entry)
        results = [item.count(by_cell.get((item.lesson.id, item.cell), [])) for item in items]
        picks = [(item, r) for item, r in zip(items, results) if r and isinstance(item, Prediction)]
        right = sum(letter == item.question.right for item, letter in picks)
        rows.append([student, len(picks), right, results.count("solved"), *results])
    if not rows:
        raise ValueError(f"{source} holds no record of a learner's work.")

    names: list = ["student", "predictions made", "right at first", "exercises solved"]
    names += [f"{item.lesson.name}: {item.title}" for item in items]
    csv.writer(table := io.StringIO()).writerows(map(as_text, row) for row in [names, *rows])
    page = _page(course, [item for item in items if item.tried], len(rows), site.rstrip("/"))
    stems = (f"class-report{f'-{n}' if n > 1 else ''}" for n in count(1))
    stem = next(stem for stem in stems if not any(folder.glob(f"{stem}.*")))
    files = {folder / f"{stem}.html": page, folder / f"{stem}.csv": table.getvalue()}
    for file, text in files.items():
        write_new(file, text.encode("utf-8-sig", errors="replace"))
    return [*files]


def _page(course: Course, items: list[Prediction | Task], students: int, site: str) -> str:
    def link(item: Prediction | Task) -> str:
        return f'<a href="{escape(f"{site}/{item.link}")}">{inline(item.title)}</a>'

    worst = sorted((item for item in items if item.missed), key=lambda item: -item.missed)[:5]
    parts = [f"<h1>{escape(course.title)}</h1><p>Students: {students:,}</p>"]
    parts.append("<h2>Most worth going over</h2><ol>")
    parts += [f"<li>{link(i)} ({inline(i.lesson.title)}): {_outcome(i)}</li>" for i in worst]
    parts.append("</ol>")
    for title, group in groupby(items, lambda item: item.lesson.title):
        parts.append(f"<h2>{inline(title)}</h2>")
        parts += [f"<h3>{link(item)}</h3>{_details(item)}" for item in group]
    head = f'<meta charset="utf-8"><title>How the class did</title><style>{STYLE}</style>'
    return f'<!doctype html><html lang="{escape(course.language)}">{head}{"".join(parts)}</html>'


def _outcome(item: Prediction | Task) -> str:
    if isinstance(item, Prediction):
        return f"{item.missed:,} of {item.tried:,} first picked a wrong option."
    return f"{item.solved:,} of {item.tried:,} solved it, and {item.missed:,} made a mistake."


def _details(item: Prediction | Task) -> str:
    prompt = ""
    if isinstance(item, Prediction):
        cell = next(cell for cell in item.lesson.cells if cell.id == item.cell)
        prompt, right = markdown(OPTION.sub("", cell.source)), item.question.right
        rows = [
            (item.counts[letter], f"{letter}. {inline(text)}{' ✓' if letter == right else ''}")
            for letter, text in item.question.options.items()
        ]
    else:
        rows = [(n, escape(mistake)) for mistake, n in item.counts.most_common(3)]
    bars = "".join(
        f'<tr><td><progress max="{item.tried}" value="{n}"></progress> {n:,}<td>{words}'
        for n, words in rows
    )
    return f"{prompt}<table>{bars}</table><p>{_outcome(item)}</p>"
