import re

import javalang
from hypothesis import given
from hypothesis import strategies as st

from every_edit import opened
from rehint.metrics.measure import measure
from rehint.model.file import pretrained_model
from rehint.planning.adviser import advise
from rehint.planning.steps import Target
from rehint.planning.subject import Subject
from rehint.syntax.locate import Locator
from samples import CART

TOKENS = [token.value for token in javalang.tokenizer.tokenize(CART)]
GAPS = (" ", "\n", "\r\n", "\r", "\t\f", ' /* if (a && b) { " */ ', " // while (x) } '\n", " /** class B { */")
BY_LINE = ("loc", "max_lines", "cyclomatic_density", "maintainability_index")


def complexity(text):
    result = measure(text, "Cart.java", design=True)
    assert result.problem is None
    return [{name: value for name, value in own.metrics.items() if name not in BY_LINE} for own in result.classes]


@given(st.randoms(use_true_random=True))
def test_comments_and_layout_change_no_complexity_metric(random):
    assert complexity("".join(token + random.choice(GAPS) for token in TOKENS)) == complexity(CART)


@given(
    st.sampled_from(["item", "discount", "grams", "customer", "checkout"]),
    st.from_regex(r"z[a-zé$_0-9]{0,9}e", fullmatch=True),
)
def test_consistent_renaming_changes_no_complexity_metric(old, new):
    assert complexity(re.sub(rf"\b{old}\b", lambda _: new, CART)) == complexity(CART)


@given(st.integers(0, len(CART)), st.integers(0, 400), st.text("{}()[];\"'/*\\@<>?:&|.,\n abu0é😀\0", max_size=12))
def test_mangled_source_never_raises(start, length, inserted):
    for text in (CART[:start], CART[:start] + inserted + CART[start + length :]):
        subject, locator = Subject(opened(text, "Cart.java"), pretrained_model()), Locator(text)
        for found in measure(text, "Cart.java", design=True).classes:
            assert 1 <= found.line <= len(subject.file.tree.lines)
            assert found.metrics["essential"] <= found.metrics["cyclomatic"]
            assert locator.name(found.line, found.name).row == found.line - 1
            advise(subject, found, Target(found.name, 25, 80), "first")
