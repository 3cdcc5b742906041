import re

import pytest

from folders import grow_history
from rehint.model.file import Evaluation, HintRecord, Result, pretrained_model
from rehint.training.duel import duel_of
from rehint.training.team import objection_to
from samples import tangled


def objection(won, lost, both, auc=0.9, hits=10):
    finds = [(True, False)] * won + [(False, True)] * lost + [(True, True)] * both
    duel = duel_of((row, *pair) for row, pair in enumerate(finds))
    records = [HintRecord("quiet", "full", 40, hits, None, (30, 10))]
    results = [Result("own", 0.7, 0.13, auc), Result("pretrained", 0.6, 0.13, 0.9)]
    return objection_to(Evaluation("", 5000, len(finds), results, [], 0, 0, records, duel=duel), "classes")


@pytest.mark.parametrize(
    ("outcomes", "reason"),
    [
        ((3, 3, 50), "no more"),
        ((4, 0, 50), "luck"),
        ((12, 7, 100), "luck"),
        ((6, 0, 300), "too little"),
        ((9, 0, 50, 0.85), "worse"),
        ((9, 0, 50, 0.9, 8), "fewer of them"),
    ],
)
def test_only_a_clear_lead_is_adopted(outcomes, reason):
    assert reason in objection(*outcomes)


def test_a_clear_lead_is_adopted_although_the_auc_is_a_hair_lower():
    assert objection(9, 1, 60, auc=0.899) is None


def test_a_class_is_one_witness_however_many_years_it_is_found():
    duel = duel_of([("A", True, False)] * 5 + [("B", True, False), ("C", True, True)])
    assert (duel.won, duel.lost, duel.luck) == (2, 0, 0.25)


def test_training_names_the_hints_that_come_and_go_and_the_way_back(repo):
    def flagged():
        return {name for name, found in repo.scores().items() if found["flagged"]}

    grow_history(repo).write({f"src/Late{size}.java": tangled(f"Late{size}", size) for size in range(9, 49, 4)})
    before, output, after = flagged(), repo.run("train").stdout, flagged()
    assert before != after and re.search(f"Hints on classes (go from {len(before)} to|stay at) {len(after)}", output)
    for label, changed in ("New", after - before), ("Gone", before - after):
        named = set(re.findall(rf"{label}: (\w+),", output))
        assert named <= changed and bool(named) == bool(changed)
    parts = ["Of 100 hints", "What decided", "come and go", "Delete .rehint/model.json", "Details", "pd is", "AUC is"]
    assert sorted(parts, key=output.index) == parts


def test_the_pretrained_models_record_every_setting():
    for model in pretrained_model(), pretrained_model().methods:
        for score in "full", "code":
            records = [model.evaluation.hint_record(level, score) for level in ("quiet", "balanced", "thorough")]
            assert records[0].hints < records[1].hints < records[2].hints
