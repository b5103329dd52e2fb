"""The library under the course. docs/library.md lists every name."""

from importlib import import_module
from typing import TYPE_CHECKING

from . import datasets
from .descent import gradient_descent
from .features import add_intercept, polynomial_features, polynomial_names, standardizer
from .geometry import describe_boundary, equation
from .metrics import calibration, confusion, precision_recall, roc
from .model import (
    cost,
    gradient,
    log_loss,
    log_odds,
    predict,
    predict_proba,
    score,
    sigmoid,
    softmax,
)
from .solver.fitting import fit, fit_line, fit_one_vs_rest, fit_softmax
from .solver.inference import likelihood_ratio_test
from .solver.results import FitWarning
from .splits import folds, split_counts, split_rows

# These are loaded on first use, so that the math needs neither matplotlib nor pandas.
# Editors read the first branch alone, so they see each signature, and no name that is not here.
if TYPE_CHECKING:
    from . import figures, plots
    from .exercises import check, pick, progress, reveal
    from .live import Choice, Drag, Points, Slider, Toggle, explore, picture
    from .tables import prepare, read_table, save_predictions
    from .workbench.chooser import choose_table
else:
    _LAZY = {
        "exercises": ["check", "pick", "progress", "reveal"],
        "live": ["Choice", "Drag", "Points", "Slider", "Toggle", "explore", "picture"],
        "tables": ["prepare", "read_table", "save_predictions"],
        "workbench.chooser": ["choose_table"],
    }

    def __getattr__(name: str) -> object:
        if name in ("figures", "plots"):
            return import_module(f".{name}", __name__)
        for module, names in _LAZY.items():
            if name in names:
                return getattr(import_module(f".{module}", __name__), name)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


__all__ = [
    "Choice",
    "Drag",
    "FitWarning",
    "Points",
    "Slider",
    "Toggle",
    "add_intercept",
    "calibration",
    "check",
    "choose_table",
    "confusion",
    "cost",
    "datasets",
    "describe_boundary",
    "equation",
    "explore",
    "figures",
    "fit",
    "fit_line",
    "fit_one_vs_rest",
    "fit_softmax",
    "folds",
    "gradient",
    "gradient_descent",
    "likelihood_ratio_test",
    "log_loss",
    "log_odds",
    "pick",
    "picture",
    "plots",
    "polynomial_features",
    "polynomial_names",
    "precision_recall",
    "predict",
    "predict_proba",
    "prepare",
    "progress",
    "read_table",
    "reveal",
    "roc",
    "save_predictions",
    "score",
    "sigmoid",
    "softmax",
    "split_counts",
    "split_rows",
    "standardizer",
]


def __dir__() -> list[str]:
    return __all__
