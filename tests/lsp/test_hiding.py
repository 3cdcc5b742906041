"""Hints that a user does not want to see, and the ways back."""

import asyncio
import json

import pytest
from lsprotocol import types

from folders import Folder
from rehint.project.postponed import changing_postponed, load_postponed, postponed_file
from samples import CART, CART_PATH, java_class, method, tangled


def command(name, *arguments):
    return types.Command("", f"rehint.{name}", arguments=list(arguments))


async def hidden(editor):
    return [(hint.label, hint.cause) for hint in (await editor.ask("candidates")).hidden]


@pytest.mark.parametrize(
    ("line", "indent", "label", "code"),
    [(15, "", "Cart", "refactoring-candidate"), (32, "    ", "Cart.checkout()", "method-candidate")],
)
async def test_silencing_is_listed_and_can_be_undone(editor, shop, line, indent, label, code):
    await editor.start(shop)
    uri = editor.open(shop.path / CART_PATH)
    await editor.choose((await editor.actions(uri, line))[-1])
    assert editor.texts[uri].split("\n")[line] == f'{indent}@SuppressWarnings("rehint") // TODO: say why'
    await editor.hints(uri, 0, code)
    assert await hidden(editor) == [(label, "silenced")]
    await editor.choose(*await editor.actions(uri, line + 1))
    assert editor.texts[uri] == CART
    await editor.hints(uri, 1, code)


async def test_not_now_edits_nothing_and_lasts_until_the_class_gets_worse(editor, folder):
    folder.write({"A.java": tangled("A", 50)})
    await editor.start(folder)
    uri = editor.open(folder.path / "A.java")
    await editor.choose((await editor.actions(uri, 2))[-2])
    await editor.hints(uri, 0)
    assert [path.name for path in folder.path.iterdir()] == ["A.java"]
    assert (await editor.candidates(), await hidden(editor)) == ([], [("A", "postponed")])
    assert (await editor.ask("status", uri=uri)).hidden == 1
    for size, hints in ((53, 0), (58, 1), (50, 0)):
        editor.save(uri, tangled("A", size))
        await editor.hints(uri, hints)
    await editor.choose(*await editor.actions(uri, 2))
    await editor.hints(uri, 1)


async def test_not_now_on_a_method_hides_that_method_alone(editor, folder):
    def text(size):
        return java_class("A", method("first", range(size)), method("second", range(50, 61)))

    await editor.start(folder)
    uri = editor.open(folder.path / "A.java", text(11))
    await editor.hints(uri, 2, "method-candidate")
    await editor.choose((await editor.actions(uri, 3, only=["quickfix"]))[-2])
    (hint,) = await editor.hints(uri, 1, "method-candidate")
    assert hint.message.startswith("A.second()")
    editor.save(uri, text(14))
    await editor.hints(uri, 2, "method-candidate")


async def test_overlapping_commands_lose_nothing_and_restoring_keeps_other_projects_entries(editor, folder):
    neighbour = Folder(f"{folder.path}-two").path / "A.java"
    with changing_postponed() as entries:
        entries[ascii(f"{neighbour}#A")[1:-1]] = {"cyclomatic": 1}
    await editor.start(folder)
    uris = {name: editor.open(folder.path / f"{name}.java", tangled(name)) for name in "ABCDEFGH"}
    await asyncio.gather(*(editor.execute(command("postpone", uri, name)) for name, uri in uris.items()))
    assert len(load_postponed()) == 9
    await editor.execute(command("restorePostponed"))
    assert load_postponed() == entries


@pytest.mark.parametrize("content", ["", "{", json.dumps({"format": "rehint-postponed", "version": 9})])
async def test_a_list_that_cannot_be_read_hides_nothing_and_is_not_replaced(editor, shop, content):
    Folder(postponed_file().parent).write({"postponed.json": content})
    await editor.start(shop)
    uri = editor.open(shop.path / CART_PATH)
    await editor.hints(uri, 1)
    await editor.execute(command("postpone", uri, "Cart"))
    await editor.hints(uri, 1 if content else 0)
    assert all("postponed.json" in told.message for told in editor.client.messages)
    assert bool(editor.client.messages) == bool(content) == (postponed_file().read_text() == content)


async def test_only_new_shows_what_is_worse_than_the_baseline(editor, folder):
    folder.write({"A.java": tangled("A", 50)}).run("check", "--write-baseline", ".rehint/baseline.json")
    await editor.start(folder, settings={"onlyNew": True})
    uri = editor.open(folder.path / "A.java")
    await editor.hints(uri, 0)
    for size, hints in ((60, 1), (50, 0)):
        editor.save(uri, tangled("A", size))
        await editor.hints(uri, hints)
    assert await hidden(editor) == [("A", "baseline"), ("A.price()", "baseline")]
    editor.client.workspace_did_change_configuration(types.DidChangeConfigurationParams({"rehint": {"onlyNew": False}}))
    await editor.hints(uri, 1)
