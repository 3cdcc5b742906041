"""Writing a baseline loses nothing, and changes nothing about what is checked."""

import json

import pytest

from folders import Repo
from rehint.model.file import PRETRAINED_FILE
from samples import small, tangled

BASELINE = ".rehint/baseline.json"
MODULES = {"a/A.java": tangled("A"), "b/B.java": tangled("B", 50)}


def rewritten(project, *paths):
    project.run("check", "--write-baseline", BASELINE, *paths)
    return json.loads((project.path / BASELINE).read_text())["classes"]


@pytest.mark.parametrize(
    "unreadable",
    ["<<<<<<< HEAD\n" + small("B") + "=======\n>>>>>>> topic\n", "class {", " " * 10_000_001],
    ids=["conflict", "broken", "huge"],
)
def test_a_file_that_cannot_be_read_keeps_its_entries(repo, unreadable):
    before = rewritten(repo.write(MODULES))
    assert rewritten(repo.write({"b/B.java": unreadable})) == before


@pytest.mark.parametrize("change", [{"b/B.java": None}, {"rehint.toml": 'exclude = ["b/"]'}])
def test_a_deleted_or_excluded_file_loses_its_entries(repo, change):
    repo.commit(MODULES)
    rewritten(repo)
    assert [entry["path"] for entry in rewritten(repo.write(change))] == ["a/A.java"]


@pytest.mark.parametrize("index", ["--sparse-index", "--no-sparse-index"])
def test_a_sparse_checkout_keeps_the_rest(repo, index):
    before = rewritten(repo.write(MODULES))
    repo.commit()
    repo.git("sparse-checkout", "set", "--cone", index, "a", ".rehint")
    assert not (repo.path / "b").exists()
    assert rewritten(repo) == before


def test_a_submodule_that_was_not_fetched_keeps_its_entries(repo, tmp_path):
    Repo(repo.path / "b").commit({"B.java": tangled("B")})
    before = rewritten(repo.write({"a/A.java": tangled("A")}))
    repo.commit()
    assert len(before) == 2 and rewritten(repo.clone(tmp_path / "clone")) == before


def test_a_conflicted_baseline_is_left_alone(repo):
    rewritten(repo.write(MODULES))
    conflicted = (repo.path / BASELINE).read_text().replace("\n", "\n<<<<<<< HEAD\n", 1)
    assert "merge conflict" in repo.write({BASELINE: conflicted}).error("check", "--write-baseline", BASELINE, "a")
    assert (repo.path / BASELINE).read_text() == conflicted


def test_without_git_another_folders_baseline_is_left_alone(folder):
    folder.write(MODULES).run("check", "--write-baseline", "baseline.json", "a")
    assert "another folder" in folder.error("check", "--write-baseline", "baseline.json", "b")


@pytest.mark.parametrize("own", [{}, {"app/.rehint/model.json": PRETRAINED_FILE.read_bytes()}], ids=["plain", "model"])
def test_a_module_keeps_the_settings_around_it(repo, own):
    repo.commit(
        {"rehint.toml": 'exclude = ["/app/old/"]', "app/old/Old.java": tangled("Old"), "app/A.java": small("A")}
    )
    module = repo.write(own).inside("app")
    assert [entry["name"] for entry in rewritten(module)] == ["A"]
    module.run("check", "--baseline", BASELINE)
    assert list(module.scores()) == list(repo.scores()) == ["A"]
    assert module.json("check")["model"] == (".rehint/model.json" if own else "pretrained")
