"""Each case marks a range with [[ and ]], and gives its parameters and result, or None if it cannot be extracted."""

import pytest

from every_edit import opened
from rehint.refactorings.extract_method import Extraction
from rehint.refactorings.outcome import Refusal
from rehint.refactorings.selection import select_span

CASES = {
    "inputs and one result": ("int a = 1; [[ int b = a + p; f(b); int c = b; ]] return c;", (["p", "a"], "c")),
    "two results": ("f(); [[ int b = 1; f(); int c = 2; ]] return b + c;", None),
    "a result that is overwritten later is none": ("int a = 1; [[ a = 2; f(a); f(); ]] a = 3; return a;", ([], None)),
    "a maybe written result is passed in": ("int a = p; [[ if (p > 0) { a = 2; } ]] return a;", (["p", "a"], "a")),
    "a surely written result is not": ("int a; [[ if (p > 0) { a = 2; } else { a = 3; } ]] return a;", (["p"], "a")),
    "a short circuit may skip a write": (
        "int a = p; [[ f(); boolean b = g() && (a = 1) > 0; f(b); ]] return a;",
        (["a"], "a"),
    ),
    "the next round of a loop reads it": (
        "int a = 0; while (g()) { f(a); [[ f(); a = 1; f(); ]] } return 0;",
        ([], "a"),
    ),
    "the loop's update reads it": ("for (int i = 0; g(); f(i)) { [[ f(); i = 1; f(); ]] } return 0;", ([], "i")),
    "a catch block reads it": ("int a = 0; try { [[ f(); a = 1; f(); ]] } catch (E e) { f(a); } return 0;", None),
    "a finally block reads it": ("int a = 0; try { [[ a = 1; f(); return 2; ]] } finally { f(a); }", None),
    "declared here and only assigned later": ("[[ int a; f(); f(); ]] a = 1; return a;", ([], None)),
    "every path returns": ("f(); [[ if (p > 0) { throw e; } return 2; ]]", (["p"], None)),
    "only one path returns": ("f(); [[ if (p > 0) { return 1; } ]] return 2;", (["p"], None)),
    "an endless loop that returns": ("f(); [[ while (true) { if (g()) { return 1; } } ]]", ([], None)),
    "it always throws": ("f(); [[ f(); f(); throw e; ]]", None),
    "a break that leaves": ("while (g()) { [[ if (g()) { break; } ]] f(); } return 0;", ([], None)),
    "a break that stays": ("[[ while (g()) { if (g()) { break; } } ]] return 0;", ([], None)),
    "a labelled continue": ("out: while (g()) { [[ while (g()) { continue out; } ]] } return 0;", ([], None)),
    "a continue through a switch": (
        "while (g()) { [[ switch (p) { case 1: continue; } ]] f(); } return 0;",
        (["p"], None),
    ),
    "a yield that stays": ("[[ int a = switch (p) { default -> { yield 1; } }; ]] return a;", (["p"], "a")),
    "a lambda's return stays, and it captures": (
        "int a = 1; [[ run(x -> { return x + a; } ); ]] return 0;",
        (["a"], None),
    ),
    "inside a lambda": ("java.util.List.of(1).forEach(x -> { f(); [[ f(x); f(p); ]] }); return 0;", (["p", "x"], None)),
    "inside a lambda of unknown type": ("run(x -> { f(); [[ f(x); f(p); ]] }); return 0;", None),
    "a field of the same name": ("[[ f(a); f(this.p); o.p(); ]] int a = 1; return a;", ([], None)),
    "a sibling scope": ("if (g()) { int a = 1; f(a); } [[ f(a); f(); f(); ]] return 0;", ([], None)),
    "an anonymous field shadows": (
        "int a = 1; [[ run(new R() { int a; void m() { this.f(a); } } ); ]] return 0;",
        ([], None),
    ),
    "an anonymous class's own field": (
        "run(new R() { int a; void m() { f(); [[ f(); f(a); f(); ]] } } ); return 0;",
        ([], None),
    ),
    "a pattern variable flows in": ("if (o instanceof S s) { [[ f(s); f(); f(); ]] } return 0;", (["s"], None)),
    "a pattern variable stays out of else": (
        "if (o instanceof S s) { f(); } else { [[ f(s); f(); f(); ]] } return 0;",
        ([], None),
    ),
    "a pattern variable after a guard": (
        "if (!(o instanceof S s)) { return 0; } [[ f(s); f(); f(); ]] return 1;",
        (["s"], None),
    ),
    "a pattern variable flows out": ("[[ if (!(o instanceof S s)) { throw e; } ]] return s.n;", ([], "s")),
    "a case's pattern": (
        "switch (o) { case R(int x, S y) -> { [[ f(y); f(); f(); ]] } default -> f(); } return 0;",
        (["y"], None),
    ),
    "a local type": ("record R(int x) {} [[ f(); f(new R(1)); f(); ]] return 0;", None),
    "a resource and a caught exception": (
        "try (R r = g()) { f(); } catch (E e) { [[ f(e); f(r); f(); ]] } return 0;",
        (["e"], None),
    ),
    "an assignment that ends in its own variable": (
        "int a = 1; while (g()) { [[ a = p * a; f(); f(); ]] } return 0;",
        (["p", "a"], "a"),
    ),
    "a constant that a case needs": ("final int k = 1; [[ switch (p) { case k: f(); } ]] return 0;", (["p"], None)),
    "a constant that is only read": ("final int k = 1; [[ f(k); f(); f(); ]] return 0;", (["k"], None)),
    "the whole body": ("[[ f(); f(); return 0; ]]", ([], None)),
}
CONSTRUCTOR_CASES = {
    "a final field": ("f(); [[ f(); fixed = p; f(); ]]", None),
    "a final field through this": ("f(); [[ f(); this.fixed = p; f(); ]]", None),
    "a final field through (this)": ("f(); [[ f(); (this).fixed = p; f(); ]]", None),
    "another field": ("fixed = 1; [[ f(); this.loose = p; f(); ]]", (["p"], None)),
    "before super": ("[[ f(); f(); f(); ]] super(p); f();", ([], None)),
}


def marked_range(header, body):
    text = f"class A {{ final int fixed; int loose;\n{header} {{\n{body}\n}}\nboolean g() {{ return true; }} }}"
    file = opened(text.replace("[[", "  ").replace("]]", "  "))
    assert file.tree.flaw is None
    selection = select_span(file.tree, text.index("[["), text.index("]]"))
    try:
        extraction = Extraction(file, selection)
    except Refusal:
        return None
    output = extraction.boundary.output
    return [parameter.name for parameter in extraction.method.parameters], output and output.name


@pytest.mark.parametrize(("body", "expected"), CASES.values(), ids=CASES)
def test_in_a_method(body, expected):
    assert marked_range("int m(int p)", body) == expected


@pytest.mark.parametrize(("body", "expected"), CONSTRUCTOR_CASES.values(), ids=CONSTRUCTOR_CASES)
def test_in_a_constructor(body, expected):
    assert marked_range("A(int p)", body) == expected
