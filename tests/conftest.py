import os
import shutil

import pytest
from hypothesis import settings

from folders import Folder, Repo
from javac import NEEDED_RELEASE, find_jdk
from samples import EXAMPLE

settings.register_profile("seeded", derandomize=True, max_examples=60, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def own_environment(tmp_path_factory, monkeypatch):
    """No test sees the user's cache, postponed hints or git settings, or the CI service's variables."""
    home = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("REHINT_CACHE_DIR", str(home / "cache"))
    monkeypatch.setenv("REHINT_STATE_DIR", str(home / "state"))
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", str(home / "gitconfig"))
    monkeypatch.setenv("GIT_CONFIG_NOSYSTEM", "1")
    for name in [name for name in os.environ if name.startswith(("GITHUB_", "CI_MERGE_REQUEST_", "PRE_COMMIT"))]:
        monkeypatch.delenv(name)
    (home / "gitconfig").write_text("[user]\nname = Test Author\nemail = author@example.org\n")


@pytest.fixture
def folder(tmp_path):
    return Folder(tmp_path / "project")


@pytest.fixture
def repo(tmp_path):
    return Repo(tmp_path / "project")


@pytest.fixture
def shop(tmp_path):
    return Folder(shutil.copytree(EXAMPLE, tmp_path / "shop"))


@pytest.fixture(scope="session")
def jdk():
    return find_jdk() or pytest.skip(f"needs JDK {NEEDED_RELEASE}: put it on PATH, or name its folder in REHINT_JDK")
