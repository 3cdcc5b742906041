import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.datasets import load_breast_cancer, load_iris
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score, roc_curve
from sklearn.naive_bayes import GaussianNB

from rehint.model.choices import WEIGHTINGS
from rehint.model.features import Feature
from rehint.model.fitting import Rows, fit, fit_gaussians, weighted
from rehint.model.information import gain_ratio, info_gain, mdl_counts
from rehint.model.validation import auc, pd_at_paper_pf, stratified_folds

VALUES, TARGET = load_breast_cancer(return_X_y=True)
VALUES = VALUES[:, :4]
FEATURES = [Feature(f"x{index}", offset=None) for index in range(4)]
ROWS = Rows({f"x{index}": VALUES[:, index] for index in range(4)}, 1.0 - TARGET, np.ones(len(TARGET)))


def test_plain_naive_bayes_agrees_with_scikit_learn():
    expected = GaussianNB(var_smoothing=0).fit(VALUES, ROWS.labels).predict_proba(VALUES)[:, 1]
    assert fit_gaussians(ROWS, FEATURES, pooled=False).probability(ROWS.columns) == pytest.approx(expected, abs=1e-6)


def test_likelihood_weights_agree_with_non_negative_logistic_regression():
    features = FEATURES[:2]
    scorer = weighted(fit_gaussians(ROWS, features, pooled=True), ROWS, features, "likelihood")
    expected = LogisticRegression(C=1e9, tol=1e-10).fit(VALUES[:, :2], ROWS.labels).predict_proba(VALUES[:, :2])[:, 1]
    assert scorer.probability(ROWS.columns) == pytest.approx(expected, abs=1e-3)


def test_info_gain_matches_weka_on_iris():
    values, species = load_iris(return_X_y=True)
    values[[34, 37]] = [4.9, 3.1, 1.5, 0.1]  # as in the UCI copy that Weka has; scikit-learn mends two rows
    gains = [info_gain(mdl_counts(column, np.eye(3)[species])) for column in values.T]
    assert gains == pytest.approx([0.698, 0.376, 1.418, 1.378], abs=0.001)


def test_gain_ratio_is_one_for_a_perfect_split_and_zero_for_a_constant():
    classes = np.eye(2)[[0] * 10 + [1] * 10]
    assert gain_ratio(mdl_counts(np.arange(20.0), classes)) == pytest.approx(1)
    assert gain_ratio(mdl_counts(np.ones(20), classes)) == 0


@pytest.mark.parametrize("weighting", WEIGHTINGS)
def test_every_weighting_is_calibrated_and_has_no_negative_weight(weighting):
    scorer = fit(ROWS, FEATURES, weighting)
    assert min(term.weight for term in scorer.terms) >= 0
    assert scorer.probability(ROWS.columns).mean() == pytest.approx(ROWS.labels.mean(), abs=0.01)
    if weighting != "likelihood":
        assert sum(term.weight for term in scorer.terms) == pytest.approx(len(FEATURES))


def test_a_missing_value_says_nothing():
    scorer = fit(ROWS, FEATURES, "equal")
    assert scorer.evidence({name: np.array([np.nan]) for name in ROWS.columns}).tolist() == [[0, 0, 0, 0]]


@given(
    st.lists(st.tuples(st.integers(0, 9), st.booleans()), min_size=2).filter(
        lambda rows: len({y for _, y in rows}) == 2
    )
)
def test_figures_agree_with_scikit_learn(rows):
    scores, labels = np.array([score for score, _ in rows], dtype=float), np.array([label for _, label in rows])
    pfs, pds, _ = roc_curve(labels, scores, drop_intermediate=False)
    assert auc(scores, labels) == pytest.approx(roc_auc_score(labels, scores))
    assert pd_at_paper_pf(scores, labels) == pytest.approx(pds[pfs <= 0.13].max())


def test_folds_are_stratified_and_cover_each_row_once():
    labels = np.arange(200) < 30
    folds = list(stratified_folds(labels, 10, np.random.default_rng(0)))
    assert np.sum(folds, axis=0).tolist() == [1] * 200
    assert [labels[fold].sum() for fold in folds] == [3] * 10
