"""Buttons on which a learner commits to a prediction. They do not know the right answer."""

from pathlib import Path
from typing import Any

from ..live.host import View
from ..live.seam import Still

SCRIPT = Path(__file__).with_name("pick.js")

_picks: dict[str, str] = {}


def pick(name: str, letters: str, picked: str | None = None) -> None:
    """Show a button for each of the `letters`, such as "ABC". `picked` presses one from code."""
    options = _options(letters)
    if picked is not None:
        letter = str(picked).strip().upper()
        if letter not in options:
            raise ValueError(f"picked must be {_either(options)}, not {picked!r}.")
        _picks[name] = letter

    def state() -> dict[str, Any]:
        if (letter := _picks.get(name)) in options:
            return {"picked": letter, "text": f"You picked {letter}. Now go on to the picture."}
        return {"picked": None, "text": f"Pick {_either(options)} before you go on to the picture."}

    def receive(message: Any, buffers: list[bytes]) -> None:
        if message.get("pick") in options:
            _picks[name] = message["pick"]
        view.send(state())

    view = View(SCRIPT, {"name": name, "letters": options, **state()}, receive)
    view.show(Still(state()["text"]))


def _options(letters: str) -> list[str]:
    if isinstance(letters, str) and letters.isalpha():
        options = list(letters.upper())
        if len(set(options)) == len(options) > 1:
            return options
    raise ValueError(f'letters must be two or more different letters, as in "ABC": {letters!r}.')


def _either(options: list[str]) -> str:
    return f"{', '.join(options[:-1])} or {options[-1]}"
