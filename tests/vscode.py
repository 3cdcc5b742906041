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
SETTINGS = {
    "workbench.startupEditor": "none",
    "workbench.colorTheme": "Default Light Modern",
    "workbench.secondarySideBar.defaultVisibility": "hidden",
    "workbench.welcomePage.walkthroughs.openOnInstall": False,
    "chat.disableAIFeatures": True,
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
        self.install(next(DIST.glob("rehint-*.vsix")))

    def install(self, vsix):
        subprocess.run(
            [*self.command, "--install-extension", vsix], env=self.environment, check=True, capture_output=True
        )

    def configure(self, settings):
        (self.home / "data/User").mkdir(parents=True, exist_ok=True)
        (self.home / "data/User/settings.json").write_text(json.dumps(SETTINGS | settings))

    def start(self, folder, file=None, trusted=True):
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
        self.page.goto(f"http://{host}/?folder={quote(str(folder))}&payload={quote(payload)}")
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

    def quick_input(self, text, choice=None):
        # The list does not pick up a command that is registered while it is open.
        for attempts_left in reversed(range(20)):
            self.page.keyboard.press("F1")
            try:
                self.page.locator(".quick-input-box input").fill(text, timeout=3000)
                focused = self.page.locator(".quick-input-list .monaco-list-row.focused")
                expect(focused).to_contain_text(choice or text.lstrip(">"), timeout=3000)
                break
            except (AssertionError, BrowserError):
                if not attempts_left:
                    raise
                self.page.keyboard.press("Escape")
        self.page.keyboard.press("Enter")

    def run(self, title):
        self.quick_input(f">{title}")

    def go_to(self, line, column=1):
        self.quick_input(f":{line}:{column}", str(line))

    def choose_action(self, line, title):
        """With the keyboard alone."""
        self.go_to(line, 15)
        expect(self.page.locator(".lightBulbWidget, .codicon-gutter-lightbulb").first).to_be_visible()
        self.page.keyboard.press("Control+.")
        expect(self.page.locator(".action-widget").first).to_contain_text(title)
        focused = self.page.locator(".action-widget .monaco-list-row.focused")
        for _ in range(12):
            if title in focused.inner_text():
                break
            self.page.keyboard.press("ArrowDown")
        self.page.keyboard.press("Enter")

    def replace_text(self, text):
        self.page.locator(".monaco-editor .view-lines").first.click()
        self.page.keyboard.press("Control+A")
        self.page.context.grant_permissions(["clipboard-read", "clipboard-write"])
        self.page.evaluate("text => navigator.clipboard.writeText(text)", text)
        self.page.keyboard.press("Control+V")
        expect(self.page.locator(".tab.dirty")).to_be_visible()
        self.page.keyboard.press("Control+S")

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
        return self.page.locator(".sidebar .customview-tree .monaco-list-row")

    @property
    def notifications(self):
        return self.page.locator(".notifications-toasts")
