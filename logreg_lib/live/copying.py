"""Deep copies that include a notebook's functions and classes, with the variables that they read.

What was imported is shared, and so is what cannot be copied. `copy.deepcopy` would share every
function and class, and cloudpickle rewrites the notebook's own classes when it loads in the same
process. So this teaches `pickle` the few cases that are missing.
"""

import dis
import pickle
import re
import sys
from abc import ABCMeta
from collections.abc import Callable, Iterator
from contextlib import suppress
from copy import copy
from enum import Enum
from functools import lru_cache
from io import BytesIO
from types import (
    CellType,
    CodeType,
    FunctionType,
    GetSetDescriptorType,
    MemberDescriptorType,
    MethodType,
    ModuleType,
)
from typing import Any, Generic, TypeVar

import numpy as np

T = TypeVar("T")

ATOMS = {type(None), bool, int, float, str, bytes, tuple, pickle.PickleBuffer}
CACHED = type(lru_cache(print))
WRAPPERS = FunctionType | CACHED | CellType | MethodType | staticmethod | classmethod | property
READERS_OF_TEXT = {"eval", "exec", "globals", "query"}  # They look up names that stand in strings.


class Shared:
    """Holds something that copies refer to, and do not copy."""

    def __init__(self, value: Any) -> None:
        self.value = value


class Frozen(Generic[T]):
    """A value to make copies of. Its arrays must not change between now and the last copy."""

    def __init__(self, value: T, is_shared: Callable[[Any], bool] = lambda _: False) -> None:
        file = BytesIO()
        pickler = _Pickler(file, is_shared)
        pickler.dump(value)
        self._bytes, self._aside = file.getvalue(), pickler.aside
        self.has_own_code = pickler.has_own_code

    def copy(self, instead: dict[int, Any] | None = None) -> T:
        """`instead` has stand-ins for shared things, by their ids."""
        aside = [
            thing.copy("K") if is_array else (instead or {}).get(id(thing), thing)
            for thing, is_array in self._aside
        ]
        return _Unpickler(self._bytes, aside).load()

    def equals(self, other: "Frozen") -> bool:
        """It may miss an equality, but never claims a false one."""
        return self._bytes == other._bytes and all(
            np.array_equal(ours, theirs) if is_array else _inner(ours) is _inner(theirs)
            for (ours, is_array), (theirs, _) in zip(self._aside, other._aside)
        )


def _inner(thing: Any) -> Any:
    return thing.value if isinstance(thing, Shared) else thing


class _Unpickler(pickle.Unpickler):
    def __init__(self, pickled: bytes, aside: list[Any]) -> None:
        super().__init__(BytesIO(pickled))
        self._aside = aside

    def persistent_load(self, place: int) -> Any:
        return self._aside[place]


class _Pickler(pickle.Pickler):
    def __init__(self, file: BytesIO, is_shared: Callable[[Any], bool]) -> None:
        super().__init__(file, pickle.HIGHEST_PROTOCOL)
        # What is shared, and the arrays to copy: pickling those would take two more copies.
        self.aside: list[tuple[Any, bool]] = []
        self.has_own_code = False
        self._is_shared, self._imported = is_shared, _imported(len(sys.modules))
        self._places: dict[int, int] = {}
        self._namespaces: dict[int, object] = {}

    def persistent_id(self, thing: Any) -> int | None:
        if type(thing) not in ATOMS and id(thing) not in self._places:
            is_shared = id(thing) in self._imported or self._is_shared(thing)
            is_array = not is_shared and isinstance(thing, np.ndarray) and not thing.dtype.hasobject
            if is_shared or is_array or not _can_be_copied(thing):
                self._places[id(thing)] = len(self.aside)
                self.aside.append((thing, is_array))
        return self._places.get(id(thing))

    def reducer_override(self, thing: Any) -> Any:
        """Each result is (how to make it, arguments), or adds (contents, …, how to fill it)."""
        if isinstance(thing, FunctionType):
            return self._function(thing)
        if isinstance(thing, type):
            return _class(thing)
        if isinstance(thing, CellType):
            with suppress(ValueError):  # The cell is empty.
                return CellType, (), {"cell_contents": thing.cell_contents}, None, None, _fill
            return CellType, ()
        if isinstance(thing, Enum) and _is_the_notebooks(type(thing)):
            return _member, (type(thing), thing.value), vars(thing), None, None, _fill
        if isinstance(thing, CACHED):
            return _cached, (thing.__wrapped__, thing.cache_parameters())
        if isinstance(thing, MethodType):
            return MethodType, (thing.__func__, thing.__self__)
        if isinstance(thing, staticmethod | classmethod):
            return type(thing), (thing.__func__,)
        if isinstance(thing, property):
            return property, (thing.fget, thing.fset, thing.fdel)
        return NotImplemented

    def _function(self, function: FunctionType) -> Any:
        """A library's function keeps its globals. A notebook's gets a copy of what it reads."""
        names = function.__globals__
        module = sys.modules.get(names.get("__name__", "__main__"))
        is_library = _is_library(module) and vars(module) is names
        self.has_own_code |= not is_library
        fresh = {name: names[name] for name in ("__name__", "__file__") if name in names}
        namespace = self._namespaces.setdefault(id(names), Shared(names) if is_library else fresh)
        read = [] if is_library else global_names(function.__code__)
        variables = {name: names[name] for name in read if name in names}
        kept = ["__defaults__", "__kwdefaults__", "__dict__", "__qualname__", "__module__"]
        contents = variables, {name: getattr(function, name) for name in kept}
        parts = function.__code__, namespace, function.__name__, function.__closure__
        return _empty_function, parts, contents, None, None, _fill_function


def _is_library(module: Any) -> bool:
    return isinstance(module, ModuleType) and _variables(module).get("__name__") != "__main__"


def _variables(module: ModuleType) -> dict[str, Any]:
    return object.__getattribute__(module, "__dict__")  # vars() would load a lazy module.


@lru_cache(maxsize=1)
def _imported(module_count: int) -> dict[int, Any]:
    """All that a library holds under a name, such as numpy's hidden generator, by its id."""
    libraries = filter(_is_library, list(sys.modules.values()))
    return {id(value): value for each in libraries for value in list(_variables(each).values())}


def _is_the_notebooks(kind: type) -> bool:
    return kind.__module__ == "__main__"


def _can_be_copied(thing: Any) -> bool:
    if type(thing) in (list, dict, set) or isinstance(thing, WRAPPERS):
        return True
    if isinstance(thing, type):
        return _is_the_notebooks(thing)
    if isinstance(thing, Shared | CodeType) or type(thing) is object or hasattr(thing, "__del__"):
        return False
    try:
        # Some objects save well and then fail to load, such as a statsmodels formula's data.
        # Matplotlib's do load, and a shallow copy would disturb them.
        loader = getattr(type(thing), "__setstate__", None)
        if isinstance(loader, FunctionType) and not loader.__module__.startswith("matplotlib"):
            copy(thing)
        return not isinstance(thing.__reduce_ex__(pickle.HIGHEST_PROTOCOL), str)
    except Exception:
        return False


def global_names(code: CodeType) -> Iterator[str]:
    for instruction in dis.get_instructions(code):
        given = instruction.argval
        if instruction.opname in ("LOAD_GLOBAL", "LOAD_NAME"):
            yield given
        elif isinstance(given, CodeType):
            yield from global_names(given)
        # With a ~ it may be a model's formula, as in "y ~ f(x)".
        elif isinstance(given, str) and ("~" in given or READERS_OF_TEXT & {*code.co_names}):
            yield from re.findall(r"\w+", given)


def _class(original: type) -> Any:
    """It is made empty and filled afterwards, since its methods may refer to it."""
    own = vars(original)
    needed = {"__module__", "__slots__", "__orig_bases__"} & set(own)
    made_anew = {"_abc_impl", "__init_subclass__", *needed}  # The hook has done its work already.
    attributes = {
        name: value
        for name, value in own.items()
        if name not in made_anew
        and not isinstance(value, GetSetDescriptorType | MemberDescriptorType)
    }
    first = Shared({"__qualname__": original.__qualname__} | {name: own[name] for name in needed})
    parts = type(original), original.__name__, original.__bases__, first
    return _empty_class, parts, attributes, None, None, _fill


def _empty_class(kind: Any, name: str, bases: tuple[type, ...], first: Shared) -> type:
    """Without running the metaclass, whose work is among the attributes to come."""
    maker: Any = ABCMeta if issubclass(kind, ABCMeta) else type
    return maker.__new__(kind, name, bases, dict(first.value))


def _member(kind: type, value: Any) -> Any:
    base: Any = next((each for each in (int, float, str, tuple) if issubclass(kind, each)), None)
    return base.__new__(kind, value) if base else object.__new__(kind)


def _cached(function: FunctionType, parameters: dict[str, Any]) -> Any:
    return lru_cache(**parameters)(function)


def _empty_function(code: CodeType, names: Any, name: str, closure: Any) -> FunctionType:
    names = names.value if isinstance(names, Shared) else names
    names.setdefault("__builtins__", __builtins__)  # C code that imports looks for them here.
    return FunctionType(code, names, name, None, closure)


def _fill_function(function: FunctionType, contents: tuple[dict, dict]) -> None:
    variables, attributes = contents
    function.__globals__.update(variables)
    _fill(function, attributes)


def _fill(thing: Any, attributes: dict[str, Any]) -> None:
    """Past any guard of its own, such as that of an Enum against new members."""
    plain: Any = type if isinstance(thing, type) else object
    for name, value in attributes.items():
        plain.__setattr__(thing, name, value)
