import subprocess

import pytest

from faults import run_before
from folders import REHINT
from samples import small


def stderr_of(project, *arguments, status):
    result = subprocess.run([REHINT, *arguments], cwd=project.path, capture_output=True, encoding="utf-8")
    assert result.returncode == status, result.stderr
    return result.stderr


@pytest.mark.parametrize(
    ("function", "status"), [("rehint.project.files.find_files", 2), ("rehint.metrics.measure.measure", 0)]
)
def test_verbose_prints_the_traceback_of_a_fault_even_in_a_worker(folder, tmp_path, monkeypatch, function, status):
    folder.write({f"C{index}.java": small(f"C{index}") for index in range(41)})
    run_before(monkeypatch, tmp_path / "fault", function, "1 / 0")
    brief = stderr_of(folder, "metrics", "--jobs=2", status=status)
    assert "ZeroDivisionError" in brief and "--verbose" in brief and "Traceback" not in brief
    for arguments in (["--verbose", "metrics"], ["metrics", "--verbose"]):
        assert 'sitecustomize.py", line 6, in patched' in stderr_of(folder, *arguments, "--jobs=2", status=status)


def test_verbose_logs_steps_and_changes_no_result(shop):
    quiet, verbose = shop.run("check"), shop.run("check", "-v")
    assert (quiet.stderr, quiet.stdout) == ("", verbose.stdout)
    assert "Measuring files" in verbose.stderr
