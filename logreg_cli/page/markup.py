"""The pieces of a lesson as HTML, for static/lesson.css to style."""

import re
from base64 import b64decode, b64encode
from collections.abc import Callable
from html import escape
from io import BytesIO
from typing import Any

from nbconvert.filters.ansi import strip_ansi
from nbconvert.filters.markdown_mistune import IPythonRenderer, MarkdownWithMath
from PIL import Image
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer

from .lesson import WIDGET, Cell, read_question
from .mathml import mathml

# Browsers would break a line between the two.
MATH_AND_PUNCTUATION = re.compile(r'\(?<math display="inline">(?:(?!</math>).)*</math>[.,:;?!)]+')


class Renderer(IPythonRenderer):
    def inline_math(self, body: str) -> str:
        return mathml(body)

    def block_math(self, body: str) -> str:
        return mathml(body, block=True)

    def latex_environment(self, name: str, body: str) -> str:
        return mathml(rf"\begin{{{name}}}{body}\end{{{name}}}", block=True)

    def link(self, text: str, url: str, title: str | None = None) -> str:
        return super().link(text, re.sub(r"^([\w-]+)\.ipynb(?=#|$)", r"\1.html", url), title)


def markdown(source: str, attachments: Any = None) -> str:
    """Links to other lessons, NAME.ipynb, lead to NAME.html."""
    renderer = Renderer(escape=False, attachments=attachments, exclude_anchor_links=True)
    html = MarkdownWithMath(renderer=renderer).render(source)
    return MATH_AND_PUNCTUATION.sub(r'<span class="unbroken">\g<0></span>', html)


def inline(source: str) -> str:
    """A line of markdown, with no paragraph around it."""
    # A word in front keeps a line such as "200." from being read as a list.
    return markdown(f"line {source}").strip().removeprefix("<p>line").removesuffix("</p>").strip()


def prose(cell: Cell) -> str:
    return markdown(cell.source, cell.attachments)


def question(cell: Cell) -> str:
    """The prompt, and a button for each option. The page sets `aria-pressed` on the one picked."""
    asked = read_question(cell)
    options = "".join(
        f'<button type="button" class="option" data-letter="{letter}" aria-pressed="false">'
        f'<span class="letter">{letter}</span><span>{inline(text)}</span></button>'
        for letter, text in asked.options.items()
    )
    prompt = markdown(asked.prompt, cell.attachments)
    return f'{prompt}<div class="options" role="group" aria-label="Options">{options}</div>'


def code(source: str) -> str:
    return highlight(source, PythonLexer(), HtmlFormatter())


def embedded(picture: bytes, kind: str) -> str:
    return f"data:{kind};base64,{b64encode(picture).decode()}"


def saved_outputs(cell: Cell, address_of: Callable[[bytes, str], str] = embedded) -> str:
    """What the notebook saved. static/outputs.js gives a live cell's outputs the same form."""
    outputs = "".join(_output(output, address_of) for output in cell.outputs)
    return f'<div class="outputs">{outputs}</div>'


def saved_pictures(cell: Cell) -> list[tuple[bytes, str]]:
    """Each with its media type."""
    return [picture for output in cell.outputs if (picture := _picture(output))]


def _output(output: Any, address_of: Callable[[bytes, str], str]) -> str:
    if output.output_type == "stream":
        return _text(output.text, output.name)
    if output.output_type == "error":
        return _text(f"{output.ename}: {output.evalue}", "error")
    data = output.data
    if "text/html" in data:
        return f'<div class="markup">{data["text/html"]}</div>'
    if "text/markdown" in data:
        return f'<div class="markup">{markdown(data["text/markdown"])}</div>'
    if picture := _picture(output):
        content, kind = picture
        about = output.metadata.get(kind, {})
        description = escape(about.get("alt") or data.get("text/plain", ""))
        pixels = Image.open(BytesIO(content)).size
        width = int(about.get("width") or pixels[0])
        size = f'width="{width}" height="{round(width * pixels[1] / pixels[0])}"'
        return f'<img src="{address_of(content, kind)}" alt="{description}" {size}>'
    if WIDGET in data or not data.get("text/plain"):
        return ""
    return _text(data["text/plain"], "result")


def _picture(output: Any) -> tuple[bytes, str] | None:
    for kind in ("image/png", "image/jpeg"):
        if kind in output.get("data", {}):
            return b64decode(output.data[kind]), kind
    return None


def _text(text: str, kind: str) -> str:
    return f'<pre class="{escape(kind)}">{escape(strip_ansi(text))}</pre>'
