import json
import os
import re
import shutil
import signal

import pytest
from playwright.sync_api import expect

from folders import Folder, Repo, grow_history
from samples import CART, CART_PATH, COUPONS, depot, method, tangled
from vscode import VsCode

HINTS_ON_CART = 2  # the class, and checkout()
DARK = {"workbench.colorTheme": "Default Dark Modern"}


@pytest.fixture
def code(tools, tmp_path, page):
    editor = VsCode(tools, tmp_path / "code", page)
    yield editor
    editor.stop()


def text_of(folder, path=CART_PATH):
    return (folder.path / path).read_text()


def test_the_first_quick_fix_mends_unsaved_text_and_one_undo_takes_it_back(code, shop, compile_java):
    code.start(shop.path, CART_PATH)
    expect(code.status).to_contain_text(f"rehint: {HINTS_ON_CART} hints in this file")
    expect(code.lens.first).to_contain_text("2 smells left")
    edited = CART.replace("Thank you", "Thanks 😀")
    code.paste_over_all(edited)
    hover = code.page.locator(".monaco-hover").filter(has_text="Scored on")

    def open_quick_fixes():
        code.go_to(16, 15)
        code.run("Show or Focus Hover")
        expect(hover).to_be_visible(timeout=9000)
        assert hover.inner_text().count("is tangled") == hover.inner_text().count("likely to need") == 1
        code.picture("hover")
        hover.get_by_text("Quick Fix").click(timeout=9000)
        expect(code.actions.first).to_contain_text("Mend Cart in", timeout=9000)

    code.retrying(open_quick_fixes)
    expect(code.actions.nth(2)).to_contain_text("Extract lines")
    expect(code.actions.last).to_contain_text("Silence")
    code.picture("quick fixes")
    code.page.keyboard.press("Enter")
    expect(code.status).not_to_contain_text("in this file")
    code.save()
    assert "Thanks 😀" in text_of(shop) and shop.json("check")["methods"] == []
    compile_java(shop)
    code.run("View: Focus First Editor Group")
    code.page.keyboard.press("Control+Z")
    code.save()
    assert text_of(shop) == edited
    expect(code.status).to_contain_text(f"rehint: {HINTS_ON_CART} hints in this file")


def test_a_preview_has_steps_to_leave_out_and_names_to_edit(code, shop, compile_java):
    code.configure(DARK)
    code.start(shop.path, CART_PATH)
    expect(code.squiggles).to_have_count(HINTS_ON_CART)
    code.choose_action(16, "Preview the plan")
    expect(code.page.locator(".monaco-diff-editor .line-insert").first).to_be_attached()
    steps = code.rows("Plan").filter(has_text="from checkout()")
    renamed, left_out = (re.search(r"Extract (\w+)", step.inner_text())[1] for step in (steps.first, steps.last))
    steps.last.get_by_role("checkbox").click()
    code.row_action(steps.first, "Rename")
    code.answer(f"Rename {renamed}", "redeem")
    code.answer("cannot be used", "myOwnName")
    expect(steps.first).to_contain_text("myOwnName(")
    expect(code.page.locator(".monaco-diff-editor")).to_contain_text("myOwnName(")
    code.picture("preview")
    assert text_of(shop) == CART
    code.page.locator(".editor-actions").get_by_role("button", name="Apply").click()
    expect(code.page.locator(".monaco-diff-editor")).to_have_count(0)
    code.save()
    assert text_of(shop).count("myOwnName(") == 2 and f"{left_out}(" not in text_of(shop)
    compile_java(shop)


def test_a_selection_is_extracted_with_its_name_ready_to_type_over(code, shop, compile_java):
    code.start(shop.path, CART_PATH)
    expect(code.squiggles).to_have_count(HINTS_ON_CART)
    code.choose_action(35, "Cannot extract a method", end_line=37)
    expect(code.notifications).to_contain_text("not whole statements")
    code.choose_action(35, "Extract Method", end_line=38)
    expect(code.status).to_contain_text("2 selections")
    code.page.keyboard.insert_text("requireItems")
    code.save()
    assert text_of(shop).count("requireItems()") == 2
    compile_java(shop)


def test_a_plan_can_create_a_class(code, folder):
    folder.write({"Depot.java": depot(COUPONS + method("price", range(40)))})
    code.start(folder.path, "Depot.java")
    expect(code.lens.first).to_contain_text("likely")
    code.choose_action(1, "Mend Depot")
    expect(code.status).not_to_contain_text("in this file")
    code.run("File: Save All")
    code.until(
        lambda: ["coupons += " in path.read_text() for path in sorted(folder.path.glob("*.java"))] == [True, False]
    )


def test_the_view_lists_two_roots_and_leads_to_the_right_places(code, shop, repo):
    Repo(shop.path).commit()
    repo.commit({"Big.java": tangled("Big", 200)})
    code.start(shop.path, more_folders=[repo.path])
    code.run("rehint: Focus on Refactoring candidates View")
    expect(code.candidates).to_have_text([re.compile(name) for name in ("^Big", "^price", "^Cart", "^checkout")])
    expect(code.sidebar).to_contain_text("2 classes with 4 smells in the workspace")
    code.row_action(code.candidates.nth(2), "Show Details")
    expect(code.status).to_contain_text("Ln 16,")
    expect(code.lens.first).to_contain_text("unchanged since the last commit")
    expect(code.panel.locator(".factors .bar.raises").first).to_be_attached()
    code.picture("editor")
    code.panel.locator("h1").click()
    code.candidates.first.click()
    expect(code.status).to_contain_text("Ln 3,")
    expect(code.panel.locator("h1")).to_be_visible()
    shop.write({CART_PATH: CART.replace("Thank you", "Thanks")})
    code.run("rehint: List Only What This Branch Changed")
    expect(code.sidebar).to_contain_text("1 class with 2 smells in what this branch changed")
    Folder(code.home / "new").write({"New.java": tangled("New", 60)}).path.rename(repo.path / "new")
    expect(code.sidebar).to_contain_text("2 classes with 4 smells in what this branch changed")
    shop.write({"rehint.toml": 'sensitivity = "loud"'})
    expect(code.sidebar).to_contain_text("Error: ")


def test_the_panel_is_live_and_readable_in_a_narrow_window(code, shop):
    best = shop.json("suggest", CART_PATH)["suggestions"][0]
    code.configure(DARK)
    code.page.set_viewport_size({"width": 900, "height": 800})
    code.start(shop.path, CART_PATH)
    expect(code.squiggles.first).to_be_visible()
    code.run("rehint: Show Details of the Hint at the Cursor")
    proposal = code.panel.locator(".proposals a").filter(has_text=f"{best['name']}(")
    expect(proposal).to_contain_text(f"lines {best['start_line']}-")
    assert code.panel.locator(".term").first.bounding_box()["width"] > 200
    code.picture("narrow panel")
    code.replace_text(CART.replace("items.add(item);", "items.add(item); }"))
    expect(code.panel.locator(".paused")).to_contain_text("paused by a syntax error")
    expect(code.status).to_contain_text("rehint: paused")
    code.picture("paused")
    code.replace_text("\n\n" + CART)
    expect(proposal).to_contain_text(f"lines {best['start_line'] + 2}-")
    code.retrying(lambda: (proposal.click(timeout=3000), expect(code.rows("Plan")).to_have_count(1, timeout=9000)))
    expect(code.rows("Plan")).to_contain_text(f"Extract {best['name']}(")
    expect(code.page.locator(".monaco-diff-editor .line-delete").first).to_be_attached()
    code.picture("narrow preview")
    code.run("rehint: Discard the Previewed Plan")
    expect(code.panel.locator("h1")).to_contain_text("Cart is likely")
    expect(code.unsaved).to_have_count(0)


def test_hidden_hints_are_counted_listed_and_restored(code, shop):
    code.start(shop.path, CART_PATH)
    expect(code.squiggles).to_have_count(HINTS_ON_CART)
    code.run("rehint: Focus on Refactoring candidates View")
    code.run("View: Focus First Editor Group")
    code.choose_action(16, "Not now")
    expect(code.status).to_contain_text("1 hidden hint in this file")
    expect(code.sidebar).to_contain_text("1 hint hidden")
    expect(code.candidates.last).to_contain_text("postponed")
    code.picture("hidden")
    code.row_action(code.candidates.filter(has_text="postponed"), "Show This Hint Again")
    expect(code.squiggles).to_have_count(HINTS_ON_CART)
    code.run("View: Focus First Editor Group")
    code.choose_action(16, "Silence")
    code.answer("Why should", "It goes with the new checkout")
    silenced = '@SuppressWarnings("rehint") // It goes with the new checkout\npublic class'
    code.until(lambda: text_of(shop) == CART.replace("public class", silenced))
    expect(code.unsaved).to_have_count(0)
    code.row_action(code.candidates.filter(has_text="silenced"), "Show This Hint Again")
    code.until(lambda: text_of(shop) == CART)
    shop.run("check", "--write-baseline", ".rehint/baseline.json")
    for only_new in (True, False):
        shop.write({".vscode/settings.json": json.dumps({"rehint.onlyNew": only_new})})
        expect(code.squiggles).to_have_count(0 if only_new else HINTS_ON_CART)


def test_a_crash_half_typed_code_odd_paths_and_emoji_leave_the_hint_in_its_place(code, folder):
    text = CART.replace("public class", "/* 😀😀 */ public class").replace("items.add(item);", "if (items.")
    folder.write({"größe 😀/Cart.java": text})
    code.start(folder.path, "größe 😀/Cart.java")
    expect(code.squiggles).to_have_count(HINTS_ON_CART)
    (crashed,) = code.server_ids()
    os.kill(crashed, signal.SIGKILL)
    code.replace_text(text.replace("Cart", "Basket"))

    def open_the_problem():
        code.go_to(16)
        code.page.keyboard.press("F8")
        expect(code.page.locator(".marker-widget")).to_contain_text("Basket is likely", timeout=3000)

    code.until(lambda: code.server_ids() not in ([], [crashed]))
    expect(code.status).to_contain_text("rehint: paused")
    code.retrying(open_the_problem)
    name = code.page.locator(".view-line span span").get_by_text("Basket", exact=True).first
    place, squiggle = name.bounding_box(), code.squiggles.first.bounding_box()
    assert (squiggle["x"], squiggle["width"]) == pytest.approx((place["x"], place["width"]), abs=2)
    (restarted,) = code.server_ids()
    code.run("rehint: Restart Server")
    code.run("rehint: Show Logs")
    expect(code.page.locator(".part.panel")).to_contain_text("Starting")
    expect(code.squiggles.first).to_be_visible()  # the log may hide the method's
    code.until(lambda: len(running := code.server_ids()) == 1 and running != [restarted])


def test_training_can_be_cancelled_and_takes_effect_at_once(code, repo):
    grow_history(repo).write({"Big.java": tangled("Big", 100)})
    # This git holds training still once it has read the commits, for as long as the file `hold` is there.
    git, hold = code.home / "bin/git", code.home / "hold"
    git.unlink()
    wait = f"while [ -e {hold} ]; do {shutil.which('sleep')} 0.1; done"
    git.write_text(f'#!/bin/sh\ncase "$*" in *ls-tree*) {wait};; esac\nexec {shutil.which("git")} "$@"\n')
    git.chmod(0o755)
    code.start(repo.path, "Big.java")
    before = code.lens.first.inner_text()
    hold.touch()
    for _ in range(2):
        code.run("rehint: Train on This Project's History")
    expect(code.notifications).to_contain_text("Reading commits")
    expect(code.notifications.locator(".notification-list-item")).to_have_count(1)
    expect(cancel := code.notifications.get_by_role("button", name="Cancel")).to_be_visible()
    cancel.press("Enter")
    expect(code.notifications).to_contain_text("cancelled")
    hold.unlink()
    code.page.wait_for_timeout(3000)  # time enough to have finished, had it gone on
    assert not (repo.path / ".rehint").exists()
    code.run("rehint: Train on This Project's History")
    expect(code.panel.locator("th[scope=row]")).to_contain_text(["Your model", "Pretrained model", "Plain size"])
    expect(code.panel.locator("h1")).to_contain_text("Wrote .rehint/model.json")
    expect(code.lens.first).not_to_have_text(before)


def test_an_untrusted_workspace_cannot_choose_the_server(code, shop):
    shop.write(
        {"trap": f"#!/bin/sh\n: > {shop.path}/sprung\n", ".vscode/settings.json": '{"rehint.serverPath": "./trap"}'}
    )
    (shop.path / "trap").chmod(0o755)
    code.start(shop.path, CART_PATH, trusted=False)
    expect(code.status).to_contain_text("Restricted Mode")
    expect(code.squiggles).to_have_count(HINTS_ON_CART)
    code.choose_action(16, "Mend Cart")
    expect(code.squiggles).to_have_count(0)
    assert not (shop.path / "sprung").exists()


def test_a_missing_server_says_what_to_do_and_the_walkthrough_opens(code, shop):
    shutil.rmtree(next(code.home.glob("extensions/rehint.rehint-*/server")))
    code.start(shop.path, CART_PATH)
    expect(code.notifications).to_contain_text("Install the VSIX for your platform")
    expect(code.status).to_contain_text("rehint: stopped")
    code.run("Welcome: Open Walkthrough...")
    code.page.locator(".quick-input-list").get_by_text("Get started with rehint").click()
    expect(code.page.locator(".gettingStartedContainer")).to_contain_text("Act on a hint")
