"""When two names or labels are the same, and how they are shown in a message."""

from collections import Counter
from collections.abc import Callable, Iterable
from unicodedata import normalize


def spelling(value: object) -> str:
    """A cell as text, without stray spaces, and 1.0 as 1."""
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    return " ".join(normalize("NFC", str(value)).split())


def key(value: object) -> str:
    """Equal for values that a person reads as the same: "Yes", "yes " and "yes."."""
    text = normalize("NFKC", spelling(value)).casefold()
    return text.removesuffix(".0").removesuffix(".") or text


def title(name: object) -> str:
    return spelling(name) if isinstance(name, str) else f"column {name}"


def listing(values: Iterable[object], most: int = 10, show: Callable = repr) -> str:
    shown = [show(value) for value in values]
    return ", ".join(shown[:most]) + (f" and {len(shown) - most:,} more" if shown[most:] else "")


def unique_names(names: Iterable[str]) -> list[str]:
    """Number the repeats: age, age (2)."""
    taken: dict[str, str] = {}
    copies: Counter[str] = Counter()
    for name in names:
        free = name
        while free in taken:
            copies[name] += 1
            free = f"{name} ({copies[name] + 1})"
        taken[free] = name
    return list(taken)
