"""The site's pages: one for each lesson, and the contents."""

import hashlib
import json
from html import escape
from io import BytesIO
from typing import Any
from urllib.parse import quote

from PIL import Image, ImageStat

from ..export.cells import IMPORT, code_cells, is_exercise, large_packages
from ..export.packs import Runtime
from . import markup
from .assets import STATIC
from .lesson import Cell, Lesson

COURSE = "Logistic regression, live"
# Named in the page, so that the browser fetches them side by side and not one after another.
LESSON_MODULES = ["page", "session", "cell", "store", "status", "download", "../outputs"]
ICON = (
    "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 32 32'>"
    "<rect width='32' height='32' rx='7' fill='#6d28b5'/><path d='M5 24C20 24 12 8 27 8' "
    "fill='none' stroke='#fff' stroke-width='3.5' stroke-linecap='round'/></svg>"
)


class Pages:
    def __init__(self, lessons: list[Lesson], assets: str, runtime: Runtime | None) -> None:
        self.files: dict[str, bytes] = {}
        self._lessons, self._runtime = lessons, runtime
        self._static = f"{assets}/{STATIC}"
        for before, lesson, after in zip([None, *lessons], lessons, [*lessons[1:], None]):
            self.files[f"{lesson.name}.html"] = self._lesson(before, lesson, after).encode()
        self.files["index.html"] = self._contents().encode()

    def _lesson(self, before: Lesson | None, lesson: Lesson, after: Lesson | None) -> str:
        notebook = f"notebooks/{lesson.name}.json"
        self.files[notebook] = json.dumps(lesson.notebook).encode()
        download = (
            f'class="download" href="{quote(notebook)}" download="{escape(lesson.path.name)}"'
        )
        neighbors = [(before, "previous", "← Previous"), (after, "next", "Next →")]
        links = "".join(
            f'<a class="{kind}" href="{_address(other)}"><small>{label}</small>'
            f"{markup.inline(other.title)}</a>"
            for other, kind, label in neighbors
            if other
        )
        data = json.dumps(self._data(lesson)).replace("<", r"\u003c")
        body = f"""
<header class="top"><nav class="bar" aria-label="Course">
<a class="home" href="index.html">{ICON}Contents</a>
<a {download} title="Download this lesson as a notebook, with your answers">↓ Notebook</a>
</nav><div class="notices" role="alert"></div></header>
<main><article>
<header class="opening"><p class="eyebrow">Lesson {lesson.number}</p>
<h1>{markup.inline(lesson.title)}</h1><p class="lead">{markup.inline(lesson.question)}</p></header>
{"".join(map(self._cell, lesson.cells))}
</article><nav class="neighbors" aria-label="Lessons">{links}</nav></main>
<script type="application/json" id="lesson">{data}</script>"""
        return self._page(f"{lesson.number} · {lesson.title}", body, LESSON_MODULES)

    def _data(self, lesson: Lesson) -> dict[str, Any]:
        """What static/site/page.js reads."""
        cells = [
            {"id": c.id, "source": c.source, "tags": sorted(c.tags), "packages": large_packages(c)}
            for c in code_cells(lesson)
        ]
        questions = {
            cell.id: after.id if after and "pick" in after.tags else None
            for cell, after in zip(lesson.cells, [*lesson.cells[1:], None])
            if "question" in cell.tags
        }
        data = {"name": lesson.name, "cells": cells, "questions": questions}
        if runtime := self._runtime:
            data["python"] = runtime.starts[lesson.name] | {"packages": runtime.packages}
        return data

    def _cell(self, cell: Cell) -> str:
        if "pick" in cell.tags:
            return ""
        if cell.is_code:
            content = self._code(cell)
        else:
            content = markup.question(cell) if "question" in cell.tags else markup.prose(cell)
        kind = "code" if cell.is_code else "prose"
        tags = escape(" ".join(sorted(cell.tags)))
        about = f'class="cell {kind}-cell" data-cell="{escape(cell.id)}" data-tags="{tags}"'
        return f"<div {about}>{content}</div>\n"

    def _code(self, cell: Cell) -> str:
        outputs = markup.saved_outputs(cell, self._picture)
        code = f'<div class="code">{markup.code(cell.source)}</div>'
        if "progress" in cell.tags:
            return outputs
        if "setup" in cell.tags and IMPORT.search(cell.source):
            return _folded("Setup", code) + outputs
        if "explorer" in cell.tags:
            return outputs + _folded("The picture's cell", code)
        return code + outputs

    def _picture(self, content: bytes, kind: str) -> str:
        name = f"pictures/{hashlib.sha256(content).hexdigest()[:16]}.{kind.removeprefix('image/')}"
        self.files[name] = content
        return name

    def _contents(self) -> str:
        first = self._lessons[0]
        promise = "Predict what will happen, then find out: in pictures, formulas and short code."
        if self._runtime:
            promise = (
                "Predict what will happen, then move a slider and find out. Every picture is drawn "
                "by real Python, here in your browser, and you can change its formula."
            )
        body = f"""
<div class="notices" role="alert"></div>
<main class="contents"><header class="hero">
<div><h1>{COURSE}</h1><p class="lead">{promise}</p>
<a class="begin" href="{_address(first)}">Begin with lesson {first.number} →</a></div>
<img src="{self._static}/site/hero.svg" alt="" width="480" height="320"></header>
<ol class="lessons">{"".join(map(self._card, self._lessons))}</ol></main>"""
        return self._page(COURSE, body, ["contents", "store"])

    def _card(self, lesson: Lesson) -> str:
        questions = [cell.id for cell in lesson.cells if "question" in cell.tags]
        exercises = [cell.id for cell in lesson.cells if is_exercise(cell)]
        explorers = [cell for cell in lesson.cells if "explorer" in cell.tags]
        pictures = [picture for cell in explorers for picture in markup.saved_pictures(cell)]
        cover = ""
        if pictures:
            address = self._picture(*max(pictures, key=_colorfulness))
            cover = f'<img src="{address}" alt="" loading="lazy">'
        counts = [(len(explorers), "picture"), (len(exercises), "exercise")]
        tally = " · ".join(f"{n} {noun}{'' if n == 1 else 's'}" for n, noun in counts if n)
        return f"""
<li data-lesson="{escape(lesson.name)}" data-questions="{escape(" ".join(questions))}"
 data-exercises="{escape(" ".join(exercises))}"><a href="{_address(lesson)}">
<div class="cover">{cover}</div><p class="eyebrow">Lesson {lesson.number}</p>
<h2>{markup.inline(lesson.title)}</h2><p>{markup.inline(lesson.question)}</p>
<p class="tally">{tally}</p><progress aria-label="Your progress" hidden></progress></a></li>"""

    def _page(self, title: str, body: str, modules: list[str]) -> str:
        site = f"{self._static}/site"
        preloads = "".join(f'<link rel="modulepreload" href="{site}/{m}.js">' for m in modules)
        return f"""<!doctype html>
<html lang="en"><head><meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{escape(title)}</title>
<link rel="icon" href="data:image/svg+xml,{quote(ICON)}">
<link rel="stylesheet" href="{self._static}/lesson.css">
<link rel="stylesheet" href="{site}/site.css">
<script defer src="{site}/start.js" data-module="./{modules[0]}.js"></script>
{preloads}
</head><body class="{"live-site" if self._runtime else "handout"}">{body}
<footer>Your answers stay in this browser.
<a href="licenses.txt">Data credits and licenses</a></footer>
</body></html>
"""


def _folded(summary: str, content: str) -> str:
    return f'<details class="folded"><summary>{summary}</summary>{content}</details>'


def _colorfulness(picture: tuple[bytes, str]) -> float:
    small = Image.open(BytesIO(picture[0])).convert("RGB").resize((64, 64))
    return ImageStat.Stat(small.convert("HSV")).mean[1]


def _address(lesson: Lesson) -> str:
    return quote(f"{lesson.name}.html")
