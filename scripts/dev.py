"""Runs a task from a checkout, first setting up .venv if it needs to. Needs only Python 3.11 or later.

run ARGUMENTS    rehint itself
test [OPTIONS]   the tests that need no editor or browser; options go to pytest
lint             ruff, mypy and the import rules
vsix             the VS Code extension and the stand-alone rehint, into dist/ (needs Node)
test-vsix        start the server from that extension, and test it
"""

import subprocess
import sys
import venv
from hashlib import sha256
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
ENVIRONMENT = ROOT / ".venv"
PROGRAMS = ENVIRONMENT / ("Scripts" if sys.platform == "win32" else "bin")
EXTRAS = {"run": "", "test": "[test]", "lint": "[test,lint]", "vsix": "[bundle]", "test-vsix": "[test]"}


def install(task: str) -> None:
    stamp = ENVIRONMENT / f"installed-{task}"
    wanted = sha256((ROOT / "pyproject.toml").read_bytes()).hexdigest()
    if stamp.exists() and stamp.read_text() == wanted:
        return
    print(f"Setting up {ENVIRONMENT}", file=sys.stderr)
    if not list(PROGRAMS.glob("pip*")):
        venv.create(ENVIRONMENT, with_pip=True)
    pip = [PROGRAMS / "python", "-m", "pip", "install", "--quiet", "--editable", f"{ROOT}{EXTRAS[task]}"]
    if subprocess.call(pip, stdout=sys.stderr):
        sys.exit("pip could not install rehint's dependencies; see its message above")
    stamp.write_text(wanted)


def main(task: str = "", *arguments: str) -> int:
    if task not in EXTRAS or sys.version_info < (3, 11):
        sys.exit(__doc__)
    install(task)
    commands = {
        "run": [["rehint", *arguments]],
        "test": [["pytest", "--numprocesses=auto", *arguments]],
        "lint": [["ruff", "check"], ["ruff", "format", "--check"], ["mypy"], ["lint-imports"]],
        "vsix": [["python", "scripts/build_extension.py"]],
        "test-vsix": [["python", "scripts/test_extension.py"]],
    }
    for program, *rest in commands[task]:
        if status := subprocess.call([PROGRAMS / program, *rest], cwd=None if task == "run" else ROOT):
            return status
    return 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
