"""A lesson's cells as the elements of its page."""

import hashlib
from html import escape

from bs4 import BeautifulSoup, Tag

from . import markup
from .cells import Cell
from .outputs import saved_html


def picture_address(content: bytes, kind: str) -> str:
    return f"pictures/{hashlib.sha256(content).hexdigest()[:16]}.{kind.removeprefix('image/')}"


def element_of(cell: Cell) -> Tag:
    if cell.is_code:
        content = _code(cell)
    else:
        render = markup.question if cell.is_question else markup.markdown
        content = render(cell.source, cell.attachments)
    # Parsing closes the tags that a cell left open, which would swallow the later cells.
    soup = BeautifulSoup(content, "html.parser")
    for heading in soup.select("h1, h2, h3, h4"):  # The same as in Jupyter, for links.
        heading["id"] = heading.get_text().replace(" ", "-")
    about = {"data-cell": cell.id, "data-tags": " ".join(sorted(cell.tags))}
    kind = "code" if cell.is_code else "prose"
    element = soup.new_tag(
        "div", id=f"cell-{cell.id}", attrs={"class": f"cell {kind}-cell", **about}
    )
    for node in list(soup.children):
        if isinstance(node, Tag):
            element.append(node)
        elif node.get_text().strip():
            element.append(node.wrap(soup.new_tag("p")))
    return element


def _code(cell: Cell) -> str:
    saved = "".join(saved_html(output, picture_address) for output in cell.outputs)
    outputs = f'<div class="outputs">{saved}</div>'
    code = f'<div class="code">{markup.code(cell.source)}</div>'
    if "setup" in cell.tags and cell.imports:
        return _folded("Setup", code) + outputs
    if "explorer" in cell.tags:
        return outputs + _folded("The picture's cell", code)
    return code + outputs


def _folded(summary: str, content: str) -> str:
    return f'<details class="folded"><summary>{escape(summary)}</summary>{content}</details>'
