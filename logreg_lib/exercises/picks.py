"""Buttons on which a learner commits to a prediction. They do not know the right answer."""

from html import escape

from ..live.panel import Panel
from ..live.seam import Still

_picks: dict[str, str] = {}


def pick(name: str, letters: str, picked: str | None = None) -> None:
    """Show a button for each of the `letters`, such as "ABC". `picked` presses one from code."""
    options = _options(letters)

    def press(letter: str) -> None:
        if letter not in options:
            raise ValueError(f"picked must be {_either(options)}, not {picked!r}.")
        _picks[name] = letter

    def line() -> str:
        if (letter := _picks.get(name)) in options:
            return f"You picked {letter}. Now go on to the picture."
        return f"Pick {_either(options)} before you go on to the picture."

    def markup() -> str:
        pressed = {each: str(each == _picks.get(name)).lower() for each in options}
        buttons = "".join(f'<button aria-pressed="{pressed[o]}">{o}</button>' for o in options)
        about = f'role="group" aria-label="Your prediction: {escape(name)}"'
        return f'<div class="logreg-pick" {about}>{buttons}<span>{line()}</span></div>'

    if picked is not None:
        press(str(picked).strip().upper())
    Panel(markup, press).show(Still(line()))


def _options(letters: str) -> list[str]:
    if isinstance(letters, str) and letters.isalpha():
        options = list(letters.upper())
        if len(set(options)) == len(options) > 1:
            return options
    raise ValueError(f'letters must be two or more different letters, as in "ABC": {letters!r}.')


def _either(options: list[str]) -> str:
    return f"{', '.join(options[:-1])} or {options[-1]}"
