"""Live pictures: controls in, frames out. docs/explorers.md is the manual.

A change in the browser (view.js) comes through the `host` to an `Explorer`, which updates the
controls on its `board`, runs `draw` on the `stage`, and answers with a frame from the `painter`.
"""

from .controls import Choice, Slider, Toggle
from .drawing import picture
from .explorer import Explorer, explore
from .pointer import Drag, Points

__all__ = ["Choice", "Drag", "Explorer", "Points", "Slider", "Toggle", "explore", "picture"]
