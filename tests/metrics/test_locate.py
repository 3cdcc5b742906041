import pytest

from rehint.metrics.measure import measure
from rehint.syntax.locate import Locator


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ('/* 😀 class Cart */ @Name("Cart") class Cart extends Base<Cart> {}', "Cart"),
        ("@Of(Cart.class) class Cart {}", "Cart"),
        ("class \\u0043art {}", "\\u0043art"),
    ],
)
def test_the_name_is_found_where_it_is_declared(text, name):
    spot = Locator(text).name(1, "Cart")
    assert (spot.start, spot.end) == (text.rindex(f"class {name}") + 6, text.rindex(f"class {name}") + 6 + len(name))


@pytest.mark.parametrize(
    "header",
    [
        "public final class A",
        "/** Docs. */\n@Deprecated\npublic\nclass\nA",
        '@SuppressWarnings("unchecked") class A',
        '@SuppressWarnings({"a", "b"})\n@Other({1})\nclass A',
        '@java.lang.SuppressWarnings(value = "a=b")\nclass A',
        '@SuppressWarnings("x") class Before {} class A',
    ],
)
def test_silencing_leaves_one_annotation_that_works(header):
    lines = f"{header} {{}}".split("\n")
    found = measure("\n".join(lines), "A.java").classes[-1]
    for row, column, text in sorted(Locator("\n".join(lines)).silencing(found.line, "A", "why"), reverse=True):
        lines[row] = lines[row][:column] + text + lines[row][column:]
    silenced = "\n".join(lines)
    result = measure(silenced, "A.java")
    assert result.problem is None
    assert [own.suppressed for own in result.classes] == [False] * ("Before" in header) + [True]
    assert silenced.count("SuppressWarnings") == 1 + ("Before" in header)
    assert "why" in silenced
