import re
from pathlib import Path

import javalang
import pytest

from rehint.metrics.catalogue import ALL_METRICS, PAPER_ATTRIBUTES
from rehint.metrics.coupling import add_project_attributes
from rehint.metrics.measure import measure
from samples import CART, tangled

CASES = Path(__file__).with_name("cases")


def metrics_of(body):
    result = measure(f"class A {{ int f() {{ {body} }} }}", "A.java", design=True)
    assert result.problem is None
    return result.classes[0].metrics


@pytest.mark.parametrize(
    ("body", "essential"),
    [
        ("if (a) { while (b) { if (c) x(); else y(); } } do { z(); } while (d);", 1),
        ("if (a) return 1; if (b) throw e; x(); return 2;", 1),
        ("switch (a) { case 1: x(); break; case 2: case 3: return 1; default: y(); break; } z();", 3),
        ("switch (a) { case 1: x(); break; case 2: case 3: y(); break; default: z(); } w();", 1),
        ("switch (a) { case 1: x(); case 2: y(); break; default: z(); } w();", 3),
        ("for (X x : xs) { if (a) continue; y(); } return 0;", 1),
        ("for (X x : xs) { if (a) break; y(); } return 0;", 3),
        ("for (X x : xs) { if (a) return 1; if (b) y(); } return 0;", 3),
        ("if (a) { if (b) return 1; x(); } y(); return 2;", 3),
        ("out: for (X x : xs) { for (Y y : ys) { if (a) continue out; z(); } w(); } return 0;", 4),
        ("try { if (a) x(); } catch (E e) { y(); } finally { z(); } return 0;", 1),
        ("run(() -> { while (a) { if (b) break; x(); } y(); }); return 0;", 3),
    ],
)
def test_essential_complexity_is_what_reduction_leaves(body, essential):
    assert metrics_of(body)["essential"] == essential


@pytest.mark.parametrize(
    ("body", "cognitive"),
    [
        ("if (a) x(); else if (b) y(); else z();", 3),
        ("for (;;) { while (a) { if (b) x(); } }", 6),
        ("switch (a) { case 1: case 2: x(); break; case 3: y(); }", 1),
        ("return a && b && c || d || e && f ? 1 : 0;", 4),
        ("run(() -> { if (a) x(); });", 2),
        ("try { if (a) x(); } catch (E e) { if (b) y(); }", 4),
        ("out: while (a) { if (b) continue out; }", 4),
    ],
)
def test_cognitive_complexity(body, cognitive):
    assert metrics_of(body)["cognitive"] == cognitive


def test_the_worked_example_in_the_docs_is_true():
    page = (Path(__file__).parents[2] / "docs/metrics.md").read_text()
    result = measure(re.search(r"```java\n(.*?)```", page, re.DOTALL)[1], "Stock.java", design=True)
    add_project_attributes([result])
    documented = {
        name: float(value) for name, value in re.findall(r"^\| `(\w+)` \|.*\| ([\d.]+) \|$", page, re.MULTILINE)
    }
    assert len(PAPER_ATTRIBUTES) == 26
    assert documented == pytest.approx({name: result.classes[0].metrics[name] for name in ALL_METRICS}, abs=0.006)


def test_halstead_counts():
    metrics = (
        measure("class A { double f(int n) { return n * 1.5e-3 + n; } }", "A.java", design=True).classes[0].metrics
    )
    assert (metrics["total_operands"], metrics["unique_operands"]) == (6, 4)  # A f n n 1.5e-3 n
    assert (metrics["total_operators"], metrics["unique_operators"]) == (10, 9)  # class { double ( int { return * + ;


def test_the_shape_of_a_method():
    text = "class A {\n  @Override\n  int f(int a,\n        int... b) {\n\n    // note\n    if (a > 0) { while (g(a)) h(new B()); }\n    return 0;\n  }\n}"
    member = measure(text, "A.java").classes[0].members[0]
    assert (member.line, member.end_line, member.lines, member.statements) == (3, 9, 5, 4)
    assert (member.cyclomatic, member.nesting, member.parameters, member.calls) == (3, 2, 2, 3)


def test_fan_in_and_children_follow_packages_and_imports():
    sources = [
        "package a; public class Base { public static class Part {} }",
        "package b; public class Base {}",
        "package b; import a.Base; class One extends Base { Base.Part part; }",
        "package b; class Two extends Base { int x = a.Base.count; }",
        "package c; import a.*; class Three { int x = Base.count(); }",
    ]
    files = [measure(source, "X.java", design=True) for source in sources]
    add_project_attributes(files)
    counts = [(c.metrics["fan_in"], c.metrics["number_of_children"]) for file in files[:2] for c in file.classes]
    assert counts == [(2, 1), (1, 0), (1, 1)]


@pytest.mark.parametrize(
    "text",
    [
        CART,
        'class A { double d = 1.5 + .5e-3f - 0x1.8p+2 - 0x1E-3 + a1.b + "0x".length() + e-1; }',
        tangled("A"),
        *((CASES / f"{name}.java").read_text() for name in ("Operators", "AnonymousClass", "FieldLambdas")),
    ],
    ids=lambda text: str(len(text)),
)
def test_counts_agree_with_javalang(text):
    tree, kinds = javalang.parse.parse(text), javalang.tree
    declared = tree.types[0]
    deciding = (kinds.IfStatement, kinds.ForStatement, kinds.WhileStatement, kinds.DoStatement, kinds.CatchClause)
    decisions = sum(isinstance(node, (*deciding, kinds.TernaryExpression)) for _, node in declared)
    tokens = list(javalang.tokenizer.tokenize(text[re.search(r"^(public )?class", text, re.MULTILINE).start() :]))
    named = (javalang.tokenizer.Identifier, javalang.tokenizer.Literal)
    metrics = measure(text, "A.java", design=True).classes[0].metrics
    assert metrics["decision_count"] == decisions
    assert metrics["condition_count"] == decisions + sum(token.value in ("&&", "||") for token in tokens)
    assert metrics["total_operands"] == sum(isinstance(t, named) or t.value in ("this", "super") for t in tokens)
    assert metrics["loc"] == len({token.position.line for token in tokens})
    assert metrics["weighted_methods"] == len(declared.methods) + len(declared.constructors)
