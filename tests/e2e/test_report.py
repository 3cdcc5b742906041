import json
import os
import re
import shlex
from pathlib import Path

import jsonschema
import pytest
from playwright.sync_api import expect

from folders import grow_history
from samples import CART, CART_PATH, java_class, small, split, tangled
from samples import report as report_method

TRAP = "<img src=x onerror=\"document.title='sprung'\"></script><!--"
BIG = "core/src/main/java/shop/Big.java"
SILENCED = tangled("Hushed", 12).replace("public class", '@SuppressWarnings("rehint") public class')


@pytest.fixture
def report(page):
    """Opens a project's report, which may neither load anything nor raise an error."""
    complaints = []
    page.on("request", lambda request: request.url.startswith(("file:", "data:")) or complaints.append(request.url))
    page.on("pageerror", lambda error: complaints.append(error))
    page.on("console", lambda message: message.type == "error" and complaints.append(message.text))

    def open_report(project, address="", plans=0):
        project.run("report", "--output", "../report.html", "--plans", plans)
        page.goto("about:blank")
        page.goto((project.path.parent / "report.html").as_uri() + address)
        return page

    yield open_report
    assert complaints == []


@pytest.fixture
def modules(repo):
    """Big grew tangled. Mended was called Knot, and is mended in the working copy."""
    repo.commit(
        {
            BIG: tangled("Big", 2),
            "core/src/main/java/shop/Knot.java": tangled("Knot", 10),
            "core/src/main/java/shop/Hushed.java": SILENCED,
            "web/src/Daily.java": java_class("Daily", report_method("print"), package="org.shop.web"),
            "web/src/DailyList.java": java_class("DailyList", report_method("show"), package="org.shop.web"),
        }
    )
    mended = "core/src/main/java/shop/Mended.java"
    repo.commit({"core/src/main/java/shop/Knot.java": None, mended: tangled("Mended", 10)}, days=200)
    repo.commit({BIG: tangled("Big", 40)}, days=200)
    return repo.write({mended: split("Mended", 10)})


def names(page):
    return page.locator("#list tbody a")


def on_map(page, name):
    return page.locator(f"#map .tile[aria-label^='{name}:']")


def heading(page):
    return page.locator("#details h2")


def test_the_first_screen_says_how_things_stand_and_what_to_fix(report, modules):
    modules.write({f"web/{CART_PATH}": CART})
    page = report(modules, plans=2)
    commit = modules.git("rev-parse", "--short=10", "HEAD")
    expect(page.locator("header")).to_contain_text(re.compile(f"{commit}.*uncommitted changes.*quiet", re.S))
    smells = sum(len(found["smells"]) for found in modules.scores().values() if not found["suppressed"])
    expect(page.locator(".figure strong").first).to_have_text(str(smells))
    expect(page.locator(".verdict")).to_contain_text(f"Smells rose from 4 to {smells}")
    expect(page.locator("#modules tbody a")).to_have_text(["web", "core"])
    expect(page.locator("#modules .sparkline")).to_have_count(2)
    first = page.locator(".priorities > li").first
    expect(first.locator("dt")).to_have_text(["Gain", "Cost", "Changes"])
    expect(first.locator("code")).to_be_in_viewport()
    first.get_by_text("Diff and steps").click()
    patch = modules.run(*shlex.split(first.locator("code").text_content())[1:], "--diff").stdout
    expect(first.locator(".diff").first).to_be_visible()
    assert first.locator(".diff").first.locator("> *").all_text_contents() == patch.split("\n--- ")[0].splitlines()[2:]
    page.locator("#modules").get_by_role("link", name="core").click()
    expect(names(page)).to_have_count(3)


def test_map_table_and_details_move_together_and_live_in_the_address(report, modules):
    page = report(modules, "#classes")
    expect(names(page)).to_have_count(5)
    page.get_by_role("link", name="Folder core").click(position={"x": 3, "y": 3})
    expect(names(page)).to_have_count(3)
    page.go_back()
    expect(names(page)).to_have_count(5)
    page.get_by_text("2 folders in it").click()
    page.locator("#details").get_by_role("link", name="web/src").click()
    expect(names(page)).to_have_count(2)
    expect(heading(page)).to_have_text("web/src")
    on_map(page, "DailyList").click()
    expect(page.locator("#list .chosen a")).to_have_text("DailyList")
    page.get_by_role("link", name="Duplicates").click()
    expect(names(page)).to_have_text(["Daily: print()", "DailyList: show()"])
    names(page).first.click()
    expect(on_map(page, "Daily")).to_have_attribute("aria-current", "true")
    page.go_back()
    expect(heading(page)).to_have_text("DailyList")
    page.locator("#folders a").first.click()
    expect(on_map(page, "Big")).to_have_count(1)
    page.get_by_role("link", name="Methods").click()
    expect(names(page).first).to_have_text("Big.price()")
    page.get_by_role("combobox").select_option("silenced")
    expect(names(page)).to_have_text(["Hushed.price()"])
    names(page).first.click()
    expect(heading(page)).to_have_text("Hushed")
    page.reload()
    expect(page.locator("#details")).to_contain_text("It is silenced")
    expect(page.get_by_role("combobox")).to_have_value("silenced")
    expect(names(page)).to_have_text(["Hushed.price()"])


def test_search_and_the_trend_of_a_class_that_was_renamed_and_mended(report, modules):
    page = report(modules, "#classes?sort=-name")
    page.get_by_role("searchbox").fill("org.shop.web.Daily")
    expect(names(page)).to_have_text(["Daily", "DailyList"])
    page.get_by_role("searchbox").fill("knot")
    page.keyboard.press("Enter")
    expect(page.locator("#details")).to_contain_text(re.compile("It was mended.*It was called Knot"))
    expect(page.locator("#details .chart").first.locator(".textpoint")).to_have_text([*"222222222", "0"])
    page.goto(page.url.partition("#")[0] + "#classes?folder=docs")
    expect(page.locator("#map")).to_contain_text("There is no Java class in docs")


def test_the_keyboard_reaches_everything(report, modules):
    page = report(modules, "#classes")
    page.get_by_role("combobox").focus()
    page.keyboard.press("Tab")
    expect(page.locator("#map .label:focus")).to_have_text("Big")
    page.keyboard.press("End")
    page.keyboard.press("Enter")
    expect(heading(page)).to_have_text("web/src")
    expect(page.locator("#map :focus")).to_have_count(1)
    for key in ["Tab"] * 5 + ["ArrowDown", "Enter"]:
        page.keyboard.press(key)
    expect(page.locator("#details:focus h2")).to_have_text("DailyList")
    page.keyboard.press("Escape")
    expect(page.locator("#list :focus")).to_have_text("DailyList")


@pytest.mark.parametrize("width", [390, 1024])
def test_it_fits_a_narrow_window(report, page, modules, width):
    page.set_viewport_size({"width": width, "height": 800})
    report(modules)
    for title in ("Overview", "The model", "Code"):
        page.get_by_role("link", name=title, exact=True).click()
        expect(page.locator("#pages [aria-current]")).to_have_text(title)
        assert page.evaluate("document.documentElement.scrollWidth") <= width
    assert names(page).evaluate_all("links => links.every(a => a.offsetHeight < 25 && a.scrollWidth <= a.clientWidth)")
    names(page).last.click()
    expect(page.locator("#details.of-class h2")).to_be_in_viewport()
    page.get_by_role("link", name="Close").click()
    expect(page.locator("#list :focus")).to_be_in_viewport()


def test_the_model_page_gives_the_figures_of_this_setting(report, page, repo):
    grow_history(repo).run("train")
    evaluation = json.loads((repo.path / ".rehint/model.json").read_text())["evaluation"]
    records = {(record["sensitivity"], record["score"]): record for record in evaluation["hint_records"]}
    page.emulate_media(color_scheme="dark")
    for sensitivity, score, history in ("quiet", "full", "true"), ("thorough", "code", "false"):
        report(repo.write({"rehint.toml": f'sensitivity = "{sensitivity}"\nhistory = {history}'}), "#model")
        card, record = page.locator("#model-page .card").first, records[sensitivity, score]
        expect(card.locator("tbody tr").first).to_contain_text(f"{record['restructured']} of {record['hints']}")
        expect(card).to_contain_text(re.compile(r"The dot is this report: it finds \d"))
        expect(card.locator(".legendtext")).to_contain_text(["Your model", "Plain size", "This report"])
        mark = card.locator(".chart").evaluate("chart => chart.data.at(-1).y[0]")
        assert mark == pytest.approx(record["restructured"] / evaluation["restructured"])
    expect(page.locator("body")).to_have_css("background-color", "rgb(20, 25, 31)")


def test_paths_and_source_stay_text(report, folder):
    source = CART.replace("{\n", "{ // " + TRAP + "\n")
    folder.write({f"{TRAP}/Cart.java": source, f"{TRAP}/Half.java": "class Half {", "b/B.java": small("B")})
    page = report(folder, plans=1)
    page.get_by_text("Diff and steps").click()
    expect(page.locator(".diff").first).to_contain_text(TRAP)
    assert shlex.split(page.locator(".command code").text_content()) == ["rehint", "fix", f"{TRAP}/Cart.java"]
    page.get_by_role("link", name="Cart", exact=True).click()
    expect(heading(page)).to_have_text("Cart")
    expect(page.locator("#list")).to_contain_text(f"{TRAP}/Cart.java")
    expect(page.locator("#map")).to_contain_text("<img src=x")
    assert "sprung" not in page.title() and page.locator("img").count() == 0


def test_20000_classes_keep_the_page_small_and_the_hot_spot_named(report, folder):
    files = {
        f"m{n % 20}/p{n}/All.java": "".join(f"class C{n}x{k} {{ int f() {{ return 1; }} }}\n" for k in range(50))
        for n in range(400)
    }
    page = report(folder.write(files | {"m3/p3/Big.java": tangled("Big")}), "#classes")
    expect(page.get_by_role("status")).to_have_text("1 to 100 of 20,001")
    expect(page.locator("#map .label")).to_have_text(["Big"])
    assert page.locator("#map .tile").count() < 3000
    page.get_by_role("searchbox").fill("c399x49")
    expect(names(page)).to_have_text(["C399x49"])
    expect(page.locator("#map .label")).to_have_text(["C399x49"])


def test_a_folder_without_java(report, folder):
    expect(report(folder).locator("main")).to_contain_text("No Java files were found")
    expect(report(folder, "#classes").locator("#map")).to_be_hidden()


def test_sarif_fits_its_schema(shop):
    shop.write(
        {"a b#ü/Cart.java": (shop.path / CART_PATH).read_text(), "B.java": '@SuppressWarnings("rehint") class B {}'}
    )
    sarif = json.loads(shop.run("check", "--format=sarif").stdout)
    jsonschema.validate(sarif, json.loads(Path(os.environ["REHINT_E2E_SARIF_SCHEMA"]).read_text()))
    places = [
        result["locations"][0]["physicalLocation"]["artifactLocation"]["uri"] for result in sarif["runs"][0]["results"]
    ]
    assert places == ["a%20b%23%C3%BC/Cart.java", CART_PATH, "B.java"]
