"""An array that remembers the row and column labels of the pandas table that it was made from.

The labels last through copying, pickling, `astype` and arithmetic. A slice keeps the labels of
the axes that it leaves whole. Whatever else is done to the array gives one with no labels.
"""

from typing import Any

import numpy as np

Labels = Any  # along one axis: a pandas index, a list of names, or None

ELEMENTWISE = {np.where, np.copy, np.clip, np.round, np.around, np.nan_to_num}


class Labeled(np.ndarray):
    labels: tuple[Labels, ...] = ()  # one for each axis, or none at all

    def __array_ufunc__(self, ufunc: Any, method: str, *inputs: Any, **options: Any) -> Any:
        labels: tuple[Labels, ...]
        if method != "__call__":
            labels = ()
        elif ufunc is np.matmul:
            labels = _product_labels(*inputs)
        else:
            labels = () if ufunc.signature else shared_labels(*inputs)
        result = getattr(ufunc, method)(*_plain(inputs), **_plain(options))
        if "out" in options and ufunc.nout == 1:
            return options["out"][0]
        return labeled(result, *labels)

    def __array_function__(self, function: Any, types: Any, inputs: Any, options: Any) -> Any:
        if function in ELEMENTWISE:
            return labeled(function(*_plain(inputs), **_plain(options)), *shared_labels(*inputs))
        return super().__array_function__(function, types, inputs, options)

    def __getitem__(self, key: Any) -> Any:
        keys = key if isinstance(key, tuple) else (key,)
        if not self.labels or any(
            each is None or each is ... or np.ndim(each) > 1 for each in keys
        ):
            return np.asarray(self)[key]
        kept = [
            labels if isinstance(each, slice) and each == slice(None) else None
            for labels, each in zip(self.labels, [*keys, *[slice(None)] * self.ndim])
            if isinstance(each, slice) or np.ndim(each)
        ]
        return labeled(np.asarray(self)[key], *kept)

    def astype(self, *arguments: Any, **options: Any) -> Any:
        return labeled(np.asarray(self).astype(*arguments, **options), *self.labels)

    def round(self, *arguments: Any, **options: Any) -> Any:
        return labeled(np.asarray(self).round(*arguments, **options), *self.labels)

    def copy(self, order: Any = "C") -> Any:
        return labeled(np.asarray(self).copy(order), *self.labels)

    def __copy__(self) -> Any:
        return self.copy("K")

    def __deepcopy__(self, memo: object) -> Any:
        return self.copy("K")

    def __reduce__(self) -> Any:
        return labeled, (np.asarray(self), *self.labels)

    # These two move the entries in place, and np.sort and np.median do so in a copy.

    def sort(self, *arguments: Any, **options: Any) -> None:
        self.labels = ()
        super().sort(*arguments, **options)

    def partition(self, *arguments: Any, **options: Any) -> None:
        self.labels = ()
        super().partition(*arguments, **options)

    def __repr__(self) -> str:
        return repr(np.asarray(self))


def labeled(array: Any, *labels: Labels) -> Any:
    """The array with these labels, one for each axis, if there are any and they fit it."""
    if type(array) is not np.ndarray or len(labels) != array.ndim or all(a is None for a in labels):
        return array
    result = array.view(Labeled)
    result.labels = tuple(
        each if each is not None and len(each) == size else None
        for each, size in zip(labels, array.shape)
    )
    return result


def labels_of(value: Any) -> tuple[Labels, ...]:
    if isinstance(value, Labeled):
        return value.labels
    return tuple(value.axes) if hasattr(value, "iloc") else ()


def row_labels(value: Any) -> Any:
    """Those along the first axis. For a θ, they are the names of X's columns."""
    return (*labels_of(value), None)[0]


def column_labels(value: Any) -> Any:
    return (*labels_of(value), None, None)[1]


def same_labels(first: Any, second: Any) -> bool:
    # pandas tells an Int64 index from an int64 one, so its "no" is not the last word.
    is_index = hasattr(first, "equals")
    return first is second or (is_index and first.equals(second)) or list(first) == list(second)


def shared_labels(*values: Any) -> tuple[Labels, ...]:
    """The labels of a result that is worked out entry by entry from these values."""
    known = [labels for labels in map(labels_of, values) if labels]
    if not known:
        return ()
    # numpy lines arrays up by their last axes.
    axes = range(-max(map(np.ndim, values)), 0)
    return tuple(_agreed(*(each[axis] for each in known if len(each) >= -axis)) for axis in axes)


def _product_labels(left: Any, right: Any) -> tuple[Labels, ...]:
    before, after = (labels_of(side) or (None,) * np.ndim(side) for side in (left, right))
    if not (0 < len(before) < 3 and 0 < len(after) < 3):
        return ()
    _agreed(before[-1], after[0])
    return *before[:-1], *after[1:]


def _agreed(*candidates: Labels) -> Labels:
    """The labels that all have. The same ones in another order mean mispaired entries."""
    known = [labels for labels in candidates if labels is not None]
    for first, other in zip(known, known[1:]):
        if not same_labels(first, other):
            if len(first) == len(other) and set(first) == set(other):
                raise ValueError(
                    "These arrays come from tables that have the same rows or columns in different "
                    "orders. Make both from one table. To pair them by position, use np.asarray."
                )
            return None
    return known[0] if known else None


def _plain(value: Any) -> Any:
    if type(value) is tuple:
        return tuple(map(_plain, value))
    if type(value) is dict:
        return {name: _plain(each) for name, each in value.items()}
    return np.asarray(value) if isinstance(value, Labeled) else value
