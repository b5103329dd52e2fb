"""Lessons 5 to 9: their formulas, what their prose says will happen, and other data."""

import re

import numpy as np
import pytest

import logreg_lib as lib
from logreg_lib import Slider, datasets, figures

from .lesson_runs import Lesson, after, read, shared_lesson, shows
from .views import send

pytestmark = [pytest.mark.usefixtures("host"), pytest.mark.filterwarnings("error")]


NUMBER = re.compile(r"\d+(?:\.\d+)?")


def quotes(text, explorer, *claims):
    """Each claim is a setting, and numbers that both the readout and the text give for it."""
    for values, *numbers in claims:
        shown = NUMBER.findall(read(explorer, **values))
        for number in numbers:
            assert number in shown and number in NUMBER.findall(text), shown


def test_the_lessons_formulas_are_the_librarys():
    rng = np.random.default_rng(0)
    X, y, theta = lib.add_intercept(rng.normal(size=(30, 2))), np.arange(30) % 2, rng.normal(size=3)
    h, z = lib.predict_proba(theta, X), rng.normal(size=(6, 3))
    five, six, seven, eight, nine = map(shared_lesson, range(5, 10))

    path = [np.zeros(3)]
    for _ in range(6):
        path.append(six["newton_step"](path[-1], X, y))
    counted = lib.confusion(y, h >= 0.5)
    rates = eight["rates"](
        counted.true_positives,
        counted.false_positives,
        counted.false_negatives,
        counted.true_negatives,
    )
    for ours, librarys in [
        (five["loss"](h, y), lib.log_loss(X @ theta, y)),
        (five["cost"](theta, X, y), lib.cost(theta, X, y)),
        (five["likelihood"](h, y), np.exp(-30 * lib.cost(theta, X, y))),
        (six["standardize"](X[:, 1]), lib.standardizer(X)(X)[:, 1]),
        (six["gradient"](theta, X, y), lib.gradient(theta, X, y)),
        (six["descend"](X, y, 0.5, 20), lib.gradient_descent(X, y, 0.5, 20).thetas),
        (path[-1], lib.fit(X, y).theta),
        (seven["penalty"](theta, 2, 30), lib.cost(theta, X, y, 2) - lib.cost(theta, X, y)),
        (seven["error"](theta, X, y), 1 - counted.accuracy),
        (list(rates.values()), [getattr(counted, name.replace(" ", "_")) for name in rates]),
        (
            eight["came_true"](eight["chances"], eight["is_spam"], 0.7, 0.8),
            lib.calibration(eight["is_spam"], eight["chances"]).observed[7],
        ),
        (nine["softmax"](z), lib.softmax(z)),
        (nine["separate"], lib.fit_one_vs_rest(nine["X"], nine["species"]).theta),
    ]:
        np.testing.assert_allclose(ours, librarys, atol=1e-7)


def test_lesson_5_claims():
    lesson = shared_lesson(5)
    quotes(
        lesson.text("loss-seen"),
        lesson.explorer("loss"),
        ({"h": 0.1}, "2.303"),
        ({"h": 0.001}, "6.908"),
    )

    shares = lesson.explorer("doubling")
    for cost in ["0.4735", "0.3751", "0.3302", "0.3953"]:
        quotes(lesson.text("doubling-why"), shares, ({}, cost, "2"))
        send(shares, {"preset": "double θ"})
    assert shares.values == {"theta0": -14.4, "theta1": 3.2}
    assert sorted(shows(shares, "1.78 at x = {} and 1.78 at x = {}.")) == [4, 5]

    landscape = lesson.explorer("landscape")
    lesson.states("landscape-try", "through θ = [-4.5, 1] and [-9, 2].")
    for theta in [(-4.5, 1), (-9, 2)]:
        lesson.states("landscape-seen", "stays near {} cm", after("at x =", landscape, theta))
        assert after("J =", landscape) < 0.36 < after("J =", landscape, theta0=theta[0] - 2)

    rivals = lesson.explorer("far-out")
    assert "squared error 0.0000,   log loss −0.0500" in read(rivals, theta0=-21)

    product = lesson.explorer("likelihood")
    send(product, {"preset": "lowest cost"})
    quotes(lesson.text("likelihood-why"), product, ({}, "0.0368"))
    assert sorted(shows(product, "0.31 at x = {} and 0.31 at x = {}.")) == [4, 5]
    assert after("L =", product, theta0=-9, theta1=2) < 0.0368
    assert after("/ m =", product) == after("log loss =", product)

    far = lesson.explorer("overflow")
    assert "is 36.04" in read(far, z=36.5) and "is ∞" in read(far, z=37)
    assert "is undefined" in read(far, z=40, y=1)


def test_lesson_5_follows_an_edited_loss():
    lesson = Lesson(5, "-y * np.log(h) - (1 - y) * np.log(1 - h)", "(h - y) ** 2")
    quotes(
        lesson.text("loss-seen"),
        shared_lesson(5).what_if("loss", "squared error"),
        ({"h": 0.1}, "0.810"),
        ({"h": 0.001}, "0.998"),
    )
    landscape = lesson.explorer("landscape")
    assert after("J =", landscape, theta0=0, theta1=0) == 0.25
    (lowest,) = [line for line in landscape.figure.axes[1].lines if line.get_marker() == "+"]
    X, y = lib.add_intercept(lesson["size"]), lesson["malignant"]
    assert lesson["cost"](lowest.get_xydata()[0], X, y) < lesson["cost"](lib.fit(X, y).theta, X, y)


def test_lesson_6_claims():
    lesson = shared_lesson(6)
    race = lesson.explorer("race")
    assert "You lead" in race.readout and "A tie" in read(race, theta0=0, theta1=0)
    steps = [({"step": 1}, "1.1258"), ({"step": 10}, "0.0790"), ({"step": 50}, "0.0052")]
    quotes(lesson.text("race-why"), race, *steps)
    assert "Descent leads" in race.readout
    quotes(lesson.text("line-why"), lesson.explorer("line"), ({"step": 200}, "0.361", "0.19"))

    rates = lesson.explorer("rate")
    quotes(lesson.text("rate-why"), rates, ({"rate": 1}, "0.3326", "1.6674"))
    assert after("rose in", rates, rate=0.355) == 0 < after("rose in", rates, rate=0.398)
    for rate in np.geomspace(0.01, 100, 17):
        assert after("ends at", rates, rate=rate) > 0.34
    for rate, arrives in [(1, False), (3, True), (18, True), (50, False)]:
        assert ("ends at 0.3302, and rose in 0" in read(rates, rate=rate)) == arrives

    circle = lesson.explorer("circle")
    assert [after("Errors", circle, step=step) for step in (10, 30, 200)] == [15, 0, 0]
    assert after("z =", circle, step=200) < 1.3 * after("z =", circle, step=100) < 0
    radii = [-after("z =", circle, step=step) / after("x₂ +", circle) for step in (100, 200)]
    assert radii[0] == pytest.approx(radii[1], rel=0.05)


def test_lesson_6_follows_an_edited_loop_and_scaling():
    race = shared_lesson(6).what_if("race", "add the gradient")
    assert after("Descent's", race, step=50) > 10 and "You lead" in race.readout

    def end_of_second_run(button):
        rates = shared_lesson(6).what_if("rate", button)
        return after("Standardized (changed): the cost ends at", rates, rate=1)

    assert end_of_second_run("only center") < 0.331 and end_of_second_run("only scale") > 0.38
    with pytest.raises(ValueError, match="list of θs"):
        Lesson(6, "return path", "return theta").explorer("race")


def test_lesson_7_claims():
    lesson = shared_lesson(7)
    degrees = lesson.explorer("degree")
    quotes(lesson.text("degree-why"), degrees, ({"degree": 2}, "4.86"), ({"degree": 6}, "159.45"))
    assert "28 terms" in degrees.readout and after("Training error", degrees, degree=1) > 0.45
    assert (
        after("Training error", degrees, degree=8) == 0
        and after("Validation error", degrees) > 0.25
    )

    cure = lesson.explorer("cure")
    assert cure.readout == degrees.readout, "the overfit that is cured is the one just seen"
    quotes(lesson.text("cure-why"), cure, ({"l2": 0.1}, "0.16"))
    assert max(after("Validation error", cure, l2=l2) for l2 in (0.3, 1, 3, 10)) < 0.19
    assert after("Validation error", cure, l2=100) > 0.45
    assert np.ptp([after("Validation error", cure, l2=1, degree=d) for d in range(2, 9)]) < 0.05

    steepness, (size, malignant) = lesson.explorer("separation"), datasets.tumors()
    assert "still falling" in steepness.readout
    for l2 in (1e-4, 0.1, 100):
        slope = lib.fit(lib.add_intercept(size), malignant, l2).theta[1]
        assert after("lowest at θ₁ =", steepness, l2=l2) == pytest.approx(slope, rel=0.05)

    luck = lesson.explorer("luck")
    quotes(lesson.text("luck-why"), luck, ({"shuffles": 10}, "0.01", "0.32", "0.54"))
    assert re.findall(r"λ = (.*?),", luck.readout) == ["0.01 to 1", "0.3 to 1"]


def test_lesson_7_chooses_without_the_test_points():
    lesson = Lesson(7)
    scores = lesson["cross_validate"](0.3)
    lesson["outside"][lesson["test"]] ^= 1
    assert lesson["cross_validate"](0.3) == scores


def test_lesson_7_follows_an_edited_penalty():
    lasso = shared_lesson(7).what_if("separation", "absolute values")
    assert read(lasso, l2=20) == "The cost is lowest at θ₁ = 0."


def test_lesson_8_claims():
    lesson = shared_lesson(8)
    tradeoff = lesson.what_if("tradeoff", "add F1")
    assert (
        after("recall", tradeoff, threshold=0.01) == 100 and 39 < after("precision", tradeoff) < 40
    )
    assert (
        89 < after("recall", tradeoff, threshold=0.17) < 91
        and 45 < after("positive rate", tradeoff) < 55
    )
    scores = [after("F1", tradeoff, threshold=t) for t in (0.1, 0.36, 0.54, 0.6, 0.9)]
    assert max(scores[0], scores[-1]) < 65 and all(72 < f1 < 74 for f1 in scores[1:-1])

    lesson.states("tradeoff-why", "in the mail, here {}%", 100 * lesson["is_spam"].mean())
    lesson.states(
        "tradeoff-why", "in the mail, here {}%", after("precision", tradeoff, threshold=0.01)
    )
    lesson.states("tradeoff-why", "broad top of about {}%", np.median(scores[1:-1]))
    lesson.states("tradeoff-why", "nine spams in ten flags about half")

    bill = lesson.explorer("price")
    quotes(lesson.text("price-why"), bill, ({"price": 9}, "952"), ({"threshold": 0.1}, "582"))
    bills = [after("Bill", bill, threshold=threshold) for threshold in (0.5, 0.1)]
    lesson.states(
        "price-try", "Type 9 as the price of a miss. What is the bill at a threshold of 0.5?"
    )
    lesson.states("price-why", "The bill is {} at a threshold of 0.5, and {} at 0.1.", *bills)
    lesson.states("price-why", "bumpy, within {} to {}.", *shows(bill, "within {} to {}."))
    passing, flagging = lesson["bill(0.2, 0, 9), bill(0, 1 - 0.2, 9)"]
    lesson.states("price-why", r"h = 0.2. Passing it costs 0.2 \times 9 = {} on", passing)
    lesson.states("price-why", r"flagging it costs 0.8 \times 1 = {}.", flagging)
    assert after("lowest is", bill) == bills[1], "the slider must be able to reach the lowest"
    assert "Misses: 29. False alarms: 335. Bill: 596." in read(bill, threshold=0.105)
    for price, threshold in [(0.2, 0.71), (1, 0.5), (9, 0.1)]:
        low, high = re.search(r"within (.*) to (.*)\.", read(bill, price=price)).groups()
        assert float(low) <= threshold <= float(high) < threshold + 0.2
    lesson.states("price-try", "Set the price to 0.2.")
    lesson.states("price-why", "The habit of 0.5 suits")
    lesson.states("price-why", "It suits the price of 0.2,")

    honesty = lesson.explorer("scale")
    quotes(lesson.text("scale-why"), honesty, ({}, "84"))
    lesson.states("scale-why", "given about {}%, {}% were", *shows(honesty, "about {}%, {}% came"))
    lesson.states(
        "scale-try", 'At {}, does "{}%"', honesty.values["scale"], after("about", honesty)
    )
    lesson.states("scale-try", "Set the slider to 5, and then to 0.2.")
    assert after("bars", honesty) < min(after("bars", honesty, scale=scale) for scale in (0.2, 5))
    assert len({read(honesty, scale=scale).splitlines()[1] for scale in (0.2, 1, 5)}) == 1

    fraud = lesson.explorer("fraud")
    assert "Caught 2 of 42" in read(fraud, threshold=0.5) and after("accuracy", fraud) == 99.2
    assert "Caught 0" in read(fraud, threshold=1) and after("accuracy", fraud) == 99.2
    assert after("recall", fraud, threshold=0.04) > 50 and after("accuracy", fraud) < 97
    assert 8 < after("precision", fraud) < 12
    lesson.states("fraud-try", "Press **threshold 0.5**. Then set it to 1,")
    lesson.states("fraud-why", "about nine alarms in ten are false")
    lesson.states("fraud-why", "It catches {}.", after("Caught", fraud, threshold=0.5))
    lesson.states("fraud-why", "nothing also scores {}%", after("accuracy", fraud, threshold=1))
    lesson.states("fraud-why", "times {} honest payments", lesson["np.sum(fraud[unseen] == 0)"])


def test_lesson_9_claims():
    lesson = shared_lesson(9)
    separate = lesson.explorer("sum")
    assert after("Sum", separate) == 1, "the start must not answer the question"
    assert (
        after("Sum", separate, x1=-0.15, x2=-0.15) < 0.2
        and after("Sum", separate, x1=-2.5, x2=-2) == 2
    )
    lesson.states("sum-why", "and it reaches {}.", after("Sum", separate))
    lesson.states("sum-why", "the sum falls below 0.2.")
    lesson.states("sum-try", "near (-0.15, -0.15).")
    lesson.states("sum-try", "to (-2.5, -2).")
    gaps = (lesson["joint"][:, 1:] - lesson["joint"][:, :1]).T
    lesson.states("stranger-try", "near ({}, {}).", *np.linalg.solve(gaps[:, 1:], -gaps[:, 0]))
    lesson.states("sum-why", "That holds deep inside a region")
    assert after("Sum", lesson.explorer("sum")) == 1

    both = lesson.explorer("stranger")
    rest, soft = read(both, x1=-0.3, x2=-0.1).splitlines()
    assert "Adelie 0.18, Chinstrap 0.04" in rest and "Adelie 0.18, Chinstrap 0.80" in soft
    corner = read(both, x1=4, x2=3)
    assert "softmax: Adelie 0.00, Chinstrap 1.00" in corner
    lesson.states(
        "stranger-why",
        "It says Chinstrap, {}.",
        *shows(both, "softmax: Adelie 0.00, Chinstrap {},"),
    )

    moving = lesson.explorer("shift")
    start = moving.readout
    rest, soft = (after(f"{model}: Adelie", moving) for model in lesson["models"])
    assert (
        after("rest: Adelie", moving, theta0=3) == rest
        and after("softmax: Adelie", moving) < soft - 0.3
    )
    assert read(moving, moved=-1, theta1=-4).splitlines()[1] == start.splitlines()[1]
    lesson.states("shift-try", "Raise Chinstrap's θ0 to 3.")
    lesson.states("shift-why", "Adding 3 to every score")


def test_lesson_9_follows_an_edited_softmax():
    lesson = shared_lesson(9)
    evened = lesson.what_if("stranger", "scores ÷ 10")
    assert 0.34 < after("softmax (changed): Adelie", evened, x1=-1, x2=0.5) < 0.9
    lesson.states("stranger-why", "Dividing the scores by 10 evens out the bar")


def on_other_data(unit):
    """Every figure that takes features, given them in another unit and with a falling curve."""
    five, six, seven, eight, nine = map(shared_lesson, range(5, 10))
    temperature, damaged = datasets.challenger()
    one = temperature * unit, damaged, figures.Names("heat")
    sepals, species = datasets.iris("sepal length", "sepal width")
    two, rows = (sepals * unit, species == 1), np.arange(150)
    X = lib.add_intercept(sepals * unit)
    models = {"softmax": (nine["softmax"], lib.fit_softmax(X, species, l2=unit**2).theta)}
    rate = 1e-4 / max(1, unit) ** 2
    return [
        figures.cost_shares(five["cost"], *one),
        figures.cost_landscape(five["cost"], *one),
        figures.rival_costs({"a": five["loss"], "b": five["wrong"]}, *one[:2]),
        figures.likelihood_product(five["likelihood"], *one),
        figures.descent_race(six["descend"], *one, rate=rate),
        figures.line_and_sigmoid_descend(six["descend"], *one, rate=rate),
        figures.learning_rates(six["descend"], six["standardize"], *one[:2]),
        figures.learning_a_circle(six["descend"], *two, rate=rate**2),
        figures.price_of_steepness(seven["penalty"], *one),
        figures.rising_degree(seven["error"], *two, rows[::2], rows[1::2]),
        figures.rising_penalty(seven["error"], *two, rows[::2], rows[1::2]),
        figures.threshold_tradeoff(eight["rates"], lib.fit(X, two[1]).theta, *two),
        figures.class_chances(models, two[0], species),
        figures.moving_a_class(models, two[0], species),
    ]


@pytest.mark.parametrize("unit", [1000, pytest.param(0.001, marks=pytest.mark.exhaustive)])
def test_axes_and_sliders_follow_the_data(unit):
    explorers = on_other_data(unit)
    shares, steepness, chances = explorers[0], explorers[8], explorers[12]
    assert shares.figure.axes[0].get_xlabel() == "heat"
    assert after("J =", shares, theta0=15.0429, theta1=-0.232163 / unit) == 0.4416
    assert after("θ₁ =", steepness) == pytest.approx(-0.23 / unit, rel=0.05)
    assert chances.values["x1"] == pytest.approx(5 * unit, rel=0.02)

    for explorer in explorers:
        for name, control in explorer._drawing.board.controls.items():
            for end in (control.low, control.high) if isinstance(control, Slider) else ():
                assert not re.search(r"\b(nan|inf)\b", read(explorer, **{name: end}))
        ax = explorer.figure.axes[0]
        for line in ax.lines:
            if line.get_marker() == "x" and line.get_linestyle() == "None":
                (left, right), x = ax.get_xlim(), line.get_xdata()
                assert left < x.min() and x.max() < right and right - left < 4 * np.ptp(x)
