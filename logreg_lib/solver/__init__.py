"""The quick way to the best θ, and what can be said of it. Start reading at `fitting`."""

from .fitting import fit, fit_line, fit_one_vs_rest, fit_softmax
from .inference import LikelihoodRatioTest, likelihood_ratio_test
from .results import Fit, FitWarning, MulticlassFit

__all__ = [
    "Fit",
    "FitWarning",
    "LikelihoodRatioTest",
    "MulticlassFit",
    "fit",
    "fit_line",
    "fit_one_vs_rest",
    "fit_softmax",
    "likelihood_ratio_test",
]
