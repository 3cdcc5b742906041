import json
import os
import re
from pathlib import Path

import jsonschema
import pytest
from playwright.sync_api import expect

from folders import grow_history
from samples import CART, CART_PATH, small, tangled

TRAP = "<img src=x onerror=\"document.title='sprung'\"></script><!--"


@pytest.fixture
def report(page):
    """Opens a project's report, which may neither load anything nor raise an error."""
    complaints = []
    page.on("request", lambda request: request.url.startswith(("file:", "data:")) or complaints.append(request.url))
    page.on("pageerror", lambda error: complaints.append(error))
    page.on("console", lambda message: message.type == "error" and complaints.append(message.text))

    def open_report(project):
        project.run("report", "--output", "../report.html")
        page.goto((project.path.parent / "report.html").as_uri())
        return page

    yield open_report
    assert complaints == []


def names(page):
    return page.locator("#classes-table tbody button")


def tile(page, label):
    return page.locator("#treemap .slice").filter(has_text=re.compile(f"^{label}$"))


def test_table_treemap_and_candidate(report, repo):
    for size in (10, 30, 50):
        repo.commit({"core/Big.java": tangled("Big", size), "web/Cart.java": CART, "web/A.java": small("A")}, days=200)
    page = report(repo)
    expect(names(page)).to_have_text(["Big", "Cart", "A"])
    expect(page.locator("#candidate")).to_contain_text("price() has 454 lines")
    expect(page.locator("#candidate")).to_contain_text("Line 4: price() is tangled")
    expect(page.locator("#candidate .trend .point")).to_have_count(3)
    expect(page.locator("#candidate pre .moved").first).to_be_visible()
    page.get_by_role("button", name="Class", exact=True).click()
    expect(names(page)).to_have_text(["A", "Big", "Cart"])
    page.get_by_role("searchbox").fill("WEB cart")
    expect(names(page)).to_have_text(["Cart"])
    tile(page, "web").click(position={"x": 8, "y": 8}, force=True)
    expect(tile(page, "Big")).to_have_count(0)
    tile(page, "Cart").click(force=True)
    expect(page.locator("#candidate h2")).to_contain_text("Cart is")
    page.locator("#treemap .pathbar path").first.click(force=True)
    expect(tile(page, "Big")).to_have_count(1)


def test_the_model_page_in_the_dark(report, page, repo):
    grow_history(repo).run("train")
    page.emulate_media(color_scheme="dark")
    report(repo).get_by_role("link", name="The model").click()
    expect(page.locator("#model-page")).to_contain_text(
        re.compile(r"of \d+ earlier candidates in your history, \d+ were")
    )
    expect(page.locator("#model-page .legendtext")).to_contain_text(["This model", "Pretrained", "Lines of code"])
    expect(page.locator("#model-page .js-plotly-plot")).to_have_count(3)
    expect(page.locator("body")).to_have_css("background-color", "rgb(20, 25, 31)")


def test_paths_and_source_stay_text(report, folder):
    source = tangled("A").replace("skipped", TRAP.replace('"', "'"))
    page = report(folder.write({f"{TRAP}/A.java": source, f"{TRAP}/Half.java": "class Half {", "b/B.java": small("B")}))
    expect(page.locator("#classes-table")).to_contain_text(f"{TRAP}/A.java")
    expect(page.locator("#candidate pre").first).to_contain_text("<img src=x")
    expect(page.locator("#treemap")).to_contain_text("<img src=x")
    assert "sprung" not in page.title() and page.locator("img").count() == 0


def test_20000_classes_keep_the_page_small(report, folder):
    files = {
        f"m{n % 20}/p{n}/All.java": "".join(f"class C{n}x{k} {{ int f() {{ return 1; }} }}\n" for k in range(50))
        for n in range(400)
    }
    page = report(folder.write(files))
    expect(page.get_by_role("status")).to_have_text("20,000 of 20,000")
    assert 20 < page.locator("#treemap .slice").count() <= 1201
    assert names(page).count() == 100
    page.get_by_role("searchbox").fill("c399x49")
    expect(names(page)).to_have_text(["C399x49"])


def test_a_project_without_classes(report, folder):
    expect(report(folder).locator("header")).to_contain_text("No Java files were found")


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
