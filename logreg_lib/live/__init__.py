"""Live pictures: controls in, frames out. docs/explorers.md is the manual.

docs/development.md follows one move of a slider through these files.
"""

from .controls import Choice, Slider, Toggle
from .drawing import picture
from .explorer import Explorer
from .making import explore, make_explorer
from .pointer import Drag, Points
