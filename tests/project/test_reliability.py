import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

from folders import REHINT
from rehint.project import cache
from samples import small, tangled

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="reads /proc, and sets limits and signals")
CHECK = (REHINT, "check", "--all", "--format", "json")


def write_classes(folder, count):
    folder.write({f"p{index % 9}/C{index}.java": tangled(f"C{index}", 1 + index % 50) for index in range(count)})
    for path in folder.path.rglob("*.java"):
        os.utime(path, (1, 1))  # a file that was only just written is not cached
    return folder


@pytest.fixture
def many(folder):
    return write_classes(folder, 120)


def workers_of(process):
    deadline = time.monotonic() + 60
    while process.poll() is None and time.monotonic() < deadline:
        if len(children := Path(f"/proc/{process.pid}/task/{process.pid}/children").read_text().split()) == 2:
            return [int(child) for child in children]
        time.sleep(0.005)
    raise AssertionError("no workers were started")


def is_running(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[0] != "Z"
    except OSError:
        return False


@pytest.mark.parametrize("command", [["check", "--all"], ["metrics"]])
def test_cached_and_uncached_serial_and_parallel_agree(many, command):
    expected = many.json(*command, "--no-cache", "--jobs", "1")
    assert not cache.cache_folder().exists()
    assert many.json(*command, "--jobs", "3") == expected == many.json(*command)


def test_a_change_that_keeps_size_and_time_is_still_seen(many):
    before = many.scores()["C0"]["probability"]
    path = many.path / "p0/C0.java"
    path.write_text(path.read_text().replace("&&", "& "))
    os.utime(path, (1, 1))
    assert many.scores()["C0"]["probability"] < before


@pytest.mark.parametrize(
    "damage", [lambda old: b"junk" * 999, lambda old: old[:9000], lambda old: old.replace(b"price", b"prize")]
)
def test_a_damaged_cache_changes_nothing(many, damage):
    expected = many.scores()
    database = cache.cache_folder() / "cache.sqlite"
    database.write_bytes(damage(database.read_bytes()))
    assert many.scores() == expected == many.scores()


def test_a_cache_that_cannot_be_written_changes_nothing(many, monkeypatch):
    expected = many.scores()
    monkeypatch.setenv("REHINT_CACHE_DIR", str(many.path / "p0/C0.java/cache"))
    assert many.scores() == expected


def test_two_runs_at_once_agree(many):
    runs = [subprocess.Popen(CHECK, cwd=many.path, stdout=subprocess.PIPE) for _ in range(2)]
    outputs = [run.communicate()[0].decode() for run in runs]
    assert outputs == [many.run(*CHECK[1:]).stdout] * 2


def test_the_cache_is_bounded_and_dropped_with_the_code(monkeypatch):
    monkeypatch.setattr(cache, "MAX_BYTES", 300_000)
    store = cache.Cache("test", bytes)
    for batch in range(40):
        store.put_encoded({f"{batch}:{index}": cache.encode(bytes(1000)) for index in range(50)})
    assert (cache.cache_folder() / "cache.sqlite").stat().st_size < 500_000
    assert store.get("0:0") is None and store.get("39:49") == bytes(1000)
    monkeypatch.setattr(cache, "_code_version", lambda: 1)
    assert store.get("39:49") is None


@linux_only
def test_a_huge_file_links_and_special_files_end_no_run(folder):
    import resource

    folder.write({"A.java": small("A"), "Binary.java": bytes(range(256)) * 40})
    with (folder.path / "Huge.java").open("wb") as file:
        file.truncate(200_000_000)
    (folder.path / "loop").symlink_to(".")
    (folder.path / "Self.java").symlink_to("Self.java")
    os.mkfifo(folder.path / "Pipe.java")
    result = folder.json(
        "check", "--all", preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_DATA, (190_000_000,) * 2)
    )
    assert [found["name"] for found in result["classes"]] == ["A"]
    assert {skip["path"]: skip["reason"] for skip in result["skipped"]} == {
        "Huge.java": "larger than 10 MB",
        "Self.java": "symbolic link",
        "loop": "symbolic link",
    }
    assert [problem["path"] for problem in result["problems"]] == ["Binary.java", "Pipe.java"]


@linux_only
def test_a_full_disk_leaves_the_old_file_whole(many):
    import resource

    many.run("check", "--write-baseline", "baseline.json", "p0/C0.java")
    old = (many.path / "baseline.json").read_text()
    message = many.error(
        "check",
        "--write-baseline",
        "baseline.json",
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (2000, 2000)),
    )
    assert "cannot write baseline.json" in message
    assert [(path.name, path.read_text()) for path in many.path.iterdir() if path.is_file()] == [("baseline.json", old)]


def test_a_closed_pipe_is_no_error(many):
    process = subprocess.Popen(CHECK, cwd=many.path, stdout=subprocess.PIPE, stderr=subprocess.PIPE)
    process.stdout.close()
    assert (process.stderr.read(), process.wait()) == (b"", 0)


@linux_only
def test_a_killed_worker_loses_nothing(folder):
    write_classes(folder, 600)
    process = subprocess.Popen([*CHECK, "--jobs=2", "--no-cache"], cwd=folder.path, stdout=subprocess.PIPE, text=True)
    os.kill(workers_of(process)[0], signal.SIGKILL)
    assert process.communicate()[0] == folder.run(*CHECK[1:]).stdout


@linux_only
@pytest.mark.parametrize(("sent", "status"), [("SIGINT", 130), ("SIGKILL", -9)])
def test_a_stopped_run_leaves_no_process_behind(folder, sent, status):
    write_classes(folder, 600)
    process = subprocess.Popen(
        [*CHECK, "--jobs=2"],
        cwd=folder.path,
        stderr=subprocess.PIPE,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # a shell's background job ignores it
    )
    workers = workers_of(process)
    (os.killpg if sent == "SIGINT" else os.kill)(process.pid, signal.Signals[sent])
    assert b"Traceback" not in process.communicate(timeout=60)[1]
    assert process.returncode == status
    deadline = time.monotonic() + 30
    while any(map(is_running, workers)) and time.monotonic() < deadline:
        time.sleep(0.05)
    assert not any(map(is_running, workers))
