"""The state of an explorer's controls, and how each event from the browser changes it."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from matplotlib.axes import Axes

from .controls import Control, Slider
from .pointer import Drag, Points, data_at, pixel_of
from .seam import Json

Preset = Mapping[str, Any] | Callable[..., Mapping[str, Any]]


class Board:
    def __init__(
        self, controls: dict[str, Control], presets: Mapping[str, Preset], drags: Sequence[Drag]
    ) -> None:
        self.controls, self._presets, self._drags = controls, dict(presets), list(drags)
        self.changed = True
        self._dragging: Drag | None = None
        points = [(name, c) for name, c in controls.items() if isinstance(c, Points)]
        if len(points) > 1:
            raise ValueError("An explorer can have one set of Points.")
        self._points = points[0] if points else None

        # A mistake in a preset or a Drag should show now, not at the first click in class.
        for preset in self._presets.values():
            if not callable(preset):
                self._accepted(preset)
        for name in (name for drag in drags for name in (drag.x, drag.y) if name):
            if not isinstance(controls.get(name), Slider):
                raise ValueError(f"Drag moves sliders, and there is no slider named {name!r}.")

    def check_panels(self, count: int) -> None:
        for user in [*self._drags, *(self._points or ())[1:]]:
            if user.panel not in range(count):
                raise ValueError(f"There is no panel {user.panel}. They count 0 to {count - 1}.")

    @property
    def values(self) -> dict[str, Any]:
        return {name: control.value for name, control in self.controls.items()}

    def _accepted(self, values: Mapping[str, Any]) -> dict[str, Any]:
        accepted = {}
        for name, value in values.items():
            if name not in self.controls:
                raise ValueError(f"No control is named {name!r}, only {', '.join(self.controls)}.")
            try:
                accepted[name] = self.controls[name].accept(value)
            except ValueError as error:
                raise ValueError(f"{name}: {error}") from None
        return accepted

    def set(self, values: Mapping[str, Any]) -> None:
        for name, value in self._accepted(values).items():
            control = self.controls[name]
            if control.take(value):
                self.changed = True
                if control.widget is not None:
                    control.tell_widget()

    def follow(self, earlier: "Board") -> None:
        """Stand where the controls of the same names stood."""
        for name, control in self.controls.items():
            if type(earlier.controls.get(name)) is type(control):
                control.follow(earlier.controls[name])
        self.changed = True

    def apply(self, event: Json, axes: list[Axes]) -> None:
        match event:
            case {"control": name}:
                self.set({name: self.controls[name].read(event)})
            case {"reset": only}:
                self.set({n: c.reset() for n, c in self.controls.items() if only in (None, n)})
            case {"preset": title}:
                preset = self._presets[title]
                self.set(preset(**self.values) if callable(preset) else preset)
            case {"key": key} if self._points:
                name, points = self._points
                self.set({name: points.after_key(key, axes[points.panel])})
            case {"pointer": phase}:
                self._point(phase, pixel_of(event, axes[0]), event["reach"], axes)

    def _point(self, phase: str, pixel: Any, reach: float, axes: list[Axes]) -> None:
        if phase == "down":
            hit = (drag for drag in self._drags if axes[drag.panel].bbox.contains(*pixel))
            self._dragging = next(hit, None)
        if drag := self._dragging:
            for name, value in zip((drag.x, drag.y), data_at(pixel, axes[drag.panel])):
                if name and isinstance(slider := self.controls[name], Slider):
                    self.set({name: slider.nearest(value)})
        elif self._points:
            name, points = self._points
            self.set({name: points.after_pointer(phase, pixel, reach, axes[points.panel])})

    def describe(self) -> Json:
        shown = [(name, c.label, c.describe()) for name, c in self.controls.items()]
        return {
            "controls": [
                {"name": name, "label": label, **how} for name, label, how in shown if how
            ],
            "presets": list(self._presets),
            "pointer": bool(self._drags or self._points),
        }

    def state(self, axes: list[Axes]) -> Json:
        points = self._points[1] if self._points else None
        return {
            "controls": {name: control.state() for name, control in self.controls.items()},
            "marker": points and points.marker(axes[points.panel]),
            "chosen": points.chosen() if points else "",
        }
