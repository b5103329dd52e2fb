"""Lesson 12: odds against risk, pooled against split, interactions, and residuals."""

from collections.abc import Mapping, Sequence
from string import ascii_uppercase as LETTERS
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from .. import plots
from ..features import add_intercept
from ..formatting import number
from ..inputs.alignment import check_same_rows
from ..inputs.arrays import Floats, Ints, as_weights
from ..live import Choice, Drag, Explorer, Slider, Toggle, make_explorer
from ..model import log_loss, log_odds, sigmoid
from ..solver.fitting import fit
from ..solver.results import Fit
from .formulas import Formula, call, defined, values_of
from .ranges import limits, round_step
from .scenes import BAR, WIDE_PAIR, Data, Names, area_key, label_panel, show_area

# Groups are not classes, so they take neither red nor blue. They differ by marker and line too.
GROUP_COLORS, GROUP_MARKERS, GROUP_LINES = (plots.GOLD, plots.INK), ("D", "s"), ("--", "-")


def odds_against_risk(with_effect: Formula, odds_ratio: float) -> Explorer:
    """Where `with_effect(baseline, odds_ratio)` takes a probability, and the two ratios."""
    if not 0.01 <= odds_ratio <= 100:
        raise ValueError(f"This picture takes an odds ratio from 0.01 to 100, not {odds_ratio}.")
    scores = np.linspace(-7.5, 7.5, 100)
    most = 1.1 * max(odds_ratio, 1)

    def scene(axes: list[Axes]) -> None:
        curve, ratios = axes
        plots.curve(curve, scores, 100 * sigmoid(scores))
        plots.key(curve, "baseline", plots.PURPLE, marker="o", linestyle="")
        plots.key(curve, "with the effect", plots.INK, marker="o", linestyle="")
        label_panel(curve, "log-odds", "probability (%)", (-7.5, 7.5), (-4, 104))
        plots.level(ratios, 1, plots.INK, zorder=3)
        plots.frame(ratios, "", "times as large", (-0.6, 1.6), (0, most))
        ratios.set_xticks([0, 1], ["odds", "risk"])

    def draw(axes: list[Axes], baseline: float) -> str:
        curve, ratios = axes
        before = baseline / 100
        after = float(defined(values_of(with_effect, before, odds_ratio, count=1))[0])
        change = f"{before:.1%} becomes {number(after, '.1%')}"
        plots.spot(curve, float(log_odds(before)), baseline)
        plots.bars(ratios, [1], [after / before], plots.PURPLE, width=30)
        if not 0 < after < 1:
            return f"{change}, which has no odds.\nA probability must stay between 0% and 100%."
        start, end = log_odds([before, after])
        plots.curve(curve, [start, end], [baseline] * 2, plots.GRAY, **BAR)
        plots.stems(curve, end, baseline, 100 * after, plots.PURPLE, **BAR)
        plots.spot(curve, end, 100 * after, plots.INK)
        plots.bars(ratios, [0], [np.exp(end - start)], plots.GRAY, width=30)
        return (
            f"{change}, a change of {number(100 * (after - before), '.1f')} points.\n"
            f"Odds ratio: {np.exp(end - start):.2f}. Risk ratio: {after / before:.2f}."
        )

    return make_explorer(
        draw,
        scene,
        figsize=(7, 3.8),
        panels="AAB",
        description="On the left, a step of fixed width along the sigmoid, from a baseline "
        "probability to a new one. On the right, bars for the odds ratio and the risk ratio.",
        baseline=Slider(0.5, 99, 0.5, 0.5, "baseline (%)"),
        drag=Drag(y="baseline"),
    )


def pooled_or_split(
    features: Formula,
    x: ArrayLike,
    y: ArrayLike,
    counts: ArrayLike,
    names: Names | None = None,
    groups: Sequence[str] = ("group 0", "group 1"),
) -> Explorer:
    """Two groups compared overall, and by a fit on `features(group, stratum)`.

    x has a column of 0 and 1 for the group, and one of numbers for the strata, which are shown
    in order as A, B, C, …
    """
    check_same_rows(x=x, y=y, counts=counts)
    data = _grouped(x, y, names, column=0)
    group, (values, stratum) = data.x[:, 0], np.unique(data.x[:, 1], return_inverse=True)
    weights, strata = as_weights(counts, len(data.y)), len(values)
    cell = group.astype(int) * strata + stratum
    sizes = np.bincount(cell, weights, 2 * strata).reshape(2, strata)
    if strata > 26 or not sizes.all():
        raise ValueError("This picture needs both groups in each stratum, and at most 26 strata.")
    rates = np.bincount(cell, weights * data.y).reshape(2, strata) / sizes
    shares = sizes / sizes.sum(axis=1, keepdims=True)

    pooled = _odds_ratio(fit(add_intercept(group), data.y, weights=weights), np.array([[0, 1]]))
    # How a row of X changes from group 0 to group 1, in each stratum, whatever its columns are.
    contrasts = call(features, np.ones(strata), values) - features(np.zeros(strata), values)
    within = _odds_ratio(fit(features(group, data.x[:, 1]), data.y, weights=weights), contrasts)

    def scene(ax: Axes) -> None:
        for k, name in enumerate(groups):
            plots.key(ax, name, GROUP_COLORS[k], marker=GROUP_MARKERS[k], linestyle="")
        ylabel = f"% {data.classes[1]}"
        label_panel(ax, data.features[1], ylabel, (-2.1, strata - 0.4), (0, 100))
        ax.set_xticks([-1.3, *range(strata)], ["all", *LETTERS[:strata]])
        plots.cut(ax, -0.6, plots.GRAY, linewidth=0.8)

    def draw(ax: Axes, split: bool, moved: float) -> str:
        mix = np.array([shares[0] + moved / 100 * (shares[1] - shares[0]), shares[1]])
        overall = (mix * rates).sum(axis=1)
        shown = slice(None if split else 1)
        for k, side in enumerate([-0.17, 0.17]):
            places = np.r_[-1.3 + 1.5 * side, np.arange(strata) + side]
            heights, areas = 100 * np.r_[overall[k], rates[k]], 380 * np.r_[1, mix[k]]
            # A diamond and a square of one size have the same area.
            look: dict[str, Any] = {"marker": GROUP_MARKERS[k], "linewidths": 0}
            ax.scatter(places[shown], heights[shown], areas[shown], GROUP_COLORS[k], **look)

        ratio = f"it would be {np.exp(np.diff(log_odds(overall))[0]):.2f}" if moved else pooled
        first = f"Odds ratio of {groups[1]} to {groups[0]}, all together: {ratio}."
        if not split:
            return f"{first}\nThe {data.features[1]} is ignored.\nSplit to see the largest groups."
        second = f"With the new columns{', in the real data' if moved else ''}: {within}."
        largest = (
            f"{name} in {LETTERS[k]} ({rates[g, k]:.0%} {data.classes[1]})"
            for g, (name, k) in enumerate(zip(groups, mix.argmax(axis=1)))
        )
        return f"{first}\n{second}\nThe largest groups: {', '.join(largest)}."

    return make_explorer(
        draw,
        scene,
        description="The share with y = 1 in each of two groups, overall and, once split, in "
        "each stratum. There a mark's area shows how much of its group it holds.",
        split=Toggle(False, f"split by {data.features[1]}"),
        moved=Slider(0, 100, 0, 2, f"move the {groups[0]} (%)"),
    )


def interaction(
    features: Formula,
    x: ArrayLike,
    y: ArrayLike,
    names: Names | None = None,
    groups: Sequence[str] = ("group 0", "group 1"),
) -> Explorer:
    """A curve for each group from `features(x, group)`, as its last column gains weight."""
    data = _grouped(x, y, names, column=1)
    X, line = call(features, *data.x.T), np.linspace(data.x[:, 0].min(), data.x[:, 0].max(), 40)
    line_Xs = [features(line, np.full(len(line), float(k))) for k in (0, 1)]
    without, full = np.append(fit(X[:, :-1], data.y).theta, 0), fit(X, data.y)
    best, error = full.theta[-1], full.standard_errors[-1]
    # As the last weight moves, the others keep to the straight line through the two fits.
    follow = (full.theta - without) / best
    unit = round_step(max(abs(best), error), 20)
    end = round(unit * np.ceil(1.5 * max(abs(best), error) / unit), 12)
    reached = [line_X @ (without + w * follow) for line_X in line_Xs for w in (-end, end)]

    def deviance(theta: Floats) -> float:
        return 2 * float(log_loss(X @ theta, data.y).sum())

    def scene(axes: list[Axes]) -> None:
        scores, chances = axes
        for k, name in enumerate(groups):
            plots.key(scores, name, GROUP_COLORS[k], linestyle=GROUP_LINES[k])
        label_panel(scores, data.features[0], "log-odds", data.limits[0], limits(reached, 0))
        ylabel = f"P({data.classes[1]})"
        plots.frame(chances, data.features[0], ylabel, data.limits[0], (0, 1))

    def draw(axes: list[Axes], weight: float, observed: bool) -> str:
        theta = without + weight * follow
        for k, line_X in enumerate(line_Xs):
            z, color, dashes = line_X @ theta, GROUP_COLORS[k], GROUP_LINES[k]
            plots.curve(axes[0], line, z, color, linestyle=dashes)
            plots.curve(axes[1], line, sigmoid(z), color, linestyle=dashes)
            if observed:
                axes[1].plot(*binned[k], GROUP_MARKERS[k], color=color, markersize=4)
        gain = deviance(without) - deviance(theta)
        change = f"{abs(gain):.1f} {'less' if gain > 0 else 'more'} than with a last weight of 0"
        return (
            f"θ = [{', '.join(number(value, '.3f') for value in theta)}]\n"
            f"Deviance: {deviance(theta):.1f}{f', which is {change}' if weight else ''}."
        )

    members = [data.x[:, 1] == k for k in (0, 1)]
    binned = [_bins(data.x[rows, 0], [data.y[rows]], 10)[0] for rows in members]
    return make_explorer(
        draw,
        scene,
        **WIDE_PAIR,
        description="For each of two groups, the model's log-odds on the left and its "
        "probability on the right, where marks can show the shares that were observed.",
        weight=Slider(-end, end, 0.0, unit, "last weight"),
        observed=Toggle(False, "show the data"),
        presets={"fit it": {"weight": best}},
    )


def binned_residuals(
    features: Formula,
    shapes: Mapping[str, Formula],
    x: ArrayLike,
    y: ArrayLike,
    names: Names | None = None,
) -> Explorer:
    """The mean of y − h along x₂, for a fit on `features(x₁, shape(x₂))` with each shape."""
    data = Data(x, y, names, features=2)
    other, along = data.x.T
    designs = {
        name: call(features, other, call(shape, along.copy())) for name, shape in shapes.items()
    }
    results = {name: fit(X, data.y) for name, X in designs.items()}
    fitted = {name: results[name].predict_proba(X) for name, X in designs.items()}
    most = max(4, min(15, len(along) // 10))

    def summary(name: str, bins: int) -> Floats:
        """Rows of x₂, the observed share, the mean h, and twice the standard error of their gap."""
        h = fitted[name]
        (places, seen, said, variance), sizes = _bins(along, [data.y, h, h * (1 - h)], bins)
        return np.array([places, seen, said, 2 * np.sqrt(variance / sizes)])

    summaries = {(n, b): summary(n, b) for n in shapes for b in range(3, most + 1)}
    places, seen, said, reach = np.hstack([summaries[n, b] for n in shapes for b in (3, most)])
    widest = limits(np.abs([*(seen - said), *reach]), 0.1)[1]

    def scene(axes: list[Axes]) -> None:
        shares, gaps = axes
        plots.key(shares, "observed", plots.PURPLE, marker="o", markersize=4, linestyle="")
        plots.key(shares, "model")
        ylabel = f"share {data.classes[1]}"
        label_panel(shares, data.features[1], ylabel, limits(places), limits([*seen, *said]))
        area_key(gaps, "range of luck")
        plots.level(gaps, 0, plots.INK)
        label_panel(gaps, data.features[1], "mean of y − h", limits(places), (-widest, widest))

    def draw(axes: list[Axes], shape: str, bins: int) -> str:
        shares, gaps = axes
        places, seen, said, reach = summaries[shape, bins]
        plots.curve(shares, places, said)
        shares.plot(places, seen, "o", color=plots.PURPLE, markersize=4)
        show_area(gaps, places, reach, -reach)
        gap = seen - said
        gaps.plot(places, gap, "o", color=plots.PURPLE, markersize=4)
        outside = np.abs(gap) > reach
        plots.rings(gaps, places[outside], gap[outside], size=10)
        return (
            f"Bins outside the band: {outside.sum()} of {len(places)}. "
            f"Deviance: {results[shape].deviance:.1f}."
        )

    return make_explorer(
        draw,
        scene,
        **WIDE_PAIR,
        description="On the left, the observed share and the model's mean h in bins along one "
        "feature. On the right, their difference, in a gray band that luck would stay within.",
        shape=Choice(list(shapes), label=data.features[1]),
        bins=Slider(3, most, min(10, most)),
    )


def _grouped(x: ArrayLike, y: ArrayLike, names: Names | None, column: int) -> Data:
    data = Data(x, y, names, features=2)
    if set(data.x[:, column]) != {0, 1}:
        raise ValueError(f"{data.features[column]} must mark two groups, as 0 and 1.")
    return data


def _odds_ratio(result: Fit, contrasts: Floats) -> str:
    """The factor on the odds when a row of X changes by each of `contrasts`."""
    effects = contrasts @ result.theta
    if np.ptp(effects) > 1e-9:
        return f"it varies from {np.exp(effects.min()):.2f} to {np.exp(effects.max()):.2f}"
    reach = 1.96 * np.sqrt(contrasts[0] @ result.covariance @ contrasts[0])
    ratio, low, high = np.exp(effects[0] + np.array([0, -reach, reach]))
    return f"{ratio:.2f} ({low:.2f} to {high:.2f})"


def _bins(along: Floats, columns: Sequence[ArrayLike], count: int) -> tuple[Floats, Ints]:
    """The means of `along` and of each column, in `count` bins of `along`, and each bin's size.

    The bins are about equally full, and equal values stay together.
    """
    table = np.array([along, *columns], dtype=float)[:, np.argsort(along, kind="stable")]
    firsts = table[0, np.arange(count) * len(along) // count]
    starts = np.unique(np.searchsorted(table[0], firsts))
    sizes = np.diff([*starts, len(along)])
    return np.add.reduceat(table, starts, axis=1) / sizes, sizes
