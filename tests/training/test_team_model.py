import json

import pytest

from folders import Folder, Repo, grow_history
from rehint.git.repository import Repository
from rehint.history import mining
from rehint.history.commits import whole_line
from rehint.project.parallel import Effort
from samples import small, split, tangled

MODEL = ".rehint/model.json"


def test_a_model_that_tests_better_becomes_the_default_and_is_fit_to_commit(repo):
    output = grow_history(repo).run("train").stdout
    assert all(row in output for row in ("Your model", "Pretrained model", "Plain size", "now uses it"))
    content = (repo.path / MODEL).read_text()
    assert len(content) < 20_000 and not any(
        secret in content for secret in ("Author", "example.org", "price", str(repo.path))
    )
    assert json.loads(content)["trained_on"][0]["commit"] == repo.git("rev-parse", "HEAD")
    assert repo.json("check")["model"] == MODEL
    repo.run("train", "--no-cache", "--jobs=1")
    assert (repo.path / MODEL).read_text() == content


def test_a_model_that_tests_no_better_is_only_written_where_it_is_asked_for(repo):
    grow_history(repo, years=12, turns_in=7)
    for options in ([], ["--output", MODEL], ["--output", "own.json"]):
        assert "found no more of the restructured classes" in repo.run("train", *options).stdout
    assert (repo.path / "own.json").exists() and not (repo.path / MODEL).exists()


def test_the_model_for_methods_learns_which_methods_this_team_splits(repo):
    def probabilities(*options):
        found = repo.json("check", "--all", *options)["methods"]
        return {method["class"]: method["probability"] for method in found if method["member"] == "price"}

    assert "methods, 40 of them restructured" in grow_history(repo).run("train", "--output", "own.json").stdout
    assert json.loads((repo.path / "own.json").read_text())["methods"]["trained_on"][0]["restructured"] == 48
    repo.write({"src/Short.java": tangled("Short", 6), "src/Long.java": tangled("Long", 30)})
    pretrained, own = probabilities(), probabilities("--model", "own.json")
    assert own["Short"] / own["Long"] > pretrained["Short"] / pretrained["Long"]


def test_a_thin_history_says_so_and_leaves_the_old_model_whole(repo):
    repo.commit({"A.java": tangled("A", 4), "B.java": small("B"), MODEL: "old"})
    for days in (30, 800):
        repo.commit({"A.java": split("A", 4)}, days=days)
        assert "too thin" in repo.run("train").stdout
        assert (repo.path / MODEL).read_text() == "old"


def test_several_repositories_feed_one_model(repo, tmp_path):
    other = grow_history(Repo(tmp_path / "other"), years=2)
    grow_history(repo, years=2).run("train", ".", other.path, "--output", "both.json", "--weights", "infogain")
    model = json.loads((repo.path / "both.json").read_text())
    assert ([source["name"] for source in model["trained_on"]], model["learner"]) == (
        ["project", "other"],
        "wnb-infogain",
    )
    assert repo.json("check", "--model", "both.json")["model"] == "both.json"


def test_a_second_run_reads_only_the_new_commits(repo):
    totals = []
    effort = Effort(jobs=1, progress=lambda activity, done, total: totals.append(total))
    for new_commits in (3, 1):
        for value in range(new_commits):
            repo.commit({"A.java": small("A", value)})
        repository = Repository.containing(repo.path)
        mining.mine(repository, whole_line(repository, None), effort)
    assert totals == [3, 1]


def test_no_feature_sees_the_future(repo, tmp_path):
    grow_history(repo, years=3)
    repo.run("mine", "--output", tmp_path / "before")
    repo.commit({f"src/Small{index}.java": tangled(f"Small{index}", 3) for index in range(40)}, days=365)
    repo.run("mine", "--output", tmp_path / "after")
    for table in (tmp_path / "before").iterdir():
        rows = zip(
            table.read_text().splitlines(), (tmp_path / "after" / table.name).read_text().splitlines(), strict=True
        )
        assert all(later.startswith(earlier) for earlier, later in rows)


def test_training_the_tables_and_check_measure_alike(repo, tmp_path):
    grow_history(repo, years=4).run("mine", "--output", tmp_path / "tables")
    assert repo.json("evaluate", tmp_path / "tables")["results"] == repo.json("evaluate")["results"]
    header, *rows = (line.split(",") for line in max((tmp_path / "tables").iterdir()).read_text().splitlines())
    mined = {row[1]: dict(zip(header, row, strict=True)) for row in rows}
    for found in repo.json("metrics")["classes"]:
        assert {name: float(mined[found["name"]][name]) for name in found["metrics"]} == found["metrics"]
    for name, found in repo.scores().items():
        assert all(float(mined[name][reason["metric"]]) == reason["value"] for reason in found["reasons"])


@pytest.mark.parametrize("label", ["restructuring", "paper"])
def test_source_folders_serve_as_versions(tmp_path, label):
    top = Folder(tmp_path)
    for version in range(3):
        changed = split if label == "restructuring" else lambda name, size: tangled(name, size // 2)
        top.write(
            {f"v{version}/C{n}.java": (changed if n < 4 * version else tangled)(f"C{n}", 2 * n + 2) for n in range(12)}
        )
    assert "2 labelled versions, 24 rows, 8 of them" in top.run("train", "v0", "v1", "v2", "--label", label).stdout
    assert not (tmp_path / MODEL).exists()
    assert len(top.scores("v2", "--model", ".rehint/versions-model.json")) == 12


def test_the_papers_protocol_on_a_history(repo):
    for year in range(3):
        repo.commit({f"C{n}.java": tangled(f"C{n}", n + 2 - year * (n > 20)) for n in range(30)}, days=365)
    result = repo.json("evaluate", "--protocol", "paper", "--label", "paper")
    assert [row["learner"] for row in result["results"]] == ["nb", "wnb-infogain", "wnb-gainratio", "loc"]
    assert all(row["pd"] > 0.8 and row["pf"] < 0.3 for row in result["results"])
    assert [version["refactored"] for version in result["versions"]] == [9, 9]
    assert len(result["weights"]["wnb-infogain"]) == 26
    assert sum(result["weights"]["wnb-infogain"].values()) == pytest.approx(26, abs=0.01)
