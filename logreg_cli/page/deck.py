"""A lesson cut into screens. The page then fits each one to the projector."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from math import ceil

from bs4 import BeautifulSoup, Tag

from . import markup
from .lesson import Cell, Lesson

NEVER_RUN = {"pick", "exercise", "progress"}
NEVER_SHOWN = NEVER_RUN | {"setup", "aside"}

# Heights are estimates, in lines of prose at its full size.
LINE_LENGTH = 80
ROOMY = 11
CROWDED = 15
PICTURE_HEIGHT = 8
LONGEST_SILENT_CODE = 12
LONGEST_OPENING = 400  # characters

# How an explorer is known in an untagged cell that has no saved output.
EXPLORER_CALL = re.compile(r"^(\w+ = )?(explore|choose_table|figures\.[a-z_]+)\(", re.M)

# What an untagged cell may hold in the middle of its prose.
PARTS = {
    "answer": r"<details>.*?</details>",
    "question": r"\*\*Predict\.\*\*.*?(?:\n\n(?!\$\$|- )|\Z)",
    "try": r"\*\*Try it\.\*\*.*?(?:\n\n(?!\d+\. )|\Z)",
}
PART = re.compile("|".join(f"^(?P<{tag}>{form})" for tag, form in PARTS.items()), re.M | re.S)


@dataclass
class Block:
    """A paragraph, a formula, a table, or a code cell with its outputs."""

    cell: str
    html: str
    height: float
    continues: bool
    """Whether it leans on the block before it, and so belongs on the same screen."""
    has_output: bool = False


@dataclass
class Slide:
    id: str
    kind: str
    heading: str
    body: str
    beside: str = ""
    """An explorer's "Try it", or the question that an answer is to."""
    starts_section: bool = False


@dataclass
class Deck:
    lesson: Lesson
    opening: str
    """The few words that go under the title."""
    slides: list[Slide]
    code: list[Cell]
    """The cells to run, in order."""


def cut(lesson: Lesson) -> Deck:
    shown = [cell for cell in lesson.cells if _is_shown(cell, lesson)]
    parts = [part for cell in shown for part in _parts(cell)]
    cutter = Cutter()
    for part in _in_speaking_order(parts):
        cutter.add(part)
    cutter.end_prose()

    code = [cell for cell in lesson.cells if cell.is_code and not cell.tags & NEVER_RUN]
    while code and code[-1] not in shown:
        code.pop()
    slides = cutter.slides
    opening = slides.pop(0).body if slides and _fits_under_title(slides[0]) else ""
    return Deck(lesson, opening, slides, code)


def _fits_under_title(slide: Slide) -> bool:
    only_words = all(node.name == "p" and not node.img for node in _nodes(slide.body))
    is_short = len(_parse(slide.body).get_text()) <= LONGEST_OPENING
    return slide.kind == "prose" and not slide.heading and only_words and is_short


def _is_shown(cell: Cell, lesson: Lesson) -> bool:
    if cell.tags & NEVER_SHOWN:
        return False
    is_long = len(cell.source.splitlines()) > LONGEST_SILENT_CODE
    if cell.is_code and is_long and not cell.tags and not _is_explorer(cell):
        # Long code that is known to show nothing is only there to serve a later cell.
        saved = next(saved for saved in lesson.notebook.cells if saved.id == cell.id)
        return bool(cell.outputs) or saved.execution_count is None
    return True


def _is_explorer(cell: Cell) -> bool:
    looks_like_one = cell.shows_view or bool(EXPLORER_CALL.search(cell.source))
    return cell.is_code and ("explorer" in cell.tags or looks_like_one)


def _parts(cell: Cell) -> Iterator[Cell]:
    """Untagged prose, cut into the cells that a tagged lesson would have."""
    start = 0
    for part in [] if cell.is_code or cell.tags else PART.finditer(cell.source):
        before = cell.source[start : part.start()]
        if before.count("```") % 2 == 0:
            if before.strip():
                yield replace(cell, source=before)
            yield replace(cell, source=part[0], tags={str(part.lastgroup)})
            start = part.end()
    if cell.source[start:].strip():
        yield replace(cell, source=cell.source[start:])


def _in_speaking_order(cells: list[Cell]) -> list[Cell]:
    """A question leads straight to its explorer, and its answer waits until after."""
    cells = list(cells)
    for place in range(len(cells) - 1):
        this, following = cells[place : place + 2]
        is_early = "answer" in this.tags and _is_just_asked(cells[:place])
        if (is_early and (following.is_code or "try" in following.tags)) or (
            "question" in this.tags and "formula" in following.tags
        ):
            cells[place : place + 2] = following, this
    return cells


def _is_just_asked(cells: list[Cell]) -> bool:
    """Whether the last prose among these cells is a question."""
    prose = [cell for cell in cells if not cell.is_code]
    return bool(prose) and "question" in prose[-1].tags


class Cutter:
    """Takes cells in order, and gathers prose until something else ends it."""

    def __init__(self) -> None:
        self.slides: list[Slide] = []
        self._prose: list[Block] = []
        self._heading = ""
        self._section: str | None = None  # The heading's cell, until a slide has shown it.
        self._question: Cell | None = None

    def add(self, cell: Cell) -> None:
        last = self.slides[-1] if self.slides and not self._prose else None
        if _is_explorer(cell):
            self.end_prose()
            self._add_slide(cell.id, "explorer", _outputs(cell))
        elif cell.is_code:
            self._add_code(cell)
        elif "question" in cell.tags:
            self.end_prose()
            self._question = cell
            self._add_slide(cell.id, "question", str(_parse(markup.question(cell))))
        elif "try" in cell.tags and last and last.kind == "explorer":
            last.beside += str(_parse(markup.prose(cell)))
        elif "answer" in cell.tags:
            self.end_prose()
            self._add_answer(cell)
        else:
            self._add_prose(cell)

    def end_prose(self) -> None:
        for blocks in _screens(self._prose):
            self._add_slide(blocks[0].cell, "prose", "".join(block.html for block in blocks))
        self._prose = []

    def _add_code(self, cell: Cell) -> None:
        match self._prose[-2:]:
            case [Block(has_output=True), between] if between.html.startswith("<p>"):
                between.continues = False  # It leads into this code, more than out of the last.
        self._prose.append(_code_block(cell))

    def _add_prose(self, cell: Cell) -> None:
        for node in _nodes(markup.prose(cell)):
            if node.name in ("h1", "h2", "h3"):
                self.end_prose()
                self._heading, self._section = node.decode_contents(), cell.id
            else:
                follows_output = bool(self._prose) and self._prose[-1].has_output
                self._prose.append(_prose_block(cell, node, follows_output))

    def _add_answer(self, cell: Cell) -> None:
        answer = _parse(markup.prose(cell))
        for summary in answer.select("details > summary"):
            summary.name = "h3"
        for details in answer.select("details"):
            details.unwrap()
        asked = ""
        letter = re.search(r"</summary>\s*\*\*([A-Z])\.\*\*", cell.source)
        if letter and self._question:
            question = _parse(markup.question(self._question))
            for option in question.select(".option"):
                option["disabled"] = ""
                option["data-right"] = str(option["data-letter"] == letter[1]).lower()
            asked = str(question)
        self._add_slide(cell.id, "answer", str(answer), asked)

    def _add_slide(self, cell: str, kind: str, body: str, beside: str = "") -> None:
        name = first_choice = self._section or cell
        taken, copies = {"start", "end", *(slide.id for slide in self.slides)}, 1
        while name in taken:
            copies += 1
            name = f"{first_choice}.{copies}"
        self.slides.append(Slide(name, kind, self._heading, body, beside, bool(self._section)))
        self._section = None


def _screens(blocks: list[Block]) -> list[list[Block]]:
    thoughts: list[list[Block]] = []
    for block in blocks:
        if thoughts and block.continues and _height([*thoughts[-1], block]) <= CROWDED:
            thoughts[-1].append(block)
        else:
            thoughts.append([block])
    screens: list[list[Block]] = []
    for thought in thoughts:
        if screens and _height(screens[-1] + thought) <= ROOMY:
            screens[-1] += thought
        else:
            screens.append(thought)
    return screens


def _height(blocks: list[Block]) -> float:
    return sum(block.height + 0.5 for block in blocks)


def _parse(html: str) -> BeautifulSoup:
    """This also closes the tags that a cell left open, which would swallow later slides."""
    return BeautifulSoup(html, "html.parser")


def _nodes(html: str) -> Iterator[Tag]:
    soup = _parse(html)
    for node in list(soup.children):
        if isinstance(node, Tag):
            yield node
        elif node.get_text().strip():
            yield node.wrap(soup.new_tag("p"))


def _prose_block(cell: Cell, node: Tag, follows_output: bool) -> Block:
    text = node.get_text().strip()
    rows = node.select("li, tr") or [node]
    height: float = sum(ceil(len(row.get_text()) / LINE_LENGTH) + 0.2 for row in rows)
    height += PICTURE_HEIGHT * len(node.select("img, svg, video, iframe"))
    height += len(node.select(".display-math"))
    if node.select("pre") or node.name == "pre":
        height = _code_height(text)
    is_sentence = node.name == "p" and not text[:1].islower() and not _is_display_math(node)
    explains_output = follows_output and text.endswith(".")
    return Block(cell.id, str(node), height, continues=explains_output or not is_sentence)


def _is_display_math(node: Tag) -> bool:
    formula = node.select_one(".display-math")
    return formula is not None and node.get_text().strip().startswith(formula.get_text().strip())


def _code_block(cell: Cell) -> Block:
    outputs = _outputs(cell)
    saved = _parse(outputs)
    height = _code_height(cell.source) + PICTURE_HEIGHT * len(saved.select("img"))
    height += len(saved.select("tr")) + sum(_code_height(pre.text) for pre in saved.select("pre"))
    html = f'<div class="code">{markup.code(cell.source)}{outputs}</div>'
    return Block(cell.id, html, height, continues=True, has_output=bool(cell.outputs))


def _code_height(text: str) -> float:
    return 0.8 * len(text.splitlines()) + 0.5


def _outputs(cell: Cell) -> str:
    outputs = _parse(markup.saved_outputs(cell))
    outputs.select(".outputs")[0]["data-cell"] = cell.id
    return str(outputs)
