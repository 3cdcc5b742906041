"""Edits that are no refactorings: silencing, and the difference between two texts."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rehint.edits.change import applied
from rehint.edits.difference import edits_between
from rehint.edits.suppression import silencing, unsilencing
from rehint.metrics.measure import measure
from rehint.syntax.tree import SourceTree

TEXTS = st.text("ab\r\n\f😀", max_size=30)


def last_class(text):
    return SourceTree(text).root.children[-1]


@pytest.mark.parametrize(
    "header",
    [
        "public final class A",
        "/** Docs. */\r\n@Deprecated\r\npublic\r\nclass\r\nA",
        '@SuppressWarnings("unchecked") class A',
        "@SuppressWarnings({}) class A",
        '@SuppressWarnings({"a", "b"})\n@Other({1})\nclass A',
        '@java.lang.SuppressWarnings(value = "a=b")\nclass A',
        '@SuppressWarnings("x") class Before {} class A',
    ],
)
def test_silencing_leaves_one_annotation_that_works_and_can_be_undone(header):
    text = f"{header} {{}}"
    silenced = applied(text, silencing(last_class(text), "why */ \\u000a\nnot"))
    result = measure(silenced, "A.java")
    assert result.problem is None and SourceTree(silenced).flaw is None
    assert [java_class.suppressed for java_class in result.classes] == [False] * ("Before" in header) + [True]
    assert silenced.count("SuppressWarnings") == 1 + ("Before" in header) and "why" in silenced
    restored = applied(silenced, unsilencing(last_class(silenced)))
    assert SourceTree(restored).flaw is None and "rehint" not in restored
    assert restored == text or "SuppressWarnings" in header.rpartition("}" if "Before" in header else "\0")[2]


@given(TEXTS, TEXTS)
def test_the_edits_between_two_texts_turn_one_into_the_other_and_part_no_line_end(before, after):
    edits = list(edits_between(before, after))
    assert applied(before, edits) == after
    assert not any(at and before[at - 1 : at + 1] == "\r\n" for edit in edits for at in (edit.start, edit.end))
