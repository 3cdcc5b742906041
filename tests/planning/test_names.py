import pytest

from every_edit import opened
from rehint.planning.naming import names_for_statements
from rehint.refactorings.boundary import boundary_of
from rehint.refactorings.selection import select_span


def marked(members):
    """The file, and the span between « and »."""
    text = f"class Shop {{\n{members}\n}}"
    return opened(text.replace("«", "").replace("»", "")), text.index("«"), text.index("»") - 1


def naming(members, avoided=()):
    file, start, end = marked(members)
    statements = select_span(file.tree, start, end).statements
    return names_for_statements(file, boundary_of(file.flow_around(statements[0]), statements), avoided)


@pytest.mark.parametrize(
    ("members", "name"),
    [
        ("void m() {\n// Load the price list\n«read(a);\nread(b);\nread(c);»\n\nend(); }", "loadPriceList"),
        ("int m() { «int tax = 0;\nif (a) tax++;\nif (b) tax--;»\nreturn tax; }", "computeTax"),
        ("void m(Order order) { «if (order == null) {\nthrow new Missing();\n}»\nend(); }", "checkOrder"),
    ],
)
def test_a_name_says_what_the_statements_do(members, name):
    assert naming(members).names[0] == name
