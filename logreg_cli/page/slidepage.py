"""A deck as one HTML page, for static/slides.js to run."""

import json
from html import escape
from urllib.parse import quote

from .deck import Deck, Slide
from .lesson import Lesson
from .markup import inline

ASSETS = "/_assets"

KEYS = {
    "PageDown → ↓ Space": "next",
    "PageUp ← ↑": "back",
    "B or .": "blank the screen",
    "Shift + arrows": "move the slider that you last touched",
    "M": "this menu",
    "E": "edit the code",
}

PAGE = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}</title>
<link rel="icon" href="data:,">
<link rel="stylesheet" href="{assets}/pages/static/lesson.css">
<link rel="stylesheet" href="{assets}/slides/static/slides.css">
<script type="application/json" id="deck">{settings}</script>
<script type="module" src="{assets}/slides/static/slides.js"></script>
<div id="stage">
<main>{slides}</main>
<footer>
<button type="button" id="open-menu">☰ {title}</button>
<span id="status" role="status"></span>
<button type="button" id="restart" hidden>Restart Python</button>
<button type="button" id="open-editor">Edit code</button>
<button type="button" id="back" aria-label="Back">‹</button>
<span id="count"></span>
<button type="button" id="next" aria-label="Next">›</button>
</footer>
</div>
<dialog id="menu" aria-label="Lessons and sections"><nav>{menu}</nav><p>{keys}</p></dialog>
<dialog id="editor" aria-label="The lesson's code"><div></div>
<p><button type="button">Run</button> or Shift+Enter. The notebook is not changed.</p>
</dialog>
<div id="blank" hidden></div>
</html>
"""


def address(lesson: Lesson) -> str:
    return f"/{quote(lesson.name)}.html"


def page(deck: Deck, course: list[Deck]) -> str:
    lesson, place = deck.lesson, course.index(deck)
    earlier = course[place - 1].lesson if place else None
    later = course[place + 1].lesson if place + 1 < len(course) else None
    settings = {
        "previous": earlier and f"{address(earlier)}#end",
        "next": later and address(later),
        "cells": [
            {"id": cell.id, "source": cell.source, "isFormula": "formula" in cell.tags}
            for cell in deck.code
        ],
    }
    opening = Slide(
        "start", "title", "", _announce(f"Lesson {lesson.number}", lesson) + deck.opening
    )
    closing = Slide("end", "title", "", "<h1>The end</h1>")
    if later:
        link = f'<a href="{address(later)}">Next: lesson {later.number}</a>'
        closing.body = _announce(link, later)
    return PAGE.format(
        title=escape(f"{lesson.number} · {lesson.title}"),
        assets=ASSETS,
        settings=json.dumps(settings).replace("<", r"\u003c"),
        slides="\n".join(map(_slide, [opening, *deck.slides, closing])),
        menu="".join(_menu_entry(other, is_open=other is deck) for other in course),
        keys=" ".join(f"<span><kbd>{keys}</kbd> {use}</span>" for keys, use in KEYS.items()),
    )


def _announce(label: str, lesson: Lesson) -> str:
    title, question = inline(lesson.title), inline(lesson.question)
    return f'<p class="label">{label}</p><h1>{title}</h1><p class="lead">{question}</p>'


def _slide(slide: Slide) -> str:
    heading = slide.heading and f"<h2>{slide.heading}</h2>"
    beside = slide.beside and f'<div class="beside">{slide.beside}</div>'
    return (
        f'<section class="slide {slide.kind}" data-id="{escape(slide.id)}" hidden>{heading}'
        f'<div class="content"><div class="body">{slide.body}</div>{beside}</div></section>'
    )


def _menu_entry(deck: Deck, is_open: bool) -> str:
    lesson = deck.lesson
    sections = "".join(
        f'<a href="{address(lesson)}#{quote(slide.id)}">{slide.heading}</a>'
        for slide in deck.slides
        if slide.starts_section
    )
    current = ' aria-current="page" autofocus' if is_open else ""
    title = f"{lesson.number} · {inline(lesson.title)}"
    return f'<a href="{address(lesson)}#start"{current}>{title}</a><div>{sections}</div>'
