"""What a class picked and solved, counted for each prediction and exercise of a course."""

import ast
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache
from urllib.parse import quote

from bs4 import BeautifulSoup

from logreg_lib.exercises import EXERCISES
from logreg_lib.exercises.outline import Question
from logreg_lib.exercises.record import Entry

from ..page.deck import Deck
from ..page.lesson import Lesson
from ..page.markup import inline
from ..page.site import LIBRARY, address

OTHER = "Another mistake"


@dataclass
class Item:
    lesson: Lesson
    cell: str
    title: str  # in Markdown
    link: str
    tried: int = 0
    missed: int = 0
    counts: Counter[str] = field(default_factory=Counter)


class Prediction(Item):
    """`counts` is of first picks, by letter."""

    def __init__(self, deck: Deck, question: Question) -> None:
        slides = (s.id for s in deck.slides if s.body[0].get("data-cell") == question.id)
        link = f"{address(deck.lesson)}?view=slides#{quote(next(slides, 'start'))}/1"
        super().__init__(deck.lesson, question.id, question.title, link)
        self.question = question
        # Version 1 of the site's store has an option's words as the page shows them.
        self._letters = {
            words: letter
            for letter, text in question.options.items()
            for words in (text, BeautifulSoup(inline(text), "html.parser").get_text())
        }

    def count(self, entries: list[Entry]) -> str:
        texts = (entry["text"] for entry in entries if entry["kind"] == "pick")
        if first := next(filter(None, map(self._letters.get, texts)), ""):
            self.tried += 1
            self.missed += self.question.right not in (first, "")
            self.counts[first] += 1
        return first


class Task(Item):
    """An exercise. `counts` is of the students who made each mistake."""

    def __init__(self, lesson: Lesson, cell: str, title: str) -> None:
        super().__init__(lesson, cell, title, f"{address(lesson)}?view=page#cell-{quote(cell)}")
        self._stub, self.solved = next(c.source for c in lesson.code if c.id == cell), 0
        self._words = _library_words().union(*(_texts_in(c.source) for c in lesson.code))

    def count(self, entries: list[Entry]) -> str:
        verdicts = [e for e in entries if e["kind"] == "verdict" and e["source"] != self._stub]
        # The page may be projected, so it shows none of a record's words that are not ours.
        mistakes = {v["mistake"] for v in verdicts if v["status"] == "Not yet"}
        is_solved = any(verdict["status"] == "Correct" for verdict in verdicts)
        self.counts.update({each if each in self._words else OTHER for each in mistakes})
        self.tried += is_solved or bool(mistakes)
        self.solved += is_solved
        self.missed += bool(mistakes)
        return "solved" if is_solved else "tried" if mistakes else ""


def items_of(deck: Deck) -> list[Prediction | Task]:
    lesson = deck.lesson
    predictions = [Prediction(deck, question) for question in lesson.questions if question.options]
    return [*predictions, *(Task(lesson, *exercise) for exercise in lesson.exercises.items())]


@cache
def _library_words() -> set[str]:
    files = [LIBRARY / "advice.py", *(LIBRARY / "exercises").rglob("*.py")]
    named = {mistake for exercise in EXERCISES.values() for mistake in exercise.mistakes}
    return named.union(*(_texts_in(file.read_text(encoding="utf-8")) for file in files))


def _texts_in(code: str) -> set[str]:
    with suppress(SyntaxError):
        return {str(n.value) for n in ast.walk(ast.parse(code)) if isinstance(n, ast.Constant)}
    return set()
