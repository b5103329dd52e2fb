"""Live pictures: controls in, frames out. docs/explorers.md is the manual.

docs/development.md follows one move of a slider through these files.
"""

from .controls import Choice, Slider, Toggle
from .drawing import picture
from .explorer import Explorer, explore
from .pointer import Drag, Points

__all__ = ["Choice", "Drag", "Explorer", "Points", "Slider", "Toggle", "explore", "picture"]
