import os
import signal
import stat
import subprocess
import sys
import time

import pytest

from folders import REHINT
from rehint.errors import RehintError
from rehint.project import rewriting, storage
from rehint.project.rewriting import Rewrite, write_all
from samples import CART, CART_PATH, method, small

SMALL = """package shop;

class Till {
    int total(int[] prices, int tip) {
        int sum = 0;
        for (int price : prices) {
            sum += price;
        }
        int half = sum / 2;
        return sum + half + tip;
    }
}
"""
SMALL_AFTER = """package shop;

class Till {
    int total(int[] prices, int tip) {
        int sum = addUp(prices);
        int half = sum / 2;
        return sum + half + tip;
    }

    private int addUp(int[] prices) {
        int sum = 0;
        for (int price : prices) {
            sum += price;
        }
        return sum;
    }
}
"""
OTHER_PATH = "src/main/java/shop/Trolley.java"
needs_posix = pytest.mark.skipif(sys.platform == "win32", reason="needs terminals and signals")


def content(folder, path=CART_PATH):
    return (folder.path / path).read_bytes()


def files_in(folder):
    return {path: path.read_bytes() for path in folder.path.rglob("*") if path.is_file()}


def python(code):
    return f'"{sys.executable}" -c "{code}"'


@pytest.fixture
def two_carts(shop):
    return shop.write({OTHER_PATH: CART.replace("Cart", "Trolley")})


def test_one_fix_ends_the_hint_and_a_second_changes_nothing(shop):
    result = shop.json("fix", "--yes")
    assert result["left"] == [] and result["files"] == [CART_PATH]
    assert {(step["path"], step["class"]) for step in result["applied"]} == {(CART_PATH, "Cart")}
    checked = shop.json("check")
    assert checked["classes"] == checked["methods"] == []
    mended = files_in(shop)
    assert shop.json("fix", "--yes", "--all")["applied"] == []
    assert files_in(shop) == mended


def test_without_a_terminal_it_needs_yes_or_diff(shop):
    assert "--yes or --diff" in shop.error("fix", stdin=subprocess.DEVNULL)
    assert content(shop) == CART.encode()


@pytest.mark.parametrize(
    "saved",
    [
        lambda text: text.encode(),
        lambda text: text.replace("\n", "\r\n").encode(),
        lambda text: text.replace("\n", "\r").encode(),
        lambda text: text.replace("Thank you", "Merci à vous").encode("latin-1"),
        lambda text: text.replace("Thank you", "Merci à vous").encode("utf-8-sig"),
        lambda text: text.replace("    ", "\t").rstrip().encode(),
    ],
    ids=["LF", "CRLF", "CR", "Latin-1", "BOM", "tabs and no last line end"],
)
def test_the_patch_is_what_fix_writes_in_the_form_that_the_file_has(shop, saved):
    shop.write({CART_PATH: saved(CART)})
    shop.run("fix", "--diff", "--output", "change.patch")
    assert content(shop) == saved(CART)
    subprocess.run(["git", "-c", "core.autocrlf=false", "apply", "change.patch"], cwd=shop.path, check=True)
    patched = content(shop)
    shop.write({CART_PATH: CART}).run("fix", "--yes")
    plain = content(shop).decode()
    shop.write({CART_PATH: saved(CART)}).run("fix", "--yes")
    assert content(shop) == patched == saved(plain)


def test_lines_extracts_exactly_those(folder):
    folder.write({"Till.java": SMALL})
    (step,) = folder.json("fix", "Till.java", "--lines", "5-8", "--name", "addUp", "--yes")["applied"]
    assert [step[key] for key in ("kind", "class", "member", "name", "parameters")] == [
        *("extract_method", "Till", "total", "addUp"),
        ["prices"],
    ]
    assert content(folder, "Till.java").decode() == SMALL_AFTER


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        (["--lines", "5-9"], "later code needs sum and half"),
        (["--lines", "5-7"], "not whole statements"),
        (["--lines", "4-11"], "not whole statements"),
        (["--lines", "2-2"], "no code"),
        (["--lines", "5-80"], "has only 13 lines"),
        (["--lines", "8-5"], "first and the last line"),
        (["--lines", "5-8", "--name", "total"], "already declares or calls a method total"),
        (["--lines", "5-8", "--name", "hashCode"], "from java.lang.Object"),
        (["--lines", "5-8", "--name", "a() {} void b"], "not a name that Java allows"),
        (["--pick", "7"], "no proposal with the number 7"),
        (["--name", "addUp"], "--name goes with"),
    ],
)
def test_a_refusal_gives_its_reason_and_changes_nothing(folder, options, reason):
    folder.write({"Till.java": SMALL})
    assert reason in folder.error("fix", "Till.java", "--yes", *options)
    assert content(folder, "Till.java").decode() == SMALL


def test_suggest_prints_the_edits_of_the_proposal_that_it_lists(shop):
    listed = shop.json("suggest", CART_PATH)["suggestions"]
    assert shop.run("suggest", CART_PATH, "--diff").stdout == shop.run("fix", CART_PATH, "--pick", 1, "--diff").stdout
    assert (
        shop.run("suggest", CART_PATH, "--pick", 2).stdout == shop.run("fix", CART_PATH, "--pick", 2, "--diff").stdout
    )
    (step,) = shop.json("fix", CART_PATH, "--pick", 2, "--yes")["applied"]
    assert (step["name"], step["parameters"]) == (listed[1]["name"], listed[1]["parameters"])


def test_suggest_shows_the_plan_that_fix_applies(shop):
    (plan,) = shop.json("suggest", CART_PATH)["plans"]
    assert plan["steps"] == shop.json("fix", "--yes")["applied"]
    (outcome,) = plan["outcomes"]
    measured = next(m for m in shop.json("metrics", CART_PATH)["classes"][0]["members"] if m["name"] == "checkout")
    assert outcome["after"]["cognitive"] == measured["cognitive"] <= 15


def test_member_keeps_to_one_method(shop):
    shop.write({CART_PATH: CART[: CART.rindex("}")] + method("reorder", range(12)) + "}\n"})
    assert shop.json("fix", "--all", "--member", "reorder", "--yes")["applied"]
    assert CART[CART.index("    public Receipt checkout") : CART.rindex("}")] in content(shop).decode()


def test_a_file_with_a_syntax_error_is_named_and_the_others_are_mended(two_carts):
    broken = CART.replace("items.clear();", "items.clear(;")
    result = two_carts.write({CART_PATH: broken}).json("fix", "--yes")
    assert result["files"] == [OTHER_PATH] and content(two_carts) == broken.encode()
    assert any(left["path"] == CART_PATH and "syntax error at line 173" in left["reason"] for left in result["left"])


def test_a_read_only_file_is_named_and_the_others_are_mended(two_carts):
    (two_carts.path / CART_PATH).chmod(stat.S_IRUSR)
    result = two_carts.json("fix", "--yes")
    assert result["files"] == [OTHER_PATH] and content(two_carts) == CART.encode()
    assert (CART_PATH, "it is read-only") in [(left["path"], left["reason"]) for left in result["left"]]


def test_a_failed_verification_puts_every_file_back(two_carts):
    before = files_in(two_carts)
    sees_the_edit = f"import sys; sys.exit(3 * ('private' in open('{OTHER_PATH}').read().split('checkout(')[1]))"
    assert "failed with status 3" in two_carts.error("fix", "--yes", "--verify", python(sees_the_edit))
    assert files_in(two_carts) == before
    assert two_carts.json("fix", "--yes", "--verify", python("print('noise')"))["files"] == [CART_PATH, OTHER_PATH]


def test_an_edit_made_during_verification_is_kept_aside(shop):
    message = shop.error("fix", "--yes", "--verify", python(f"open('{CART_PATH}', 'a').write('// mine'); exit(1)"))
    (kept,) = shop.path.rglob("*.unverified")
    assert kept.name in message and kept.read_text().endswith("// mine") and content(shop) == CART.encode()


@needs_posix
@pytest.mark.parametrize("number", ["SIGINT", "SIGTERM"])
def test_an_interrupted_verification_puts_every_file_back(shop, number):
    command = [REHINT, "fix", "--yes", "--verify", "touch started; exec sleep 60"]
    with subprocess.Popen(command, cwd=shop.path, start_new_session=True, stderr=subprocess.DEVNULL) as process:
        while not (shop.path / "started").exists() and process.poll() is None:
            time.sleep(0.02)
        assert content(shop) != CART.encode()
        os.killpg(process.pid, getattr(signal, number))
    assert process.returncode == 130 and content(shop) == CART.encode()


def on_a_terminal(folder, answers, *arguments, meanwhile=None):
    import pty

    ours, theirs = pty.openpty()
    with subprocess.Popen(
        [REHINT, "fix", *arguments], cwd=folder.path, stdin=theirs, stdout=theirs, stderr=theirs
    ) as process:
        os.close(theirs)
        shown = b""
        while b"[q]uit" not in shown:
            shown += os.read(ours, 65536)
        if meanwhile:
            meanwhile()
        os.write(ours, answers.encode())
        try:
            while chunk := os.read(ours, 65536):
                shown += chunk
        except OSError:  # the terminal has closed
            pass
    os.close(ours)
    return process.returncode, shown.decode()


@needs_posix
def test_on_a_terminal_a_step_can_be_renamed(folder):
    folder.write({"Till.java": SMALL})
    status, shown = on_a_terminal(folder, "r\ntotal\nr\naddUp\na\n", "Till.java", "--lines", "5-8")
    assert status == 0 and "That name cannot be used" in shown and "+        int sum = addUp(prices);" in shown
    assert content(folder, "Till.java").decode() == SMALL_AFTER


@needs_posix
def test_quitting_keeps_what_was_applied_and_skipping_all_changes_nothing(shop):
    assert on_a_terminal(shop, "s\n" * 40)[0] == 0 and content(shop) == CART.encode()
    status, shown = on_a_terminal(shop, "a\nq\n")
    assert status == 0 and "Made 1 step in 1 file" in shown and content(shop) != CART.encode()


@needs_posix
def test_the_end_of_input_changes_nothing(shop):
    assert on_a_terminal(shop, "a\n\x04")[0] == 130 and content(shop) == CART.encode()


@needs_posix
def test_a_file_that_changed_since_it_was_read_is_left_alone(shop):
    status, shown = on_a_terminal(shop, "a\nq\n", meanwhile=lambda: shop.write({CART_PATH: small("Cart")}))
    assert status == 0 and "changed since it was read" in shown and content(shop) == small("Cart").encode()


@pytest.mark.parametrize("failing", ["fsync", "replace"])
@pytest.mark.parametrize("calls_that_work", [0, 1, 2])
def test_a_disk_that_fails_halfway_loses_nothing(folder, monkeypatch, failing, calls_that_work):
    folder.write({"A.java": "a", "C.java": "c"})
    before, real, calls = files_in(folder), getattr(os, failing), iter(range(100))

    def fails_once(*arguments):
        if next(calls) == calls_that_work:
            raise OSError(28, "No space left on device")
        return real(*arguments)

    monkeypatch.setattr(storage.os, failing, fails_once)
    olds = {"A.java": b"a", "B.java": None, "C.java": b"c"}
    with pytest.raises(RehintError, match="No space left"):
        write_all([Rewrite(str(folder.path / name), old, b"new") for name, old in olds.items()])
    assert files_in(folder) == before
    assert rewriting.obstacle_to(Rewrite(str(folder.path / "A.java"), None, b"")) == "it exists already"


def test_types_and_exceptions_come_from_the_whole_project(repo):
    repo.write(
        {
            "core/src/main/java/core/Store.java": "package core;\npublic class Store {\n    public java.util.List<Bin> bins() throws Jam { return null; }\n}\n",
            "core/src/main/java/core/Bin.java": "package core;\npublic record Bin(int size) {}\n",
            "core/target/generated-sources/core/Jam.java": "package core;\npublic class Jam extends Exception {}\n",
            "app/src/main/java/app/Main.java": "package app;\n\nimport core.Store;\n\nclass Main {\n    int run(Store store) throws Exception {\n        var bins = store.bins();\n        return bins.size();\n    }\n}\n",
        }
    )
    repo.run("fix", "app/src/main/java/app/Main.java", "--lines", "7-7", "--name", "binsOf", "--yes")
    edited = content(repo, "app/src/main/java/app/Main.java").decode()
    assert "private List<Bin> binsOf(Store store) throws Jam {" in edited
    assert "import core.Bin;\nimport core.Jam;\nimport core.Store;\nimport java.util.List;\n" in edited


@pytest.mark.parametrize(
    ("build", "is_allowed"),
    [
        ({}, True),
        ({"pom.xml": "<maven.compiler.release>17</maven.compiler.release>"}, True),
        ({"pom.xml": "<source>1.8</source><!-- <release>11</release> -->"}, False),
        ({"pom.xml": "<project/>"}, False),
        ({"build.gradle": "sourceCompatibility = JavaVersion.VERSION_1_8"}, False),
        ({"build.gradle.kts": "languageVersion = JavaLanguageVersion.of(21)"}, True),
    ],
)
def test_an_interface_gets_a_private_method_only_after_java_8(folder, build, is_allowed):
    folder.write(
        build | {"src/Till.java": SMALL.replace("class", "interface").replace("int total", "default int total")}
    )
    result = folder.run("fix", "src/Till.java", "--lines", "5-8", "--diff", status=0 if is_allowed else 2)
    assert ("needs Java 9" in result.stderr) != is_allowed
