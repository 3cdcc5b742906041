import csv
import io
import json
import os
import subprocess
import sys

import pytest

from folders import REHINT
from samples import CART, CART_PATH, small, tangled

NASTY = "=a,b:c%0A\n::error::\x1b[31m<b>/A.java"
linux_only = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's file names and terminals")


def test_the_example_gets_one_hint_that_says_what_where_and_against_what(shop):
    (cart,) = shop.json("check")["classes"]
    assert (cart["path"], cart["name"], cart["line"], cart["flagged"]) == (CART_PATH, "Cart", 16, True)
    metrics = shop.json("metrics", CART_PATH)["classes"][0]["metrics"]
    assert all(reason["value"] == metrics[reason["metric"]] > reason["typical"] for reason in cart["reasons"])
    assert cart["reasons"][0]["member"] == cart["first_step"]["member"] == "checkout"
    text = shop.run("check").stdout
    assert f"checkout() has {metrics['max_lines']} lines and complexity {metrics['max_cyclomatic']} (typical: " in text
    assert "1 candidate among 8 classes" in text and "Model: pretrained" in text


def test_classes_come_most_likely_first_and_only_ten_get_a_first_step(folder):
    folder.write({f"C{size}.java": tangled(f"C{size}", size) for size in range(40, 52)})
    found = folder.json("check")["classes"]
    assert [own["name"] for own in found] == [f"C{size}" for size in range(51, 39, -1)]
    assert ["first_step" in own for own in found] == [True] * 10 + [False] * 2


def test_paths_are_relative_to_the_working_directory(shop):
    result = subprocess.run([REHINT, "check", "../.."], cwd=shop.path / "src/main", capture_output=True, text=True)
    assert result.stdout.startswith("java/shop/Cart.java:16: ")


@pytest.mark.parametrize("annotation", ['@SuppressWarnings("rehint")', '@SuppressWarnings({"unchecked", "rehint"})'])
def test_a_suppression_silences_and_is_listed_once_it_is_stale(shop, annotation):
    shop.write(
        {CART_PATH: CART.replace("public class", f"{annotation} public class"), "B.java": f"{annotation} class B {{}}"}
    )
    result = shop.json("check")
    assert result["classes"] == []
    assert result["stale_suppressions"] == [{"path": "B.java", "name": "B", "line": 1}]
    assert "1 silenced" in shop.run("check").stdout


@pytest.mark.parametrize(
    ("arguments", "cause"), [(["nowhere"], "does not exist"), (["rehint.toml"], "not a Java file")]
)
def test_a_wrong_path_is_an_error(shop, arguments, cause):
    assert cause in shop.error("check", *arguments)


def test_python_dash_m_is_the_same_and_runs_nothing_in_the_folder(shop):
    shop.write({"numpy.py": "raise SystemExit(9)", "click.py": "raise SystemExit(9)"})
    result = subprocess.run(
        [sys.executable, "-m", "rehint", "check"], cwd=shop.path, capture_output=True, encoding="utf-8"
    )
    assert result.stdout == shop.run("check").stdout


@linux_only
def test_a_path_stays_text_in_every_format(folder):
    folder.write({NASTY: tangled("A")})
    for command in (["check"], ["metrics"], ["suggest", NASTY], ["check", "--format=github"]):
        output = folder.run(*command).stdout
        assert "\x1b" not in output and "\n::error" not in output
    assert folder.run("check", "--format=github").stdout.startswith("::notice file==a%2Cb%3Ac%250A%0A%3A%3Aerror")
    assert list(csv.reader(io.StringIO(folder.run("metrics", "--format=csv").stdout)))[1][0] == f"'{NASTY}"
    assert folder.json("check")["classes"][0]["path"] == NASTY


def test_fingerprints_outlast_edits(shop):
    def fingerprints():
        (issue,) = json.loads(shop.run("check", "--format=gitlab").stdout)
        (result,) = json.loads(shop.run("check", "--format=sarif").stdout)["runs"][0]["results"]
        assert issue.keys() == {"description", "check_name", "fingerprint", "severity", "location"}
        assert result["partialFingerprints"]["primaryLocationLineHash"] == issue["fingerprint"]
        return issue["location"]["lines"]["begin"], issue["fingerprint"], result["partialFingerprints"]

    line, *before = fingerprints()
    shop.write({CART_PATH: "\n\n" + CART.replace("grams > 0", "grams > 0 && open")})
    assert fingerprints() == (line + 2, *before)


def test_ci_formats_give_paths_from_the_repository_root(repo):
    repo.commit({"app/src/A.java": tangled("A"), "app/B.java": small("B")})
    result = subprocess.run([REHINT, "check", "--format=github"], cwd=repo.path / "app", capture_output=True, text=True)
    assert result.stdout.startswith("::notice file=app/src/A.java,line=3,")


@linux_only
def test_progress_shows_on_a_terminal_only(folder):
    import pty

    folder.write({f"C{index}.java": tangled(f"C{index}") for index in range(800)})
    assert folder.run("metrics", "--no-cache").stderr == ""
    reader, terminal = pty.openpty()
    environment = os.environ | {"TERM": "xterm"}
    process = subprocess.Popen(
        [REHINT, "metrics"], cwd=folder.path, stdout=subprocess.DEVNULL, stderr=terminal, env=environment
    )
    os.close(terminal)
    shown = b""
    while b"Measuring files" not in shown:
        shown += os.read(reader, 4096)
    process.kill()
