"""Lesson 10's form, and the lesson itself on a learner's table instead of the penguins."""

import io
import re
from decimal import Decimal
from html import unescape
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from scipy.stats import chi2
from statsmodels.formula.api import logit
from statsmodels.stats.proportion import proportion_confint

import logreg_lib
from logreg_lib.figures.lesson10 import shortened
from logreg_lib.tables import limits
from logreg_lib.workbench.chooser import Chooser
from logreg_lib.workbench.findings import Findings, wilson_interval

from .lesson_runs import after, cells_of, run, shared_lesson

rng = np.random.default_rng(0)
AGE = rng.normal(50, 10, 80).round()
SICK = np.where(AGE + rng.normal(0, 10, 80) > 50, "=1+1", "$no$")
CITY = rng.choice(["Oslo", "Rome", "Lima"], 80)
TABLES = {
    "odd names": {r"$\bad$": AGE, "<b>": rng.random(80), "sick": SICK},
    "one feature": {"age": AGE, "sick": SICK},
    "text only": {"city": CITY, "sick": SICK},
    "separable": {"age": AGE, "sick": AGE > 50},
    "repeated column": {"age": AGE, "months": 12 * AGE, "sick": SICK},
    "one positive": {"age": AGE, "sick": np.arange(80) == 3},
    "timestamps": {"when": 1.7e9 + AGE, "sick": SICK},
    "counts": {"age": AGE, "sick": SICK, "n": rng.integers(0, 200, 80)},
}


def as_csv(columns):
    return pd.DataFrame(columns).to_csv(index=False).encode()


@pytest.fixture
def form(host, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return Chooser()


@pytest.fixture
def ask(form, host):
    """Send what the browser would, and return the reply."""
    form.show()

    def ask(*buffers, **request):
        host.links[0].receive({"from": "test", **request}, list(buffers))
        return host.links[0].sent[-1]

    return ask


def upload(ask, name, content):
    for start in range(0, len(content), 500):
        piece = content[start : start + 500]
        reply = ask(piece, upload={"name": name, "size": len(content), "start": start})
    return reply


def choose(form, columns, **choices):
    Path("mine.csv").write_bytes(as_csv(columns))
    form.set(table="mine.csv", **choices)


def shown(form):
    """The text of the form's results, or of its problem."""
    try:
        return unescape(re.sub("<.*?>", " ", form.findings().html() + form.findings().verdict(0.5)))
    except ValueError as problem:
        return str(problem)


def predictions(form):
    return pd.read_csv(io.BytesIO(form.predictions()))


@pytest.mark.parametrize("name", TABLES)
def test_the_lesson_runs_and_agrees_with_the_form_and_the_peers(name, form, monkeypatch, capsys):
    choose(form, TABLES[name])
    form.set(counts="n")
    monkeypatch.setattr(logreg_lib, "choose_table", lambda: form)
    code = [cell for cell in cells_of(10) if cell.cell_type == "code"]
    variables = run(cell.source for cell in code if cell.id != "wander")
    assert ": False" not in capsys.readouterr().out
    score = f"{variables['score'](0):.1%} right"
    assert score in shown(form) and score in form.explorer.readout
    assert predictions(form)["probability"].between(0, 1).sum() == 80
    assert [path.name for path in Path().iterdir()] == ["mine.csv"]


def test_what_the_lesson_says_of_the_penguins(form):
    lesson, results = shared_lesson(10), Findings(form.data).html()
    assert "+800: odds × 68.1" in results and "+2: odds × 57.4" in results
    lesson.states("form-answer", "step of {} grams multiplies the odds by {}.", 800, 68.1)
    lesson.states("form-answer", "bill depth, {} mm, multiplies them by {}.", 2, 57.4)
    per_gram = {name: float(ratio) for name, _, ratio, *_ in form.findings().odds}["body mass"]
    lesson.states("form-try", "`body mass` is very near {}.", per_gram)
    at_start = after("Held out", form.explorer)
    alarms = [after("false alarms", form.explorer, threshold=cut) for cut in (0.5, 0.3, 0.45)]
    lesson.states("form-answer", "by 0.3 the false alarms have risen from {} to {}.", *alarms[:2])
    lesson.states("form-answer", "a threshold of 0.45 catches")
    assert alarms[2] == alarms[0]
    assert "missed 0" in form.explorer.readout
    for features, score in [
        (["bill depth"], "57.8%"),
        (["body mass"], "60.2%"),
        (["species"], "50.6%"),
        (["body mass", "species"], "86.7%"),
    ]:
        form.set(features=features)
        assert f"{score} right" in shown(form)
    lesson.states("form-answer", "the accuracy falls from {}% to {}%", at_start, 57.8)
    lesson.states("form-answer", "Together they get {}%", 86.7)
    mass = form.table.groupby(["species", "sex"])["body mass"].median()
    assert mass["Gentoo", "female"] > mass["Adelie", "male"]


def rounds_to(text):
    """The least and the most that a number printed with these digits can be."""
    half = 0.5 * 10.0 ** Decimal(text).as_tuple().exponent
    return float(text) - half, float(text) + half


def test_berkeley(form):
    form.set(table="admissions (example)")
    assert form.findings().odds == [["male", "0 to 1", "1.841", "1.625 to 2.087", ""]]
    assert "95% interval" in shown(form) and "Wald" not in shown(form)
    assert "of 1,132 held-out cases" in shown(form)


@pytest.mark.parametrize(("right", "cases"), [(73, 83), (0, 5), (5, 5), (9000, 10_000)])
def test_the_interval_of_a_score(right, cases):
    expected = proportion_confint(right, cases, method="wilson")
    assert wilson_interval(right, cases) == pytest.approx(expected, abs=1e-6)


def test_held_out_rows_have_no_part_in_the_model(form):
    choose(form, TABLES["one feature"])
    first = Findings(form.data)
    choose(form, {"age": np.where(first.test > 0, 1000 - AGE, AGE), "sick": SICK})
    second = Findings(form.data)
    assert first.score([[1, 40]]) == second.score([[1, 40]]) and first.odds != second.odds


def test_results_come_from_the_file_as_it_is_now(form, host):
    choose(form, TABLES["one feature"], target="sick", positive="$no$")
    form.show()
    assert form.data is form.data
    with Path("mine.csv").open("a") as file:
        file.write("70,=1+1\n")
    assert len(form.data.y) == 81 and form.data.positive == "$no$"
    assert "Rows used: 81" in host.links[0].sent[-1]["state"]["results"]
    Path("mine.csv").unlink()
    with pytest.raises(ValueError, match="Cannot open"):
        form.predictions()


def test_choices_survive_a_corrected_upload_a_broken_one_and_a_look_elsewhere(form, ask):
    columns = {"age": AGE, "ward": AGE.astype(int) % 3, "sick": SICK, "old": AGE > 50}
    upload(ask, "a.csv", as_csv(columns))
    ask(choose={"target": "sick", "positive": "$no$", "features": ["ward"], "categories": ["ward"]})
    form.explorer.set(threshold=0.3)
    assert not upload(ask, "a.csv", b"\n")["state"]["ready"]
    upload(ask, "b.csv", as_csv(pd.DataFrame(columns)[:60]))
    ask(choose={"table": "spam (example)"})
    ask(choose={"table": "b.csv (opened)"})
    assert (len(form.data.y), form.data.positive) == (60, "$no$")
    assert form.data.names == ["intercept", "ward = 1", "ward = 2"]
    assert form.explorer.values == {"threshold": 0.3}


def test_numbered_columns_of_another_table_are_not_the_same_columns(form, ask):
    upload(ask, "a.txt", b"1.5,0\n2.5,1\n" * 8)
    upload(ask, "b.txt", b"1.5,7,0\n2.5,8,1\n3.5,9,1\n" * 8)
    assert form.data.target == "column 2"


def test_predictions_are_cut_at_the_threshold_shown(form, ask):
    form.explorer.set(threshold=0.8)
    assert ask(download=True)["file"] == "penguins-predictions.csv"
    saved = predictions(form).dropna(subset="probability")
    assert len(saved) == 342
    assert ((saved.prediction == "male") == (saved.probability >= 0.8)).all()
    held_out = saved.loc[form.data.rows[form.data.split()[1]]]
    assert f"{(held_out.prediction == held_out.sex).mean():.1%}" in form.explorer.readout


def test_rows_with_no_label_are_predicted_unless_their_features_are_unusable(form):
    city = [*CITY, "Oslo", "Oslo", "Bern"]
    choose(form, {"age": [*AGE, 70, None, 70], "city": city, "sick": [*SICK, *[None] * 3]})
    form.set(features=["age", "city"])
    known, no_age, new_city = predictions(form)["probability"][-3:]
    assert known > 0.8 and np.isnan([no_age, new_city]).all()
    assert "1 can be predicted, and 2 cannot" in shown(
        form
    ) and "age has no number (row 83" in shown(form)
    assert "city has no category that was fitted (row 84: 'Bern')" in shown(form)


def test_a_problem_is_shown_as_text_and_never_leaves_stale_results(form, ask):
    reply = upload(ask, "a.csv", as_csv({"age": AGE, "kind": np.resize(["<i>", "x", "y"], 80)}))
    assert "&lt;i&gt;" in reply["state"]["results"] and "<i>" not in reply["state"]["results"]
    assert "caught" not in form.explorer.readout and "error" in ask(download=True)
    with pytest.raises(ValueError, match="3 values"):
        _ = form.data
    results = ask(choose={"others_are_zero": True})["state"]["results"]
    assert form.data.y.sum() == 26 and "&lt;i&gt;" in results and "<i>" not in results


@pytest.mark.parametrize(
    ("columns", "said"),
    [
        (TABLES["separable"], "separation: .*'age'"),
        (TABLES["repeated column"], "repeat one another.*'months'"),
        (TABLES["one positive"], "mostly luck"),
        ({"mass": [f"{age} kg" for age in AGE], "sick": SICK}, "a unit.*mark it as categories"),
        ({"age": AGE[:6], "sick": [0, 1] * 3}, "too few"),
    ],
)
def test_messages_speak_of_the_form(form, columns, said):
    choose(form, columns)
    assert pd.Series(shown(form)).str.contains(said).item()
    assert not [
        word for word in ("l2", "read_table", "positive=", "categories=") if word in shown(form)
    ]


def test_an_id_is_not_preselected(form):
    choose(form, {"id": range(160), "age": np.tile(AGE, 2), "sick": np.tile(SICK, 2)})
    assert form.choices.features == ["age"]


def test_an_ambiguous_upload_is_settled_in_the_form_for_that_file_alone(form, ask):
    content = b"mass;y\n" + b"1,234;0\n2,345;1\n" * 4
    state = upload(ask, "a.csv", content)["state"]
    assert "could be 1234 or 1.234" in state["results"] and "decimal=" not in state["results"]
    assert ask(answer=state["answers"][1])["state"]["choices"]["reading"] == {"decimal": ","}
    assert form.data.X[:, 1].tolist() == [1.234, 2.345] * 4
    assert not upload(ask, "b.csv", content)["state"]["ready"]


def test_an_upload_past_the_limit_is_refused_at_its_first_piece(form, ask):
    reply = ask(b"x", upload={"name": "a.csv", "size": limits.LIMITS["bytes"] + 1, "start": 0})
    assert "too large" in reply["error"] and form.data.target == "sex"


@pytest.mark.parametrize(
    "names",
    [
        ["Customer was contacted and accepted", "Customer was contacted and declined"],
        ["Adenocarcinoma1", "Adenocarcinoma10000"],
        ["Readmitted within 30 days", "Readmitted later"],
        ["satisfied with the service", "satisfied with the service, mostly"],
    ],
)
def test_long_class_names_stay_apart(names):
    first, second = shortened(names, 15)
    assert first != second and max(len(first), len(second)) <= 15


def test_the_score_follows_the_threshold(form, host):
    form.show()
    form.explorer.set(threshold=0.9)
    score = re.search(r"[\d.]+% right", form.explorer.readout)[0]
    assert score != "88.0% right" and score in host.links[0].sent[-1]["verdict"]


def test_rare_events_are_split_as_counts(form):
    counts = [16_499_250, 750, 16_498_250, 1750]
    choose(form, {"x": [0, 0, 1, 1], "y": [0, 1, 0, 1], "n": counts}, target="y", features=["x"])
    assert "too few" in shown(form) and "under Counts" in shown(form)
    form.set(counts="n")
    assert predictions(form)["probability"][0] == pytest.approx(750 / 16.5e6, rel=0.06)
    choose(form, {"x": [0, 0, 1, 1], "y": [0, 1, 0, 1], "n": [16_500_000, 8, 16_500_000, 17]})
    assert "of 8,250,006 held-out" in shown(form)


def test_a_table_of_counts_is_pointed_out(form):
    form.set(table="admissions (example)", counts=None)
    assert "looks like a table of counts" in shown(form)
    form.set(table="titanic (example)")
    assert "Counts" not in shown(form)


def test_one_rare_category_costs_only_its_own_odds_ratio(form):
    table = pd.DataFrame({"age": AGE, "city": ["Aachen", *CITY[1:]], "sick": SICK == "=1+1"})
    choose(form, table, target="sick", features=["age", "city"])
    age, aachen, *others = form.findings().odds
    theirs = logit("sick ~ age + city", table[1:].astype({"sick": int})).fit(disp=False)
    assert age[2] == f"{np.exp(theirs.params['age']):.4g}"

    def drop(ratio):
        offset = np.log(ratio) * AGE[1:]
        held = logit("sick ~ city", table[1:].astype({"sick": int}), offset=offset)
        return theirs.llf - held.fit(disp=False, method="bfgs").llf

    for end in age[3].split(" to "):
        less, more = sorted(map(drop, rounds_to(end)))
        assert less < chi2.ppf(0.95, 1) / 2 < more
    assert aachen[:3] == ["city = Aachen", "against Lima", "–"] and "–" not in str(others)
    assert "No odds ratio for 'city = Aachen', because" in shown(form)
    form.set(baselines=[["city", "Rome"]])
    assert form.data.baselines == {"city": "Rome"}


def test_a_question_is_answered_with_a_button_and_can_be_taken_back(form, ask):
    state = upload(ask, "a.csv", as_csv({"age": AGE, "sick": np.where(AGE > 45, "x", "")}))["state"]
    state = ask(choose={"target": "sick", "features": ["age"]})["state"]
    assert "Does every blank mean no?" in state["results"] and "_is_" not in state["results"]
    assert ask(answer=state["answers"][0])["state"]["ready"] and len(form.data.y) == 80
    assert not ask(choose={"answers": []})["state"]["ready"]


def test_a_new_file_starts_afresh(form, ask):
    upload(ask, "a.csv", as_csv({"sex": ["f", "m"] * 40, "age": AGE, "sick": SICK}))
    assert form.data.target == "sick"


@pytest.mark.parametrize("labels", [("ja", "nein"), ("+", "−"), ("+", "-"), ("oui", "non")])
def test_the_guess_for_y_is_the_positive_word(form, labels):
    choose(form, {"age": AGE, "sick": np.where(SICK == "=1+1", *labels)})
    assert form.data.positive == labels[0]


def test_the_download_tells_of_apostrophes_and_of_rows_with_no_prediction(form, ask):
    assert ask(download=True)["about"].endswith("Rows predicted: 342 of 344.")
    choose(form, TABLES["one feature"])
    assert "apostrophe" in ask(download=True)["about"]


@pytest.mark.parametrize("size", ["counts", "trials", None])
def test_the_script_to_take_away_gives_the_forms_numbers(form, size, capsys):
    n = np.arange(80) % 7 + 1
    sick = np.minimum(AGE // 20, n) if size == "trials" else np.where(SICK == "=1+1", "yes", "no")
    table = pd.DataFrame({"age": AGE, "ward": np.arange(80) % 3, "sick": sick, "n": n})
    for name in ["patients.csv", "new_patients.csv"]:
        table.to_csv(name, index=False)
    choices = {"target": "sick", "features": ["age", "ward"], "categories": ["ward"]}
    form.set(table="patients.csv", **choices, **({size: "n"} if size else {}))
    script = shared_lesson(10).text("without-form").split("```")[1]
    added = f', {size}="n")' if size else ")"
    run([script.removeprefix("python").replace('["ward"])', f'["ward"]{added}')])
    pd.testing.assert_frame_equal(pd.read_csv("predictions.csv"), predictions(form), rtol=1e-12)
    printed = capsys.readouterr().out
    intervals = np.array(re.findall(r"[\d.]+(?:e.\d+)?", printed.partition("[[")[2]), float)
    odds = form.findings().odds
    assert all(ratio in printed for _, _, ratio, _, _ in odds)
    ends = [rounds_to(end) for *_, span, _ in odds for end in span.split(" to ")]
    assert all(low <= end <= high for (low, high), end in zip(ends, intervals[2:], strict=True))
