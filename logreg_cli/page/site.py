"""Every file of the site: a page for each lesson, the contents, and all that they load."""

import hashlib
import json
import re
from collections.abc import Callable
from functools import cache
from html import escape
from importlib.metadata import distribution
from io import BytesIO
from pathlib import Path
from typing import Any
from urllib.parse import quote

from PIL import Image, ImageStat

import logreg_lib

from ..lessons import Course
from .article import picture_address
from .cells import RUN_ALONE, Cell
from .deck import Deck
from .lesson import Lesson
from .links import linked_articles
from .markup import inline
from .outputs import Picture, picture_in

LIBRARY, COMMAND = Path(logreg_lib.__file__).parent, Path(__file__).parents[1]
# Named in the page, so that the browser fetches them side by side and not one after another.
MODULES = """navigation page contents marks answers record store download session python cell
    status outputs ../../logreg_lib/live/dom"""
ICON = (
    "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 32 32' aria-hidden='true'>"
    "<rect width='32' height='32' rx='7' fill='#6d28b5'/><path d='M5 24C20 24 12 8 27 8' "
    "fill='none' stroke='#fff' stroke-width='3.5' stroke-linecap='round'/></svg>"
)

# What static/python.js needs to start a lesson's Python. Handouts have none.
Python = dict[str, Any] | None


def site_files(
    course: Course, decks: list[Deck], python_for: Callable[[Lesson], Python]
) -> dict[str, bytes]:
    files = {"index.html": _contents(course, decks, python_for(decks[0].lesson)).encode()}
    for deck, (article, _) in zip(decks, linked_articles(course, decks)):
        lesson, python = deck.lesson, python_for(deck.lesson)
        title, body = inline(lesson.numbered_title), _lesson(deck, article, decks, python)
        page = _page(re.sub("<[^>]*>", "", title), body, course.language, python)
        files[f"{lesson.name}.html"] = page.encode()
        files[f"notebooks/{lesson.name}.json"] = json.dumps(lesson.notebook).encode()
        files |= {picture_address(*each): each[0] for each in _pictures(lesson.code)}
    folder, assets = _assets()
    files |= {f"{folder}/{name}": content for name, content in assets.items()}
    # The mark at its start tells browsers that the text is UTF-8.
    return files | {"licenses.txt": _licenses().encode("utf-8-sig")}


def address(lesson: Lesson) -> str:
    return quote(f"{lesson.name}.html")


@cache
def _assets() -> tuple[str, dict[str, bytes]]:
    """Their folder is named after them, so that no browser mixes the scripts of two editions."""
    assets = {
        file.relative_to(LIBRARY.parent).as_posix(): file.read_bytes()
        for root in (LIBRARY, COMMAND / "static")
        for file in sorted(root.rglob("*"))
        if file.suffix in (".js", ".css", ".svg", ".woff2") and file.stem != "jupyter"
    }
    return f"assets/{hashlib.sha256(b''.join(assets.values())).hexdigest()[:10]}", assets


def _licenses() -> str:
    files = {"The data": LIBRARY / "data/NOTICE.md", "The GPL": LIBRARY / "data/GPL-2.0.txt"}
    files["The editor and the fonts"] = COMMAND / "static/vendor/LICENSES.txt"
    texts = {"The course": distribution("logreg-lib").read_text("licenses/LICENSE")}
    texts |= {title: file.read_text(encoding="utf-8") for title, file in files.items()}
    return "".join(f"==== {title}\n\n{text}\n\n" for title, text in texts.items())


def _pictures(cells: list[Cell]) -> list[Picture]:
    bundles = [output.get("data", {}) for cell in cells for output in cell.outputs]
    return list(filter(None, map(picture_in, bundles)))


def _lesson(deck: Deck, article: str, course: list[Deck], python: Python) -> str:
    lesson, place = deck.lesson, course.index(deck)
    before, _, after = [None, *(other.lesson for other in course), None][place : place + 3]
    links = "".join(
        f'<a class="{kind}" href="{address(other)}"><small>{label}</small>{inline(other.title)}</a>'
        for other, kind, label in [(before, "previous", "← Previous"), (after, "next", "Next →")]
        if other
    )
    closing = "<h1>The end</h1>"
    if after:
        closing = _announce(f'<a href="{address(after)}">Next: {after.label.lower()}</a>', after)
    notebook = f'href="notebooks/{quote(lesson.name)}.json" download="{escape(lesson.path.name)}"'
    download = "Hand in" if lesson.is_homework else "Notebook"
    still = "" if python else '<p class="still">In this handout the pictures do not move.</p>'
    data = json.dumps(_data(deck, python)).replace("<", r"\u003c")
    # What is hidden here needs the page's scripts, which show it.
    return f"""
<header class="top" lang="en"><nav class="bar" aria-label="Course">
<a class="home" href="index.html">{ICON}Contents</a>
<a class="present" href="?view=slides" hidden>Present</a>
<a class="download" {notebook} title="With your answers" hidden>↓ {download}</a>
</nav><div class="notices" role="alert"></div></header>
<main><article>
<header class="opening" data-slide="start">{_announce(lesson.label, lesson)}{still}
</header>
{article}
<div class="progress"></div>
<div class="closing" data-slide="end">{closing}</div>
</article><nav class="neighbors" aria-label="Lessons">{links}</nav></main>
<template class="menu">{"".join(_menu_entry(other, other is deck) for other in course)}</template>
<script type="application/json" id="lesson">{data}</script>"""


def _announce(label: str, lesson: Lesson) -> str:
    title, question = inline(lesson.title), inline(lesson.question)
    return f'<p class="eyebrow">{label}</p><h1>{title}</h1><p class="lead">{question}</p>'


def _menu_entry(deck: Deck, is_open: bool) -> str:
    lesson = deck.lesson
    sections = "".join(
        f'<a href="{address(lesson)}#{quote(slide.id)}">{slide.heading}</a>'
        for slide in deck.slides
        if slide.starts_section
    )
    current = ' aria-current="page" autofocus' if is_open else ""
    title = inline(lesson.numbered_title)
    return f'<a href="{address(lesson)}#start"{current}>{title}</a><div>{sections}</div>'


def _data(deck: Deck, python: Python) -> dict[str, Any]:
    """What static/page.js reads."""
    lesson, has_everything = deck.lesson, python and python["isLocal"]
    cells = [
        {
            "id": cell.id,
            "source": cell.source,
            "tags": sorted(cell.tags),
            "packages": [] if has_everything else cell.large_packages,
            "runsAlone": bool(cell.tags & RUN_ALONE),
            "isLocked": bool(cell.grading.get("locked")),
            "runsOnSlides": cell in deck.code,
        }
        for cell in lesson.code
    ]
    return {
        "id": lesson.id,
        "python": python,
        "cells": cells,
        "questions": [vars(each) | {"title": inline(each.title)} for each in lesson.questions],
        "exercises": [{"id": id, "title": inline(title)} for id, title in lesson.exercises.items()],
        "answers": [
            [cell.id, cell.source]
            for cell in lesson.cells
            if cell.grading.get("solution") and not cell.is_code
        ],
        "slides": [
            {"id": each.id, "kind": each.kind, "heading": each.heading, "answers": each.answers}
            for each in deck.slides
        ],
    }


def _contents(course: Course, decks: list[Deck], python: Python) -> str:
    first = decks[0].lesson
    promise = "Predict what will happen, then find out: in pictures, formulas and short code."
    if python:
        promise = (
            "Predict what will happen, then move a slider and find out. Every picture is drawn "
            "by real Python, right here, and you can change its formula."
        )
    cards = {deck.lesson.path: _card(deck.lesson) for deck in decks}
    paths = "".join(
        f'{name and f"<h2>{escape(name)}</h2>"}<ol class="lessons">'
        f"{''.join(cards.get(lesson, '') for lesson in lessons)}</ol>"
        for name, lessons in course.paths
    )
    body = f"""
<div class="notices" role="alert"></div>
<main class="contents"><header class="hero">
<div><h1>{escape(course.title)}</h1><p class="lead">{promise}</p>
<a class="begin" href="{address(first)}">Begin with {first.label.lower()} →</a></div>
<img src="{_assets()[0]}/logreg_cli/static/hero.svg" alt="" width="480" height="320"></header>
{paths}</main>"""
    return _page(escape(course.title), body, course.language, python)


def _card(lesson: Lesson) -> str:
    questions, exercises = [each.id for each in lesson.questions], lesson.exercises
    explorers = [cell for cell in lesson.cells if "explorer" in cell.tags]
    cover = ""
    if pictures := _pictures(explorers):
        source = picture_address(*max(pictures, key=_colorfulness))
        cover = f'<img src="{source}" alt="" loading="lazy">'
    counts = [(len(explorers), "picture"), (len(exercises), "exercise")]
    tally = " · ".join(f"{n} {noun}{'' if n == 1 else 's'}" for n, noun in counts if n)
    return f"""
<li data-lesson="{escape(lesson.id)}" data-questions="{escape(" ".join(questions))}"
 data-exercises="{escape(" ".join(exercises))}"><a href="{address(lesson)}">
<div class="cover">{cover}</div><p class="eyebrow">{lesson.label}</p>
<h2>{inline(lesson.title)}</h2><p>{inline(lesson.question)}</p>
<p class="tally">{tally}</p><progress aria-label="Your progress" hidden></progress></a></li>"""


def _colorfulness(picture: Picture) -> float:
    small = Image.open(BytesIO(picture[0])).convert("RGB").resize((64, 64))
    return ImageStat.Stat(small.convert("HSV")).mean[1]


def _page(title: str, body: str, language: str, python: Python) -> str:
    # What may scroll sideways must take the focus, or Safari's keys cannot move it.
    body = re.sub(r"<(table|pre(?= class))(?=[ >])", r'<\1 tabindex="0"', body)
    body = re.sub(r"<(math|code|pre)(?=[ >])", r'<\1 translate="no"', body)
    kind = "handout" if not python else "local" if python["isLocal"] else "live-site"
    static = f"{_assets()[0]}/logreg_cli/static"
    head = [f'<link rel="modulepreload" href="{static}/{name}.js">' for name in MODULES.split()]
    head += [
        f'<link rel="stylesheet" href="{static}/{name}.css">'
        for name in ("lesson", "site", "slides/slides")
    ]
    return f"""<!doctype html>
<html lang="{escape(language)}"><head><meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}</title>
<link rel="icon" href="data:image/svg+xml,{quote(ICON)}">
<script defer src="{static}/start.js"></script>
{"".join(head)}
</head><body class="{kind}">{body}
<footer lang="en"><a href="licenses.txt">Data credits and licenses</a></footer>
</body></html>
"""
