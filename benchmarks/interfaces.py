"""Imports, commands and public functions, small and large: python -m benchmarks.interfaces"""

import subprocess
import sys
import tempfile
import time
import timeit
from functools import partial
from pathlib import Path

import numpy as np

import logreg_lib as lib
from tools.browser import serve

ROWS = (137, 1_300_000)


def calls(m):
    rng = np.random.default_rng(m)
    x, theta = rng.lognormal(size=(m, 7)), rng.normal(size=8) / 4
    X, three = lib.add_intercept(x), rng.integers(3, size=m)
    h = lib.predict_proba(theta, X)
    y = rng.binomial(1, h)
    return {
        "add_intercept": partial(lib.add_intercept, x),
        "polynomial_features, degree 2": partial(lib.polynomial_features, x, 2),
        "standardizer, learn and apply": lambda: lib.standardizer(X)(X),
        "split_rows": partial(lib.split_rows, y),
        "sigmoid": partial(lib.sigmoid, h),
        "predict_proba": partial(lib.predict_proba, theta, X),
        "predict": partial(lib.predict, theta, X),
        "cost": partial(lib.cost, theta, X, y),
        "gradient": partial(lib.gradient, theta, X, y),
        "gradient_descent, 10 steps": partial(lib.gradient_descent, X, y, 0.1, 10),
        "fit_line": partial(lib.fit_line, X, y),
        "fit": partial(lib.fit, X, y),
        "fit, with its table": lambda: repr(lib.fit(X, y)),
        "fit_softmax, 3 classes": partial(lib.fit_softmax, X, three),
        "fit_one_vs_rest, 3 classes": partial(lib.fit_one_vs_rest, X, three),
        "confusion": partial(lib.confusion, y, h >= 0.5),
        "roc": partial(lib.roc, y, h),
        "precision_recall": partial(lib.precision_recall, y, h),
        "calibration": partial(lib.calibration, y, h),
    }


def best(action):
    return min(timeit.repeat(action, number=1, repeat=3))


def python(*arguments):
    subprocess.run([sys.executable, *arguments], check=True, capture_output=True)


def main():
    small, large = map(calls, ROWS)
    print(f"| 7 features | {ROWS[0]} rows, ms | {ROWS[1]:,} rows, ms |\n|---|---|---|")
    for name in small:
        print(f"| {name} | {1000 * best(small[name]):.2g} | {1000 * best(large[name]):.0f} |")

    print("\n| In a new process | Seconds |\n|---|---|")
    for statement in ["import logreg_lib", "from logreg_lib import explore"]:
        print(f"| `{statement}` | {best(partial(python, '-c', statement)):.2f} |")
    with tempfile.TemporaryDirectory() as folder:
        for command in ("copy", "export"):
            taken = best(partial(python, "-m", "logreg_cli", command, folder))
            print(f"| `logreg {command}` | {taken:.2f} |")
        for command in (["lab", folder], ["present", "4"]):
            began = time.monotonic()
            program = [sys.executable, "-m", "logreg_cli", *command, "--no-browser"]
            with serve(program, Path(folder)):
                print(
                    f"| `logreg {command[0]}`, until it listens | {time.monotonic() - began:.2f} |"
                )


if __name__ == "__main__":
    main()
