"""Unpacks the VSIX in dist/ as an editor does, and runs tests on the server in it."""

import os
import stat
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path
from zipfile import ZipFile

ROOT = Path(__file__).resolve().parents[1]
TESTS = (
    "tests/lsp/test_process.py::test_the_server_hints_and_its_workers_rank_a_project",
    "tests/history/test_git_cases.py::test_churn_raises_the_score_and_a_commit_always_scores_the_same",
    "tests/cli/test_outputs.py::test_only_its_own_kind_is_replaced[report]",
)
_BYTES_WORTH_SAVING = 1_000_000


def unpack(vsix: Path, folder: Path) -> None:
    with ZipFile(vsix) as archive:
        entries = archive.infolist()
        if links := [entry.filename for entry in entries if stat.S_ISLNK(entry.external_attr >> 16)]:
            sys.exit(f"{vsix} holds links, which an editor does not restore: {links}")
        copies = Counter(entry.CRC for entry in entries if entry.file_size > _BYTES_WORTH_SAVING)
        if twice := [entry.filename for entry in entries if copies[entry.CRC] > 1]:
            sys.exit(f"{vsix} holds the same file more than once: {twice}")
        for entry in entries:
            os.chmod(archive.extract(entry, folder), stat.S_IMODE(entry.external_attr >> 16) or 0o644)


def main() -> int:
    vsix = next(ROOT.glob("dist/*.vsix"), None) or sys.exit("there is no VSIX in dist/; run `dev.py vsix` first")
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        unpack(vsix, Path(folder))
        environment = os.environ | {"REHINT_UNDER_TEST": os.path.join(folder, "extension", "server", "rehint")}
        return subprocess.call([sys.executable, "-m", "pytest", *TESTS], cwd=ROOT, env=environment)


if __name__ == "__main__":
    sys.exit(main())
