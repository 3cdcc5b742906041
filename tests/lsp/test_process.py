"""The server as a process. These need no git, and also run under Wine."""

import sys

import pytest
from lsprotocol import types

from faults import run_before
from samples import CART, CART_PATH, SIMPLE_CART, small


async def test_the_server_hints_and_its_workers_rank_a_project(editor, shop):
    shop.write({f"more/C{index}.java": small(f"C{index}") for index in range(90)})
    await editor.start(shop, arguments=["--jobs=2"])
    assert await editor.candidates() == ["Cart"]
    uri = editor.open(shop.path / CART_PATH)
    await editor.until(lambda: editor.client.diagnostics.get(uri))
    editor.save(uri, SIMPLE_CART)
    await editor.hints(uri, 0)


async def test_nothing_else_can_read_or_write_the_protocol(editor, shop, tmp_path, monkeypatch):
    meddling = "assert os.read(0, 1) == b''; os.write(1, b'Content-Length: 3\\r\\n\\r\\n')"
    run_before(monkeypatch, tmp_path / "fault", "rehint.metrics.measure.measure", meddling)
    shop.write({f"more/C{index}.java": small(f"C{index}") for index in range(41)})
    await editor.start(shop, arguments=["--jobs=2"])
    assert await editor.candidates() == ["Cart"]
    uri = editor.open(shop.path / CART_PATH)
    await editor.until(lambda: editor.client.diagnostics.get(uri))


@pytest.mark.parametrize("function", ["rehint.metrics.measure.measure", "rehint.project.files.single_file"])
async def test_a_fault_goes_to_the_editors_log_with_its_traceback(editor, shop, tmp_path, monkeypatch, function):
    run_before(monkeypatch, tmp_path / "fault", function, "1 / 0")
    await editor.start(shop)
    editor.open(shop.path / CART_PATH)
    await editor.until(lambda: editor.client.log_messages)
    entry = editor.client.log_messages[0]
    assert entry.type == types.MessageType.Error and "in patched" in entry.message


@pytest.mark.skipif(sys.platform != "win32", reason="needs drive letters")
async def test_a_drive_letter_may_have_either_case(editor, shop):
    usual = (shop.path / CART_PATH).as_uri()
    as_vs_code_spells_it = f"file:///{usual[8].lower()}%3A{usual[10:]}"
    await editor.start(shop)
    uri = editor.open(as_vs_code_spells_it, CART)
    await editor.until(lambda: editor.client.diagnostics.get(uri))
    assert await editor.candidates() == ["Cart"]
    editor.report_change(shop.write({CART_PATH: None}).path / CART_PATH, types.FileChangeType.Deleted)
    await editor.hints(uri, 0)
    assert await editor.candidates() == []
