"""Real programs for the end-to-end tests. `.ci/run` installs them and names them in the environment."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

ROOT = Path(__file__).parents[2]
expect.set_options(timeout=45_000)


@pytest.fixture(scope="session")
def tools():
    """A conda environment with code-server, nvim and a JDK."""
    return Path(os.environ["REHINT_E2E_TOOLS"])


@pytest.fixture
def compile_java(tools, tmp_path):
    def run(folder):
        command = [tools / "lib/jvm/bin/javac", "-Xlint:all", "-Werror", "-d", tmp_path / "classes"]
        subprocess.run([*command, *folder.path.rglob("*.java")], check=True)

    return run


@pytest.fixture(scope="session")
def browser():
    quiet = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"), args=quiet)


@pytest.fixture
def page(browser, request):
    """The last view of each test is kept in build/screenshots."""
    context = browser.new_context(viewport={"width": 1440, "height": 900})
    page = context.new_page()
    yield page
    page.screenshot(path=ROOT / f"build/screenshots/{request.node.name}.png")
    context.close()
