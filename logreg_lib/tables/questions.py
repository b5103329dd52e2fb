"""What a table leaves open. A function raises it, and the form asks it."""

from typing import Any, NamedTuple


class Answer(NamedTuple):
    label: str  # for a button
    option: str  # of read_table or prepare
    value: Any


class Unclear(ValueError):
    def __init__(self, question: str, *answers: Answer) -> None:
        super().__init__(question, *answers)
        self.question, self.answers = question, answers

    def __str__(self) -> str:
        ways = [f"{option}={value!r} for “{label}”" for label, option, value in self.answers]
        return f"{self.question} Pass {', or '.join(ways)}." if ways else self.question
