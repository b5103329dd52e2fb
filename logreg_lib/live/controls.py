"""The controls of an explorer. The browser knows only positions and texts; values live here."""

import math
import re
from collections.abc import Iterable, Mapping
from numbers import Integral, Real
from typing import Any, NamedTuple

from ..formatting import rounded
from ..inputs.numerals import read_numeral
from .copying import Shared
from .seam import Json


class Control:
    """Holds a value that the browser does not draw: a `fixed` one, or that of another widget."""

    def __init__(self, start: Any, label: str | None = None) -> None:
        self.value: Any = None
        self.start = self.accept(start)
        self.take(self.start)
        self.label = label
        self.widget: Any = None  # an ipywidget that is kept at the same value

    def accept(self, value: Any) -> Any:
        return value

    def as_given(self) -> Any:
        """The value as its owner knows it, where `value` is the explorer's copy."""
        return self.value

    def take(self, value: Any) -> bool:
        """Move to a value that `accept` returned, and say whether that is a change."""
        changed, self.value = value is not self.value, value
        return changed

    def follow(self, earlier: Any) -> None:
        """Stand where the control stood that this one replaces."""
        self.take(earlier.value)

    def tell_widget(self) -> None:
        self.widget.value = self.as_given()

    def from_widget(self) -> Any:
        return self.accept(self.widget.value)

    def reset(self) -> Any:
        """Forget all but the value, and return the value to go back to."""
        return self.start

    def describe(self) -> Json | None:
        """How the browser should build this control."""
        return None

    def state(self) -> Json:
        """What the browser should show in it now."""
        return {}

    def read(self, event: Json) -> Any:
        """The value that an event from the browser asks for."""
        return self.value


class Slider(Control):
    """A number from `low` to `high`. It is whole if all the numbers given are.

    `log` spaces the stops by ratio, and `step` is then in powers of ten. `zero` gives such a slider
    one more stop, at 0. `play` adds a ▶ button.
    """

    def __init__(
        self,
        low: float,
        high: float,
        start: float | None = None,
        step: float | None = None,
        label: str | None = None,
        *,
        log: bool = False,
        zero: bool = False,
        play: bool = False,
    ) -> None:
        if not (0 if log else -math.inf) < low < high < math.inf or not (step is None or step > 0):
            raise ValueError(
                f"A slider needs low < high, a positive step, and with log, low > 0. "
                f"It was given low={low}, high={high}, step={step}."
            )
        given = [number for number in (low, high, start, step) if number is not None]
        self._whole = not log and all(isinstance(number, Integral) for number in given)
        self.low, self.high, self._log, self._play = low, high, log, play
        self._first = -1 if log and zero else 0
        span = self._along(high)
        self._step = step or (1 if self._whole else 10.0 ** round(math.log10(span / 100)))
        self._stops = math.ceil(round(span / self._step, 9))
        super().__init__(self._at(self._stops // 2) if start is None else start, label)

    def _along(self, value: float) -> float:
        return math.log10(value / self.low) if self._log else value - self.low

    def _at(self, position: int) -> float:
        distance = position * self._step
        if position < 0:
            return 0.0
        if position in (0, self._stops):
            return self.high if position else self.low
        if self._log:
            return self._clamp(rounded(self.low * 10**distance, 3))
        digits = 9 - math.floor(math.log10(self._step))
        return self._clamp(round(self.low + distance, digits) + 0)

    def _clamp(self, value: float) -> float:
        return min(max(value, self.low), self.high)

    def nearest(self, value: float) -> float:
        """The stop nearest to `value`."""
        return self._at(round(self._along(self._clamp(value)) / self._step))

    def accept(self, value: Any) -> float:
        if self._first and isinstance(value, Real) and value == 0:
            return 0.0
        if not isinstance(value, Real) or not self.low <= float(value) <= self.high:
            raise ValueError(f"{value!r} is not a number from {self.low:g} to {self.high:g}.")
        return round(float(value)) if self._whole else float(value)

    def take(self, value: float) -> bool:
        return value != self.value and super().take(value)

    def follow(self, earlier: "Slider") -> None:
        if self._whole or self.low <= earlier.value <= self.high:
            self.take(self._clamp(earlier.value))  # A count may not reach as far as it did.
        else:
            vars(self).update(vars(earlier), label=self.label)  # The old range stays too.

    def describe(self) -> Json:
        return {"kind": "slider", "play": self._play}

    def state(self) -> Json:
        position = -1 if self.value < self.low else round(self._along(self.value) / self._step)
        places = {"position": position - self._first, "stops": self._stops - self._first}
        return {**places, "text": self._text(self.value)}

    def _text(self, value: float) -> str:
        """Valid Python, with every digit of a value that was typed."""
        is_short = value == rounded(value, 10)
        return format(value, "z.12g" if is_short or abs(value) >= 1e5 else "z.6g")

    def read(self, event: Json) -> float:
        if "position" in event:
            return self._at(event["position"] + self._first)
        for value in self._readings(event["text"]):
            is_whole = value.is_integer() or not self._whole
            if is_whole and (self.low <= value <= self.high or (self._first and value == 0)):
                return self.accept(value)
        span = f"number from {self._text(self.low)} to {self._text(self.high)}"
        wanted = f"whole {span}" if self._whole else span
        raise ValueError(f"{self.label} takes a {wanted}, not {event['text']!r}.")

    def _readings(self, typed: str) -> list[float]:
        """What it can mean, the course's own notation first: there, 1,500 is not 1.5."""
        in_percent = "%" in (self.label or "") or (self.low, self.high) == (0, 100)
        ending = r"\s*(%|°[CF]?)\s*$" if in_percent else r"\s*°[CF]?\s*$"
        return list(read_numeral(re.sub(ending, "", typed))[0].values())


class Place(NamedTuple):
    """An option by its place in the list, since labels and values can repeat. −1 is none."""

    position: int


class Choice(Control):
    """One of a list of options, or of a dict's values, shown by its key."""

    def __init__(self, options: Iterable[Any], start: Any = None, label: str | None = None) -> None:
        if isinstance(options, Mapping):
            options = Pairs(options.items())
        pairs = options if isinstance(options, Pairs) else [(each, each) for each in options]
        if not pairs:
            raise ValueError("A choice needs at least one option.")
        self._texts, self._values = [str(text) for text, _ in pairs], [value for _, value in pairs]
        self._given, self._position = Shared(list(self._values)), -1
        self.is_drawn = True  # or else its widget is
        super().__init__(Place(0) if start is None else start, label)

    def accept(self, value: Any) -> Place:
        if isinstance(value, Place) and value.position < len(self._values):
            return value
        # Identity first: options may be arrays, for which == has no single answer.
        for position, (own, given) in enumerate(zip(self._values, self._given.value)):
            if value is own or value is given:
                return Place(position)
        if value not in self._values:
            raise ValueError(f"{value!r} is not one of {self._texts}.")
        return Place(self._values.index(value))

    def take(self, value: Place) -> bool:
        changed, self._position = value.position != self._position, value.position
        self.value = [*self._values, None][self._position]
        return changed

    def follow(self, earlier: "Choice") -> None:
        if earlier._position < len(self._values):
            self.take(Place(earlier._position))

    def as_given(self) -> Any:
        return [*self._given.value, None][self._position]

    def tell_widget(self) -> None:
        self.widget.index = None if self._position < 0 else self._position

    def from_widget(self) -> Place:
        return self.accept(Place(-1 if self.widget.index is None else self.widget.index))

    def describe(self) -> Json | None:
        return {"kind": "choice"} if self.is_drawn else None

    def state(self) -> Json:
        return {"position": self._position, "options": self._texts}

    def read(self, event: Json) -> Place:
        return Place(event["position"])


class Pairs(list[tuple[Any, Any]]):
    """Options as (text, value)."""


class Toggle(Control):
    """A check box."""

    def __init__(self, start: bool = False, label: str | None = None) -> None:
        super().__init__(start, label)

    def accept(self, value: Any) -> bool:
        return bool(value)

    def describe(self) -> Json:
        return {"kind": "toggle"}

    def state(self) -> Json:
        return {"position": int(self.value)}

    def read(self, event: Json) -> bool:
        return bool(event["position"])


def choice_of(options: Iterable[Any], start: Any = None, label: str | None = None) -> Choice:
    """Options may also be (text, value) pairs."""
    if not isinstance(options, Mapping):
        options = list(options)
        if all(isinstance(option, tuple | list) and len(option) == 2 for option in options):
            options = Pairs(options)
    return Choice(options, start, label)
