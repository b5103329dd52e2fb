"""Lesson 11: how far off a fit may be, by repeated studies, the bootstrap and a band around h."""

import math
from hashlib import sha256
from typing import Any, NamedTuple

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from .. import plots
from ..features import add_intercept, polynomial_features
from ..formatting import number
from ..inputs.arrays import Floats, as_finite
from ..live import Drag, Explorer, Slider, Toggle, make_explorer
from ..live.editing import is_changed, label_of
from ..model import sigmoid
from ..solver.fitting import fit
from ..solver.results import Fit
from .cuts import show_sigmoid
from .formulas import Formula, call, defined
from .ranges import limits, round_step
from .scenes import (
    BAR,
    WIDE_PAIR,
    Data,
    Names,
    area_key,
    label_panel,
    show_area,
    show_curves,
    strip,
)

SMALLEST, LARGEST = 100, 1600  # sample sizes
SEED = 4  # Its counts are typical. With some seeds only 1 of the first 100 intervals misses.
SIGNIFICANT = 0.05
FEWEST_RESAMPLES = 40  # With fewer, 2.5% of them is not even one.
PALE = "#b4b4b4"


def fan_of_fits(study: Formula, truth: ArrayLike, names: Names | None = None) -> Explorer:
    """Fit many samples from `study(theta, m, rng)`, and see how θ₁ varies among them."""
    world = _World(study, truth, names, count=400)
    prepared = [world.fits(m) for m in _sizes(ratio=16 if is_changed(study) else 2)]
    edges = np.linspace(*limits(np.concatenate([fits.slopes for fits in prepared]), 0), 41)
    tallest = max(np.histogram(fits.slopes, edges)[0].max() for fits in prepared)
    line = world.data.line(30)

    def scene(axes: list[Axes]) -> None:
        curves, spread = axes
        plots.key(curves, "20 fits", plots.PURPLE, linewidth=1)
        show_sigmoid(curves, line, world.truth, label="the truth", zorder=3)
        label_panel(curves, world.data.features[0], "h", world.data.limits[0], (-0.03, 1.03))
        plots.key(spread, "true θ₁")
        plots.cut(spread, world.truth[1], plots.INK, zorder=3)
        _histogram_scene(spread, "studies", edges, 1.15 * tallest)

    def draw(axes: list[Axes], m: float) -> str:
        fits = world.fits(round(m))
        heights = sigmoid(fits.thetas[:20] @ add_intercept(line).T)
        show_curves(axes[0], line, heights, plots.PURPLE, linewidth=0.7)
        _histogram(axes[1], np.histogram(fits.slopes, edges)[0], edges, plots.PURPLE)
        return (
            f"Across {len(fits.slopes)} studies, the standard deviation of θ₁ is "
            f"{_digits(fits.slopes.std())}.{fits.note}\n"
            f"A typical study, from its own data, reports a standard error of "
            f"{_digits(np.median(fits.errors))}."
        )

    return make_explorer(
        draw,
        scene,
        **WIDE_PAIR,
        description="On the left, the true curve in a fan of curves fitted to 20 simulated "
        "studies. On the right, a histogram of the fitted θ₁ of many such studies.",
        m=_size_slider(ratio=2),
    )


def interval_misses(interval: Formula, study: Formula, truth: ArrayLike) -> Explorer:
    """`interval(estimate, standard_error)` for θ₁ in each of many studies, against the truth."""
    world = _World(study, truth, None, count=400)
    slope = world.truth[1]
    prepared = {m: world.fits(m).each(interval) for m in _sizes(ratio=4)}
    span = limits([slope, *np.quantile(prepared[SMALLEST], [0.005, 0.99])])

    def scene(ax: Axes) -> None:
        plots.key(ax, "true θ₁")
        plots.key(ax, "holds it", PALE)
        plots.key(ax, "misses it", plots.PURPLE, marker="o", markersize=5)
        plots.level(ax, slope, plots.INK, linestyle="-", zorder=3)
        label_panel(ax, "study", "interval for θ₁", (0, 101), span)

    def draw(ax: Axes, m: float, studies: int) -> str:
        fits = world.fits(round(m))
        low, high = (prepared[round(m)] if round(m) in prepared else fits.each(interval)).T
        missed = (slope < low) | (high < slope)
        place = np.arange(1, len(low) + 1)
        shown = place <= studies
        for chosen, color in [(shown & ~missed, PALE), (shown & missed, plots.PURPLE)]:
            plots.stems(ax, place[chosen], low[chosen], high[chosen], color, linewidth=1.6)
        marked = shown & missed
        ax.plot(place[marked], (low + high)[marked] / 2, "o", color=plots.PURPLE, markersize=5)
        first = f"Misses: {marked.sum()} of {shown.sum()}."
        width = f"Typical width: {_digits(np.median(high - low))}."
        if studies < 100:
            return f"{first} {width}\nSlide on to 100 studies."
        overall = f"In all {len(low)} studies that were run, {missed.mean():.1%} miss."
        return f"{first} {width}\n{overall}{fits.note}"

    return make_explorer(
        draw,
        scene,
        description="A vertical interval for θ₁ from each simulated study, across a level line "
        "at the true θ₁. Intervals that miss the line are purple, with a dot.",
        studies=Slider(1, 100, 20, play=True),
        m=_size_slider(ratio=4),
        drag=Drag(x="studies"),
    )


def p_values(p_value: Formula, study: Formula, truth: ArrayLike) -> Explorer:
    """`p_value(estimate, standard_error)` in many studies, as the true θ₁ grows from 0."""
    world = _World(study, truth, None, count=200)
    unit = round_step(abs(world.truth[1]) or 1 / world.data.x.std(), 10)
    effects = [round(k * unit, 12) for k in range(4)]
    prepared = [world.fits(m, slope) for m in _sizes(ratio=4) for slope in effects]
    span = limits(np.concatenate([fits.slopes for fits in prepared]), 0.02)
    edges = np.linspace(0, 1, round(1 / SIGNIFICANT) + 1)

    def scene(axes: list[Axes]) -> None:
        estimates, shares = axes
        plots.key(estimates, "true θ₁")
        plots.key(estimates, "p < 0.05", plots.PURPLE, marker="o", markersize=4, linestyle="")
        plots.level(estimates, 0)
        label_panel(estimates, "study", "fitted θ₁", (-3, world.count + 3), span)
        plots.frame(shares, "p-value", "% of studies", (0, 1), (0, 102))

    def draw(axes: list[Axes], effect: float, m: float) -> str:
        fits = world.fits(round(m), effect)
        p = fits.each(p_value)
        small, place = p < SIGNIFICANT, np.arange(len(p))
        axes[0].plot(place[~small], fits.slopes[~small], "o", color=PALE, markersize=2.5)
        axes[0].plot(place[small], fits.slopes[small], "o", color=plots.PURPLE, markersize=4)
        plots.level(axes[0], effect, plots.INK, linestyle="-", linewidth=2)
        shares = 100 * np.histogram(p, edges)[0] / len(p)
        _histogram(axes[1], shares[1:], edges[1:], PALE)
        _histogram(axes[1], shares[:1], edges[:2], plots.PURPLE)
        count = f"p < 0.05 in {small.sum()} of {len(p)} studies ({small.mean():.1%}).{fits.note}"
        if not small.any():
            return f"{count}\nNo study is significant."
        size = _digits(np.abs(fits.slopes[small]).mean())
        return f"{count}\nIn those, the fitted θ₁ is {size} from zero on average."

    return make_explorer(
        draw,
        scene,
        **WIDE_PAIR,
        description="On the left, the fitted θ₁ of many simulated studies, purple where p is "
        "below 0.05. On the right, a histogram of their p-values.",
        effect=Slider(0.0, effects[-1], 0.0, unit, "true θ₁"),
        m=_size_slider(ratio=4),
    )


def bootstrap(
    resample: Formula, x: ArrayLike, y: ArrayLike, names: Names | None = None
) -> Explorer:
    """Refit on many of `resample(x, y, rng)`, and compare their θ₁ with the Wald interval."""
    data, rng, count = Data(x, y, names, features=1), np.random.default_rng(0), 400
    original = fit(add_intercept(data.x), data.y)
    wald = original.intervals()[1]
    samples = [call(resample, data.x.copy(), data.y.copy(), rng) for _ in range(count)]
    results = [_fit_if_possible(*sample) for sample in samples]
    thetas = np.array([result.theta if result else [np.nan, np.nan] for result in results])
    settles = np.array([bool(result and result.converged) for result in results])
    # A separable sample's θ₁ grows without end, so it ranks beyond all others.
    slopes = np.where(settles, thetas[:, 1], np.copysign(np.inf, thetas[:, 1]))
    slopes[np.isnan(thetas[:, 1])] = np.nan

    left, right = limits([*slopes[settles], *wald], 0.1)
    edges, line = np.linspace(left, right, 41), data.line(60)
    tallest = max(np.histogram(slopes[settles], edges)[0].max(), np.isinf(slopes).sum(), 1)

    def scene(axes: list[Axes]) -> None:
        sample, spread = axes
        show_sigmoid(sample, line, np.asarray(original.theta), label="the data's fit")
        plots.key(sample, "resample", plots.PURPLE)
        label_panel(sample, data.features[0], "h", data.limits[0], (-0.3, 1.3), yticks=[0, 0.5, 1])
        plots.curve(spread, wald, [1.25 * tallest] * 2, label="Wald", **BAR)
        plots.key(spread, "bootstrap", plots.PURPLE, **BAR)
        _histogram_scene(spread, "resamples", edges, 1.35 * tallest)

    def draw(axes: list[Axes], resamples: int) -> str:
        sample, spread = axes
        last, so_far = resamples - 1, slopes[:resamples]
        _stacked_points(sample, *samples[last])
        if not np.isnan(slopes[last]):
            show_sigmoid(sample, line, thetas[last], plots.PURPLE)
        if settles[last]:
            plots.spot(spread, slopes[last], 0)
        _histogram(spread, np.histogram(so_far[np.isfinite(so_far)], edges)[0], edges, PALE)
        _histogram(spread, np.array([np.sum(so_far == -np.inf)]), edges[:2], plots.GOLD)
        _histogram(spread, np.array([np.sum(so_far == np.inf)]), edges[-2:], plots.GOLD)

        now = f"has θ₁ = {_digits(slopes[last])}" if settles[last] else "has no best θ"
        places, labels = map(np.asarray, samples[last])
        ranges = [
            f"y = {k} from {places[labels == k].min():.4g} to {places[labels == k].max():.4g}"
            for k in np.unique(labels)
        ]
        middle = f"needs {FEWEST_RESAMPLES} resamples"
        if resamples >= FEWEST_RESAMPLES:
            low, high = _middle_95(so_far)
            ends = np.clip([low, high], left, right)
            plots.curve(spread, ends, [1.13 * tallest] * 2, plots.PURPLE, **BAR)
            middle = _span(low, high)
        return (
            f"Resample {resamples} has {', and '.join(ranges)}.\n"
            f"It {now}. Resamples with no best θ so far: {np.sum(~settles[:resamples])}.\n"
            f"Wald: {_span(*wald)}. Bootstrap: {middle}."
        )

    return make_explorer(
        draw,
        scene,
        **WIDE_PAIR,
        description="On the left, one resample of the data and its fitted curve. On the right, "
        "a histogram of θ₁ over the resamples, under the Wald and bootstrap 95% intervals.",
        resamples=Slider(1, count, count, play=True),
    )


def confidence_band(
    band: Formula, x: ArrayLike, y: ArrayLike, names: Names | None = None, *, out_to: float
) -> Explorer:
    """`band(result, x)` around the fitted curve, uncovered by a slider that reaches `out_to`."""
    data = Data(x, y, names, features=1)
    seen = float(data.x.min()), float(data.x.max())
    first, last = min(seen[0], out_to), max(seen[1], out_to)
    data.limits[0] = limits([first, last], 0.02)
    line = np.linspace(first, last, 51)
    results = {degree: fit(polynomial_features(data.x, degree), data.y) for degree in (1, 2)}

    def curves(degree: int, places: ArrayLike) -> Floats:
        """Rows of (place, h, low, high), with the low and high by the likelihood too."""
        X, result = polynomial_features(places, degree), results[degree]
        ends = defined(np.array([call(band, result, row) for row in X], dtype=float))
        exact = result.probability_intervals(X, method="likelihood")
        return np.column_stack([X[:, 1], result.predict_proba(X), ends, exact])

    prepared = {degree: curves(degree, line) for degree in results}

    def scene(ax: Axes) -> None:
        plots.key(ax, "fit")
        area_key(ax, label_of(band, "Wald"))
        plots.key(ax, "likelihood", plots.GREEN, linestyle="--")
        strip(ax, data)

    def draw(ax: Axes, at: float, squared: bool) -> str:
        degree = 2 if squared else 1
        (here,) = curves(degree, [at])
        rows = prepared[degree][line >= at if out_to < data.x.mean() else line <= at]
        place, _, *ends = np.insert(rows, np.searchsorted(rows[:, 0], at), here, axis=0).T
        show_area(ax, place, ends[0], ends[1])
        show_curves(ax, place, ends[2:], plots.GREEN, linestyle="--")
        plots.curve(ax, line, prepared[degree][:, 1])
        plots.stems(ax, at, here[2], here[3], plots.PURPLE)
        plots.spot(ax, at, here[1])
        h, low, high, least, most = map(_probability, here[1:])
        gap = max(seen[0] - at, at - seen[1])
        where = f"{gap:.4g} away from the nearest data" if gap > 0 else "within the data's range"
        return (
            f"h is {h}. This is {where}.\n{label_of(band, 'Wald')}: {low} to {high}. "
            f"By the likelihood: {least} to {most}."
        )

    return make_explorer(
        draw,
        scene,
        description="The data and the fitted curve, inside two bands that show how unsure "
        "the curve is. They are drawn as far as the slider, which can leave the data.",
        at=Slider(
            first, last, float(np.median(data.x)), round_step(last - first, 50), "predict at"
        ),
        squared=Toggle(False, "add x² as a feature"),
        drag=Drag(x="at"),
    )


class _Fits(NamedTuple):
    thetas: Floats
    errors: Floats
    """The standard error of θ₁ that each study reports."""
    note: str
    """Says how many studies were left out, if any were."""

    @property
    def slopes(self) -> Floats:
        return self.thetas[:, 1]

    def each(self, formula: Formula) -> Floats:
        """`formula(estimate, standard_error)` for every study."""
        results = [call(formula, *pair) for pair in zip(self.slopes, self.errors)]
        return defined(np.array(results, float))


class _World:
    """A known θ, and the fits of `count` studies drawn from it."""

    def __init__(self, study: Formula, truth: ArrayLike, names: Names | None, count: int) -> None:
        self.truth, self.count = as_finite(truth, "truth"), count
        if self.truth.shape != (2,):
            raise ValueError(f"truth is [θ₀, θ₁], but it has shape {self.truth.shape}.")
        x, y = call(study, self.truth.copy(), LARGEST, np.random.default_rng(0))
        self.data = Data(x, y, names, features=1)
        self._study = study
        self._known: dict[tuple[int, float], _Fits] = {}

    def fits(self, m: int, slope: float | None = None) -> _Fits:
        """With another `slope`, the true curve turns about the mean of x."""
        slope = float(self.truth[1] if slope is None else slope)
        if (m, slope) not in self._known:
            turn = (slope - self.truth[1]) * np.array([-self.data.x.mean(), 1])
            self._known[m, slope] = self._run(self.truth + turn, m)
        return self._known[m, slope]

    def _run(self, theta: Floats, m: int) -> _Fits:
        rng = np.random.default_rng([SEED, m])
        samples = [self._study(theta.copy(), m, rng) for _ in range(self.count)]
        numbers = np.concatenate([np.ravel(part) for sample in samples for part in sample])
        if (key := sha256(numbers.tobytes()).digest()) not in _FITTED:
            _FITTED[key] = _fit_each(samples, m)
        return _FITTED[key]


# By a digest of their samples. Lesson 11's pictures share many, and few edits change them.
_FITTED: dict[bytes, _Fits] = {}


def _fit_each(samples: list[Any], m: int) -> _Fits:
    tried = [_fit_if_possible(*sample) for sample in samples]
    results = [result for result in tried if result and result.converged]
    if not results:
        raise ValueError(f"No study of {m} has a best θ: the classes must overlap.")
    left_out = len(samples) - len(results)
    return _Fits(
        np.array([result.theta for result in results]),
        np.array([result.standard_errors[1] for result in results]),
        f" {left_out} more had no best θ." if left_out else "",
    )


def _fit_if_possible(x: Any, y: Any) -> Fit | None:
    """None if the sample has only one class, or only one value of x."""
    if np.min(y) == np.max(y) or np.min(x) == np.max(x):
        return None
    return fit(add_intercept(x), y, warn=False)


def _sizes(ratio: int) -> list[int]:
    return [SMALLEST * ratio**k for k in range(round(math.log(LARGEST / SMALLEST, ratio)) + 1)]


def _size_slider(ratio: int) -> Slider:
    return Slider(SMALLEST, LARGEST, SMALLEST, math.log10(ratio), "study size m", log=True)


def _middle_95(slopes: Floats) -> tuple[float, float]:
    """A sample with no θ₁ at all could belong at either end, so it counts at both."""
    cut, unknown = int(0.025 * len(slopes)), np.isnan(slopes)
    low = np.sort(np.where(unknown, -np.inf, slopes))[cut]
    high = np.sort(np.where(unknown, np.inf, slopes))[-1 - cut]
    return low, high


def _histogram(ax: Axes, heights: Floats, edges: Floats, color: str) -> None:
    if heights.any():
        ax.fill(np.repeat(edges, 2), np.r_[0, np.repeat(heights, 2), 0], color=color, linewidth=0)


def _histogram_scene(ax: Axes, ylabel: str, edges: Floats, top: float) -> None:
    label_panel(ax, "fitted θ₁", ylabel, (edges[0], edges[-1]), (0, top))
    # A tiny θ₁ has long labels, which would run into one another.
    ax.locator_params("x", nbins=4)
    ax.ticklabel_format(axis="x", scilimits=(-2, 4))


def _stacked_points(ax: Axes, x: ArrayLike, y: ArrayLike) -> None:
    """Copies of a point pile up away from the curve, as far as there is room."""
    order = np.lexsort(np.array([x, y]))
    x, y = np.asarray(x)[order], np.asarray(y, dtype=int)[order]
    place = np.arange(len(y))
    is_first = np.r_[True, (np.diff(x) != 0) | (np.diff(y) != 0)]
    copies_before = place - np.maximum.accumulate(place * is_first)
    plots.points(ax, x, y + 0.05 * (2 * y - 1) * np.minimum(copies_before, 5), y)


def _digits(value: float) -> str:
    """Two decimals, or two digits where the value is too small for that."""
    return number(value, ".2g" if 1e-9 < abs(value) < 0.015 else ".2f")


def _span(low: float, high: float) -> str:
    if not np.isfinite(low):
        return f"{_digits(high)} or less" if np.isfinite(high) else "no limits"
    return f"{_digits(low)} to {_digits(high)}" if np.isfinite(high) else f"{_digits(low)} or more"


def _probability(h: float) -> str:
    if 0 <= h < 0.001:
        return "under 0.001"
    return "over 0.999" if 0.999 < h <= 1 else number(h, ".3f")
