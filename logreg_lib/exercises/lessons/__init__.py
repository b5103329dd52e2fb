"""The course's exercises: one module a lesson, each holding `EXERCISES` in the lesson's order."""

import pkgutil
from importlib import import_module

from ..exercise import Exercise

BY_LESSON: dict[int, dict[str, Exercise]] = {
    int(module.name[-2:]): import_module(f".{module.name}", __name__).EXERCISES
    for module in pkgutil.iter_modules(__path__)
    if module.name.startswith("lesson")
}
EXERCISES = {name: exercise for lesson in BY_LESSON.values() for name, exercise in lesson.items()}


def titles(lesson: int) -> dict[str, str]:
    """The title of each of a lesson's exercises, by its name."""
    if lesson not in BY_LESSON:
        raise ValueError(f"There is no lesson {lesson!r}. They run from 0 to {max(BY_LESSON)}.")
    return {name: exercise.title for name, exercise in BY_LESSON[lesson].items()}
