"""The runner's link to JavaScript. This module runs only in Pyodide."""

import json
from collections.abc import Callable, Sequence
from typing import Any

from pyodide.ffi import to_js  # type: ignore[import-not-found]

from logreg_lib.live.seam import Json

from .runner import Runner


def warm_up() -> None:
    """Import what lessons do, and load the fonts, while no lesson is waiting. Nothing is kept."""
    from logreg_lib import check, figures  # noqa: F401
    from logreg_lib.live import make_explorer

    make_explorer(lambda ax: ax.plot([0, 1])).png()


def connect(to_page: Callable[[str, Any], None]) -> Callable[[str, Any], None]:
    def post(message: Json, buffers: Sequence[bytes]) -> None:
        to_page(json.dumps(message), to_js(list(buffers)))

    runner = Runner(post)

    def handle(message: str, buffers: Any) -> None:
        runner.handle(json.loads(message), [buffer.to_bytes() for buffer in buffers])

    return handle
