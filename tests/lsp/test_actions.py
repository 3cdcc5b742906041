"""From a hint to mended code."""

import copy

import pytest
from lsprotocol import types
from pytest_lsp import client_capabilities

from samples import CART, CART_PATH, COUPONS, depot, method, tangled

AUTOMATIC = {"trigger_kind": types.CodeActionTriggerKind.Automatic}
CLASS_LINE, METHOD_LINE = 15, 32
TAX = 123, 140  # whole statements of checkout()


def capabilities(*, literals=True, resolve=True, disabled=True, versions=True):
    stated = copy.deepcopy(client_capabilities("visual-studio-code"))
    actions = stated.text_document.code_action
    actions.code_action_literal_support = actions.code_action_literal_support if literals else None
    actions.resolve_support = actions.resolve_support if resolve else None
    actions.disabled_support = disabled
    stated.workspace.workspace_edit.document_changes = versions
    return stated


def fixed(folder, path, *options):
    folder.run("fix", "--yes", *options, path)
    return (folder.path / path).read_bytes().decode()


async def test_the_hover_gives_the_detail_once_with_links_and_keeps_names_as_text(editor, shop):
    await editor.start(shop)
    uri = editor.open(shop.path / CART_PATH, CART.replace("checkout", "_check_out_"))
    text = (await editor.hover(uri, 15, 14)).contents.value
    assert "- \\_check\\_out\\_() has " in text and "(typical: " in text and f"]({uri}#L33)" in text
    assert text.count("is tangled") == 1 and "likely to need" not in text
    assert await editor.hover(uri, 16, 14) is None


async def test_a_client_without_markdown_gets_a_plain_hover(editor, shop):
    await editor.start(shop, capabilities=types.ClientCapabilities())
    uri = editor.open(shop.path / CART_PATH, CART.replace("checkout", "_check_out_"))
    contents = (await editor.hover(uri, 15, 14)).contents
    assert contents.kind == types.MarkupKind.PlainText
    assert "- _check_out_() is tangled" in contents.value and "](" not in contents.value


@pytest.mark.parametrize("line", [CLASS_LINE, METHOD_LINE])
async def test_the_plan_comes_first_then_single_steps_and_last_the_ways_to_dismiss(editor, shop, line):
    await editor.start(shop)
    uri = editor.open(shop.path / CART_PATH)
    plan, *steps, not_now, silence = actions = await editor.actions(uri, line, only=["quickfix"])
    assert [action.is_preferred for action in actions] == [True] + [None] * (len(actions) - 1)
    assert [step.title for step in steps] == [one["text"] for one in shop.json("suggest", CART_PATH)["suggestions"]]
    assert not_now.title.startswith("Not now") and silence.title.startswith("Silence")
    (change,) = plan.edit.document_changes
    assert change.text_document.version == 1 and min(edit.range.start.line for edit in change.edits) > METHOD_LINE
    await editor.choose(plan)
    await editor.hints(uri, 0)  # with no save
    await editor.hints(uri, 0, "method-candidate")
    assert editor.texts[uri] == fixed(shop, CART_PATH)
    editor.type(uri, CART)
    await editor.hints(uri, 1)


async def test_which_actions_a_place_and_a_kind_get(editor, shop):
    await editor.start(shop)
    uri = editor.open(shop.path / CART_PATH)
    for actions in (await editor.actions(uri, 60), await editor.actions(uri, CLASS_LINE, only=["refactor"])):
        assert [action.kind for action in actions[:2]] == ["refactor.rewrite", "refactor.extract"]
    assert await editor.actions(uri, 25) == await editor.actions(uri, 60, only=["quickfix", "source"]) == []


@pytest.mark.parametrize(
    ("encoding", "line_end", "limits"),
    [
        ("utf-8", "\n", {"resolve": False}),
        ("utf-16", "\r\n", {"versions": False}),
        ("utf-32", "\n", {"literals": False}),
    ],
)
async def test_any_client_can_apply_the_plan_and_a_step_to_unsaved_text(editor, shop, encoding, line_end, limits):
    text = ("// 😀\u2028\f\n" + CART.replace('"The cart is empty"', '"😀"').rstrip() + " // 😀").replace("\n", line_end)
    await editor.start(shop, encoding=encoding, capabilities=capabilities(**limits))
    uri, results = editor.open(shop.path / CART_PATH), []
    for choice in (0, 1):
        editor.type(uri, text)
        action = (await editor.actions(uri, CLASS_LINE + 1))[choice]
        assert isinstance(action, types.Command) == ("literals" in limits)
        assert "resolve" not in limits or (action.edit and action.data is None)
        await editor.choose(action)
        results.append(editor.texts[uri])
    assert results[0] == fixed(shop.write({CART_PATH: text}), CART_PATH)
    assert results[1] == fixed(shop.write({CART_PATH: text}), CART_PATH, "--pick=1")


@pytest.mark.parametrize("resolve", [True, False])
async def test_an_automatic_request_plans_nothing_until_its_action_is_chosen(editor, shop, resolve):
    await editor.start(shop, capabilities=capabilities(resolve=resolve))
    uri = editor.open(shop.path / CART_PATH)
    actions = await editor.actions(uri, CLASS_LINE, **AUTOMATIC) + await editor.actions(uri, *TAX, **AUTOMATIC)
    assert [action.title.split()[0] for action in actions] == ["Mend", "Not", "Silence", "Extract"]
    assert not any(action.edit for action in actions)
    await editor.choose(actions[0])
    assert editor.texts[uri] == fixed(shop, CART_PATH)


async def test_a_selection_is_extracted_or_the_action_says_why_not(editor, shop):
    await editor.start(shop)
    uri = editor.open(shop.path / CART_PATH)
    (refused,) = await editor.actions(uri, TAX[0], TAX[1] - 2)
    assert "not whole statements" in refused.disabled.reason and refused.edit is None
    (stale,) = await editor.actions(uri, *TAX, **AUTOMATIC)
    await editor.choose(*await editor.actions(uri, *TAX))
    extracted = editor.texts[uri]
    assert extracted == fixed(shop, CART_PATH, f"--lines={TAX[0] + 1}-{TAX[1]}")
    await editor.choose(stale)
    assert editor.texts[uri] == extracted and "has changed" in editor.client.messages[-1].message


async def test_a_client_without_disabled_actions_is_told_why_not(editor, shop):
    await editor.start(shop, capabilities=capabilities(disabled=False))
    actions = await editor.actions(editor.open(shop.path / CART_PATH), TAX[0], TAX[1] - 2, only=["refactor.extract"])
    assert not any(action.disabled or action.title.startswith("Extract Method") for action in actions)
    assert "not whole statements" in editor.client.messages[0].message


async def test_a_step_is_known_by_its_code_wherever_that_has_moved(editor, shop):
    await editor.start(shop)
    uri = editor.open(shop.path / CART_PATH)
    step = (await editor.actions(uri, CLASS_LINE))[1]
    moved = CART.replace("    public void add", "    void more() {\n    }\n\n    public void add")
    editor.save(uri, moved)
    await editor.choose(step)
    assert editor.texts[uri] == fixed(shop.write({CART_PATH: moved}), CART_PATH, "--pick=1")
    once = editor.texts[uri]
    await editor.choose(step)
    assert editor.texts[uri] == once and "nothing was changed" in editor.client.messages[-1].message


async def test_without_a_plan_the_first_action_says_why_and_hides_nothing(editor, folder):
    await editor.start(folder)
    uri = editor.open(folder.path / "A.java", tangled("A").replace("int total = 0;", "int total = ;"))
    await editor.choose((await editor.actions(uri, 2))[0])
    assert "Plan: none; the file has a syntax error at line 5" in editor.client.messages[0].message
    await editor.hints(uri, 1)


async def test_a_preview_leaves_steps_out_and_renames_them_and_is_applied_as_shown(editor, shop):
    await editor.start(shop)
    uri = editor.open(shop.path / CART_PATH)
    wish = {"kind": "plan", "uri": uri, "name": "Cart"}
    planned = (await editor.ask("plan", **wish)).steps
    *_, third, second, first = [step for step in planned if step.text.endswith("from checkout()")]
    names = {step.key: f"part{index}" for index, step in enumerate(planned)}
    assert [step.key for step in (await editor.ask("plan", **wish, names=names)).steps] == list(names)
    wish |= {"skipped": [first.key], "names": {second.key: "myOwnName", third.key: "redeem"}}
    preview = await editor.ask("plan", **wish)
    steps = {step.key: step for step in preview.steps}
    assert not steps[first.key].included and f"{first.name}(" not in preview.after
    assert preview.after.count("myOwnName(") == 2 and preview.before == CART
    assert "already" in steps[third.key].objection and steps[third.key].name == third.name
    assert await editor.execute(types.Command("", "rehint.apply", arguments=[wish | {"digest": preview.digest}]))
    assert editor.texts[uri] == preview.after


async def test_the_own_extension_gets_a_preview_and_the_new_name_to_select(editor, shop):
    await editor.start(shop, settings={"extensionCommands": True})
    uri = editor.open(shop.path / CART_PATH)
    assert (await editor.actions(uri, CLASS_LINE))[1].command.command == "rehint.preview"
    (refused,) = await editor.actions(uri, TAX[0], TAX[1] - 2)
    assert "not whole statements" in refused.title and not (refused.disabled or refused.edit)
    (action,) = await editor.actions(uri, *TAX)
    editor.apply(action.edit)
    lines = editor.texts[uri].split("\n")
    places = action.command.arguments[1]
    names = [lines[at["start"]["line"]][at["start"]["character"] : at["end"]["character"]] for at in places]
    assert names == [action.title.split()[2].partition("(")[0]] * 2


async def test_an_edit_sees_other_files_as_they_are_now_saved_or_not(editor, folder):
    async def declared_type():
        (action,) = await editor.actions(uri, 3, 4)
        return action.edit and action.edit.document_changes[0].edits[-1].new_text.split(" made)")[0].rpartition("(")[2]

    def source(result):
        return f"class Source {{ static {result} make() {{ return null; }} }}"

    await editor.start(folder)
    text = "class A {\n  void f() {\n    var made = Source.make();\n    System.out.println(made);\n  }\n}\n"
    uri = editor.open(folder.write({"A.java": text}).path / "A.java")
    assert await declared_type() is None
    for result in ("String", "Integer"):
        folder.write({"Source.java": source(result)})
        assert await declared_type() == result
    other = editor.open(folder.path / "Source.java")
    await editor.hints(other, 0)
    editor.type(other, source("Long"))
    assert await declared_type() == "Long"


@pytest.mark.parametrize("can_create", [True, False])
async def test_extract_class_creates_its_file_or_is_left_out(editor, folder, can_create):
    folder.write({"Depot.java": depot(COUPONS + method("price", range(40)))})
    await editor.start(folder, capabilities=capabilities(versions=can_create))
    uri = editor.open(folder.path / "Depot.java")
    await editor.choose((await editor.actions(uri, 0))[0])
    if can_create:
        folder.run("fix", "--yes", "Depot.java")
        assert editor.texts == {path.as_uri(): path.read_text() for path in folder.path.glob("*.java")}
    assert len(editor.texts) == 1 + can_create and ("coupons += " in editor.texts[uri]) != can_create
