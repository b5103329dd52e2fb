"""The notebook's functions that a picture runs on, as a text that can be edited on its own."""

import ast
import inspect
import linecache
import math
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from time import monotonic
from types import FunctionType
from typing import Any

import numpy as np

from .copying import Frozen, global_names

FILENAME = "<formula>"

WhatIf = tuple[str, str] | str  # a text and its replacement, or a line to add

_deadline = math.inf


class Formulas:
    """A call's arguments as they are now, and what they would be with edited definitions."""

    def __init__(self, args: tuple, options: dict, is_shared: Callable[[Any], bool]) -> None:
        met: dict[int, Any] = {}
        Frozen((args, options), lambda thing: is_shared(met.setdefault(id(thing), thing)))
        functions = [each for each in met.values() if _is_from_a_cell(each)]
        texts = dict(pair for function in functions for pair in _definitions(function, met))
        self._notebook = functions[0].__globals__ if functions else {}
        self._texts = {name: texts[name] for name in self._notebook if name in texts}
        self.text, self._is_shared = "\n\n".join(self._texts.values()), is_shared
        if not self.text:
            return
        names = [*self._texts, *global_names(compile(self.text, FILENAME, "exec"))]
        read = _some(self._notebook, names)
        args, options, read = Frozen((args, options, read), is_shared).copy()
        # The definitions are left out, so that each copy can be given others in their places.
        self._gaps = {id(read[name]): name for name in self._texts}
        self._call = Frozen((args, options), lambda it: id(it) in self._gaps or is_shared(it))
        self._read = Frozen(read, is_shared)

    def what_if(self, changes: Mapping[str, WhatIf]) -> dict[str, str]:
        """The text after each change. One that no longer fits an edited cell is left out."""
        texts = {
            title: f"{self.text}\n\n{how}" if isinstance(how, str) else self.text.replace(*how)
            for title, how in changes.items()
        }
        return {title: text for title, text in texts.items() if self.text and text != self.text}

    def edited(self, text: str) -> tuple[tuple, dict]:
        """The call's arguments and options, after `text` has run on copies of what it reads."""
        tree = ast.parse(text, FILENAME)
        written = {name: ast.unparse(each) for each in tree.body for name in _names_set_by(each)}
        if lost := self._texts.keys() - written.keys():
            raise ValueError(f"The picture needs `{min(lost)}`. Keep its name as it was.")
        code = compile(ast.fix_missing_locations(_Timed().visit(tree)), FILENAME, "exec")
        kept = self._read.copy()
        others = Frozen(_some(self._notebook, {*global_names(code)} - {*kept}), self._is_shared)
        variables = {"__name__": "__main__", "np": np, "_in_time": _in_time} | others.copy() | kept
        exec(code, variables)

        changed = {n for n, old in self._texts.items() if written[n] != ast.unparse(ast.parse(old))}
        for name, function in _some(variables, self._texts).items():
            if inspect.isfunction(function) and changed & {name, *global_names(function.__code__)}:
                changed.add(name)
                vars(function)["is_changed"] = True
        args, options = self._call.copy({gap: variables[name] for gap, name in self._gaps.items()})
        return args, options | _some(variables, options.keys() & written.keys())


def is_changed(formula: Callable[..., Any]) -> bool:
    return hasattr(formula, "is_changed")


def label_of(formula: Callable[..., Any], name: str = "") -> str:
    """What a picture may call a formula: once it is edited, its name alone would mislead."""
    return (name or formula.__name__) + (" (changed)" if is_changed(formula) else "")


@contextmanager
def time_limit(seconds: float) -> Iterator[None]:
    """For edited code, which looks at the clock in each of its loops and functions."""
    global _deadline
    _deadline = monotonic() + seconds
    try:
        yield
    finally:
        _deadline = math.inf


def _in_time() -> bool:
    if monotonic() > _deadline:
        raise TimeoutError("It takes too long, so it was stopped. Is there a loop that never ends?")
    return True


class _Timed(ast.NodeTransformer):
    def generic_visit(self, node: ast.AST) -> ast.AST:
        super().generic_visit(node)
        check = ast.Call(ast.Name("_in_time", ast.Load()), [], [])
        if isinstance(node, ast.While | ast.For | ast.FunctionDef):
            node.body.insert(0, ast.Expr(check))
        elif isinstance(node, ast.comprehension):
            node.ifs.insert(0, check)
        return node


def _some(variables: dict[str, Any], names: Iterable[str]) -> dict[str, Any]:
    return {name: variables[name] for name in names if name in variables}


def _is_from_a_cell(thing: Any) -> bool:
    return isinstance(thing, FunctionType) and thing.__globals__.get("__name__") == "__main__"


def _definitions(function: FunctionType, met: dict[int, Any]) -> Iterator[tuple[str, str]]:
    """The name and text of the `def`, or of the assignment of lambdas, that made a function."""
    code, variables = function.__code__, function.__globals__
    lines = linecache.getlines(code.co_filename)
    for statement in ast.parse("".join(lines)).body:
        first = min(part.lineno for part in [statement, *getattr(statement, "decorator_list", [])])
        if first <= code.co_firstlineno <= (statement.end_lineno or first):
            for name, value in _some(variables, _names_set_by(statement)).items():
                is_current = isinstance(statement, ast.Assign) or inspect.unwrap(value) is function
                if is_current and id(value) in met:
                    yield name, "".join(lines[first - 1 : statement.end_lineno]).rstrip()


def _names_set_by(statement: ast.stmt) -> list[str]:
    if isinstance(statement, ast.Assign):
        return [target.id for target in statement.targets if isinstance(target, ast.Name)]
    return [statement.name] if isinstance(statement, ast.FunctionDef) else []
