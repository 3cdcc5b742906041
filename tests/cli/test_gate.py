import json
import shlex

import pytest

from folders import Repo
from rehint.model.file import PRETRAINED_FILE
from samples import java_class, method, paragraph, report, small, split, straight, tangled

OLD = tangled("Old", 50)
SILENCE = '@SuppressWarnings("rehint")'
REPORTS = java_class("Reports", report("daily"), straight("steps", range(70)))


@pytest.fixture(params=["since", "baseline"])
def gate(request, repo):
    """Changes files after a start with old debt, and returns what the gate says."""
    repo.commit(
        {
            "a/Old.java": OLD,
            "a/Near.java": tangled("Near", 5),
            "a/Small.java": small("Small"),
            "a/Reports.java": REPORTS,
        }
    )
    repo.run("check", "--write-baseline", "baseline.json")
    arguments = ("--since", "main") if request.param == "since" else ("--baseline", "baseline.json")
    repo.git("switch", "--create", "topic")
    return lambda files, status: repo.write(files).json("check", *arguments, status=status)


def eager_model():
    model = json.loads(PRETRAINED_FILE.read_text())
    model["code"]["thresholds"]["quiet"] = model["methods"]["code"]["thresholds"]["quiet"] = 0.001
    return json.dumps(model)


def plus(text, *members):
    return text.removesuffix("}\n") + "\n".join(members) + "}\n"


VISITORS = [f"void visit(Node{n} node) {{ if (node.isOpen()) {{ seen.add(node); }} }}\n" for n in range(30)]
ROWS = "".join(f'names.put("key{row}", {row});\n' for row in range(200))

PASSING = {
    "nothing": {},
    "reformat": {
        "a/Old.java": "/* Docs. */\n" + OLD.replace(" ", "\n").replace('"skipped\n', '"skipped '),
        "a/Reports.java": REPORTS.replace("(", "(\n"),
    },
    "move": {"a/Old.java": None, "b/Old.java": tangled("Old", 50, package="b")},
    "rename": {"a/Old.java": None, "b/Renamed.java": tangled("Renamed", 51).replace("price(O", "cost(O")},
    "body-moved": {"a/Old.java": "class Old extends Base { Old() {} }", "a/Base.java": tangled("Base", 50)},
    "split-into-large-parts": {"a/Old.java": split("Old", 50, 2)},
    "small-growth": {"a/Old.java": tangled("Old", 54)},
    "small-overloads": {"a/Old.java": plus(OLD, *VISITORS)},
    "table": {"a/Old.java": OLD.replace("return total;", f"{ROWS}return total;")},
    "elsewhere": {"a/Small.java": small("Small", 1), "src/test/java/T.java": tangled("T")},
    "silenced-class": {"a/New.java": tangled("New").replace("public", SILENCE)},
    "silenced-method": {"a/New.java": tangled("New").replace("int price", f"{SILENCE} int price")},
    "generated-method": {"a/New.java": tangled("New").replace("int price", '@Generated("tool") int price')},
    "retrained": {".rehint/model.json": eager_model(), "a/Near.java": "// note\n" + tangled("Near", 5)},
    "stricter-limit": {"rehint.toml": "max_cognitive = 3", "a/Near.java": "// note\n" + tangled("Near", 5)},
    "moved-method": {
        "a/Reports.java": REPORTS.replace(report("daily"), ""),
        "a/Small.java": plus(small("Small"), report("perDay")),
    },
}
FAILING = {
    "worse": ({"a/Old.java": tangled("Old", 56)}, "Old", "price", "worse"),
    "moved-and-worse": ({"a/Old.java": None, "b/Old.java": tangled("Old", 60, package="b")}, "Old", "price", "worse"),
    "renamed-and-worse": ({"a/Old.java": tangled("Old", 60).replace("price(O", "cost(O")}, "Old", "cost", "worse"),
    "stricter": ({"a/Old.java": tangled("Old", 53), "rehint.toml": "worse_percent = 2"}, "Old", "price", "worse"),
    "grew": ({"a/Near.java": tangled("Near", 6)}, "Near", "price", "new"),
    "longer": (
        {"a/Reports.java": java_class("Reports", report("daily"), straight("steps", range(85)))},
        "Reports",
        "steps",
        "new",
    ),
    "new": ({"a/New.java": tangled("New", 6)}, "New", "price", "new"),
    "new-in-a-large-class": ({"a/Old.java": plus(OLD, method("tax", range(60, 66)))}, "Old", "tax", "new"),
    "new-overload": (
        {"a/Old.java": plus(OLD, method("price", range(60, 66)).replace("Order o", "Cart o"))},
        "Old",
        "price",
        "new",
    ),
    "deprecated": ({"a/Old.java": tangled("Old", 60).replace("public", "@Deprecated public")}, "Old", "price", "worse"),
    "copy": ({"b/Old.java": tangled("Old", 50, package="b")}, "Old", "price", "new"),
    "copy-of-an-unchanged-method": (
        {"a/Small.java": plus(small("Small"), report("weekly", "sum"))},
        "Small",
        "weekly",
        "new",
    ),
    "copied-run": (
        {"a/Near.java": plus(tangled("Near", 5), f"void again(int total) {{ warn();{paragraph(2)}}}")},
        "Near",
        "again",
        "new",
    ),
}


@pytest.mark.parametrize("case", PASSING)
def test_what_passes(gate, case):
    result = gate(PASSING[case], 0)
    assert result["classes"] == result["methods"] == []


@pytest.mark.parametrize("case", FAILING)
def test_what_fails(gate, case):
    change, name, member, kind = FAILING[case]
    result = gate(change, 1)
    (found,), (failed,) = result["classes"], result["methods"]
    assert (found["name"], found["change"]["member"], found["change"]["kind"]) == (name, member, kind)
    assert (failed["member"], failed["line"]) == (member, found["change"]["member_line"])
    assert "first_step" not in found and all(smell in found["smells"] for smell in found["change"]["smells"])


def test_it_says_by_how_much_and_what_improved(gate):
    result = gate({"a/Old.java": split("Old", 50, 10), "a/Near.java": tangled("Near", 7)}, 1)
    assert result["classes"][0]["change"]["message"] == (
        "Near.price() grew over a limit, and has cognitive complexity 35 (limit 25): "
        "cognitive complexity 25 → 35, statements 32 → 44"
    )
    assert [(found["name"], found["change"]["member"]) for found in result["improved"]] == [("Old", "price")]


def test_editing_two_copies_alike_or_until_they_agree_adds_no_duplicate(repo):
    repo.commit({"A.java": java_class("A", report("daily"), report("weekly").replace("trim()", "strip()"))})
    repo.write({"A.java": java_class("A", report("daily"), report("weekly")).replace("flush()", "flush(true, 1)")})
    assert repo.scores()["A"]["smells"][0]["kind"] == "duplicate"
    repo.run("check", "--since", "HEAD")


def test_a_deleted_test_excuses_nothing(repo):
    repo.commit({"src/test/java/OldTest.java": OLD})
    repo.write({"src/test/java/OldTest.java": None, "Old.java": OLD}).run("check", "--since", "HEAD", status=1)


def test_a_failure_points_at_the_method_and_gives_a_quoted_command_in_every_format(repo):
    path = "it's $(here)/A.java"
    repo.commit({path: small("A")})
    repo.write({path: plus(small("A"), method("price", range(6)))})
    text, github, sarif, gitlab = (
        repo.run("check", "--since=HEAD", f"--format={name}", status=1).stdout
        for name in ("text", "github", "sarif", "gitlab")
    )
    (result,), (issue,) = json.loads(sarif)["runs"][0]["results"], json.loads(gitlab)
    assert text.startswith(f"{path}:7: A.price() is new") and github.startswith(f"::error file={path},line=7,")
    assert result["locations"][0]["physicalLocation"]["region"]["startLine"] == issue["location"]["lines"]["begin"] == 7
    for message in (text.splitlines()[1], github, result["message"]["text"], issue["description"]):
        assert shlex.split(message.partition("To mend it: ")[2]) == [
            "rehint",
            "fix",
            "--all",
            "--member",
            "price",
            path,
        ]


def test_a_suppression_that_the_gate_needs_is_not_stale(repo):
    repo.commit({"A.java": small("A")})
    repo.write(
        {
            "A.java": tangled("A", 6).replace("public", SILENCE),
            "B.java": small("B").replace("int v", f"{SILENCE} int v"),
        }
    )
    for options in ([], ["--since=HEAD"]):
        assert repo.json("check", *options)["stale_suppressions"] == [
            {"path": "B.java", "name": "B", "member": "value", "line": 4}
        ]


def test_a_submodule_is_checked_and_named_if_it_was_not_fetched(repo, tmp_path):
    Repo(tmp_path / "lib").commit({"A.java": small("A")})
    repo.git("-c", "protocol.file.allow=always", "submodule", "add", tmp_path / "lib", "lib")
    repo.commit()
    Repo(repo.path / "lib").commit({"B.java": tangled("B")})
    repo.commit()
    assert repo.json("check", "--since=HEAD~1", status=1)["methods"][0]["path"] == "lib/B.java"
    (unchecked,) = repo.clone(tmp_path / "copy").json("check", "--since=HEAD~1")["not_checked"]
    assert unchecked["path"] == "lib" and "not fetched" in unchecked["reason"]


def test_what_it_could_not_check_is_named(repo):
    repo.commit({"a/A.java": small("A"), ".gitignore": "local/", "rehint.toml": 'include = ["local/"]'})
    repo.run("check", "--write-baseline", "baseline.json")
    repo.commit({"b/B.java": tangled("B")})
    repo.git("sparse-checkout", "set", "a")
    repo.write({"local/C.java": small("C"), "a/A.java": "class A { void f( }"})
    named = {found["path"] for found in repo.json("check", "--since=HEAD~1")["not_checked"]}
    assert named == {"a/A.java", "b/B.java", "local/C.java"}
    assert "::warning file=b/B.java,line=1" in repo.run("check", "--baseline=baseline.json", "--format=github").stdout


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
    assert json.loads(first)["version"] == 2
    assert [json.loads(line.rstrip(","))["path"] for line in first.splitlines()[1:-1]] == ["a/A.java", "b/B.java"]
    folder.write({"a/A.java": "// A comment.\n" + OLD.replace(";\n", ";\n\n").replace("{\n", "{ ")})
    assert written() == first == written("b")


@pytest.mark.parametrize(("content", "cause"), [(None, "--write-baseline"), ("<<<<<<< HEAD", "damaged")])
def test_a_missing_or_damaged_baseline_is_an_error(shop, content, cause):
    shop.write({"baseline.json": content} if content else {})
    assert cause in shop.error("check", "--baseline", "baseline.json")
