"""The exact text that each refactoring writes. The cases are in the folder `cases`."""

from pathlib import Path

import pytest

from marked_java import cases_in, refactored
from rehint.syntax.text import decode_losslessly, encode_losslessly

CASES = {
    title: case
    for path in sorted(Path(__file__).with_name("cases").iterdir())
    for title, case in cases_in(path).items()
}


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"], ids=["LF", "CRLF", "CR"])
@pytest.mark.parametrize(("kind", "before", "after"), CASES.values(), ids=CASES)
def test_the_edited_text(kind, before, after, line_end):
    assert refactored(kind, before.replace("\n", line_end)) == after.replace("\n", line_end)


@pytest.mark.parametrize("encoding", ["latin-1", "utf-8", "utf-8-sig"])
def test_the_encoding_is_kept(encoding):
    before = 'class A {\n    void m(int größe) {\n        [[f("é" + größe);]] // ½\n    }\n}\n'
    after = (
        "class A {\n    void m(int größe) {\n        moved(größe);\n    }\n\n"
        '    private void moved(int größe) {\n        f("é" + größe); // ½\n    }\n}\n'
    )
    assert encode_losslessly(refactored("extract", decode_losslessly(before.encode(encoding)))) == after.encode(
        encoding
    )
