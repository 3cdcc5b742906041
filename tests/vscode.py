"""Drives real VS Code, as code-server in a browser, with the built VSIX installed and no Python or JDK on its PATH."""

import json
import os
import re
import shutil
import signal
import subprocess
from pathlib import Path
from urllib.parse import quote

from playwright.sync_api import Error as BrowserError
from playwright.sync_api import expect

DIST = Path(__file__).parents[1] / "dist"
SCREENSHOTS = Path(__file__).parents[1] / "build/screenshots"
SHORT = 3000  # milliseconds, for what is tried again
SETTINGS = {
    "workbench.startupEditor": "none",
    "workbench.colorTheme": "Default Light Modern",
    "workbench.secondarySideBar.defaultVisibility": "hidden",
    "workbench.welcomePage.walkthroughs.openOnInstall": False,
    "chat.disableAIFeatures": True,
    "editor.formatOnPaste": False,
    "editor.autoIndentOnPaste": False,
    "editor.minimap.enabled": False,
    "editor.stickyScroll.enabled": False,
    "extensions.ignoreRecommendations": True,
    "files.autoSave": "off",
    "git.enabled": False,
    "security.workspace.trust.startupPrompt": "never",
}


class VsCode:
    def __init__(self, tools, home, page):
        self.page = page
        self.home = home
        self.process = None
        programs = home / "bin"
        programs.mkdir(parents=True)
        for name in ("git", "sh", "bash"):
            (programs / name).symlink_to(shutil.which(name))
        own = {name: value for name, value in os.environ.items() if name.startswith(("REHINT_", "GIT_CONFIG_"))}
        self.environment = own | {
            "PATH": str(programs),
            "HOME": str(home),
            "EXTENSIONS_GALLERY": "{}",
            "LANG": "C.UTF-8",
        }
        self.command = [tools / "bin/node", tools / "share/code-server/out/node/entry.js"]
        self.command += ["--user-data-dir", home / "data", "--extensions-dir", home / "extensions"]
        self.configure({})
        vsix = next(DIST.glob("rehint-*.vsix"))
        subprocess.run(
            [*self.command, "--install-extension", vsix], env=self.environment, check=True, capture_output=True
        )

    def configure(self, settings):
        (self.home / "data/User").mkdir(parents=True, exist_ok=True)
        (self.home / "data/User/settings.json").write_text(json.dumps(SETTINGS | settings))

    def start(self, folder, file=None, trusted=True, more_folders=()):
        options = [
            "--auth=none",
            "--bind-addr=127.0.0.1:0",
            "--disable-telemetry",
            "--disable-update-check",
            "--disable-proxy",
        ]
        self.process = subprocess.Popen(
            [*self.command, *options, *["--disable-workspace-trust"] * trusted],
            env=self.environment,
            stdout=subprocess.PIPE,
            text=True,
            start_new_session=True,
        )
        host = next(
            match[1] for line in self.process.stdout if (match := re.search(r"http://(127\.0\.0\.1:\d+)", line))
        )
        payload = json.dumps([["openFile", f"vscode-remote://{host}{quote(str(folder / file))}"]] if file else [])
        opened = f"folder={quote(str(folder))}"
        if more_folders:
            workspace = self.home / "roots.code-workspace"
            workspace.write_text(json.dumps({"folders": [{"path": str(path)} for path in (folder, *more_folders)]}))
            opened = f"workspace={quote(str(workspace))}"
        self.page.goto(f"http://{host}/?{opened}&payload={quote(payload)}")
        expect(self.page.locator(".monaco-editor .view-line" if file else ".activitybar").first).to_be_visible()

    def stop(self):
        if self.process:
            os.killpg(self.process.pid, signal.SIGKILL)

    def server_ids(self):
        """Of the bundled servers that this VS Code started."""
        listed = subprocess.run(
            ["pgrep", "-f", f"{self.home}/extensions/.*/rehint serve"], capture_output=True, text=True
        )
        return [int(pid) for pid in listed.stdout.split()]

    def retrying(self, attempt):
        """A key can arrive before VS Code listens, and a menu does not pick up what comes while it is open."""
        for _ in range(15):
            try:
                return attempt()
            except (AssertionError, BrowserError):
                self.page.keyboard.press("Escape")
        return attempt()

    def until(self, condition):
        for _ in range(450):
            if condition():
                return
            self.page.wait_for_timeout(100)
        raise AssertionError("it never came true")

    def quick_input(self, text, choice=None):
        def find():
            self.page.keyboard.press("F1")
            self.page.locator(".quick-input-box input").fill(text, timeout=SHORT)
            focused = self.page.locator(".quick-input-list .monaco-list-row.focused")
            expect(focused).to_contain_text(choice or text.lstrip(">"), timeout=SHORT)

        self.retrying(find)
        self.page.keyboard.press("Enter")

    def answer(self, question, text):
        expect(self.page.locator(".quick-input-widget")).to_contain_text(question)
        box = self.page.locator(".quick-input-box input:focus")
        box.fill(text)
        box.press("Enter")

    def run(self, title):
        self.quick_input(f">{title}")

    def go_to(self, line, column=1):
        self.quick_input(f":{line}:{column}", str(line))
        expect(self.status).to_contain_text(f"Ln {line},")

    def open_actions(self, title, select):
        def open_menu():
            select()
            self.page.keyboard.press("Control+.")
            expect(self.actions.filter(has_text=title).first).to_be_visible(timeout=3 * SHORT)

        self.retrying(open_menu)

    def choose_action(self, line, title, end_line=None):
        """With the keyboard alone, on a name or for the lines before `end_line`."""

        def select():
            self.go_to(line, 1 if end_line else 15)
            for _ in range(line, end_line or line):
                self.page.keyboard.press("Shift+ArrowDown")

        self.open_actions(title, select)
        focused = self.page.locator(".action-widget .monaco-list-row.focused")
        for _ in range(self.actions.count()):
            if title in focused.inner_text():
                break
            self.page.keyboard.press("ArrowDown")
        expect(focused).to_contain_text(title)
        self.page.keyboard.press("Enter")

    def paste_over_all(self, text):
        self.run("View: Focus First Editor Group")
        self.page.keyboard.press("Control+A")
        self.page.context.grant_permissions(["clipboard-read", "clipboard-write"])
        self.page.evaluate("text => navigator.clipboard.writeText(text)", text)
        self.page.keyboard.press("Control+V")
        expect(self.unsaved).to_be_visible()

    def save(self):
        expect(self.unsaved).to_be_visible()
        self.run("File: Save All")
        expect(self.unsaved).to_have_count(0)

    def replace_text(self, text):
        self.paste_over_all(text)
        self.save()

    def row_action(self, row, title):
        def click():
            row.hover()
            row.get_by_role("button", name=title).click(timeout=SHORT)

        self.retrying(click)

    def picture(self, name):
        self.page.screenshot(path=SCREENSHOTS / f"{name}.png")

    @property
    def unsaved(self):
        return self.page.locator(".tab.dirty")

    @property
    def actions(self):
        return self.page.locator(".action-widget .monaco-list-row.action")

    @property
    def sidebar(self):
        return self.page.locator(".part.sidebar")

    def rows(self, view):
        pane = self.sidebar.locator(".pane").filter(has=self.page.get_by_role("tree", name=view))
        return pane.locator(".monaco-list-row")

    @property
    def squiggles(self):
        return self.page.locator(".squiggly-info")

    @property
    def lens(self):
        return self.page.locator(".codelens-decoration a")

    @property
    def panel(self):
        return self.page.frame_locator("iframe.webview").frame_locator("#active-frame")

    @property
    def status(self):
        return self.page.locator(".statusbar")

    @property
    def candidates(self):
        return self.rows("Refactoring candidates")

    @property
    def notifications(self):
        return self.page.locator(".notifications-toasts")
