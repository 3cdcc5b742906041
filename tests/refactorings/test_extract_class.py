"""Extract Class. The programs in moves/ say in comments which moves must be made, and which refused."""

import random
import re
from contextlib import suppress
from pathlib import Path

import pytest

from every_edit import opened
from javac import faults
from rehint.planning.mend_group import extraction_from
from rehint.refactorings.outcome import Refusal
from rehint.syntax.declarations import Function, TypeDeclaration
from rehint.syntax.text import decode_losslessly

PROGRAMS = sorted(Path(__file__).with_name("moves").glob("*.java"))
CLAIM = re.compile(r"^// (moves|refused): (?:(\w+): )?(.*?)(?: => (.*))?$", re.MULTILINE)
RANDOM_GROUPS = 25


def move(file, class_name, members, name="Part"):
    methods = [member.removesuffix("()") for member in members if member.endswith("()")]
    return extraction_from(file, class_name, methods, [member for member in members if "(" not in member]).named(name)


def program(path):
    return opened(decode_losslessly(path.read_bytes()), path.name)


def claims(path, verdict):
    for said, nested, members, reason in CLAIM.findall(path.read_text("utf-8")):
        if said == verdict:
            yield ".".join(filter(None, (path.stem, nested))), members.split(), reason


def random_groups(file, stem):
    """Some methods, with most of what they mention."""
    chance = random.Random(stem)
    for declaration in (node for node in file.tree.root.walk() if isinstance(node, TypeDeclaration)):
        host = file.names.class_of(declaration.body)
        methods = [node for node in declaration.body.members if isinstance(node, Function) and not node.is_constructor]
        for _ in range(RANDOM_GROUPS if methods else 0):
            seeds = chance.sample(methods, min(len(methods), chance.randint(1, 3)))
            words = [word for seed in seeds for word in re.findall(r"\w+", seed.code) if chance.random() < 0.8]
            members = {f"{method.name}()" for method in methods if method in seeds or method.name in words}
            yield host.name, sorted(members | (host.fields.keys() & words))


@pytest.mark.parametrize("path", PROGRAMS, ids=lambda path: path.stem)
def test_what_cannot_move_is_refused_with_its_reason(path):
    for class_name, members, reason in claims(path, "refused"):
        with pytest.raises(Refusal, match=re.escape(reason)):
            move(program(path), class_name, members)


def test_every_accepted_move_keeps_the_program(jdk, tmp_path):
    cases = []
    for path in PROGRAMS:
        file = program(path)
        results = {f"{name} {members}": move(file, name, members) for name, members, _ in claims(path, "moves")}
        for name, members in random_groups(file, path.stem):
            with suppress(Refusal):
                results[f"{name} {members}"] = move(file, name, members)
        versions = {label: {path.name: made.file.tree.text, **made.new_files} for label, made in results.items()}
        cases.append(({path.name: file.tree.text}, versions))
    assert faults(jdk, tmp_path, cases) == []
