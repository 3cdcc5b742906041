import pytest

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
