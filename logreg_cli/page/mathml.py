"""LaTeX as MathML, which browsers typeset themselves, with no script and no network."""

import re
from html import escape, unescape
from xml.etree.ElementTree import Element, tostring

from latex2mathml.converter import convert_to_element

from .speech import spoken

SCRIPTED = {"msub", "msup", "msubsup", "munder", "mover", "munderover"}
ROWS = {"mrow", "mtd", "msqrt", "mstyle"}
CLOSERS = set(")]}⟩|‖!′")
# Symbols that latex2mathml takes for letters, or for operators, and TeX does not.
MISFILED = {"⟺": "mo", "⟹": "mo", ";": "mo", "∞": "mn", ".": "mn"}
THIN_SPACE = "0.1667em"


def mathml(latex: str, block: bool = False) -> str:
    """Math that cannot be read is shown as it was written."""
    latex = re.sub(r"\\(begin|end)\{(aligned|align)\}", r"\\\1{align*}", latex)
    if not block:
        return _convert(latex, "inline")
    # Browsers never break a formula. Those set side by side may stack on a narrow screen.
    parts = "".join(_convert(part, "block") for part in _side_by_side(latex))
    return f'<span class="display-math">{parts}</span>'


def _side_by_side(latex: str) -> list[str]:
    parts, depth, start = [], 0, 0
    for token in re.finditer(r"\\[a-zA-Z]+|\\.|[{}]", latex):
        depth += token[0] in ("{", r"\left", r"\begin")
        depth -= token[0] in ("}", r"\right", r"\end")
        if depth == 0 and token[0] in (r"\quad", r"\qquad"):
            parts.append(latex[start : token.start()])
            start = token.end()
    return [part for part in [*parts, latex[start:]] if part.strip()]


def _convert(latex: str, display: str) -> str:
    try:
        math = convert_to_element(latex, display=display)
    except Exception:  # latex2mathml's errors share no narrower class.
        return f"<code>{escape(latex)}</code>"
    for node in math.iter():
        node.text = node.text and unescape(node.text)
        if node.tag in ("mi", "mo"):
            node.tag = MISFILED.get(node.text or "", node.tag)
    for node in list(math.iter()):
        if node.tag == "msup" and node[-1].text in ("′", "″"):
            node.tag = "mrow"  # The font's primes are raised already.
        if node.tag in ROWS:
            _space_as_tex_does(node)
        if node.tag == "msqrt":  # Over a low letter, the root would hang below the line.
            node.append(Element("mspace", height="0.75em"))
    # Browsers take text for a space, and then leave none around an operator beside it.
    for node in math.iter("mtext"):
        node.tag = "mi"
        node.attrib.setdefault("mathvariant", "normal")
    del math.attrib["xmlns"]
    math.set("aria-label", spoken(math).rstrip(","))
    return tostring(math, encoding="unicode", short_empty_elements=False)


def _space_as_tex_does(row: Element) -> None:
    items = list(row)
    spaced: list[Element] = []
    for before, item, after in zip([None, *items], items, [*items[1:], None]):
        follows_operand = before is not None and _ends_operand(before)
        if item.tag == "mo" and item.text in ("−", "+", "±") and not follows_operand:
            item.set("form", "prefix")
        # A sign alone in braces, as in 1{,}000, is no operator.
        if item.tag == "mo" and (item.text in ("/", "|", "‖") or len(items) == 1):
            item.attrib.update(lspace="0", rspace="0")
            item.attrib.setdefault("stretchy", "false")
        if not _is_function_name(item):
            spaced.append(item)
            continue
        if _base(item).tag == "mo":
            _base(item).attrib.update(lspace="0", rspace="0")
        if follows_operand or (before is not None and before.get("form") == "prefix"):
            spaced.append(Element("mspace", width=THIN_SPACE))
        spaced.append(item)
        if after is not None and after.tag != "mo":
            spaced.append(Element("mspace", width=THIN_SPACE))
    row[:] = spaced


def _base(node: Element) -> Element:
    return _base(node[0]) if node.tag in SCRIPTED and len(node) else node


def _is_function_name(node: Element) -> bool:
    base = _base(node)
    return base.tag in ("mi", "mo") and bool(re.fullmatch(r"[a-zA-Z]{2,}", base.text or ""))


def _ends_operand(node: Element) -> bool:
    base = _base(node)
    return base.text in CLOSERS if base.tag == "mo" else base.tag != "mspace"
