"""The pre-commit hook and the GitLab recipe, as their files spell them."""

import json
import os
import re
import subprocess
from pathlib import Path

import pytest

from folders import REHINT, posix_only
from samples import small, tangled

ROOT = Path(__file__).parents[2]
HOOK = re.search(r"entry: rehint (.*)", (ROOT / ".pre-commit-hooks.yaml").read_text())[1].split()


def failing_files(project, *arguments, status=1):
    result = project.run(*HOOK, *arguments, "--format=github", status=status)
    return set(re.findall(r"::error file=(\w+)", result.stdout))


@pytest.fixture
def topic(repo):
    """Old debt on main, and new debt in the first of two commits on a branch."""
    repo.commit({"Small.java": small("Small")})
    repo.commit({"Old.java": tangled("Old", 50)})
    repo.git("switch", "--create", "topic")
    repo.commit({"New.java": tangled("New", 30)})
    repo.commit({"Small.java": small("Small", 1)})
    return repo


@pytest.mark.parametrize("command", [HOOK, ["check", "--since", "HEAD"]])
def test_a_first_commit_is_judged_as_new_code(repo, command):
    repo.write({"A.java": small("A"), "B.java": tangled("B")}).git("add", "--all")
    repo.run(*command, "A.java")
    repo.run(*command, "B.java", status=1)


def test_a_commit_answers_only_for_itself(topic):
    assert failing_files(topic.write({"Small.java": small("Small", 2)}), status=0) == set()
    assert failing_files(topic.write({"Small.java": tangled("Small", 20)})) == {"Small"}


def test_a_clean_tree_answers_for_its_branch(topic, tmp_path):
    os.utime(topic.path / "Small.java", (1, 1))
    assert failing_files(topic) == {"New"}
    topic.git("switch", "main")
    assert failing_files(topic) == {"Old"}
    assert "fetch-depth" in topic.clone(tmp_path / "shallow", "--depth=1").error(*HOOK)


@pytest.mark.parametrize("variable", ["PRE_COMMIT_FROM_REF", "CI_MERGE_REQUEST_DIFF_BASE_SHA"])
def test_a_named_range_wins(topic, monkeypatch, variable):
    monkeypatch.setenv(variable, topic.git("rev-parse", "main~1"))
    assert failing_files(topic) == {"Old", "New"}
    assert failing_files(topic, "--since", "HEAD", status=0) == set()


@posix_only
def test_the_gitlab_recipe_does_not_blame_a_merge_request_for_its_target(repo):
    recipe = (ROOT / "docs/gate.md").read_text().partition("pip install git+REHINT_URL\n")[2].partition("artifacts:")[0]
    script = "\n".join(re.findall(r"^ +- (.*)", recipe, re.MULTILINE))

    def job(**variables):
        environment = os.environ | variables | {"PATH": f"{Path(REHINT).parent}:{os.environ['PATH']}"}
        status = subprocess.run(["sh", "-ec", script], cwd=repo.path, env=environment).returncode
        return status, {issue["location"]["path"] for issue in json.loads((repo.path / "rehint.json").read_text())}

    start = repo.commit({"Small.java": small("Small"), ".gitignore": "rehint.json"})
    target = repo.commit({"Old.java": tangled("Old", 50)})
    assert job() == (0, {"Old.java"})
    repo.git("switch", "--create", "topic", start)
    repo.commit({"Small.java": small("Small", 1)})
    repo.git("switch", "--detach", "main")
    repo.git("merge", "--no-edit", "topic")
    request = {"CI_MERGE_REQUEST_DIFF_BASE_SHA": start, "CI_MERGE_REQUEST_TARGET_BRANCH_SHA": target}
    assert job(**request) == (0, {"Old.java"})
    repo.commit({"New.java": tangled("New", 30)})
    assert job(**request) == (1, {"Old.java", "New.java"})
