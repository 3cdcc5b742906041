"""A command replaces only an earlier file of its own kind."""

import pytest

from samples import CART

FORMATS = ("text", "json", "sarif", "gitlab", "github")
TABLES = {
    f"v{version}.csv": "name,loc,refactored\n"
    + "".join(f"C{index},{index * 9 + version},{int(index > 40 and index % 2)}\n" for index in range(60))
    for version in range(4)
}
WRITERS = {
    "baseline": ("check", "--write-baseline"),
    "report": ("report", "--output"),
    "model": ("train", *TABLES, "--output"),
    **{name: ("check", "--format", name, "--output") for name in FORMATS},
}
STRANGERS = {
    "source": CART,
    "package.json": '{"name": "shop", "version": "1.0.0"}',
    "index.html": "<!DOCTYPE html><html><title>Shop</title></html>",
    "other.sarif": '{"runs": [{"tool": {"driver": {"name": "PMD"}}}]}',
    "other.json": '[{"check_name": "unused-import"}]',
    "binary": b"\xff\xfe\x00",
}


@pytest.mark.parametrize("writer", WRITERS)
def test_only_its_own_kind_is_replaced(shop, writer):
    shop.write(TABLES | STRANGERS | {"own": ""})
    for name in (*STRANGERS, "v0.csv"):
        before = (shop.path / name).read_bytes()
        assert name in shop.error(*WRITERS[writer], name)
        assert (shop.path / name).read_bytes() == before
    for _ in range(2):
        shop.run(*WRITERS[writer], "own")
        assert (shop.path / "own").stat().st_size


@pytest.mark.parametrize("name", FORMATS)
def test_output_holds_what_would_be_printed(shop, name):
    assert shop.run("check", "--format", name, "--output", "new/result").stdout == ""
    assert (shop.path / "new/result").read_bytes().decode() == shop.run("check", "--format", name).stdout


def test_a_failing_gate_still_writes_its_output_and_an_error_writes_none(repo):
    repo.write({"Cart.java": CART}).error("check", "--since", "nowhere", "--output", "result")
    assert not (repo.path / "result").exists()
    repo.run("check", "--since", "HEAD", "--output", "result", status=1)
    assert "Cart" in (repo.path / "result").read_text("utf-8")
