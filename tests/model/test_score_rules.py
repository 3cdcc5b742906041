"""The rules that make a score something that people can act on."""

import csv
from itertools import pairwise
from pathlib import Path

from hypothesis import given
from hypothesis import strategies as st

from rehint.hints.findings import Standard, score
from rehint.hints.limits import limits_for
from rehint.metrics.measure import measure
from rehint.metrics.records import METRICS_VERSION
from rehint.model.choices import SENSITIVITIES
from rehint.model.file import pretrained_model
from samples import java_class, method, split, tangled

FRANTIC = {"churn": 500, "folder_churn": 100, "age_days": 0, "recent_commits": 900}


def finding(text, history=None, sensitivity="quiet"):
    standard = Standard(pretrained_model(), sensitivity, limits_for(sensitivity))
    return score([("A.java", measure(text, "A.java").classes[0])], [history], 1, standard)[0]


@given(st.integers(1, 30), st.sampled_from([2, 3, 5]))
def test_splitting_a_long_method_lowers_the_score(size, parts):
    assert finding(split("A", size * parts, parts)).probability < finding(tangled("A", size * parts)).probability


@given(st.lists(st.sets(st.integers(0, 40)), min_size=1, max_size=4), st.sets(st.integers(0, 40)))
def test_deleting_code_never_raises_the_score(methods, deleted):
    def source(without):
        return java_class("A", *(method(f"m{index}", sorted(own - without)) for index, own in enumerate(methods)))

    assert finding(source(deleted)).probability <= finding(source(set())).probability


def test_the_score_has_no_ceiling():
    scores = [finding(tangled("A", size)).probability for size in (40, 80, 160, 320, 640, 1280)]
    assert all(smaller + 0.01 < larger for smaller, larger in pairwise(scores))


def test_churn_alone_never_flags_a_small_class():
    assert not any(finding(tangled("A", 1), FRANTIC, sensitivity).flagged for sensitivity in SENSITIVITIES)
    assert finding(tangled("A", 10), FRANTIC).flagged


def test_a_table_of_data_is_never_flagged():
    rows = "".join(f'{{"key{index}", Value{index}.NAME}},\n' for index in range(5000))
    assert not finding(java_class("A", f"Object[][] rows() {{ return new Object[][] {{ {rows} }}; }}"), FRANTIC).flagged


def test_each_sensitivity_flags_more_than_the_one_before():
    counts = [sum(finding(tangled("A", size), None, level).flagged for size in range(1, 50)) for level in SENSITIVITIES]
    assert 0 < counts[0] < counts[1] < counts[2] < 49


def test_the_pretrained_model_fits_the_metrics_and_names_its_training_commits():
    with (Path(__file__).parents[2] / "scripts/corpus.tsv").open(newline="") as file:
        training = {
            (r["repository"], r["commit"]) for r in csv.DictReader(file, delimiter="\t") if r["use"] == "training"
        }
    model = pretrained_model()
    assert model.metrics_version == METRICS_VERSION
    assert {(source.name, source.commit) for source in model.trained_on} == training
