from lsprotocol import types

from folders import grow_history
from samples import CART, CART_PATH, tangled


async def test_the_hover_gives_reasons_with_typical_values_and_links_and_keeps_names_as_text(editor, shop):
    await editor.start(shop)
    uri = editor.open(shop.path / CART_PATH, CART.replace("checkout", "_check_out_"))
    params = types.HoverParams(types.TextDocumentIdentifier(uri), types.Position(15, 14))
    text = (await editor.client.text_document_hover_async(params)).contents.value
    assert "- \\_check\\_out\\_() has " in text and "(typical: " in text and f"]({uri}#L33)" in text
    params.position = types.Position(16, 14)
    assert await editor.client.text_document_hover_async(params) is None


async def test_actions_depend_on_the_range_and_an_extraction_is_only_shown(editor, shop):
    await editor.start(shop)
    uri = editor.open(shop.path / CART_PATH)
    suggested = shop.json("suggest", CART_PATH)["suggestions"]
    on_name, in_method = await editor.actions(uri, 15), await editor.actions(uri, 60)
    assert [action.title for action in in_method] == [own["text"] for own in suggested]
    assert [action.title.split()[0] for action in on_name] == ["Extract"] * 3 + ["Not", "Silence"]
    assert await editor.actions(uri, 25) == []
    assert len(await editor.actions(uri, 15, only=["quickfix"])) == 2
    assert in_method[0].edit is None
    await editor.execute(in_method[0].command)
    await editor.until(lambda: editor.client.shown_documents and editor.client.messages)
    selection = editor.client.shown_documents[0].selection
    assert (selection.start.line + 1, selection.end.line + 1) == (suggested[0]["start_line"], suggested[0]["end_line"])


async def test_silencing_works(editor, shop):
    await editor.start(shop)
    uri = editor.open(shop.path / CART_PATH)
    (edit,) = (await editor.actions(uri, 15))[-1].edit.changes[uri]
    assert (str(edit.range), edit.new_text) == ("15:0-15:0", '@SuppressWarnings("rehint") // TODO: say why\n')
    editor.save(uri, CART.replace("public class", edit.new_text + "public class"))
    await editor.hints(uri, 0)


async def test_not_now_edits_nothing_and_lasts_until_the_class_gets_worse(editor, folder):
    folder.write({"A.java": tangled("A", 50)})
    await editor.start(folder)
    uri = editor.open(folder.path / "A.java")
    await editor.execute((await editor.actions(uri, 2))[-2].command)
    await editor.hints(uri, 0)
    assert [path.name for path in folder.path.iterdir()] == ["A.java"]
    assert await editor.candidates() == []
    for size, hints in ((53, 0), (58, 1), (50, 0)):
        editor.save(uri, tangled("A", size))
        await editor.hints(uri, hints)
    await editor.execute(types.Command("", "rehint.restorePostponed"))
    await editor.hints(uri, 1)


async def test_only_new_shows_what_is_worse_than_the_baseline(editor, folder):
    folder.write({"A.java": tangled("A", 50)}).run("check", "--write-baseline", ".rehint/baseline.json")
    await editor.start(folder, settings={"onlyNew": True})
    uri = editor.open(folder.path / "A.java")
    await editor.hints(uri, 0)
    for size, hints in ((60, 1), (50, 0)):
        editor.save(uri, tangled("A", size))
        await editor.hints(uri, hints)
    editor.client.workspace_did_change_configuration(types.DidChangeConfigurationParams({"rehint": {"onlyNew": False}}))
    await editor.hints(uri, 1)


async def test_training_takes_effect_at_once(editor, repo):
    await editor.start(grow_history(repo))
    uri = editor.open(repo.path / "src/Big.java", tangled("Big", 100))
    (before,) = await editor.hints(uri, 1)
    answer = await editor.client.protocol.send_request_async("rehint/train", {"folder": repo.path.as_uri()})
    assert [result.learner for result in answer.results] == ["wnb-likelihood", "pretrained", "loc"]
    await editor.until(lambda: [hint.message for hint in editor.client.diagnostics[uri]] != [before.message])
