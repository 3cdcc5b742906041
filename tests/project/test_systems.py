"""Where Windows and macOS differ from Linux. These need no git, and also run under Wine."""

import os
import shutil
import stat
import sys

import pytest

from rehint.project.locations import as_listed
from rehint.reports.escaping import shown_path
from samples import CART_PATH, small


@pytest.mark.parametrize("search_path", ["", "."])
def test_a_git_in_the_project_is_never_run(folder, monkeypatch, search_path):
    folder.write({".git/HEAD": ""})
    shutil.copy(sys.executable, folder.path / ("git.exe" if sys.platform == "win32" else "git"))
    monkeypatch.setenv("PATH", search_path)
    assert "git was not found" in folder.error("mine")


def test_names_outside_ascii_reach_a_file_as_utf8(folder):
    folder.write({"größe/Maß.java": small("Maß")}).run("check", "--all", "--output", "é.txt")
    assert (folder.path / "é.txt").read_bytes().startswith("größe/Maß.java:3: Maß".encode())


def test_a_path_is_spelled_as_its_folders_list_it(folder):
    folder.write({"Cafe\u0301/Cart.java": ""})
    (listed,) = os.listdir(folder.path)
    assert str(as_listed(folder.path / "caf\u00e9/CART.java")) == str(folder.path / listed / "Cart.java")


def test_a_pattern_matches_in_either_normal_form(folder):
    folder.write({"Cafe\u0301/A.java": small("A"), "rehint.toml": 'exclude = ["Caf\u00e9/"]'})
    assert [skip["reason"] for skip in folder.json("check")["skipped"]] == ["excluded"]


@pytest.mark.skipif(sys.platform != "win32", reason="needs drive letters")
def test_a_drive_letter_may_have_either_case(shop):
    assert shown_path(r"C:\shop\A.java", r"c:\shop") == "A.java"
    assert shown_path(r"D:\shop\A.java", r"c:\shop") == "D:/shop/A.java"
    spelled = str(shop.path)
    assert shop.json("check", spelled[0].swapcase() + spelled[1:])["classes"][0]["path"] == CART_PATH


@pytest.mark.skipif(hasattr(os, "geteuid") and os.geteuid() == 0, reason="root may write to anything")
def test_a_read_only_file_is_left_alone(shop):
    shop.write({"result": ""})
    (shop.path / "result").chmod(stat.S_IREAD)
    assert "read-only" in shop.error("check", "--output", "result")
    assert (shop.path / "result").read_bytes() == b""
