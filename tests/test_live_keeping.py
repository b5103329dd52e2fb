"""An explorer keeps what it was made with, whatever the notebook does afterwards."""

import gc
import tracemalloc
import weakref

import ipywidgets
import matplotlib
import numpy as np
import pytest

from logreg_lib import explore

# What the notebook defines, an expression that gives 6 at a = 3, and what it does later.
CASES = {
    "assigned": ("k = 2", "k * a", "k = 9"),
    "deleted": ("k = 2", "k * a", "del k"),
    "changed in place": ("k = np.array([2])", "k[0] * a", "k *= 2"),
    "nested": ("k = {'a': [np.array([2])]}", "k['a'][0][0] * a", "k['a'][0][0] = 0"),
    "helper redefined": ("def f(a): return 2 * a", "f(a)", "def f(a): return 0"),
    "helper's variable": ("k = [2]\ndef f(a): return k[0] * a", "f(a)", "k[0] = 0"),
    "helper in a dict": ("k = [2]\nfs = {0: lambda a: k[0] * a}", "fs[0](a)", "k[0] = 0"),
    "comprehension": ("k = [2]", "sum(k[0] for _ in range(a))", "k[0] = 0"),
    "default": ("k = [2]\ndef f(a, k=k): return k[0] * a", "f(a)", "k[0] = 0"),
    "closure": ("k = [2]\nf = (lambda k: lambda a: k[0] * a)(k)", "f(a)", "k[0] = 0"),
    "partial": ("k = np.array([2])\nf = partial(np.dot, k)", "f([a])", "k[0] = 0"),
    "cached": ("k = 2\n@cache\ndef f(a): return a and k + f(a - 1)", "f(a)", "k = 0"),
    "vectorized": ("k = 2\nf = np.vectorize(lambda a: k * a)", "f(a)", "k = 0"),
    "decorated": ("k = 2\n@np.errstate(all='ignore')\ndef f(a): return k * a", "f(a)", "k = 0"),
    "builtin hidden": ("", "sum([a, a])", "sum = 0"),
    "module hidden": ("", "np.sum([a, a])", "np = 0"),
    "table": ("t = pd.DataFrame({'k': [2]})", "t.k[0] * a", "t.loc[0, 'k'] = 0"),
    "eval": ("k = 2", "eval('k') * a", "k = 0"),
    "beside a file": ("k = [2, open(os.devnull)]", "k[0] * a", "k[0] = 0; k[1].close()"),
    "class": (
        "k = 1\n"
        "class A:\n  def f(self, a): return k * a\n"
        "class B(A):\n  times = [2]\n"
        "  @property\n  def g(self): return self.times[0]\n"
        "  def f(self, a): return self.g * super().f(a)\n"
        "b = B()",
        "b.f(a)",
        "k = 0; B.times[0] = 5; assert b.f(1) == 0",
    ),
    "dataclass": (
        "@dataclass(slots=True)\nclass M:\n  k: int\nm = M(2)",
        "replace(m).k * a",
        "m.k = 0",
    ),
    "named tuple": ("m = namedtuple('M', 'k')([2])", "m.k[0] * a", "m.k[0] = 0"),
    "query": ("k = 1\nt = pd.DataFrame({'a': [1, 2, 3]})", "len(t.query('a > @k')) * a", "k = 9"),
    "generic": (
        "T = TypeVar('T')\nk = 2\n"
        "class Box(Generic[T]):\n  def f(self, a): return k * a\n"
        "class Crate(Box[int]): pass\nb = Crate()",
        "isinstance(b, Box) * Box[int]().f(1) * b.f(a) // 2",
        "k = 0",
    ),
    "abstract": (
        "k = 2\nclass Oops(Exception): pass\n"
        "class Base(ABC):\n  @abstractmethod\n  def f(self): ...\n"
        "class Model(Base):\n  def f(self): raise Oops(k)\n"
        "def caught(m):\n  try: m.f()\n  except Oops as e: return e.args[0]\n"
        "m = Model()",
        "caught(m) * a * isinstance(m, Base) * inspect.isabstract(Base)",
        "k = 0",
    ),
    "enum": (
        "k = 2\n@dataclass(frozen=True)\nclass P:\n  x: int\n"
        "class Way(Enum):\n  UP = 1\n  DOWN = 2\n  def step(self): return P(k)\n"
        "way, sizes = Way.UP, {Way.UP: 1}",
        "(way is Way.UP is Way(1) is Way['UP'] and way.step() == P(2)) * len(Way) * sizes[way] * a",
        "k = 0",
    ),
    "mixed enums": (
        "N = IntEnum('N', 'ONE TWO')\nS = StrEnum('S', 'A B')\nF = Flag('F', 'R W')\nf = F.R | F.W",
        "N.TWO * a * (S.A == 'a' and f == F.W | F.R and F.R in f)",
        "N = 0",
    ),
    "protocol": (
        "@runtime_checkable\nclass P(Protocol):\n  def f(self): ...\n"
        "class A(NamedTuple):\n  k: list\n  def f(self): return self.k[0]\nm = A([2])",
        "isinstance(m, P) * m.f() * a",
        "m.k[0] = 0",
    ),
    "subclass hook": (
        "seen = []\nclass A:\n  def __init_subclass__(cls, *, size): seen.append(size)\n"
        "class B(A, size=2): pass",
        "bool(B()) * sum(seen) * a",
        "seen.clear()",
    ),
    "estimator": (
        "from sklearn.linear_model import LinearRegression\n"
        "class Mine(LinearRegression): pass\nm = Mine().fit([[1], [2]], [2, 4])",
        "round(m.predict([[a]])[0])",
        "m.fit([[1], [2]], [0, 0])",
    ),
    "dispatch": (
        "class A: pass\n@singledispatch\ndef f(x): return 0\nf.register(A, lambda x: k)\nk = 2",
        "f(A()) * a",
        "k = 0",
    ),
    "fitted elsewhere": (
        "import statsmodels.formula.api as smf\ndef f(x): return x\n"
        "m = smf.ols('y ~ f(x)', pd.DataFrame({'x': [1, 2, 4], 'y': [2, 4, 8]})).fit()",
        "round(m.predict(pd.DataFrame({'x': [a]}))[0])",
        "m = None",
    ),
}
IMPORTS = """
import inspect, os, numpy as np, pandas as pd
from collections import namedtuple
from dataclasses import dataclass, replace
from abc import ABC, abstractmethod
from enum import Enum, Flag, IntEnum, StrEnum
from functools import cache, partial, singledispatch
from typing import Generic, NamedTuple, Protocol, TypeVar, runtime_checkable
"""


def notebook_with(before, expression):
    notebook = {"__name__": "__main__"}
    exec(f"{IMPORTS}{before}\ndef draw(ax, a): return str({expression})", notebook)
    return notebook


@pytest.mark.parametrize(("before", "expression", "after"), CASES.values(), ids=CASES)
def test_later_cells_change_nothing(before, expression, after):
    notebook = notebook_with(before, expression)
    assert notebook["draw"](None, 3) == "6"
    explorer = explore(notebook["draw"], figsize=(2, 2), a=(0, 3))
    exec(after, notebook)
    explorer.set(a=3)
    assert explorer.readout == "6"


def test_options_are_kept_and_can_still_be_set():
    first, second = np.array([1]), np.array([2])
    explorer = explore(lambda ax, data: str(data), data={"first": first, "second": second})
    second *= 5
    explorer.set(data=second)
    assert explorer.readout == "[2]" and explorer.values["data"] is second


def test_a_later_style_changes_nothing():
    explorer = explore(lambda ax, a: ax.plot([0, a]), a=(0, 2))
    before = explorer.png()
    with matplotlib.rc_context({"lines.linewidth": 9, "axes.formatter.limits": (0, 0)}):
        explorer.set(a=2)
        explorer.set(a=1)
        assert explorer.png() == before


@pytest.mark.parametrize(
    ("before", "expression"),
    [
        ("from numpy.random import normal", "(np.random.seed(0), normal())"),
        ("import random\nfrom random import gauss", "(random.seed(0), gauss())"),
        ("from scipy.stats import norm\nbell = norm(2)", "(np.random.seed(0), bell.rvs())"),
        ("from matplotlib import rcParams\nimport matplotlib", "rcParams is matplotlib.rcParams"),
        ("gap = [pd.NA, object()]\nmark = gap[1]", "(gap[0] is pd.NA, gap[1] is mark)"),
        (
            "from logreg_lib import add_intercept, fit\n"
            "t = pd.DataFrame({'a': [1, 2, 3, 4, 5, 6], 'b': [9, 1, 4, 7, 3, 3]})\n"
            "result = fit(add_intercept(t), [0, 0, 1, 0, 1, 1], 1)\n"
            "swapped = add_intercept(t[['b', 'a']])",
            "result.predict_proba(swapped)",
        ),
    ],
)
def test_draw_gives_what_a_cell_gives(before, expression):
    draw = notebook_with(before, expression)["draw"]
    explorer = explore(draw, figsize=(2, 2), a=(0, 3))
    explorer.set(a=3)
    assert explorer.readout == draw(None, 3)


@pytest.mark.parametrize("menu", [list, ipywidgets.Dropdown, ipywidgets.ToggleButtons])
def test_an_option_is_the_one_that_draw_compares_it_with(menu):
    notebook = notebook_with("Way = Enum('Way', 'UP DOWN')", "a is Way.DOWN")
    ways = list(notebook["Way"])
    explorer = explore(notebook["draw"], a=ways if menu is list else menu(options=ways))
    explorer.set(a=ways[1])
    assert explorer.readout == "True" and explorer.values["a"] is ways[1]


def test_what_draw_does_not_read_is_not_kept():
    notebook = notebook_with("big = np.ones(9)", "'big'")
    explorer, big = explore(notebook["draw"], a=(0, 3)), weakref.ref(notebook["big"])
    del notebook["big"]
    gc.collect()
    assert big() is None and explorer.readout == "big"


@pytest.mark.parametrize("form", ["{}", "{}[::-1]", "pd.DataFrame({})"])
def test_what_draw_reads_is_copied_once(form):
    make = form.format("np.ones((5_000_000, 2))")
    notebook = notebook_with(f"big = {make}\ndef size(): return len(big)", "len(big) + size()")
    tracemalloc.start()
    explore(notebook["draw"], figsize=(2, 2), a=(0, 3))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert 80e6 < peak < 1.2 * 80e6
