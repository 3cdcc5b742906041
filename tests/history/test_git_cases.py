"""Each awkward thing that git can do, in a real repository."""

import os
import shutil
import sys

import pytest

from folders import Folder, Repo
from samples import small, split, tangled

posix_only = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's file names and shell")


@pytest.fixture
def churned(repo):
    """Hot and Cold are twins by now, but only Hot has been changing."""
    repo.commit({"a/Hot.java": tangled("Hot", 30), "b/Cold.java": tangled("Cold", 40)})
    for size in range(31, 41):
        repo.commit({"a/Hot.java": tangled("Hot", size)}, days=30)
    return repo


def test_churn_raises_the_score_and_a_commit_always_scores_the_same(churned):
    scores = churned.scores()
    assert scores["Hot"]["code_probability"] == scores["Cold"]["code_probability"]
    assert scores["Hot"]["probability"] > 1.5 * scores["Cold"]["probability"]
    assert "churn" in [reason["metric"] for reason in scores["Hot"]["reasons"]]
    assert churned.scores("--no-cache") == scores


def test_a_file_that_is_not_committed_gets_the_code_score(churned):
    new = churned.write({"New.java": tangled("New")}).scores()["New"]
    assert (new["score"], new["probability"]) == ("code", new["code_probability"])


def test_an_import_does_not_make_every_file_look_new(repo):
    repo.commit({"README": ""})
    repo.commit({"A.java": tangled("A"), "B.java": small("B")})
    assert repo.scores()["A"]["score"] == "code"
    repo.commit({"B.java": small("B", 1)})
    scored = repo.scores()["A"]
    assert scored["probability"] == pytest.approx(scored["code_probability"], rel=0.05)


def test_a_merged_change_counts_once(repo):
    repo.commit({"A.java": tangled("A", 4)})
    repo.git("switch", "--create", "topic")
    repo.commit({"A.java": split("A", 4)})
    repo.git("switch", "main")
    repo.commit({"B.java": small("B")})
    repo.git("merge", "--no-edit", "topic")
    assert [event["commit"] for event in repo.json("mine")["events"]] == [repo.git("rev-parse", "HEAD")]


def test_labels_and_churn_follow_a_mass_move(churned, tmp_path):
    churned.commit({f"a/S{index}.java": tangled(f"S{index}", 2) for index in range(1100)}, days=0)
    churn = {reason["metric"]: reason["value"] for reason in churned.scores()["Hot"]["reasons"]}["churn"]
    moved = {f"z/{path.name}": path.read_text().replace("shop;", "z;") for path in (churned.path / "a").iterdir()}
    churned.git("rm", "-r", "a")
    churned.commit(moved, days=0)
    assert {reason["metric"]: reason["value"] for reason in churned.scores()["Hot"]["reasons"]}["churn"] == churn
    churned.commit({"z/Hot.java": split("Hot")}, days=100)
    churned.run("mine", "--output", tmp_path / "tables")
    rows = min((tmp_path / "tables").iterdir()).read_text().splitlines()
    assert [(row.split(",")[0], row[-1]) for row in rows[1:]] == [("a/Hot.java", "1"), ("b/Cold.java", "0")]


@posix_only
def test_paths_authors_and_contents_need_not_be_utf8(repo):
    repo.git("config", "user.name", os.fsdecode(b"J\xf6rg"))
    path = os.fsdecode(b'gr\xf6\xdfe "x"\t\n/A.java')
    for text in (tangled("A", 38), split("A", 38), tangled("A", 42)):
        repo.commit({path: f"// größe\n{text}".encode("latin-1")}, days=200)
    assert [event["path"] for event in repo.json("mine")["events"]] == ['gr\\xf6\\xdfe "x"\t\n/A.java']
    assert "churn" in [reason["metric"] for reason in repo.scores()["A"]["reasons"]]


@posix_only
def test_submodules_and_symlinks_are_skipped(repo):
    first = repo.commit({"A.java": tangled("A", 4)})
    (repo.path / "Link.java").symlink_to("A.java")
    repo.git("add", "Link.java")
    repo.git("update-index", "--add", "--cacheinfo", f"160000,{first},Module.java")
    repo.git("commit", "--message", "Link")
    repo.commit({"A.java": split("A", 4)}, days=400)
    assert [event["path"] for event in repo.json("mine")["events"]] == ["A.java"]
    repo.run("train")


def test_a_partial_clone_works_if_it_has_the_java_files_and_never_downloads(repo, tmp_path):
    repo.git("config", "uploadpack.allowFilter", "true")
    repo.commit({"A.java": tangled("A", 4), "old.bin": os.urandom(50_000)})
    repo.commit({"A.java": split("A", 4), "old.bin": None, "new.bin": os.urandom(50_000)})
    assert len(repo.clone(tmp_path / "small", "--filter=blob:limit=20k").json("mine")["events"]) == 1
    blobless = repo.clone(tmp_path / "none", "--filter=blob:none")
    packs = sorted((blobless.path / ".git/objects/pack").iterdir())
    assert "--refetch" in blobless.error("mine", "--no-cache")
    assert blobless.scores()["A"]["score"] == "code"
    assert sorted((blobless.path / ".git/objects/pack").iterdir()) == packs


def test_a_shallow_clone_names_the_remedy_and_gets_the_code_score(churned, tmp_path):
    shallow = churned.clone(tmp_path / "shallow", "--depth=3")
    assert "git fetch --unshallow" in shallow.error("train")
    assert "git fetch --unshallow" in shallow.run("check").stdout
    assert all(found["probability"] == found["code_probability"] for found in shallow.scores().values())


def test_a_bare_repository_is_read(repo, tmp_path):
    repo.commit({"A.java": tangled("A", 4)})
    repo.commit({"A.java": split("A", 4)})
    bare = repo.clone(tmp_path / "bare.git", "--bare")
    assert Folder(tmp_path).json("mine", bare.path) == repo.json("mine")


def test_an_empty_repository_and_a_plain_folder_have_no_history(tmp_path):
    for project, cause in (
        (Repo(tmp_path / "empty"), "no commits"),
        (Folder(tmp_path / "plain"), "not in a git repository"),
    ):
        project.write({"A.java": tangled("A")})
        assert cause in project.error("train")
        assert project.scores()["A"]["flagged"]


@pytest.mark.parametrize(
    ("variable", "value", "remedy"),
    [("GIT_TEST_ASSUME_DIFFERENT_OWNER", "1", "safe.directory"), ("PATH", "", "install it")],
)
def test_a_foreign_owner_or_a_missing_git_names_the_remedy(churned, monkeypatch, variable, value, remedy):
    monkeypatch.setenv(variable, value)
    assert remedy in churned.error("train")
    assert remedy in churned.run("check").stdout
    assert churned.scores()["Hot"]["flagged"]


@posix_only
def test_nothing_that_a_repository_names_is_run_and_nothing_in_it_is_written(churned, tmp_path):
    trap = tmp_path / "trap.sh"
    trap.write_text(f"#!/bin/sh\ntouch {tmp_path}/sprung\n")
    trap.chmod(0o755)
    churned.commit({".gitattributes": "*.java diff=trap filter=trap\n", "numpy.py": f"open('{tmp_path}/sprung', 'w')"})
    for name in "core.fsmonitor core.pager diff.external diff.trap.textconv diff.trap.command filter.trap.clean filter.trap.process gpg.program".split():
        churned.git("config", name, trap)
    churned.git("config", "filter.trap.required", "true")
    os.utime(churned.path / ".git/index", (1, 1))  # git now doubts every file, and would filter it to compare

    def contents():
        return {path: path.read_bytes() for path in churned.path.rglob("*") if path.is_file()}

    before = contents()
    for command in (["check"], ["check", "--since", "HEAD"], ["suggest", "a/Hot.java"], ["mine"], ["train"]):
        churned.run(*command)
    assert not (tmp_path / "sprung").exists()
    assert contents() == before


@pytest.mark.parametrize("file", [".gitattributes", ".git/info/attributes"])
@pytest.mark.parametrize("attribute", ["-diff", "binary", "diff=opaque"])
def test_no_attribute_hides_the_history(churned, file, attribute):
    expected = churned.scores("--no-cache")
    churned.git("config", "diff.opaque.binary", "true")
    assert expected["Hot"]["score"] == "full"
    assert churned.write({file: f"*.java {attribute}\n"}).scores() == expected


def test_the_users_settings_in_the_environment_hold_beside_a_filter(repo, monkeypatch):
    repo.commit({"A.java": small("A")})
    repo.git("config", "filter.lfs.clean", "git-lfs clean -- %f")
    monkeypatch.setenv("GIT_TEST_ASSUME_DIFFERENT_OWNER", "1")
    for name, value in (("COUNT", "1"), ("KEY_0", "safe.directory"), ("VALUE_0", repo.path.as_posix())):
        monkeypatch.setenv(f"GIT_CONFIG_{name}", value)
    repo.write({"A.java": tangled("A")}).run("check", "--since", "HEAD", status=1)


@posix_only
@pytest.mark.parametrize(("version", "is_too_old"), [("2.30.9", True), ("2.9.5", True), ("2.31.0.windows.1", False)])
def test_an_old_git_is_named(churned, tmp_path, monkeypatch, version, is_too_old):
    script = f'#!/bin/sh\n[ "$1" = --version ] && echo git version {version} || exec "{shutil.which("git")}" "$@"\n'
    programs = Folder(tmp_path / "programs").write({"git": script}).path
    (programs / "git").chmod(0o755)
    monkeypatch.setenv("PATH", str(programs), prepend=os.pathsep)
    assert (f"{version}, and rehint needs 2.31; upgrade git" in churned.run("check").stdout) == is_too_old
    churned.run("check", "--since", "HEAD", status=2 if is_too_old else 0)


@pytest.mark.skipif(sys.platform != "linux", reason="stands in for the file systems of Windows and macOS")
@pytest.mark.parametrize(
    ("setting", "in_git", "on_disk"),
    [("core.ignorecase", "Shop", "shop"), ("core.precomposeunicode", "caf\u00e9", "cafe\u0301")],
)
def test_a_path_that_git_spells_otherwise_has_its_history_and_its_gate(repo, setting, in_git, on_disk):
    for size in range(30, 41):
        repo.commit({f"{in_git}/Hot.java": tangled("Hot", size)}, days=30)
    expected = repo.scores()["Hot"]["probability"]
    (repo.path / in_git).rename(repo.path / on_disk)
    repo.write({".git/info/exclude": on_disk})  # there, git would not take it for a new folder
    repo.git("config", setting, "true")
    file = f"{on_disk}/Hot.java"
    assert repo.scores(file)["Hot"]["probability"] == expected
    repo.run("check", "--since", "HEAD", file)
    repo.write({file: tangled("Hot", 80)}).run("check", "--since", "HEAD", file, status=1)


def test_mining_again_replaces_the_earlier_tables_and_nothing_else(churned, tmp_path):
    def mined(name):
        churned.run("mine", "--output", tmp_path / name)
        return {path.name: path.read_bytes() for path in (tmp_path / name).iterdir()}

    churned.commit(days=400)
    first = mined("tables")
    others = {"notes.csv": next(iter(first.values())), "2001-01-01-0123456789.csv": b"id,price\n"}
    Folder(tmp_path / "tables").write(others)
    churned.commit(days=10)
    second = mined("fresh")
    assert len(first) == 2 and not first.keys() & second.keys()
    assert mined("tables") == second | others
    taken = Folder(tmp_path / "taken").write({max(second): "id,price\n"})
    assert max(second) in churned.error("mine", "--output", taken.path)
    assert os.listdir(taken.path) == [max(second)]
    assert "not a folder" in churned.error("mine", "--output", "a/Hot.java")
