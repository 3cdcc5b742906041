import os
import stat
import subprocess
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from functools import partial
from multiprocessing import get_context

import pytest

from folders import REHINT, posix_only
from rehint.errors import RehintError
from rehint.project.storage import prepare_file, write_file


@posix_only
@pytest.mark.parametrize("mode", [0o600, 0o664, 0o755])
def test_a_write_goes_through_links_and_keeps_the_mode(tmp_path, mode):
    target, link = tmp_path / "shared/target", tmp_path / "link"
    link.symlink_to("shared/target")
    write_file(link, b"old")
    target.chmod(mode)
    write_file(link, b"new")
    assert link.is_symlink()
    assert (target.read_bytes(), stat.S_IMODE(target.stat().st_mode)) == (b"new", mode)


@posix_only
def test_a_loop_of_links_is_an_error(tmp_path):
    (tmp_path / "loop").symlink_to("loop")
    with pytest.raises(RehintError, match=r"cannot write .*loop"):
        write_file(tmp_path / "loop", b"new")
    assert os.listdir(tmp_path) == ["loop"] and (tmp_path / "loop").is_symlink()


def test_a_draft_changes_nothing_until_it_is_in_place(tmp_path):
    path = tmp_path / "file"
    path.write_bytes(b"old")
    kept, dropped = prepare_file(path, b"kept"), prepare_file(path, b"dropped")
    assert path.read_bytes() == b"old"
    kept.put_in_place()
    dropped.discard()
    assert (os.listdir(tmp_path), path.read_bytes()) == (["file"], b"kept")


@pytest.mark.parametrize("pool", [ThreadPoolExecutor, partial(ProcessPoolExecutor, mp_context=get_context("spawn"))])
def test_writers_at_once_leave_one_whole_content(tmp_path, pool):
    contents = [bytes([index]) * 50_000 for index in range(40)]
    with pool(4) as writers:
        list(writers.map(write_file, [tmp_path / "file"] * len(contents), contents))
    assert os.listdir(tmp_path) == ["file"] and (tmp_path / "file").read_bytes() in contents


@posix_only
def test_a_pipe_is_written_to(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    with ThreadPoolExecutor(1) as reader:
        received = reader.submit((tmp_path / "pipe").read_bytes)
        write_file(tmp_path / "pipe", b"text")
    assert received.result() == b"text" and (tmp_path / "pipe").is_fifo()


@posix_only
def test_redirected_output_is_a_stream_that_holds_only_the_result(shop):
    log = shop.write({"log": "earlier\n"}).path / "log"
    (shop.path / "out").symlink_to("/dev/fd/1")
    with log.open("ab") as appended:
        subprocess.run([REHINT, "report", "--output", "out"], cwd=shop.path, stdout=appended, check=True)
    text = log.read_text("utf-8")
    assert text.startswith("earlier\n<!DOCTYPE html>") and text.rstrip().endswith("</html>")
