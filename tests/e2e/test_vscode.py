import asyncio
import json
import os
import re
import shutil
import signal
import zipfile
from concurrent.futures import ThreadPoolExecutor

import pytest
from playwright.sync_api import expect

from folders import Repo, grow_history
from jdtls import jdtls
from samples import CART, CART_PATH, SIMPLE_CART, tangled
from vscode import VsCode

HINTS_ON_CART = 2  # the class, and checkout()

# It stands in for Red Hat's extension, and only records what it is handed. The real jdtls then answers that.
JAVA_EXTENSION = {
    "extension/package.json": json.dumps(
        {"name": "java", "publisher": "redhat", "version": "1.0.0", "engines": {"vscode": "^1.91.0"}}
        | {"main": "main.js", "activationEvents": ["onLanguage:java"]}
    ),
    "extension/main.js": """const vscode = require("vscode");
        exports.activate = () => vscode.commands.registerCommand("java.action.applyRefactoringCommand", (...given) => {
          require("fs").writeFileSync(`${process.env.HOME}/handed.json`, JSON.stringify(given));
          vscode.window.showInformationMessage("Handed over");
        });""",
}


@pytest.fixture
def code(tools, tmp_path, page):
    editor = VsCode(tools, tmp_path / "code", page)
    yield editor
    editor.stop()


def test_a_hint_appears_and_goes_once_the_class_is_simplified_and_saved(code, shop):
    code.start(shop.path, CART_PATH)
    expect(code.squiggles).to_have_count(HINTS_ON_CART)
    expect(code.status).to_contain_text(f"rehint: {HINTS_ON_CART} hints")
    code.go_to(16, 15)
    code.run("Show or Focus Hover")
    hover = code.page.locator(".monaco-hover").filter(has_text="Why it ranks here")
    expect(hover).to_contain_text(shop.json("check")["classes"][0]["message"])
    hover.get_by_role("link", name="checkout()").first.click()
    expect(code.status).to_contain_text("Ln 33,")
    code.replace_text(SIMPLE_CART)
    expect(code.status).not_to_contain_text("hints")
    expect(code.squiggles).to_have_count(0)


def test_the_view_ranks_the_workspace_and_the_panel_explains_a_score(code, shop):
    repo = Repo(shop.path)
    repo.commit({"Big.java": tangled("Big", 200)})
    code.start(shop.path)
    code.run("rehint: Focus on Refactoring candidates View")
    expect(code.candidates).to_have_text([re.compile("% Big"), re.compile("% Cart")])
    code.candidates.last.click()
    expect(code.status).to_contain_text("Ln 16,")
    expect(code.lens).to_contain_text("unchanged since the last commit")
    code.lens.click()
    expect(code.panel.locator(".terms .bar.raises")).to_have_count(3)
    expect(code.panel.locator("ol li")).to_have_count(3)
    repo.write({"Big.java": None})
    expect(code.candidates).to_have_count(1)


def test_an_extraction_is_selected_and_shown_but_not_applied(code, shop):
    best = shop.json("suggest", CART_PATH)["suggestions"][0]
    code.configure({"workbench.colorTheme": "Default Dark Modern"})
    code.start(shop.path, CART_PATH)
    expect(code.squiggles).to_have_count(HINTS_ON_CART)
    code.choose_action(16, best["name"])
    expect(code.status).to_contain_text(re.compile(rf"Ln {best['start_line']}, Col \d+ \(\d+ selected\)"))
    expect(code.panel.locator(".added").last).to_contain_text(f"{best['name']}(")
    expect(code.panel.locator(".apply")).to_contain_text("install Red Hat's Java extension")
    expect(code.page.locator(".tab.dirty")).to_have_count(0)


def test_the_java_extension_is_handed_what_jdtls_can_extract(code, shop, tools):
    with zipfile.ZipFile(code.home / "java.vsix", "w") as vsix:
        for name, content in JAVA_EXTENSION.items():
            vsix.writestr(name, content)
    code.install(code.home / "java.vsix")
    code.configure({"workbench.colorTheme": "Default High Contrast"})
    best = shop.json("suggest", CART_PATH)["suggestions"][0]
    code.start(shop.path, CART_PATH)
    expect(code.squiggles).to_have_count(HINTS_ON_CART)
    code.choose_action(16, best["name"])
    code.panel.get_by_role("link", name="Apply with the Java extension").press("Enter")
    expect(code.notifications).to_contain_text("Handed over")

    async def extract():
        async with jdtls(tools, shop.path) as server:
            server.open(shop.path / CART_PATH)
            return await server.refactor(*json.loads((code.home / "handed.json").read_text()))

    with ThreadPoolExecutor() as apart_from_playwright:
        edit = apart_from_playwright.submit(asyncio.run, extract()).result()
    assert re.search(rf"{best['returns']} = \w+\({', '.join(best['parameters'])}\);", str(edit))


def test_not_now_silence_and_settings(code, shop):
    code.start(shop.path, CART_PATH)
    expect(code.squiggles).to_have_count(HINTS_ON_CART)
    code.choose_action(16, "Not now")
    expect(code.squiggles).to_have_count(0)
    code.run("rehint: Show Postponed Hints Again")
    expect(code.squiggles).to_have_count(HINTS_ON_CART)
    shop.run("check", "--write-baseline", ".rehint/baseline.json")
    for only_new in (True, False):
        shop.write({".vscode/settings.json": json.dumps({"rehint.onlyNew": only_new})})
        expect(code.squiggles).to_have_count(0 if only_new else HINTS_ON_CART)
    code.choose_action(16, "Silence")
    code.page.locator(".quick-input-box input:focus").fill("It goes with the new checkout")
    code.page.keyboard.press("Enter")
    expect(code.squiggles).to_have_count(0)
    expect(code.page.locator(".tab.dirty")).to_have_count(0)
    silenced = '@SuppressWarnings("rehint") // It goes with the new checkout\npublic class'
    assert (shop.path / CART_PATH).read_text() == CART.replace("public class", silenced)


def test_a_crash_half_typed_code_odd_paths_and_emoji_leave_the_hint_in_its_place(code, folder):
    text = CART.replace("public class", "/* 😀😀 */ public class").replace("items.add(item);", "if (items.")
    folder.write({"größe 😀/Cart.java": text})
    code.start(folder.path, "größe 😀/Cart.java")
    expect(code.squiggles).to_have_count(HINTS_ON_CART)
    (crashed,) = code.server_ids()
    os.kill(crashed, signal.SIGKILL)
    code.replace_text(text.replace("Cart", "Basket"))
    code.go_to(16)
    expect(code.lens).to_be_visible()
    name = code.page.locator(".view-line span span").get_by_text("Basket", exact=True).first
    code.page.keyboard.press("F8")
    expect(code.page.locator(".marker-widget")).to_contain_text("Basket is likely")
    place, squiggle = name.bounding_box(), code.squiggles.first.bounding_box()
    assert (squiggle["x"], squiggle["width"]) == pytest.approx((place["x"], place["width"]), abs=2)
    (restarted,) = code.server_ids()
    code.run("rehint: Restart Server")
    code.run("rehint: Show Logs")
    expect(code.page.locator(".part.panel")).to_contain_text("Starting")
    expect(code.squiggles.first).to_be_visible()  # the log may hide the method's
    for _ in range(100):
        if len(running := code.server_ids()) == 1 and running != [restarted]:
            return
        code.page.wait_for_timeout(200)
    raise AssertionError(f"these servers are running: {running}")


def test_training_can_be_cancelled_and_takes_effect_at_once(code, repo):
    grow_history(repo).write({"Big.java": tangled("Big", 100)})
    # This git holds training still once it has read the commits, for as long as the file `hold` is there.
    git, hold = code.home / "bin/git", code.home / "hold"
    git.unlink()
    wait = f"while [ -e {hold} ]; do {shutil.which('sleep')} 0.1; done"
    git.write_text(f'#!/bin/sh\ncase "$*" in *ls-tree*) {wait};; esac\nexec {shutil.which("git")} "$@"\n')
    git.chmod(0o755)
    code.start(repo.path, "Big.java")
    before = code.lens.inner_text()
    hold.touch()
    code.run("rehint: Train on This Project's History")
    expect(code.notifications).to_contain_text("Reading commits")
    expect(cancel := code.notifications.get_by_role("button", name="Cancel")).to_be_visible()
    cancel.press("Enter")
    expect(code.notifications).to_contain_text("cancelled")
    hold.unlink()
    code.page.wait_for_timeout(3000)  # time enough to have finished, had it gone on
    assert not (repo.path / ".rehint").exists()
    code.run("rehint: Train on This Project's History")
    expect(code.panel.locator("th[scope=row]")).to_contain_text(["Your model", "Pretrained model", "Plain size"])
    expect(code.panel.locator("h1")).to_contain_text("Wrote .rehint/model.json")
    expect(code.lens).not_to_have_text(before)


def test_an_untrusted_workspace_cannot_choose_the_server(code, shop):
    shop.write(
        {"trap": f"#!/bin/sh\n: > {shop.path}/sprung\n", ".vscode/settings.json": '{"rehint.serverPath": "./trap"}'}
    )
    (shop.path / "trap").chmod(0o755)
    code.start(shop.path, CART_PATH, trusted=False)
    expect(code.status).to_contain_text("Restricted Mode")
    expect(code.squiggles).to_have_count(HINTS_ON_CART)
    assert not (shop.path / "sprung").exists()


def test_a_missing_server_says_what_to_do_and_the_walkthrough_opens(code, shop):
    shutil.rmtree(next(code.home.glob("extensions/rehint.rehint-*/server")))
    code.start(shop.path, CART_PATH)
    expect(code.notifications).to_contain_text("Install the VSIX for your platform")
    expect(code.status).to_contain_text("rehint: stopped")
    code.run("Welcome: Open Walkthrough...")
    code.page.locator(".quick-input-list").get_by_text("Get started with rehint").click()
    expect(code.page.locator(".gettingStartedContainer")).to_contain_text("Act on a hint")
