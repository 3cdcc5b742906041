"""Each trick that makes measuring fast gives what the plain way gives."""

import re
from unittest.mock import patch

from hypothesis import given
from hypothesis import strategies as st

from rehint.metrics import pattern, tokens
from rehint.metrics.groups import OldClass
from rehint.metrics.measure import measure
from rehint.metrics.source import parse
from samples import CART

ROWS = ("add(1);", 'put("a", x);', "a[0] = 1;", "case 1: return 2;", "case A -> 1;", "1, 2, 3, 4,", "x++;", "{", "}")


@given(st.lists(st.tuples(st.sampled_from(ROWS), st.integers(1, 9)), max_size=6))
def test_the_sieve_lets_every_table_through(rows):
    code = ("{" + "\n".join(row * count for row, count in rows) + "}").encode()
    sieved = pattern.Pattern(code)
    with patch.object(pattern, "_may_hold_a_table", lambda marks: marks.count(pattern.CONSTANT) >= 5):
        plain = pattern.Pattern(code).tables
    assert sieved.tables == plain


@given(st.text("a;\n \t\r\f", max_size=30))
def test_lines_of_code_are_those_that_are_not_blank(text):
    assert tokens.count_lines(text.encode()) == sum(bool(line.strip(" \t\r")) for line in text.split("\n"))


@given(st.lists(st.tuples(st.sampled_from(["a", "bc", ".", "(", ")", "+"]), st.sampled_from(["", " ", "\n", " \n\t"]))))
def test_a_name_keeps_its_dot_and_its_parenthesis_however_they_are_spaced(parts):
    code = "".join(token + gap for token, gap in parts)
    plain = ["".join(name.split()) for name in re.findall(r"(?:\.\s*)?\w+(?:\s*\()?", code)]
    assert [name.decode() for name in tokens.names_in_context(code.encode()) if name.strip(b".(")] == plain


@given(
    st.sampled_from(
        ["class A", "class A extends B", "class A implements Serializable", "enum A", "@Deprecated class A"]
    ),
    st.sampled_from(["", "static "]),
)
def test_a_class_that_is_not_searched_for_groups_has_none(header, modifier):
    def member(verb, noun):
        lines = "".join(f"        {noun}.{verb}{letter}(n);\n" for letter in "ABCDEFGHIJKLMN")
        return f"    public {modifier}void {verb}{noun.title()}(int n) {{\n{lines}    }}\n"

    nouns, verbs = ("cache", "ledger", "queue"), ("fill", "drain", "audit")
    fields = "".join(f"    private {modifier}Store {noun} = new Store();\n" for noun in nouns)
    text = f"{header} {{{';' * ('enum' in header)}\n{fields}{''.join(member(v, n) for n in nouns for v in verbs)}}}\n"
    groups = measure(text, "A.java").classes[0].groups
    with patch.object(OldClass, "may_let_any_go", True):
        assert measure(text, "A.java").classes[0].groups == groups
    assert groups or modifier or header != "class A"


def test_a_coarse_tree_has_the_same_statements():
    def statements(node):
        own = [(node.type, node.byte_range)] if node.type.endswith("statement") else []
        return own + [statement for child in node.named_children for statement in statements(child)]

    assert statements(parse(CART, coarse=True).root) == statements(parse(CART).root) != []
