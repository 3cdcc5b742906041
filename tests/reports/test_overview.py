from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from folders import Repo
from rehint.history.commits import FileChange
from rehint.history.renames import earlier_paths
from rehint.project.parallel import Effort
from rehint.workspace.overview import overview_of
from rehint.workspace.workspace import Workspace
from samples import CART, CART_PATH, java_class, method, report, small, split, tangled

SILENCE = '@SuppressWarnings("rehint") '


def overview(folder, plans=0):
    return overview_of(Workspace(Effort(jobs=1, use_cache=False)), folder.path, plans)


def smell_trends(folder):
    trends = overview(folder).trends
    points = range(len(trends.dates) + 1)
    return {
        " < ".join(course.names): [course.states[p].smells if p in course.states else None for p in points]
        for course in trends.courses
    }


def test_a_trend_follows_renames_and_ends_at_the_working_copy(repo):
    repo.commit({"a/First.java": tangled("First", 10), "Gone.java": java_class("Gone", method("ship", range(30, 39)))})
    repo.commit({"a/First.java": None, "b/Second.java": tangled("Second", 10), "Gone.java": None})
    repo.commit({"New.java": small("New")})
    repo.write({"b/Second.java": split("Second", 10)})
    assert smell_trends(repo) == {
        "Second < First": [2, 2, 2, 0],
        "Gone": [2, None, None, None],
        "New": [None, None, 0, 0],
    }


def test_renames_that_git_does_not_see_are_followed(repo):
    def outer(inner):
        return java_class("Outer", f"static class {inner} {{\n{method('ship', range(20, 30))}}}\n")

    repo.commit({"Old.java": tangled("Old", 10), "Outer.java": outer("In")})
    repo.write({"Old.java": None, "x/New.java": tangled("New", 10), "Outer.java": outer("Inner"), "A.java": small("A")})
    trends = smell_trends(repo)
    assert trends["New < Old"] == trends["Outer.Inner < Outer.In"] == [2, 2]


@pytest.mark.parametrize("target", ["public class", "int price"])
def test_silencing_does_not_pass_for_mending(repo, target):
    repo.commit({"A.java": tangled("A", 10)})
    repo.commit({"A.java": tangled("A", 10).replace(target, SILENCE + target)})
    assert smell_trends(repo) == {"A": [0, 0]}


def test_a_long_history_is_read_by_quarters(repo):
    repo.commit({"A.java": tangled("A", 2)})
    repo.commit({"A.java": tangled("A", 10)}, days=1000)
    repo.commit({"A.java": tangled("A", 2)}, days=300)
    assert smell_trends(repo) == {"A": [0, 0, 0, 0, 0, 2, 2, 2, 0]}


def test_each_class_counts_once_whatever_the_scope(repo):
    repo.commit({"a/A.java": java_class("A", report("daily")), "b/B.java": java_class("B", report("weekly"))})
    repo.commit({"c/rehint.toml": "max_lines = 500", "c/C.java": tangled("C", 10)})
    repo.commit()
    assert smell_trends(repo.inside("a")) == {"A": [1, 1, 1]}
    assert smell_trends(repo) == {"A": [1, 1, 1], "B": [1, 1, 1], "C": [None, 1, 1]}


def test_files_outside_a_sparse_checkout_are_not_mended(repo):
    repo.commit({"a/A.java": small("A"), "b/B.java": tangled("B", 10)})
    repo.commit()
    repo.git("sparse-checkout", "set", "a")
    assert smell_trends(repo) == {"A": [0, 0]}


def test_a_model_of_the_first_release_gives_no_figures_for_another_setting(folder):
    model = Path(__file__).parents[1] / "formats/model-1.json"
    folder.write({"A.java": small("A")}).run("report", "--model", model, "--output", "page.html")
    assert "does not record how its hints did" in (folder.path / "page.html").read_text("utf-8")


def test_without_history_there_is_a_reason_and_no_trend(repo, tmp_path):
    repo.commit({"A.java": small("A")})
    repo.commit({"A.java": small("A", 1)})
    places = {
        "shallow": repo.clone(tmp_path / "shallow", "--depth=1"),
        "no commits": Repo(tmp_path / "new").write({"A.java": small("A")}),
        "turned off": repo.write({"rehint.toml": "history = false"}),
    }
    for reason, place in places.items():
        trends = overview(place).trends
        assert trends.dates == [] and reason in trends.gaps[0]


def test_a_priority_is_what_fix_does(folder):
    folder.write({CART_PATH: CART, "A.java": small("A"), "rehint.toml": ""})
    (priority,) = overview(folder, plans=3).priorities
    folder.run("fix", "--yes", CART_PATH)
    assert priority.fix.rewrites[0].after == (folder.path / CART_PATH).read_bytes()
    assert 0 < priority.mended == priority.smells - len(folder.scores()["Cart"]["smells"])


@settings(max_examples=50, derandomize=True)
@given(st.lists(st.permutations("abcdef"), max_size=5))
def test_moves_lead_back_to_where_each_file_began(layouts):
    paths = [list("abc"), *(layout[:3] for layout in layouts)]
    commits = [
        [FileChange(old, new, "", "") for old, new in zip(*paths[at : at + 2], strict=True)]
        for at in range(len(layouts))
    ]
    origins = earlier_paths(commits)
    assert [origins.get(path, path) for path in paths[-1]] == paths[0]
