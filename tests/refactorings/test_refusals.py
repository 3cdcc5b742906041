"""Each case is the members of a class, and words that the reason for refusing must have."""

import pytest

from every_edit import opened
from marked_java import refactored
from rehint.refactorings.extract_method import extract_method
from rehint.refactorings.outcome import Refusal
from rehint.refactorings.selection import select_lines

EXTRACTIONS = {
    "later code needs a and b": "int m() { [[int a = f(); int b = f();]] return a + b; }",
    "a is assigned here, and is still read if this code throws": "void m(int a) { try { [[a = 1; f();]] } finally { f(a); } }",
    "a may not have a value yet": "void m(boolean b) { int a; if (b && (a = 1) > 0) { } [[if (b) a = 2;]] if (false) f(a); }",
    "lead to different places": "void m(boolean b) { while (b) { [[if (b) break; if (!b) return;]] f(); } }",
    "return both a and the return": "void m(int a) { [[if (a > 0) return; a++;]] f(a); }",
    "on some paths only": "int m(int a) { [[if (a > 0) return f();]] f(); return 0; }",
    "never completes": "void m() { [[while (true) f();]] }",
    "only a compiler can tell": "void m() { [[while (Library.RUNNING) f();]] }",
    "what later code needs declared": "void m() { [[int n = 0;]] n = f(); f(n); }",
    "nothing here but a jump": "void m() { f(); [[return;]] }",
    "not whole statements": "void m(boolean b) { [[f(); if (b) { f();]] } }",
    "the type of x is not written out": "void m() { var x = Library.make(); [[f(x);]] }",
    "local or anonymous class": "void m() { var x = new Object() { int n; }; [[f(x.n);]] }",
    "the local class L is needed on both sides": "void m() { class L {} [[f(new L());]] }",
    "later code needs k to be a constant": "void m() { [[final int k = 1;]] byte b = k; }",
    "assigns the field size": "final int size; A() { [[size = 1;]] }",
    "must stay in its constructor": "A() { [[super(); f();]] }",
    "looks at the call stack": "void m() { [[f(new Error().getStackTrace());]] }",
    "nor which its lambda or initializer may": "void m() { Library.run(() -> { [[Library.read();]] }); }",
    "rethrows exactly those": "void m() throws Failure { try { [[Library.read();]] } catch (Exception e) { throw e; } }",
    "it rethrows a caught exception": "void m() { try { } catch (Exception e) { [[if (e != null) throw e;]] } }",
    "assigns the caught exception e": "void m() { try { } catch (Exception e) { [[e = new Exception(e); f(e);]] } }",
    "@SafeVarargs": "@SafeVarargs final <T> void m(T... all) { [[f(all.length);]] }",
    "@Cleanup": "void m() { [[@Cleanup Reader r = f();]] f(); }",
    "would become redundant": "void m(java.util.List<? extends Number> all) { all.forEach(n -> { [[f((Number) n);]] }); }",
    "a comment would lose its place": "boolean m(int a) { [[if (a > 0) return /* sadly */ false;]] f(); return true; }",
    "already declares or calls a method moved": "void m() { [[f();]] other.moved(); }",
}
OTHERS = {
    "the condition assigns a": ("condition", "void m(int a) { if ([[a > 0 && a++ > 1]]) f(); }"),
    "later code uses the pattern variable s": (
        "condition",
        "void m(Object o) { if ([[o != null && o instanceof S s]]) f(s); }",
    ),
    "may be a constant": ("condition", "static final boolean ON = true; void m(int a) { if ([[ON && a > 0]]) f(); }"),
    "an overload that wants no result": ("condition", "void m(int a) { Library.run(x -> [[a > 0 && a < 9]]); }"),
    "more code follows this if": ("invert", "void m(int a) { [[if (a > 0) { f(); }]] f(); }"),
    "stray semicolon": ("invert", "void m(int a) { [[if (a > 0) { f(); return; }]]; }"),
    "only inferred to be a boolean": ("invert", "<T> T get() { return null; } void m() { [[if (get()) { f(); }]] }"),
    "the name b would clash": (
        "drop_else",
        "void m(int a) { [[if (a > 0) { return; } else { int b = 1; }]] int b = 2; }",
    ),
    "both conditions declare s": (
        "merge",
        "void m(Object a) { [[if (!(a instanceof S s)) { if (!(a instanceof T s)) f(); }]] }",
    ),
    "not two nested ifs without an else": ("merge", "void m(int a) { [[if (a > 0) { if (a > 1) f(); else g(); }]] }"),
    "holds more than one if": ("else_if", "void m(int a) { [[if (a > 0) { f(); } else { if (a < 0) f(); g(); }]] }"),
    "differ in more than a value": ("share", "void m() { [[f();]] [[g();]] }"),
    "variables of other types": ("share", "void m(int a, long b) { [[f(a);]] [[f(b);]] }"),
    "a variable where the other uses two": ("share", "void m(int a, int b) { [[f(a, b);]] [[f(a, a);]] }"),
    "has to stay a constant": ("share", "void m(byte b) { [[b = 1;]] [[b = 2;]] }"),
    "in different classes": ("share", "void m() { [[f();]] } class B { void m() { [[f();]] } }"),
    "the copies follow one another": (
        "share",
        "Object m(int a) { [[if (a > 0) return new A();]] [[if (a > 0) return new A();]] f(); return f(); }",
    ),
    "only another copy uses": (
        "share",
        "void m(int a) { int x = 0; [[int y = 0; x = a; f(x);]] [[int z = 0; y = a; f(y);]] }",
    ),
}
CASES = {reason: ("extract", members) for reason, members in EXTRACTIONS.items()} | OTHERS


@pytest.mark.parametrize("reason", CASES)
def test_the_reason(reason):
    kind, members = CASES[reason]
    with pytest.raises(Refusal) as refusal:
        refactored(kind, f"class A {{ {members} }}")
    assert reason in str(refusal.value)


@pytest.mark.parametrize(
    ("name", "reason"),
    [
        ("class", "not a name that Java allows"),
        ("notify", "from java.lang.Object"),
        ("readResolve", "Java itself calls"),
    ],
)
def test_a_name_that_is_not_free(name, reason):
    with pytest.raises(Refusal, match=reason):
        refactored("extract", "class A { void m() { [[f();]] } }", name)


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("int = ;", "syntax error at line 3"),
        (r"// \u000a g();", "Unicode escapes"),
        (r"int \u0061;", "Unicode escapes"),
    ],
)
def test_a_file_that_cannot_be_relied_on(line, reason):
    file = opened(f"class A {{ void m() {{\nf();\n{line}\n}} }}")
    with pytest.raises(Refusal, match=reason):
        extract_method(file, select_lines(file.tree, 2, 2), "moved")
