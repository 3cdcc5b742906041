import json
import re

import pytest

from rehint.model.file import PRETRAINED_FILE
from samples import small, split, tangled

OLD = tangled("Old", 50)


@pytest.fixture(params=["since", "baseline"])
def gate(request, repo):
    """Changes files after a start with one candidate, and returns what the gate says."""
    repo.commit({"a/Old.java": OLD, "a/Near.java": tangled("Near", 10), "a/Small.java": small("Small")})
    repo.run("check", "--write-baseline", "baseline.json")
    arguments = ("--since", "main") if request.param == "since" else ("--baseline", "baseline.json")
    repo.git("switch", "--create", "topic")
    return lambda files, status: repo.write(files).json("check", *arguments, status=status)


def eager_model():
    model = json.loads(PRETRAINED_FILE.read_text())
    model["code"]["thresholds"]["quiet"] = 0.001
    return json.dumps(model)


@pytest.mark.parametrize(
    "change",
    [
        {},
        {"a/Old.java": "/* Docs. */\n" + OLD.replace(" ", "\n").replace('"skipped\n', '"skipped ')},
        {"a/Old.java": None, "b/Old.java": tangled("Old", 50, package="b")},
        {"a/Old.java": None, "b/Renamed.java": tangled("Renamed", 51).replace("price(O", "cost(O")},
        {"a/Old.java": "class Old extends Base { Old() {} }", "a/Base.java": tangled("Base", 50)},
        {"a/Old.java": tangled("Old", 54)},
        {"a/Small.java": small("Small", 1), "src/test/java/T.java": tangled("T")},
        {"a/New.java": tangled("New").replace("public", '@SuppressWarnings("rehint")')},
        {".rehint/model.json": eager_model(), "a/Near.java": "// note\n" + tangled("Near", 10)},
    ],
    ids="nothing reformat move rename body-moved small-growth elsewhere silenced retrained".split(),
)
def test_what_passes(gate, change):
    assert gate(change, 0)["classes"] == []


@pytest.mark.parametrize(
    ("change", "name", "kind"),
    [
        ({"a/Old.java": tangled("Old", 56)}, "Old", "worse"),
        ({"a/Old.java": None, "b/Old.java": tangled("Old", 60, package="b")}, "Old", "worse"),
        ({"a/Old.java": tangled("Old", 53), "rehint.toml": "worse_percent = 2"}, "Old", "worse"),
        ({"a/Near.java": tangled("Near", 40)}, "Near", "new"),
        ({"a/New.java": tangled("New")}, "New", "new"),
        ({"b/Old.java": tangled("Old", 50, package="b")}, "Old", "new"),
    ],
    ids="worse moved-and-worse stricter grew new copy".split(),
)
def test_what_fails(gate, change, name, kind):
    (found,) = gate(change, 1)["classes"]
    assert (found["name"], found["change"]["kind"], found["change"]["member"]) == (name, kind, "price")


def test_it_says_by_how_much_and_what_improved(gate):
    result = gate({"a/Old.java": split("Old", 50, 10), "a/Near.java": tangled("Near", 40)}, 1)
    assert re.search(
        r"became a candidate .*complexity 31 → 121.* in price\(\)", result["classes"][0]["change"]["message"]
    )
    assert [found["name"] for found in result["improved"]] == ["Old"]


def test_since_compares_with_the_merge_base_and_reads_only_what_changed(repo):
    repo.commit({"Old.java": OLD, "Broken.java": "class {"})
    repo.git("switch", "--create", "topic")
    repo.commit({"Small.java": small("Small")})
    repo.git("switch", "main")
    repo.commit({"Old.java": small("Old")})
    repo.git("switch", "topic")
    result = repo.json("check", "--since", "main")
    assert (result["summary"]["classes"], result["problems"]) == (1, [])


def test_an_annotation_is_no_new_debt(repo):
    repo.commit({"Old.java": OLD.replace("public", "@Deprecated public")})
    repo.write({"Old.java": OLD}).run("check", "--since", "HEAD")


def test_debt_that_a_merge_brings_is_not_the_mergers(repo):
    repo.commit({"Old.java": OLD})
    repo.git("branch", "topic")
    repo.commit({"Old.java": tangled("Old", 70)})
    repo.git("switch", "topic")
    repo.commit({"Small.java": small("Small")})
    repo.git("merge", "--no-commit", "main")
    for revision in ("main", "HEAD"):
        repo.write({"Old.java": tangled("Old", 70)}).run("check", "--since", revision)
        repo.write({"Old.java": tangled("Old", 90)}).run("check", "--since", revision, status=1)


@pytest.mark.parametrize("kind", ["folder", "repo"])
def test_a_baseline_for_one_module_keeps_the_others(request, kind):
    project = request.getfixturevalue(kind).write({"a/Old.java": OLD, "b/B.java": small("B"), "b/rehint.toml": ""})
    for paths in ([], ["b"]):
        project.run("check", "--write-baseline", "baseline.json", *paths)
    for paths in ([], ["a"]):
        project.run("check", "--baseline", "baseline.json", *paths)
    assert "Java source" in project.error("check", "--write-baseline", "a/Old.java")


def test_a_shallow_clone_is_told_what_to_fetch(repo, tmp_path):
    repo.commit({"Old.java": OLD})
    repo.git("branch", "target")
    repo.commit({"Small.java": small("Small")})
    assert "git fetch --unshallow origin target" in repo.clone(tmp_path / "one", "--depth=1").error(
        "check", "--since=origin/target"
    )
    both = repo.clone(tmp_path / "both", "--depth=1", "--no-single-branch")
    assert "lacks the merge base" in both.error("check", "--since=origin/target")


def test_the_baseline_is_versioned_sorted_and_one_class_to_a_line(folder):
    def written(*paths):
        folder.run("check", "--write-baseline", "baseline.json", *paths)
        return (folder.path / "baseline.json").read_text()

    folder.write({"rehint.toml": "", "b/B.java": small("B"), "a/A.java": OLD})
    first = written()
    assert json.loads(first)["version"] == 1
    assert [json.loads(line.rstrip(","))["path"] for line in first.splitlines()[1:-1]] == ["a/A.java", "b/B.java"]
    folder.write({"a/A.java": "// A comment.\n" + OLD.replace(";\n", ";\n\n").replace("{\n", "{ ")})
    assert written() == first == written("b")


@pytest.mark.parametrize(("content", "cause"), [(None, "--write-baseline"), ("<<<<<<< HEAD", "damaged")])
def test_a_missing_or_damaged_baseline_is_an_error(shop, content, cause):
    shop.write({"baseline.json": content} if content else {})
    assert cause in shop.error("check", "--baseline", "baseline.json")
