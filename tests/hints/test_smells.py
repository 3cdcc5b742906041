import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rehint.hints.limits import Limits, limits_for
from rehint.hints.smells import smells_of
from rehint.metrics.measure import measure
from samples import java_class, method, paragraph, report, straight

QUIET = limits_for("quiet")


def measured(*members):
    result = measure(java_class("A", *members), "A.java")
    assert result.problem is None
    return result.classes[0]


def smells(*members, limits=QUIET):
    return [(s.kind, s.member and s.member.name, s.value) for s in smells_of(measured(*members), limits)]


def duplicates(*members):
    found = smells_of(measured(*members), QUIET)
    return [[(p.member.name, p.start_line, p.end_line) for p in smell.places] for smell in found if smell.places]


def test_a_smell_ends_at_its_limit_and_the_worst_comes_first():
    assert smells(method("a", range(5)), straight("b", range(78))) == []
    assert smells(straight("b", range(79)), method("a", range(6))) == [
        ("tangled_method", "a", 30),
        ("long_method", "b", 81),
    ]
    assert smells(method("a", range(5)), limits=Limits(24, 48)) == [
        ("tangled_method", "a", 25),
        ("long_method", "a", 49),
    ]


@pytest.mark.parametrize(
    ("before", "row", "after"),
    [
        ("String[] names = {", '"a{0}", "b{0}",', "};"),
        ("int[][] grid = {", "{{ {0}, -1, 0x2F }},", "};"),
        ("use(List.of(", "new Unit(Kind.K{0}, {0}.5),", "null));"),
        ("Map.builder()", '.put("k{0}", {0})', ".build();"),
        ("", 'names.put("k{0}", Codes.CODE_{0});', ""),
        ("", 'handlers.put("k{0}", new Handler{0}(context));', ""),
        ("", "register(Type{0}.class);", ""),
        ("", "cells[{0}] = 'x';", ""),
        ("switch (code) {", 'case {0}:\nreturn "n{0}";', "}"),
        ("switch (code) {", 'case C_{0}:\nname = "n{0}";\nbreak;', "}"),
        ("use(switch (code) {", "case {0} -> Kind.K_{0};", "default -> null; });"),
        ('use(a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, """', "line {0}", '""");'),
    ],
)
def test_a_table_of_data_is_neither_logic_nor_a_duplicate(before, row, after):
    body = "\n".join([before, *map(row.format, range(100)), after])
    java_class = measured(f"void a() {{\n{body}\n}}", f"void b() {{\n{body}\n}}")
    assert java_class.members[0].lines > 100 and java_class.members[0].logic_lines < 8
    assert smells_of(java_class, QUIET) == []


def test_a_duplicate_has_every_place_and_is_told_once():
    hosts = [f"void {name}(int total) {{\n{name}Start();{paragraph(1)}{name}End();\n}}\n" for name in "abc"]
    assert duplicates(*hosts) == [[("a", 6, 14), ("b", 20, 28), ("c", 34, 42)]]
    assert duplicates(report("a"), report("b")) == [[("a", 4, 19), ("b", 21, 36)]]


def test_a_run_needs_eight_lines():
    def copies(lines):
        return [f"void {name}() {{\n{straight('x', range(lines)).partition('{')[2]}" for name in "ab"]

    assert (len(duplicates(*copies(7))), len(duplicates(*copies(8)))) == (0, 1)


@given(
    st.from_regex(r"z[a-z_0-9]{0,6}", fullmatch=True),
    st.text("abc ;{}", max_size=5),
    st.sampled_from([" ", "\n", " /* a; { */ ", " // b }\n"]),
)
def test_variables_literals_comments_and_layout_hide_no_duplicate(variable, heading, gap):
    copy = re.sub(r"[(.,]|\)(?= )", lambda mark: gap + mark[0] + gap, report("b", variable, "H"))
    (places,) = duplicates(report("a"), copy.replace('"H"', f'"{heading}"').replace("log", "this.log"))
    assert [name for name, *_ in places] == ["a", "b"]


def test_code_that_calls_other_methods_is_no_duplicate():
    assert duplicates(report("a"), report("b").replace("cents()", "euros()")) == []


def test_what_people_rightly_repeat_is_no_duplicate():
    fields = [f"f{index}" for index in range(20)]
    accessors = [f"int get{f}() {{\nreturn {f};\n}}\nvoid set{f}(int v) {{\nthis.{f} = v;\n}}" for f in fields]
    constructors = [f"A({kind} k) {{\n" + "".join(f"this.{kind}{f} = {f};\n" for f in fields) + "}" for kind in "xy"]
    equals = [report("equals").replace("Writer", kind) for kind in ("Writer", "Object")]
    assert duplicates(*accessors, *constructors, *equals) == []


def test_lists_of_declarations_are_copies_only_if_their_strings_agree():
    def options(name, word):
        steps = "".join(f'option = new Option("{word}{at}", "a", "b");\nall.add{at}(option);\n' for at in range(7))
        return f"void {name}() {{\n{steps}}}"

    one, other, copy = (measured(options("a", word)).members[0].fingerprint for word in ("in", "out", "in"))
    assert one == copy != other


def test_a_chain_of_different_setters_is_no_table():
    chain = "".join(f".set{index}(Size.K, {index})\n" for index in range(12))
    assert len(duplicates(*(f"void {name}() {{\nuse(new Config()\n{chain});\n}}" for name in "ab"))) == 1


def test_thousands_of_copies_are_one_duplicate():
    hosts = [f"void m{index}(int total) {{ start{index}();{paragraph(1)}}}" for index in range(3000)]
    assert [len(places) for places in duplicates(*hosts)] == [3000]


@pytest.mark.parametrize(
    "annotation", ['@SuppressWarnings({"unused", "rehint"})', '@javax.annotation.processing.Generated("x")']
)
def test_a_silenced_or_generated_method_has_no_smell_and_is_no_copy(annotation):
    assert smells(annotation + method("a", range(9)), report("b"), annotation + report("c")) == []


def test_methods_in_constants_and_anonymous_classes_are_members():
    text = """enum State {
        OPEN(a ? 1 : 2) { void close(int a) { if (a > 0) { if (b) {} } } void close(final Map<K, List<V>> a, @N(1) p.Q... b) {} },
        SHUT { Runnable later() { return new Runnable() { public void run() { if (a) {} } }; } };
        static final Comparator<T> ORDER = new Comparator<>() { public int compare(T a, T b[]) { return a ? 0 : 1; } };
        static { hook(new Thread() { public void run() { while (a) {} } }); }
    }"""
    (state,) = measure(text, "State.java").classes
    assert [(member.signature, member.line, member.cognitive) for member in state.members] == [
        ("OPEN", 2, 1),
        ("OPEN.close(int)", 2, 3),
        ("OPEN.close(Map, Q...)", 2, 0),
        ("SHUT.later()", 3, 2),
        ("ORDER.compare(T, T[])", 4, 1),
        ("<static initializer>", 5, 0),
        ("<static initializer>.run()", 5, 1),
    ]
    assert state.metrics["cyclomatic"] == 7
