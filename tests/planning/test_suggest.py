import subprocess
from itertools import combinations

import pytest

from folders import REHINT
from samples import CART, CART_PATH, java_class, small, split, tangled


def feature(field, verb, count, uses=""):
    """A field and methods that only use it."""
    methods = [
        f"    void {verb}{field.title()}{index}(Order order) {{\n"
        + "".join(
            f"        if (order.has({step})) {field}.{verb}(order.part{index}({step}){uses});\n" for step in range(12)
        )
        + "    }\n"
        for index in range(count)
    ]
    return f"    private Store {field} = null;\n" + "".join(methods)


def test_a_candidate_gets_three_different_ranges_that_help(shop):
    found = shop.json("suggest", CART_PATH)["suggestions"]
    assert [(own["kind"], own["member"], own["member_line"]) for own in found] == [
        ("extract_method", "checkout", 33)
    ] * 3
    for own in found:
        assert own["after"]["probability"] < own["before"]["probability"]
        assert own["after"]["member"]["cyclomatic"] < own["before"]["member"]["cyclomatic"]
        assert own["cost"]["parameters"] == len(own["parameters"])
    for one, other in combinations([set(range(own["start_line"], own["end_line"] + 1)) for own in found], 2):
        assert len(one & other) <= 0.8 * len(one | other)


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
@pytest.mark.parametrize("pick", [1, 2, 3])
def test_the_diff_applies_and_gives_the_promised_metrics(shop, pick, line_end):
    shop.write({CART_PATH: CART.replace("\n", line_end)})
    promised = shop.json("suggest", CART_PATH)["suggestions"][pick - 1]["after"]
    with (shop.path / "change.patch").open("wb") as patch:
        subprocess.run([REHINT, "suggest", CART_PATH, "--diff", "--pick", str(pick)], cwd=shop.path, stdout=patch)
    subprocess.run(["git", "apply", "change.patch"], cwd=shop.path, check=True)
    measured = shop.json("metrics", CART_PATH)["classes"][0]["metrics"]
    assert {name: measured[name] for name in promised["metrics"]} == promised["metrics"]
    assert shop.scores()["Cart"]["code_probability"] == promised["probability"]


def test_only_all_advises_on_a_class_that_is_no_candidate(folder):
    folder.write({"A.java": tangled("A", 4)})
    assert folder.json("suggest", "A.java")["suggestions"] == []
    assert len(folder.json("suggest", "--all", "A.java")["suggestions"]) == 5


def test_a_large_class_is_split_along_its_groups(folder):
    groups = [feature("coupons", "redeem", 4), feature("parcels", "ship", 5), feature("taxes", "levy", 40)]
    folder.write(
        {
            "A.java": java_class(
                "A", *groups, "    void run(Order o) { redeemCoupons0(o); levyTaxes0(o); levyTaxes1(o); }\n"
            )
        }
    )
    found = [own for own in folder.json("suggest", "--all", "A.java")["suggestions"] if own["kind"] == "extract_class"]
    assert [own["members"] for own in found] == [
        ["parcels", *(f"shipParcels{index}" for index in range(5))],
        ["coupons", *(f"redeemCoupons{index}" for index in range(4))],
    ]
    assert found[1]["crossing"] == {"callers": [], "needs": [], "exposed": found[1]["members"][1:]}
    assert found[1]["name"] == "CouponSupport"
    lines_left = found[1]["before"]["metrics"]["loc"] - found[1]["cost"]["lines_moved"]
    assert found[1]["after"]["metrics"]["loc"] == lines_left + 1 + 4 * 3  # a field, and four delegates


def test_no_class_is_proposed_where_everything_uses_everything(folder):
    groups = [feature(name, "use", 6, ", a, b, c, d, e") for name in "abcde"]
    folder.write({"A.java": java_class("A", *groups)})
    assert "extract_class" not in {own["kind"] for own in folder.json("suggest", "--all", "A.java")["suggestions"]}


def test_a_like_restructuring_is_named_as_a_precedent(repo):
    repo.commit({"A.java": tangled("A", 60), "B.java": tangled("B", 4), "C.java": small("C")})
    commit = repo.commit({"B.java": split("B", 4)})
    assert repo.json("suggest", "A.java")["suggestions"][0]["precedent"]["commit"] == commit
    assert f"commit {commit[:10]}" in repo.run("suggest", "A.java").stdout


def test_a_method_of_5000_lines_gets_advice(folder):
    folder.write({"A.java": tangled("A", 500)})
    found = folder.json("suggest", "A.java")["suggestions"]
    assert len(found) == 3
    assert all(own["parameters"][0] == "order" and own["cost"]["lines_moved"] > 300 for own in found)
