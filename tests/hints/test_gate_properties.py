import re

from hypothesis import given
from hypothesis import strategies as st

from rehint.hints.findings import Standard, score
from rehint.hints.gate import Gate
from rehint.hints.limits import limits_for
from rehint.hints.lineage import Lineage
from rehint.hints.states import state_of
from rehint.metrics.measure import measure
from rehint.model.file import pretrained_model
from samples import CART, java_class, method, report, split, straight, tangled

STANDARD = Standard(pretrained_model(), "thorough", limits_for("thorough"))
OLD = [
    method("price", range(8)),
    straight("steps", range(70)),
    report("daily"),
    report("weekly"),
    method("tax", range(9, 12)),
]


def failures(before, after):
    old, new = (
        [(path, own) for path, text in files.items() for own in measure(text, path).classes]
        for files in (before, after)
    )
    gate = Gate(Lineage([state_of(*pair) for pair in old], new))
    findings = score(new, [None] * len(new), 0, STANDARD)
    return [change.member.name for finding in findings for change in gate.changes(finding, 10) if change.fails]


@given(st.permutations(OLD), st.integers(0, len(OLD)), st.booleans(), st.sampled_from(["", " ", "\n"]))
def test_moving_renaming_and_reformatting_never_fail(members, cut, renames, gap):
    def disguised(name, own):
        text = java_class(name, *own)
        text = re.sub(r"\b(price|steps|daily|tax|step\d+|total|audit)\b", r"\1Now", text) if renames else text
        return re.sub(r"[(,.]", lambda mark: mark[0] + gap, text)

    after = {"b/B.java": disguised("B", members[:cut]), "c/C.java": disguised("C", members[cut:])}
    assert failures({"A.java": java_class("A", *OLD)}, after) == []


@given(st.integers(1, 12), st.integers(2, 5))
def test_splitting_never_fails_but_a_further_part_does(size, parts):
    before, after = {"A.java": tangled("A", size * parts)}, split("A", size * parts, parts)
    assert failures(before, {"A.java": after}) == []
    checkout = CART[CART.index("    public Receipt checkout") :]
    assert failures(before, {"A.java": after.removesuffix("}\n") + checkout}) == ["checkout"]


def test_code_is_moved_only_once():
    body = method("price", range(8))
    after = {f"{name}.java": java_class(name, body) for name in "BC"}
    assert failures({"A.java": java_class("A", body)}, after) == ["price"]
