"""Builds the stand-alone rehint and the VSIX that holds it, for this platform, into dist/."""

import platform
import re
import shutil
import subprocess
import sys
from importlib.metadata import requires
from importlib.resources import files
from pathlib import Path

import PyInstaller.__main__

ROOT = Path(__file__).resolve().parents[1]
CLIENT = ROOT / "client-vscode"
BUNDLE = ROOT / "build/bundle/rehint"
TARGET = f"{sys.platform}-{'arm64' if platform.machine().lower() in ('arm64', 'aarch64') else 'x64'}"


def dependencies() -> list[str]:
    return [
        re.split(r"[<>=!]", requirement)[0] for requirement in requires("rehint") or [] if "extra" not in requirement
    ]


def build_bundle() -> None:
    PyInstaller.__main__.run(
        [
            str(ROOT / "scripts/bundle_entry.py"),
            *("--name=rehint", "--noconfirm", "--log-level=WARN", f"--paths={ROOT / 'server'}"),
            *(f"--distpath={BUNDLE.parent}", f"--workpath={ROOT / 'build/work'}", f"--specpath={ROOT / 'build'}"),
            *(f"--collect-submodules={package}" for package in ("rehint", "attr", "attrs", "cattrs")),
            "--collect-data=rehint",
            *(f"--recursive-copy-metadata={name}" for name in dependencies()),  # for their licences
            # Only plotly's script is used. The rest are optional imports of the dependencies.
            f"--add-data={files('plotly') / 'package_data/plotly.min.js'}:plotly/package_data",
            *(
                f"--exclude-module={name}"
                for name in ("plotly", "readline", "tkinter", "setuptools", "pytest", "scipy", "mypy")
            ),
        ]
    )
    shutil.copy(ROOT / "LICENSE", BUNDLE)
    archive = "zip" if sys.platform == "win32" else "gztar"
    shutil.make_archive(str(ROOT / f"dist/rehint-{TARGET}"), archive, BUNDLE.parent, BUNDLE.name)


def copy_without_links(bundle: Path, destination: Path) -> None:
    """A VSIX cannot hold links, and a copy in place of each would ship and load a library twice.

    PyInstaller links each library into `_internal`, where the loader looks. The library moves there.
    """
    top = bundle.resolve() / "_internal"
    linked = {path.resolve() for path in top.iterdir() if path.is_symlink()}
    # An extension module is also imported from where it lies.
    moved = {path for path in linked if path.parent != top and not re.search(r"\.(cpython-.*|abi3)\.so$", path.name)}

    def left_out(folder: str, names: list[str]) -> list[str]:
        paths = [Path(folder, name) for name in names]
        is_in_framework = any(part.endswith(".framework") for part in Path(folder).parts)
        return [path.name for path in paths if path in moved or (is_in_framework and path.is_symlink())]

    shutil.copytree(top.parent, destination, ignore=left_out)


def build_vsix() -> None:
    npm = shutil.which("npm") or sys.exit("npm was not found; install Node 20 or later")
    shutil.rmtree(CLIENT / "server", ignore_errors=True)
    copy_without_links(BUNDLE, CLIENT / "server")
    for name in ("LICENSE", "CHANGELOG.md"):
        shutil.copy(ROOT / name, CLIENT)
    subprocess.run([npm, "ci", "--no-audit", "--no-fund"], cwd=CLIENT, check=True)
    options = ("--no-dependencies", "--allow-missing-repository", "--no-rewrite-relative-links", f"--target={TARGET}")
    output = ROOT / f"dist/rehint-{TARGET}.vsix"
    subprocess.run([npm, "exec", "--", "vsce", "package", *options, f"--out={output}"], cwd=CLIENT, check=True)


if __name__ == "__main__":
    build_bundle()
    build_vsix()
