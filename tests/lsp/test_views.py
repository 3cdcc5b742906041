"""What fills an editor's own views, and that they all agree."""

import asyncio

import pytest
from pygls.exceptions import JsonRpcInvalidParams

from faults import run_before
from folders import grow_history
from samples import CART, CART_PATH, java_class, method, small, tangled


async def percents(editor, uri, name):
    """In the diagnostic, the lens, the list and the panel."""
    lens, listed = (await editor.lenses(uri))[0], (await editor.ask("candidates")).candidates[0]
    details = await editor.ask("details", uri=uri, name=name)
    texts = editor.client.diagnostics[uri][0].message, lens.command.title, listed.percent, details.chance
    return {text.partition("%")[0].replace("(", " ").split()[-1] for text in texts}


async def test_the_list_has_classes_with_their_methods_and_smells(editor, shop):
    await editor.start(shop.write({"Small.java": tangled("Small", 11), "rehint.toml": ""}))
    answer = await editor.ask("candidates")
    (cart,), (other,) = answer.candidates, answer.others
    (checkout,) = cart.methods
    assert (cart.line, cart.smellsLeft, cart.smells) == (16, 2, [])
    assert (checkout.label, [smell.line for smell in checkout.smells]) == ("checkout()", [33, 33])
    assert (other.name, other.smellsLeft, [m.label for m in other.methods]) == ("Small", 2, ["price()"])


async def test_the_list_can_show_only_what_the_branch_changed(editor, repo):
    def both(size):
        return java_class("Both", method("old", range(100, 111)), method("edited", range(size)))

    async def listed():
        answer = await editor.ask("candidates", onlyBranch=True)
        return {c.name: [m.label for m in c.methods] for c in (*answer.candidates, *answer.others)}

    repo.commit({"Old.java": tangled("Old", 50), "Both.java": both(11)})
    repo.git("switch", "--create", "topic")
    repo.commit({"Both.java": both(12), "Old.java": tangled("Old", 50).replace("    ", "\t")})
    await editor.start(repo.write({"New.java": tangled("New", 60)}))
    assert await listed() == {"New": ["price()"], "Both": ["edited()"]}
    repo.git("branch", "--force", "main")
    assert await listed() == {"New": ["price()"]}


async def test_a_syntax_error_pauses_the_last_sound_result(editor, repo):
    await editor.start(repo.write({"A.java": tangled("A")}))
    uri = editor.open(repo.path / "A.java")
    await editor.hints(uri, 1)
    sound = await percents(editor, uri, "A")
    broken = "\n\n" + tangled("A").replace("int step20 ", "} int step20 ")
    editor.save(uri, broken)
    editor.report_change(repo.write({"A.java": broken}).path / "A.java")
    (hint,) = await editor.hints(uri, 1)
    assert str(hint.range) == "4:13-4:14" and "paused by a syntax error" in hint.message
    lens = (await editor.lenses(uri))[0].command.title
    assert "paused by a syntax error" in lens and "points" not in lens
    assert await percents(editor, uri, "A") == sound
    assert (await editor.ask("status", uri=uri)).paused and (await editor.ask("candidates")).candidates[0].paused
    editor.save(uri, tangled("A"))
    assert (await editor.ask("status", uri=uri)).paused is None


async def test_no_view_keeps_the_score_of_a_discarded_text(editor, folder):
    await editor.start(folder.write({"A.java": tangled("A")}))
    uri = editor.open(folder.path / "A.java")
    (hint,) = await editor.hints(uri, 1)
    saved = await percents(editor, uri, "A")
    editor.type(uri, tangled("A", 200))
    await editor.hover(uri, 2, 13)
    pasted = await percents(editor, uri, "A")
    assert len(saved) == len(pasted) == 1 and pasted != saved
    editor.type(uri, tangled("A"))
    await editor.until(lambda: editor.client.diagnostics[uri][0].message == hint.message)
    assert await percents(editor, uri, "A") == saved


async def test_bad_settings_are_an_error_state_of_their_own_folder_only(editor, shop, folder):
    await editor.start(folder.write({"A.java": tangled("A"), "rehint.toml": 'sensitivity = "loud"'}), shop)
    uri = editor.open(folder.path / "A.java")
    answer = await editor.ask("candidates")
    assert "rehint.toml" in answer.error and [listed.name for listed in answer.candidates] == ["Cart"]
    assert "rehint.toml" in (await editor.ask("status", uri=uri)).error
    folder.write({"rehint.toml": ""})
    assert (await editor.ask("candidates")).error is None
    assert (await editor.ask("status", uri=uri)).error is None


async def test_the_details_of_a_method_have_its_smells_plan_and_single_steps(editor, shop):
    await editor.start(shop)
    uri = editor.open(shop.path / CART_PATH, "\n" + CART)
    name = (await editor.ask("status", uri=uri)).hints[1].name
    details = await editor.ask("details", uri=uri, name=name)
    assert (details.label, details.line, len(details.smells)) == ("checkout()", 34, 2)
    assert details.plan.steps and len({proposal.key for proposal in details.proposals}) == len(details.proposals) > 1


@pytest.mark.parametrize(
    ("method_name", "params"),
    [
        ("textDocument/hover", {"position": "here"}),
        ("rehint/details", {"uri": 1}),
        ("rehint/plan", {"kind": "other", "uri": ""}),
        ("rehint/train", {}),
        ("workspace/executeCommand", {"command": "rehint.postpone", "arguments": ["one"]}),
    ],
)
async def test_a_request_with_bad_parameters_gets_an_error(editor, folder, method_name, params):
    await editor.start(folder)
    protocol = editor.client.protocol
    protocol.get_message_type = lambda _: None  # or the client would refuse to send it
    with pytest.raises(JsonRpcInvalidParams):
        await asyncio.wait_for(protocol.send_request_async(method_name, params), 60)
    del protocol.get_message_type
    assert await editor.candidates() == [] and not editor.client.messages


async def test_saves_that_are_superseded_are_not_measured(editor, folder, tmp_path, monkeypatch):
    tally, hold = tmp_path / "tally", tmp_path / "hold"
    waiting = f"[__import__('time').sleep(0.01) for _ in iter(lambda: os.path.exists({str(hold)!r}), False)]"
    run_before(
        monkeypatch,
        tmp_path / "fault",
        "rehint.metrics.measure.measure",
        f"open({str(tally)!r}, 'a').write('x'); {waiting}",
    )
    hold.touch()
    await editor.start(folder)
    uri = editor.open(folder.path / "A.java", small("A"))
    for value in range(50):
        editor.save(uri, small("A", value))
    editor.save(uri, tangled("A"))
    await editor.lenses("untitled:other")  # the server has read every save
    hold.unlink()
    await editor.hints(uri, 1)
    assert len(tally.read_text()) <= 3


async def test_training_runs_once_and_takes_effect_at_once(editor, repo):
    await editor.start(grow_history(repo))
    uri = editor.open(repo.path / "src/Big.java", tangled("Big", 100))
    (before,) = await editor.hints(uri, 1)
    answer, second = await asyncio.gather(*(editor.ask("train", folder=repo.path.as_uri()) for _ in range(2)))
    assert [result.learner for result in answer.results] == ["wnb-likelihood", "pretrained", "loc"]
    assert "already" in second.error
    await editor.until(lambda: editor.client.diagnostics[uri][0].message != before.message)
