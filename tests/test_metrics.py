import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn import metrics as theirs
from sklearn.calibration import calibration_curve

from logreg_lib import add_intercept, calibration, confusion, datasets, fit, precision_recall, roc


@pytest.fixture(params=[1, 2, 15], ids="{} digits".format)
def scored(request):
    """Rounding makes ties, some of them on the edges of the calibration bins."""
    rng = np.random.default_rng(request.param)
    h = rng.random(300)
    return rng.binomial(1, h), h.round(request.param)


def test_confusion(scored):
    y, predicted = scored[0], scored[1] >= 0.5
    ours = confusion(y, predicted)
    assert list(ours) == theirs.confusion_matrix(y, predicted).ravel().tolist()
    assert ours.accuracy == theirs.accuracy_score(y, predicted)
    assert ours.precision == theirs.precision_score(y, predicted)
    assert ours.recall == theirs.recall_score(y, predicted)
    assert ours.false_positive_rate == pytest.approx(1 - theirs.recall_score(1 - y, ~predicted))


def test_roc(scored):
    assert_allclose(roc(*scored), theirs.roc_curve(*scored, drop_intermediate=False))
    assert roc(*scored).area == pytest.approx(theirs.roc_auc_score(*scored))


def test_precision_recall(scored):
    ours, (precision, recall, cuts) = (
        precision_recall(*scored),
        theirs.precision_recall_curve(*scored),
    )
    assert_allclose(ours, [precision[-2::-1], recall[-2::-1], cuts[::-1]])
    assert ours.average_precision == pytest.approx(theirs.average_precision_score(*scored))


def test_calibration(scored):
    ours = calibration(*scored)
    assert_allclose(
        [ours.observed, ours.predicted], calibration_curve(*scored, n_bins=10, strategy="uniform")
    )
    assert ours.counts.sum() == 300


def test_precision_of_no_flags_is_not_a_number():
    assert np.isnan(confusion([0, 1], [0, 0]).precision)


@pytest.mark.parametrize(
    ("metric", "y", "values", "message"),
    [
        (confusion, [0, 1], [0.2, 0.9], "h >= 0.5"),
        (roc, [1, 1], [0.2, 0.9], "no 0"),
        (precision_recall, [0, 0], [0.2, 0.9], "no 1"),
        (roc, [0, 1, 1], [0.2, 0.9], "2 rows.*3 labels"),
        (calibration, [0, 1], [-2, 3], "sigmoid"),
        (roc, [0, 1, 1], [0, 0, 1], "predict_proba"),
        (precision_recall, [0, 1, 1], [False, False, True], "predict_proba"),
        (calibration, [0, 1, 1], [0.0, 0.0, 1.0], "predict_proba"),
        (roc, [], [], "no rows"),
    ],
)
def test_bad_input(metric, y, values, message):
    with pytest.raises(ValueError, match=message):
        metric(y, values)


def test_a_weight_counts_a_row_that_many_times(scored):
    y, h = scored
    counts = np.random.default_rng(0).integers(0, 5, len(y))
    cases = np.repeat(y, counts), np.repeat(h, counts)
    assert confusion(y, h >= 0.5, weights=counts) == confusion(cases[0], cases[1] >= 0.5)
    for metric in (roc, precision_recall, calibration):
        assert_allclose(metric(y, h, weights=counts), metric(*cases))
    shares = counts / 7
    assert_allclose(
        roc(y, h, weights=shares).area, theirs.roc_auc_score(y, h, sample_weight=shares)
    )
    expected = theirs.confusion_matrix(y, h >= 0.5, sample_weight=shares)
    assert_allclose(confusion(y, h >= 0.5, weights=shares), expected.ravel())


def test_berkeleys_counted_rows():
    x, admitted, applicants = datasets.admissions()
    X = add_intercept(np.column_stack([x[:, 0], x[:, [1]] == range(1, 6)]))
    h = fit(X, admitted, weights=applicants).predict_proba(X)
    assert round(roc(admitted, h, weights=applicants).area, 3) == 0.734
    assert round(confusion(admitted, h >= 0.5, weights=applicants).accuracy, 3) == 0.706
