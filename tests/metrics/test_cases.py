import csv
from pathlib import Path

import pytest

from folders import Folder
from rehint.metrics.measure import measure
from rehint.syntax.text import decode

CASES = Path(__file__).with_name("cases")


def test_every_case_gives_its_expected_rows():
    with (CASES / "expected.tsv").open(newline="") as file:
        expected = [row for row in csv.DictReader(file, delimiter="\t") if row["name"]]
    result = Folder(CASES).json("metrics")
    found = {(own["path"], own["name"]): own for own in result["classes"]}
    assert found.keys() == {(row["file"], row["name"]) for row in expected}
    for row in expected:
        own = found[row["file"], row["name"]]
        assert own["line"] == int(row["line"])
        assert row["cyclomatic"] in ("", str(own["metrics"]["cyclomatic"]))
    assert [(problem["path"], problem["line"]) for problem in result["problems"]] == [("HalfTyped.java", 10)]


@pytest.mark.parametrize(
    ("body", "cyclomatic"),
    [
        ("for (Rule when = first; when != null; when = when.next) {}", 2),
        ("for (Rule when : rules) {} Rule when; boolean b = o instanceof Rule when;", 2),
        ("switch (o) { case Rule when when when.ok() -> {} default -> {} }", 3),
        ("switch (o) { case A a when (a.b && c) -> {} case B b when c -> {} default -> {} }", 6),
        ("switch (o) { case A(B.C(var x, _), final D.E<F> y) when x > 0 -> {} default -> {} }", 3),
        ("switch (o) { case A(_), B(int _) -> {} case Kind.ONE, Kind.TWO -> {} }", 3),
        ("switch (n) { case int i when i > 0 -> {} case long _ -> {} }", 4),
        ("switch (n) { case (int) 'a': case 1 < 2 ? 3 : 4: break; }", 4),
        ("if (o instanceof final String s && n instanceof byte b) {}", 3),
        ("if (o instanceof Box<a.B>(var _) || o instanceof a.Box<?>[] boxes) {}", 3),
        ("try (var _ = open()) {} catch (final A | B _) {} run((_, _) -> 1, _ -> 2); int _ = 1;", 2),
        ("java.util.@A List<@B(x = (1)) String @C []> list = new @D ArrayList<>(); Object n = (@A int) 1;", 1),
        ("Object o = outer.new @A Inner<>(); Runnable r = int[]::clone; var f = (A & B) () -> a ? b : c;", 2),
        ("enum Local { A } interface Also {} record Pair<T>(T a, T... b) {} ;;", 1),
        ("int record = 1, module = 2, open = 3, to = 4, with = 5; record = record > 1 ? to : with;", 2),
        ("Sealed sealed = null; Permits permits = sealed; Yield yield = null; this.yield(); a.yield = 1;", 1),
        ("Object x = c ? super.f() : List.<@A String>of(); char q = '\\'', u = '\"';", 2),
        ("double d = 0x1.8p-3 + 1e+5f + .5 + 1. + 0b1_0L + 0_7; int €uro = 1, 𝒳 = 2;", 1),
        ('// \\u000a if (a) {}\n String s = "\\\\u000a"; /* \\u002a/ while (b) {} /* */', 3),
        ('label: { if (a) break label; } synchronized (a) {} assert a ? b : c : "no";', 3),
    ],
)
def test_valid_java_is_measured_without_complaint(body, cyclomatic):
    result = measure(f"class A {{ void f(A this) {{ {body}\n }} }}", "A.java", design=True)
    assert result.problem is None
    assert result.classes[0].metrics["cyclomatic"] == cyclomatic


@pytest.mark.parametrize(
    "broken",
    [
        "int x = ;",
        "int x = 1",
        "if (a && ",
        "if (a) {",
        "for (int i = 0; i < n; i++) {\n            g(i);",
        'String s = "unclosed;',
        "g(1, 2));",
        "}",
        "list.stream().map(x -> {",
        "switch (a) { case",
        "new Thread(new Runnable() {",
        "int[] a = new int[",
    ],
)
def test_half_typed_code_loses_no_class_and_no_other_method(broken):
    text = f"""class First {{
    void f() {{
        {broken}
    }}

    int later(int a) {{
        return a > 0 && a < 9 ? 1 : 2;
    }}

    static class Inner {{}}
}}

class Last {{}}
"""
    result = measure(text, "First.java")
    assert result.problem is not None
    assert [found.name for found in result.classes] == ["First", "First.Inner", "Last"]
    assert {member.name: member.cyclomatic for member in result.classes[0].members}["later"] == 3


def test_a_gap_in_the_grammar_changes_no_metric():
    def metrics(parameter):
        text = (
            f"@Entity\n@Deprecated class A {{\n@Marked\nclass B {{}}\nvoid f(String @C {parameter} a) {{ b.c.d(); }} }}"
        )
        return [found.metrics for found in measure(text, "A.java").classes]

    assert metrics("...") == metrics("[]")


@pytest.mark.parametrize("path", sorted(CASES.glob("*.java")), ids=lambda path: path.stem)
def test_the_quick_and_the_full_measure_agree(path):
    quick, full = (measure(decode(path.read_bytes()), path.name, design=design) for design in (False, True))
    assert quick.problem == full.problem
    for one, other in zip(quick.classes, full.classes, strict=True):
        assert one.members == other.members and one.metrics.items() <= other.metrics.items()


@pytest.mark.parametrize("stray", ["void b() {}", "int b;", "b();"])
def test_code_outside_every_class_is_a_problem(stray):
    result = measure(f"package p;\nclass A {{ void a() {{}} }}\n{stray}", "A.java")
    assert ([found.name for found in result.classes], result.problem.line) == (["A"], 3)


@pytest.mark.parametrize("name", "when record yield sealed module open with transitive permits var to".split())
@pytest.mark.parametrize(
    "form",
    [
        "switch (o) { case A NAME when NAME != null -> {} case B NAME when (NAME) == o -> {} case C NAME -> {} }",
        "switch (o) { case A<B>.C NAME when NAME instanceof D -> {} case A _, B _ when NAME -> {} }",
        "switch (o) { case NAME.A a when o instanceof B NAME && NAME.ok() -> {} }",
        "NAME: for (NAME.A a : new NAME.B()) { try (NAME) { break NAME; } }",
        "enum E { NAME, B } class L { void NAME(int NAME) {} }",
    ],
)
def test_a_soft_keyword_is_a_name_like_any_other(form, name):
    plain, soft = (
        measure(f"class A {{ void f() {{ {form.replace('NAME', own)} }} }}", "A.java") for own in ("x", name)
    )
    assert soft.problem is None
    assert soft.classes[0].metrics["cyclomatic"] == plain.classes[0].metrics["cyclomatic"]


@pytest.mark.parametrize("modifiers", ["", "static", "transitive", "static transitive"])
@pytest.mark.parametrize("name", ["transitive", "transitive.api", "a.transitive"])
def test_a_module_may_be_called_transitive(modifiers, name):
    assert measure(f"open module a {{ requires {modifiers} {name}; }}", "module-info.java").problem is None


def test_a_constructor_may_run_statements_before_a_generic_call():
    assert measure("class A { A() { f(); <List<T>>this(1); } }", "A.java").problem is None


def test_a_truncated_file_keeps_what_came_before():
    result = measure("class A {\n  int f() { return a ? 1 : 2; }\n  class B {\n    void g() {\n if (x", "A.java")
    assert [(found.name, found.members[0].name) for found in result.classes] == [("A", "f"), ("A.B", "g")]
    assert result.problem is not None


def test_utf16_is_named_as_the_cause():
    assert "UTF-16" in measure("class A {}".encode("utf-16").decode(errors="replace"), "A.java").problem.message


def test_nesting_is_measured_up_to_its_limit_and_refused_beyond():
    def nested(depth):
        return measure("class A { int x = " + "(a ? b : " * depth + "c" + ")" * depth + "; }", "A.java", design=True)

    assert nested(4000).classes[0].metrics["cyclomatic"] == 4000
    assert "nested more than" in nested(100_000).problem.message
