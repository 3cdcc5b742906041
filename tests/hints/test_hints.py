import re
from math import log

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rehint.hints.findings import Standard, score
from rehint.hints.limits import limits_for
from rehint.hints.terms import terms_of
from rehint.metrics.measure import measure
from rehint.model.file import pretrained_model
from samples import java_class, method, report, split, straight, tangled


def finding(text):
    standard = Standard(pretrained_model(), "quiet", limits_for("quiet"))
    return score([("A.java", measure(text, "A.java").classes[0])], [None], 0, standard)[0]


def test_a_hint_ends_when_its_smells_are_mended_although_the_probability_stays_high(folder):
    before, after = (
        folder.write({"A.java": text}).json("check", "--all") for text in (tangled("A", 300), split("A", 300, 60))
    )
    assert [
        (s["kind"], s["member"], s["member_line"], s["value"], s["limit"]) for s in before["classes"][0]["smells"]
    ] == [
        ("tangled_method", "price", 4, 1500, 25),
        ("long_method", "price", 4, 2704, 80),
    ]
    assert before["classes"][0]["flagged"] and before["methods"][0]["flagged"]
    assert after["classes"][0]["probability"] > pretrained_model().code.thresholds.quiet
    assert not any(hint["flagged"] or hint["smells"] for hint in (*after["classes"], *after["methods"]))


def test_a_method_over_twice_a_limit_is_flagged_whatever_the_models_say(folder):
    folder.write({"A.java": tangled("A", 10).replace("public", "@Deprecated public")})
    assert folder.json("check")["methods"] == []
    folder.write({"rehint.toml": "max_cognitive = 24"})
    result = folder.json("check")
    assert (result["classes"], [(m["class"], m["member"], m["line"]) for m in result["methods"]]) == (
        [],
        [("A", "price", 4)],
    )
    assert "A.java:4: A.price() is more than twice over its limit" in folder.run("check").stdout
    assert folder.run("check", "--format=github").stdout.startswith("::notice file=A.java,line=4,")


def test_a_busy_history_flags_a_method_that_is_just_over_its_limit(repo):
    repo.commit({"cold/Cold.java": tangled("Cold", 6).replace("lookUp", "find"), "hot/Hot.java": tangled("Hot", 1)})
    for turn in range(24):
        repo.commit(
            {
                "hot/Hot.java": tangled("Hot", 6).replace(
                    "(order.part", f"(extra{turn} + order.part{turn}" + "(a)" * (turn % 2) + ".of"
                )
            },
            days=10,
        )
    assert [found["class"] for found in repo.json("check")["methods"]] == ["Hot"]


@pytest.mark.parametrize("setting", ["max_lines = 0", 'max_cognitive = "many"'])
def test_a_limit_must_be_a_positive_number(shop, setting):
    assert setting.split()[0] in shop.write({"rehint.toml": setting}).error("check")


def test_overloads_are_told_apart(folder):
    folder.write({"A.java": java_class("A", method("visit", range(11)), "void visit(Leaf leaf) {}")})
    assert "visit(Order) is tangled" in folder.run("check").stdout


def test_one_file_is_judged_as_in_its_project(repo):
    repo.commit(
        {
            "a/A.java": java_class("A", method("price", range(40)), report("daily")),
            "b/B.java": java_class("B", report("weekly")),
        }
    )
    repo.write({"src/test/java/T.java": java_class("T", report("check"))})
    alone, among_all = (repo.json("check", *paths)["classes"][0]["smells"] for paths in (["a/A.java"], []))
    assert alone == among_all
    assert [(place["path"], place["member"]) for place in alone[-1]["places"]] == [
        ("a/A.java", "daily"),
        ("b/B.java", "weekly"),
    ]


def test_a_flagged_class_lists_its_separable_group(folder):
    helpers = [
        f"void {name}(Sale sale) {{\n" + "".join(f"ledger.{name}{step}(sale);\n" for step in range(20)) + "}\n"
        for name in ("book", "undo", "settle")
    ]
    folder.write({"A.java": java_class("A", "private Ledger ledger;", method("price", range(40)), *helpers)})
    group = folder.json("check")["classes"][0]["smells"][-1]
    assert (group["kind"], sorted(group["members"])) == ("separable", ["book", "ledger", "settle", "undo"])


def test_extracting_helpers_makes_no_separable_group():
    others = [straight(f"other{at}", range(100 * at, 100 * at + 70)) for at in range(4)]
    text = split("A", 20, 4).removesuffix("}\n") + "".join(others) + "}"
    assert finding(text).smells == []


def test_people_see_one_probability_with_its_meaning(shop):
    headline, *rest = shop.run("check").stdout.partition("Plan:")[0].splitlines()
    assert re.search(r"\(\d+% chance of being restructured within a year; typical class 3%\)", headline)
    assert "2 smells left" in rest[0] and "%" not in "".join(rest)


@given(st.lists(st.integers(1, 60), min_size=1, max_size=12))
def test_a_reason_names_a_method_only_if_most_of_the_term_goes_with_its_body(sizes):
    def terms(emptied=None):
        bodies = (method(f"m{at}", [] if f"m{at}" == emptied else range(size)) for at, size in enumerate(sizes))
        return {term.metric: term for term in terms_of(finding(java_class("A", *bodies)))}

    for name, term in terms().items():
        if term.member:
            assert log(terms(term.member.name)[name].factor) < 0.51 * log(term.factor)
    assert len(sizes) > 1 or terms()["cognitive"].member.name == "m0"
