"""Which slide each element of a page goes to. static/slides/slides.js moves them there."""

from dataclasses import dataclass, field
from math import ceil

from bs4 import Tag

from .article import element_of
from .cells import NOT_ON_SLIDES, Cell
from .lesson import Lesson

# Heights are estimates, in lines of prose at its full size.
LINE_LENGTH = 80
ROOMY = 11
CROWDED = 15
PICTURE_HEIGHT = 8
LONGEST_OPENING = 400  # characters


@dataclass
class Block:
    """A paragraph, a formula, a table, or a code cell with its outputs."""

    cell: str
    element: Tag
    height: float
    continues: bool
    """Whether it leans on the block before it, and so belongs on the same screen."""
    has_output: bool = False


@dataclass
class Slide:
    id: str
    kind: str
    heading: str
    starts_section: bool
    body: list[Tag]
    beside: list[Tag] = field(default_factory=list)  # an explorer's "Try it"
    answers: tuple[str, str] | None = None  # a question's cell, and its right letter


@dataclass
class Deck:
    lesson: Lesson
    article: str
    """Every cell. An element that is on a slide names it, in `data-slide` or `data-beside`."""
    slides: list[Slide]
    code: list[Cell]
    """The cells that the slides need to run."""


def cut(lesson: Lesson) -> Deck:
    elements = {cell.id: element_of(cell) for cell in lesson.cells}
    shown = [cell for cell in lesson.cells if not cell.tags & NOT_ON_SLIDES]
    cutter = Cutter()
    for cell in _in_speaking_order(shown):
        cutter.add(cell, elements[cell.id])
    cutter.end_prose()

    slides = cutter.slides
    if slides and _fits_under_title(slides[0]):
        slides[0].id = "start"
    answers = {each.answer: (each.id, each.right) for each in lesson.questions}
    for slide in slides:
        if slide.kind == "answer":
            slide.answers = answers.get(str(slide.body[0]["data-cell"]))
        for attribute, nodes in [("data-slide", slide.body), ("data-beside", slide.beside)]:
            for node in nodes:
                node[attribute] = slide.id
    code = [cell for cell in lesson.code if "exercise" not in cell.tags]
    while code and code[-1] not in shown:
        code.pop()
    article = "\n".join(map(str, elements.values()))
    return Deck(lesson, article, [slide for slide in slides if slide.id != "start"], code)


def _fits_under_title(slide: Slide) -> bool:
    only_words = all(node.name == "p" and not node.img for node in slide.body)
    is_short = sum(len(node.get_text()) for node in slide.body) <= LONGEST_OPENING
    return slide.kind == "prose" and not slide.heading and only_words and is_short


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

    def add(self, cell: Cell, element: Tag) -> None:
        last = self.slides[-1] if self.slides and not self._prose else None
        own_slide = sorted(cell.tags & ({"explorer"} if cell.is_code else {"question", "answer"}))
        if own_slide:
            self.end_prose()
            self._add_slide(cell.id, own_slide[0], [element])
        elif cell.is_code:
            self._add_code(cell, element)
        elif "try" in cell.tags and last and last.kind == "explorer":
            last.beside.append(element)
        else:
            self._add_prose(cell, element)

    def end_prose(self) -> None:
        for blocks in _screens(self._prose):
            self._add_slide(blocks[0].cell, "prose", [block.element for block in blocks])
        self._prose = []

    def _add_code(self, cell: Cell, element: Tag) -> None:
        match self._prose[-2:]:
            case [Block(has_output=True), between] if between.element.name == "p":
                between.continues = False  # It leads into this code, more than out of the last.
        height: float = PICTURE_HEIGHT * len(element.select("img")) + len(element.select("tr"))
        height += sum(_code_height(pre.text) for pre in element.select("pre"))
        self._prose.append(Block(cell.id, element, height, True, bool(cell.outputs)))

    def _add_prose(self, cell: Cell, element: Tag) -> None:
        for node in element.select(":scope > *"):
            if node.name in ("h1", "h2", "h3"):
                self.end_prose()
                self._heading, self._section = node.decode_contents(), cell.id
            else:
                follows_output = bool(self._prose) and self._prose[-1].has_output
                self._prose.append(_prose_block(cell, node, follows_output))

    def _add_slide(self, cell: str, kind: str, body: list[Tag]) -> None:
        name = first_choice = self._section or cell
        taken, copies = {"start", "end", *(slide.id for slide in self.slides)}, 1
        while name in taken:
            copies += 1
            name = f"{first_choice}.{copies}"
        self.slides.append(Slide(name, kind, self._heading, bool(self._section), body))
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
    return Block(cell.id, node, height, continues=explains_output or not is_sentence)


def _is_display_math(node: Tag) -> bool:
    formula = node.select_one(".display-math")
    return formula is not None and node.get_text().strip().startswith(formula.get_text().strip())


def _code_height(text: str) -> float:
    return 0.8 * len(text.splitlines()) + 0.5
