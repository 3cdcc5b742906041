"""Random methods get random edits, one after another, and must go on compiling and printing the same.

REHINT_RANDOM_METHODS sets how many methods are tried.
"""

import os
from collections import Counter

from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from every_edit import KINDS, extracted_together, opened, remarks_in
from javac import faults
from random_methods import random_program
from rehint.refactorings.outcome import Refusal

METHODS = int(os.environ.get("REHINT_RANDOM_METHODS", "40"))
VERSIONS_OF_EACH = 8
EDITS_IN_A_ROW = 4
TRIES_TOGETHER = 4
NAME = "Generated.java"


def random_edit(random, file, name):
    """Its label and the file afterwards. Each kind of refactoring is as likely to be tried first."""
    harness = file.tree.text.index("public static void main")
    first_method = file.tree.text.index(" first(")
    for kind in random.sample([KINDS[0], *KINDS], len(KINDS) + 1):
        attempts = list(kind(file, name))
        for label, attempt in random.sample(attempts, len(attempts)):
            if first_method < int(label.partition("offsets ")[2].partition("-")[0]) < harness:
                try:
                    return label, attempt().file
                except Refusal:
                    continue
    return "nothing", file


def randomly_edited(random, text):
    original, versions = opened(text, NAME), {}
    for _ in range(VERSIONS_OF_EACH):
        file, labels = original, []
        for number in range(EDITS_IN_A_ROW):
            label, file = random_edit(random, file, f"step{number}")
            labels.append(label)
        assert remarks_in(original.tree).keys() <= remarks_in(file.tree).keys(), (labels, text)
        versions[", then ".join(labels)] = {NAME: file.tree.text}
    for label, result in filter(None, (extracted_together(original, random) for _ in range(TRIES_TOGETHER))):
        versions[label] = {NAME: result.file.tree.text}
    return {NAME: text}, versions


def test_random_edits_keep_random_methods(jdk, tmp_path):
    cases = []

    @settings(max_examples=METHODS, suppress_health_check=list(HealthCheck))
    @given(st.randoms(use_true_random=True))
    def collect(random):
        cases.append(randomly_edited(random, random_program(random)))

    collect()  # so that one run of javac judges them all
    made = Counter(
        label.split()[0] for _, versions in cases for labels in versions for label in labels.split(", then ")
    )
    print(dict(made))
    assert made.keys() >= {"extract", "condition", "share", "invert", "drop_else", "merge", "together"}
    assert faults(jdk, tmp_path, cases) == []
