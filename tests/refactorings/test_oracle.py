"""Whatever rehint accepts in these programs must compile, bring no new warning, and print the same."""

from pathlib import Path

import pytest

from every_edit import versions_of
from javac import faults

PROGRAMS = sorted(Path(__file__).with_name("programs").glob("[A-Z]*"))
BATCHES = 2


@pytest.mark.parametrize("batch", range(BATCHES))
def test_every_accepted_edit_keeps_the_program(jdk, tmp_path, batch):
    cases = [versions_of(path) for path in PROGRAMS[batch::BATCHES]]
    assert all(versions for _, versions in cases)
    assert faults(jdk, tmp_path, cases) == []


def test_the_oracle_notices_each_kind_of_fault(jdk, tmp_path):
    def program(body):
        return {"A.java": f"public class A {{ public static void main(String[] a) {{ {body} }} }}"}

    edited = {
        "same": program("int n = 1; System.out.print(n);"),
        "broken": program("int n; System.out.print(n);"),
        "noisy": program("System.out.print((int) 1);"),
        "different": program("System.out.print(2);"),
    }
    lines = faults(jdk, tmp_path, [(program("System.out.print(1);"), edited)])
    assert [line.partition(":")[0] for line in lines] == ["broken", "noisy", "different"]
