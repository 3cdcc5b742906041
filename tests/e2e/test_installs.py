"""The ways in which people get rehint, each outside the checkout."""

import json
import os
import re
import shutil
import subprocess
import sys
import venv
from pathlib import Path

import pytest

from folders import REHINT, Folder
from samples import CART, CART_PATH, tangled

ROOT = Path(__file__).parents[2]


def checked_by(command, project, **options):
    arguments = [command, "check", "--format=json", "--no-cache", "--jobs=2"]
    subprocess.run([command, "report", "--output", "../report.html"], cwd=project.path, check=True, **options)
    return json.loads(subprocess.run(arguments, cwd=project.path, check=True, capture_output=True, **options).stdout)


@pytest.mark.parametrize("source", ["wheel", "git URL"])
def test_pip_installs_it(shop, tmp_path, source):
    venv.create(tmp_path / "env", with_pip=True)
    requirement = f"git+{ROOT.as_uri()}"
    if source == "wheel":
        subprocess.run(
            [sys.executable, "-m", "pip", "wheel", "--quiet", "--no-deps", "--wheel-dir", tmp_path, ROOT], check=True
        )
        requirement = next(tmp_path.glob("rehint-*.whl"))
    subprocess.run([tmp_path / "env/bin/pip", "install", "--quiet", "--no-compile", requirement], check=True)
    assert checked_by(tmp_path / "env/bin/rehint", shop) == shop.json("check")


def test_the_stand_alone_bundle_needs_no_python(shop, tmp_path):
    shutil.unpack_archive(next((ROOT / "dist").glob("rehint-*.tar.gz")), tmp_path)
    shop.write({f"C{index}.java": tangled(f"C{index}", index) for index in range(90)})
    assert checked_by(tmp_path / "rehint/rehint", shop, env={"PATH": ""}) == shop.json("check")


NEOVIM_SESSION = """
local function hints() return vim.diagnostic.get(0) end
assert(vim.wait(60000, function() return #hints() > 0 end))
local shown, before = hints(), vim.fn.getline(1, "$")
vim.api.nvim_win_set_cursor(0, { 16, 13 })
vim.lsp.buf.code_action({ filter = function(action) return action.isPreferred end, apply = true })
assert(vim.wait(60000, function() return vim.bo.modified and #hints() == 0 end))
vim.cmd("silent write | silent undo")
io.write(vim.json.encode({ shown, vim.deep_equal(before, vim.fn.getline(1, "$")) }))
"""


def test_neovim_as_the_docs_set_it_up_shows_hints_and_applies_a_plan(shop, tmp_path, tools, compile_java):
    documented = re.search(r"```lua\n(.*?)```", (ROOT / "docs/editors.md").read_text(), re.DOTALL)[1]
    Folder(tmp_path).write({"init.lua": documented, "session.lua": NEOVIM_SESSION})
    shop.write({CART_PATH: CART.replace("Thank you", "Dankeschön 😀")})
    environment = os.environ | {"PATH": f"{Path(REHINT).parent}:{os.environ['PATH']}", "HOME": str(tmp_path)}
    command = [tools / "bin/nvim", "--headless", "-u", tmp_path / "init.lua", CART_PATH]
    command += [f"+luafile {tmp_path / 'session.lua'}", "+qa!"]
    done = subprocess.run(command, cwd=shop.path, env=environment, capture_output=True, timeout=150)
    assert done.stdout, done.stderr
    hints, is_undone_at_once = json.loads(done.stdout)
    assert {(hint["source"], hint["code"], hint["lnum"], hint["col"], hint["end_col"]) for hint in hints} == {
        ("rehint", "refactoring-candidate", 15, 13, 17),
        ("rehint", "method-candidate", 32, 19, 27),
    }
    assert is_undone_at_once and shop.json("check")["methods"] == []
    compile_java(shop)
