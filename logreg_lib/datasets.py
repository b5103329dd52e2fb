"""The course's data. Sources and licenses are in data/NOTICE.md.

Each function returns `(x, y)`. Where it takes feature names, one name gives x of shape (m,),
several give (m, n), and none gives all the features.
"""

import csv
from functools import cache
from pathlib import Path

import numpy as np

from .inputs.arrays import Floats, Ints

Data = tuple[Floats, Ints]

IRIS_SPECIES = ("setosa", "versicolor", "virginica")
PENGUIN_SPECIES = ("Adelie", "Chinstrap", "Gentoo")
DEPARTMENTS = ("A", "B", "C", "D", "E", "F")


def tumors(overlapping: bool = False) -> Data:
    """Invented tumor sizes in cm; 1 is malignant. Sizes 1 to 4 are benign and 5 to 8 malignant.

    `overlapping` adds a benign 5 and a malignant 4, so that no cut gets them all right.
    """
    benign, malignant = (range(1, 6), range(4, 9)) if overlapping else (range(1, 5), range(5, 9))
    return np.array([*benign, *malignant], dtype=float), np.repeat([0, 1], len(benign))


def biopsies(*features: str) -> Data:
    """569 breast biopsies, with 30 measurements of their cell nuclei; 1 is malignant."""
    return _load("biopsies", features)


def iris(*features: str) -> Data:
    """150 flowers, measured in cm; y counts along IRIS_SPECIES."""
    return _load("iris", features)


def penguins(*features: str) -> Data:
    """The 342 penguins that were measured; y counts along PENGUIN_SPECIES."""
    return _load("penguins", features, PENGUIN_SPECIES)


def spam(*features: str) -> Data:
    """4,601 emails; 1 is spam."""
    return _load("spam", features)


def challenger() -> Data:
    """23 shuttle launches: the temperature in °F, and 1 where an O-ring was damaged."""
    return _load("challenger", ())


def wells(*features: str) -> Data:
    """3,020 households in Bangladesh whose well was unsafe; 1 switched to another."""
    return _load("wells", features)


def titanic(*features: str) -> Data:
    """The 1,046 passengers whose age is known; 1 survived."""
    return _load("titanic", features)


def admissions() -> tuple[Floats, Ints, Ints]:
    """Berkeley's 4,526 applicants of 1973 as `(x, y, counts)`, in 24 rows; 1 was admitted.

    x is [male, department], and the department counts along DEPARTMENTS.
    """
    table, admitted = _load("admissions", ())
    return table[:, :2], admitted, table[:, 2].astype(int)


def fraud(*features: str) -> Data:
    """10,000 simulated card payments; 1 is fraud."""
    return _load("fraud", features)


def ring() -> Data:
    """60 invented points: 0 inside the unit circle and 1 outside it."""
    return _load("ring", ())


def noisy_ring() -> Data:
    """400 simulated points in random order, for which P(y = 1) = g(6·(x₁² + x₂² − 0.6))."""
    return _load("noisy_ring", ())


def path(name: str) -> Path:
    """The CSV file of a data set. Its last column is the label."""
    files = {file.stem: file for file in sorted((Path(__file__).parent / "data").glob("*.csv"))}
    if name not in files:
        raise ValueError(f"There is no data set {name!r}. Choose from: {', '.join(files)}.")
    return files[name]


def feature_names(name: str) -> list[str]:
    """The numeric features of a data set, in the order of x's columns."""
    header, first, *_ = _rows(name)
    return [column for column, cell in zip(header[:-1], first) if not cell.isalpha()]


@cache
def _rows(name: str) -> list[list[str]]:
    return list(csv.reader(path(name).read_text(encoding="utf-8").splitlines()))


def _load(name: str, features: tuple[str, ...], classes: tuple[str, ...] = ()) -> Data:
    known = feature_names(name)
    for feature in features:
        if feature not in known:
            raise ValueError(f"{name} has no feature {feature!r}. Choose from: {', '.join(known)}.")
    header, *rows = _rows(name)
    columns = [header.index(feature) for feature in features or known]
    rows = [row for row in rows if all(row[j] for j in columns)]
    x = np.array([[float(row[j]) for j in columns] for row in rows])
    y = np.array([classes.index(row[-1]) if classes else int(row[-1]) for row in rows])
    return (x[:, 0] if len(columns) == 1 else x), y
