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
from samples import CART_PATH, tangled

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


def test_the_neovim_set_up_in_the_docs_works(shop, tmp_path, tools):
    documented = re.search(r"```lua\n(.*?)```", (ROOT / "docs/editors.md").read_text(), re.DOTALL)[1]
    report = "vim.wait(60000, function() return #vim.diagnostic.get(0) > 0 end) io.write(vim.json.encode(vim.diagnostic.get(0)))"
    Folder(tmp_path).write({"init.lua": documented})
    environment = os.environ | {"PATH": f"{Path(REHINT).parent}:{os.environ['PATH']}", "HOME": str(tmp_path)}
    command = [tools / "bin/nvim", "--headless", "-u", tmp_path / "init.lua", CART_PATH, f"+lua {report}", "+qa!"]
    hints = json.loads(subprocess.run(command, cwd=shop.path, env=environment, capture_output=True, timeout=90).stdout)
    assert {(hint["source"], hint["code"], hint["lnum"], hint["col"], hint["end_col"]) for hint in hints} == {
        ("rehint", "refactoring-candidate", 15, 13, 17),
        ("rehint", "method-candidate", 32, 19, 27),
    }
