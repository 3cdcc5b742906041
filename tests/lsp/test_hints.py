import asyncio
import re
import sys
from pathlib import Path

import pytest
from lsprotocol import types

from folders import Folder
from samples import CART, CART_PATH, SIMPLE_CART, small, tangled


def gist(message):
    """Its subject, its verdict and its probability."""
    return message.partition("%")[0]


async def test_a_hint_appears_on_open_and_goes_once_the_class_is_fixed_and_saved(editor, shop):
    await editor.start(shop)
    uri = editor.open(shop.path / CART_PATH)
    (hint,) = await editor.hints(uri, 1)
    assert (hint.source, hint.code, hint.severity) == (
        "rehint",
        "refactoring-candidate",
        types.DiagnosticSeverity.Information,
    )
    assert str(hint.range) == "15:13-15:17"
    assert re.fullmatch(r"Cart is likely to need refactoring \(\d+%\): 2 smells left", hint.message)
    assert hint.data == {"name": "Cart"}
    assert [str(related.location.range) for related in hint.related_information] == ["32:19-32:27"] * 2
    editor.save(uri, SIMPLE_CART)
    await editor.hints(uri, 0)


async def test_a_method_gets_a_hint_on_its_name_although_its_class_gets_none(editor, folder):
    folder.write({"A.java": tangled("A", 11)})
    await editor.start(folder)
    uri = editor.open(folder.path / "A.java")
    (hint,) = await editor.hints(uri, 1, "method-candidate")
    await editor.hints(uri, 0)
    assert (str(hint.range), hint.message.split()[0]) == ("3:8-3:13", "A.price()")
    assert [lens.command.title for lens in await editor.lenses(uri)] == ["rehint: 2 smells left"]
    editor.save(uri, tangled("A", 11).replace("int price", '@SuppressWarnings("rehint") int price'))
    await editor.hints(uri, 0, "method-candidate")


async def test_a_duplicate_links_to_its_copy_in_a_file_that_is_not_open(editor, repo):
    repo.commit({"A.java": tangled("A"), "B.java": tangled("B")})
    await editor.start(repo)
    uri, copy = editor.open(repo.path / "A.java"), (repo.path / "B.java").as_uri()
    await editor.hints(uri, 1)
    await editor.until(
        lambda: copy in {note.location.uri for note in editor.client.diagnostics[uri][0].related_information}
    )


async def test_typing_measures_nothing_and_the_lens_follows_its_line(editor, shop):
    await editor.start(shop)
    uri = editor.open(shop.path / CART_PATH)
    await editor.hints(uri, 1)
    await editor.candidates()  # by now the rest of the project is read, which measures the file again
    editor.type(uri, "\n" * 20 + "public class Cart {\n}")
    assert await editor.actions(uri, 20, trigger_kind=types.CodeActionTriggerKind.Automatic) == []
    assert [lens.range.start.line for lens in await editor.lenses(uri)] == [20]
    await editor.hints(uri, 1)


async def test_hints_follow_a_file_that_the_editor_loads_again_after_reporting_its_change(editor, shop):
    await editor.start(shop)
    uri = editor.open(shop.path / CART_PATH)
    await editor.hints(uri, 1)
    await editor.candidates()
    editor.report_change(shop.write({CART_PATH: SIMPLE_CART}).path / CART_PATH)
    editor.type(uri, SIMPLE_CART)
    await editor.hints(uri, 0)


@pytest.mark.parametrize("deleted", [CART_PATH, "src/main"])
async def test_deleting_the_file_or_its_folder_clears_the_hint(editor, shop, deleted):
    await editor.start(shop)
    uri = editor.open(shop.path / CART_PATH)
    await editor.hints(uri, 1)
    editor.report_change(shop.path / deleted, types.FileChangeType.Deleted)
    await editor.hints(uri, 0)


@pytest.mark.parametrize(("encoding", "start"), [("utf-16", 24), ("utf-8", 28), ("utf-32", 23)])
async def test_emoji_odd_paths_and_half_typed_code_leave_the_hint_in_its_place(editor, folder, encoding, start):
    text = CART.replace("public class", "/* 😀\u2028 */ \fpublic class").replace("items.add(item);", "if (items.")
    folder.write({"größe 😀/Cart.java": text})
    await editor.start(folder, encoding=encoding)
    uri = editor.open((folder.path / "größe 😀/Cart.java").as_uri().replace("%C3", "%c3"), text)
    (hint,) = await editor.hints(uri, 1)
    assert str(hint.range) == f"15:{start}-15:{start + 4}"


async def test_it_flags_what_check_flags_once_it_has_read_the_history(editor, repo):
    files = {"a/Hot.java": tangled("Hot", 5), "b/Cold.java": tangled("Cold", 22), "c/Big.java": tangled("Big", 300)}
    repo.commit(
        files | {"src/test/java/T.java": tangled("T", 300), ".gitignore": "tmp/", "tmp/I.java": tangled("I", 300)}
    )
    for size in range(6, 15):
        repo.commit({"a/Hot.java": tangled("Hot", size)}, days=20)
    result, expected = repo.json("check"), {}
    for found in (*result["classes"], *result["methods"]):
        expected.setdefault(found["path"], []).append(gist(found["message"]))
    assert {found["path"] for found in result["classes"]} == {"a/Hot.java", "c/Big.java"}
    await editor.start(repo)
    uris = {path.relative_to(repo.path).as_posix(): editor.open(path) for path in repo.path.rglob("*.java")}
    published = editor.client.diagnostics
    await editor.until(
        lambda: (
            len(published) == 5
            and {path: [gist(hint.message) for hint in published[uri]] for path, uri in uris.items() if published[uri]}
            == expected
        )
    )
    assert await editor.candidates() == [found["name"] for found in repo.json("check")["classes"]]


async def test_the_lens_shows_the_change_since_the_last_commit_and_follows_the_branch(editor, repo):
    async def lens_says(words):
        async with asyncio.timeout(60):
            while not any(words in lens.command.title for lens in await editor.lenses(uri)):
                await asyncio.sleep(0.01)

    repo.commit({"A.java": tangled("A", 40)})
    await editor.start(repo)
    uri = editor.open(repo.path / "A.java")
    await lens_says("unchanged since the last commit")
    editor.save(uri, tangled("A", 60))
    await lens_says("· up ")
    repo.git("switch", "--create", "topic")
    repo.commit({"A.java": tangled("A", 90)})
    editor.report_change(repo.path / ".git/HEAD")
    await lens_says("· down ")


async def test_it_follows_settings_and_the_model_even_without_a_file_watcher(editor, folder):
    folder.write({"A.java": tangled("A", 12)})
    await editor.start(folder)
    uri = editor.open(folder.path / "A.java")
    await editor.hints(uri, 0)
    folder.write({"rehint.toml": 'sensitivity = "thorough"'})
    editor.save(uri)
    await editor.hints(uri, 1)
    folder.write({".rehint/model.json": "{"})
    editor.report_change(folder.path / ".rehint/model.json")
    await editor.hints(uri, 0)
    assert "model.json is damaged" in editor.client.messages[0].message
    folder.write({".rehint/model.json": None})
    editor.save(uri)
    await editor.hints(uri, 1)


async def test_several_roots_lone_files_and_unsaved_files(editor, shop, folder, tmp_path):
    folder.write({"A.java": tangled("A", 12), "rehint.toml": 'sensitivity = "thorough"'})
    lone = Folder(tmp_path / "elsewhere").write({"B.java": tangled("B")})
    await editor.start(shop, folder)
    for uri in (
        editor.open(folder.path / "A.java"),
        editor.open(lone.path / "B.java"),
        editor.open("untitled:1", CART),
    ):
        await editor.hints(uri, 1)
    assert await editor.candidates() == ["Cart", "A"]
    folder.write({"A.java": None, "new/C.java": tangled("C", 200)})
    editor.report_change(folder.path / "A.java", types.FileChangeType.Deleted)
    editor.report_change(folder.path / "new/C.java", types.FileChangeType.Created)
    assert await editor.candidates() == ["C", "Cart"]


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
async def test_memory_stays_flat_over_5000_edits_and_saves(editor, folder):
    await editor.start(folder)
    uri = editor.open(folder.path / "A.java", small("A"))
    await editor.hints(uri, 0)
    pages = []
    for edit in range(5001):
        is_candidate = edit % 25 == 0
        editor.save(uri, tangled(f"A{edit}", 40 if is_candidate else 1))
        await editor.hints(uri, int(is_candidate))
        if edit in (1000, 5000):
            pages.append(int(Path(f"/proc/{editor.client._server.pid}/statm").read_text().split()[1]))
    assert pages[1] < 1.05 * pages[0]
