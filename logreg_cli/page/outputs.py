"""An output as HTML, whether the notebook saved it or a cell has just made it."""

import re
from base64 import b64decode, b64encode
from collections.abc import Callable
from html import escape
from io import BytesIO
from typing import Any

from PIL import Image

WIDGET = "application/vnd.jupyter.widget-view+json"
SCRIPT = re.compile(r"<script\b.*?</script>", re.DOTALL | re.IGNORECASE)
NO_SCRIPTS = "This page does not run an output's JavaScript. Show this one in JupyterLab."

Picture = tuple[bytes, str]  # with its media type


def embedded(content: bytes, kind: str) -> str:
    return f"data:{kind};base64,{b64encode(content).decode()}"


def rich_html(data: dict, metadata: dict, address_of: Callable[..., str] = embedded) -> str:
    """The best that one of Jupyter's bundles offers, or "" if that is plain text."""
    html = data.get("text/html") or data.get("image/svg+xml") or ""
    if SCRIPT.search(html) or "application/javascript" in data:
        html = SCRIPT.sub("", html)
        if not re.sub(r"(?s)<style.*?</style>|<.*?>|\s", "", html):
            return text_html(NO_SCRIPTS, "stderr")
    if not html and (text := data.get("text/markdown") or data.get("text/latex")):
        from .markup import markdown  # It is slow to load, and seldom needed.

        html = markdown(text)
    if html:
        return f'<div class="markup">{html}</div>'
    if not (picture := picture_in(data)):
        return ""
    about, pixels = metadata.get(picture[1], {}), Image.open(BytesIO(picture[0])).size
    description = escape(about.get("alt") or data.get("text/plain", ""))
    width = int(about.get("width") or pixels[0])
    size = f'width="{width}" height="{round(width * pixels[1] / pixels[0])}"'
    return f'<img src="{address_of(*picture)}" alt="{description}" {size}>'


def picture_in(data: dict[str, Any]) -> Picture | None:
    for kind in ("image/png", "image/jpeg", "image/gif"):
        if content := data.get(kind):
            return b64decode(content) if isinstance(content, str) else content, kind
    return None


def text_html(text: str, style: str) -> str:
    return f'<pre class="{escape(style)}">{escape(without_colors(text))}</pre>'


def without_colors(text: str) -> str:
    return re.sub(r"\x1b\[[\d;]*[A-Za-z]", "", text)


def saved_html(output: Any, address_of: Callable[..., str]) -> str:
    if output.output_type == "stream":
        return text_html(output.text, output.name)
    if output.output_type == "error":
        return text_html(f"{output.ename}: {output.evalue}", "error")
    plain = "" if WIDGET in output.data else output.data.get("text/plain", "")
    return (
        rich_html(output.data, output.metadata, address_of) or plain and text_html(plain, "result")
    )
