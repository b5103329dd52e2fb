"""The pieces of a lesson as HTML, for static/lesson.css to style."""

import re
from typing import Any

from nbconvert.filters.markdown_mistune import IPythonRenderer, MarkdownWithMath
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer

from logreg_lib.exercises.outline import OPTION

from .mathml import mathml

# Browsers would break a line between the two.
MATH_AND_PUNCTUATION = re.compile(r'\(?<math display="inline"(?:(?!</math>).)*</math>[.,:;?!)]+')


class Renderer(IPythonRenderer):
    def inline_math(self, body: str) -> str:
        return mathml(body)

    def block_math(self, body: str) -> str:
        return mathml(body, block=True)

    def latex_environment(self, name: str, body: str) -> str:
        return mathml(rf"\begin{{{name}}}{body}\end{{{name}}}", block=True)


def markdown(source: str, attachments: Any = None) -> str:
    renderer = Renderer(escape=False, attachments=attachments, exclude_anchor_links=True)
    html = MarkdownWithMath(renderer=renderer).render(source)
    return MATH_AND_PUNCTUATION.sub(r'<span class="unbroken">\g<0></span>', html)


def inline(source: str) -> str:
    """A line of markdown, with no paragraph around it."""
    # A word in front keeps a line such as "200." from being read as a list.
    return markdown(f"line {source}").strip().removeprefix("<p>line").removesuffix("</p>").strip()


def question(source: str, attachments: Any) -> str:
    """The prompt, and a button for each option. The page sets `aria-pressed` on the one picked."""
    options = "".join(
        f'<button type="button" class="option" data-letter="{letter}" aria-pressed="false">'
        f'<span class="letter">{letter}</span><span>{inline(text.strip())}</span></button>'
        for letter, text in OPTION.findall(source)
    )
    prompt = markdown(OPTION.sub("", source), attachments)
    return f'{prompt}<div class="options" role="group" aria-label="Options">{options}</div>'


def code(source: str) -> str:
    return highlight(source, PythonLexer(), HtmlFormatter())
