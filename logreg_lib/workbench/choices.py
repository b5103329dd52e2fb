"""What is chosen in the form, and how it carries over when the table changes."""

from dataclasses import dataclass, field, replace
from typing import Any

import pandas as pd

from ..tables.labels import key
from ..tables.preparing import Prepared, prepare
from ..tables.questions import Answer
from ..tables.rows import Rows
from ..tables.variables import Variable

READING = ("header", "decimal", "separator", "sheet", "encoding")  # Each has a menu.
YES = {"1", "+", "true", "yes", "y", "positive", "pos", "ja", "j", "oui", "si", "sí", "sim", "tak"}


@dataclass(frozen=True)
class Choices:
    """A target, positive value or list of features that is None is still to be guessed."""

    table: str
    reading: dict[str, Any] = field(default_factory=dict)  # the options of read_table
    target: Any = None
    positive: str | None = None
    others_are_zero: bool = False
    features: Any = None
    categories: Any = ()
    counts: Any = None
    trials: Any = None
    baselines: Any = ()  # (column, category) pairs
    answers: Any = ()  # those that no control of the form shows
    columns: Any = ()  # of the table, when the rest were chosen
    labels: Any = ()  # the target's commonest values
    is_borrowed: bool = False  # from another file, and so kept only if this has the same columns

    def with_answer(self, answer: Answer) -> "Choices":
        if answer.option in READING:
            return replace(self, reading=self.reading | {answer.option: answer.value})
        if answer.option == "categories":
            return replace(self, categories=[*self.categories, *answer.value])
        if answer.option == "positive":
            return replace(self, others_are_zero=True)
        return replace(self, answers=[*self.answers, answer])

    def reading_options(self) -> dict[str, Any]:
        return self.reading | {name: v for _, name, v in self.answers if name == "short_rows"}

    def suited_to(self, table: pd.DataFrame) -> "Choices":
        """Keep each choice of a column that the table has, and guess the rest."""
        columns, top = table.columns.tolist(), table.head(1000)
        is_loose = self.is_borrowed or isinstance(self.target, int)
        if self.target not in columns or (is_loose and columns != self.columns):
            pairs = (n for n in [columns[-1], *columns] if top[n].dropna().map(key).nunique() == 2)
            fresh = Choices(self.table, self.reading, next(pairs, columns[-1]), columns=columns)
            return replace(fresh, answers=self.answers).suited_to(table)
        counts, trials = (
            name if name in columns and name != self.target else None
            for name in (self.counts, self.trials)
        )
        others = [name for name in columns if name not in (self.target, counts, trials)]
        features = [name for name in others if name in (self.features or ())]
        if not features and self.features != []:  # An empty list is the learner's own doing.
            ids = [n for n in top.select_dtypes("integer") if top[n].nunique() == len(top) >= 100]
            numeric = [n for n in others if top[n].dtype.kind in "if" and n not in ids]
            features = (numeric or others)[:2]
        return replace(
            self,
            counts=counts,
            trials=trials,
            features=features,
            categories=[name for name in columns if name in self.categories],
            columns=columns,
            is_borrowed=False,
        )

    def with_labels(self, table: pd.DataFrame) -> "Choices":
        if self.trials is not None:
            return replace(self, labels=[], positive=None)
        found = Variable(self.target, self.target in self.categories).labels(Rows(table))
        labels = [*found.value_counts().nlargest(50).sort_index().index]
        same = [label for label in labels if label == self.positive]
        alike = [label for label in labels if self.positive and key(label) == key(self.positive)]
        yes = [label for label in labels if key(label) in YES]
        return replace(self, labels=labels, positive=[*same, *alike, *yes, *labels[-1:], None][0])

    def prepare(self, table: pd.DataFrame) -> Prepared:
        options: dict[str, Any] = {"numbers": [], "blank_is_zero": []}
        for _, name, value in self.answers:
            if name in ("numbers", "blank_is_zero"):
                options[name] += [column for column in value if column in self.columns]
            elif name == "totals":
                options[name] = value
        options |= {"categories": self.categories, "counts": self.counts, "trials": self.trials}
        positive = [self.positive] if self.others_are_zero else self.positive
        data = prepare(table, self.target, self.features, positive, **options)
        # A baseline that was chosen lapses with its feature or its category.
        levels = {feature.column: feature.levels for feature in data.features}
        if bases := {name: base for name, base in self.baselines if base in levels.get(name, ())}:
            return prepare(table, self.target, self.features, positive, baselines=bases, **options)
        return data
