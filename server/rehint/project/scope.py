"""Tells production code from tests, generated code and build output.

Only the folders *above* a file's package count, so a package called `build` or `test` is production code.
"""

import re

from rehint.project.generated import COMMENT, is_generated

TEST = "test"
GENERATED = "generated"
BUILD_OUTPUT = "build output"

_TEST_FOLDER = re.compile(
    r"(?i:(?:.+[-_.])?tests?|javatests|unittests?|testsuite|test[-_]?(?:src|sources?|data|fixtures))"
)
_TEST_SOURCE_SET = re.compile(r"it|test(?:[A-Z0-9_-].*|s)?|.*[a-z0-9]Tests?(?:[A-Z].*)?|.+[-_]tests?")
_GENERATED_FOLDER = re.compile(r"gen|generated(?:[-_](?:test-)?(?:sources?|src))?|(?:src|xtend)-gen|gen-(?:java|src)")
_BUILD_FOLDERS = frozenset({"target", "build", "out", "bin"})

_PREAMBLE = re.compile(r"(?:[\s\ufeff]++|//[^\r\n]*+|/\*[^*]*+(?:\*(?!/)[^*]*+)*+\*/|(?:package|import)\s[^;]*+;|;)*+")
_PACKAGE = re.compile(r"package\s+([^;]+);")
_TEST_IMPORT = re.compile(r"import\s+(?:static\s+)?(?:org\.junit|junit\.framework|org\.testng)\b")
_TEST_CASE = re.compile(r"^\s*@(?:Parameterized|Repeated)?Test\b|\bextends\s+TestCase\b", re.MULTILINE)


def reason_from_path(path: str) -> str | None:
    """A reason to skip that needs no look at the file. `path` is relative to the project's root."""
    source_set = _source_set(path.split("/")[:-1])
    return TEST if source_set and f"/src/{source_set}/java/" in f"/{path}" and _is_test_set(source_set) else None


def sources_in_build_folder(path: str) -> str | None:
    """`target/api/src/` for a file in there. That is a build's copy of a module, unless git tracks it."""
    folders = path.split("/")[:-1]
    if _BUILD_FOLDERS.isdisjoint(folders):
        return None
    at = _sources_index(folders)
    if at is None:
        at = folders.index("src") if "src" in folders else 0
    if _holds_generated_modules(folders[:at]):
        return None
    # Only Maven copies whole source sets, and a module itself may have any name.
    suspects = {"target"} if folders[at + 1 : at + 2] == ["main"] else _BUILD_FOLDERS
    return "/".join([*folders[: at + 1], ""]) if suspects & set(folders[:at][:-1]) else None


def reason_to_skip(path: str, text: str) -> str | None:
    if reason := reason_from_path(path):
        return reason
    preamble = _PREAMBLE.match(text)
    head = preamble[0] if preamble else ""
    declarations = COMMENT.sub(" ", head)
    folders = _above_package(path.split("/")[:-1], declarations)
    if reason := _reason_from_folders(folders):
        return reason
    if is_generated(head, text[len(head) :]):
        return GENERATED
    if _source_set(folders) != "main" and _TEST_IMPORT.search(declarations) and _TEST_CASE.search(text):
        return TEST
    return None


def _above_package(folders: list[str], declarations: str) -> list[str]:
    package = _PACKAGE.search(declarations)
    parts = "".join(package[1].split()).split(".") if package else []
    while folders and parts and folders[-1] == parts.pop():
        folders = folders[:-1]
    return folders


def _reason_from_folders(folders: list[str]) -> str | None:
    if "node_modules" in folders:
        return BUILD_OUTPUT
    source_set = _source_set(folders)
    if source_set == "main":  # a module may have any other name
        return GENERATED if _holds_generated_modules(folders) else None
    if any(map(_GENERATED_FOLDER.fullmatch, folders)):
        return GENERATED
    if any(name in _BUILD_FOLDERS and "src" not in folders[at:] for at, name in enumerate(folders)):
        return BUILD_OUTPUT
    if (source_set and _is_test_set(source_set)) or any(map(_TEST_FOLDER.fullmatch, folders)):
        return TEST
    return None


def _holds_generated_modules(folders: list[str]) -> bool:
    return any(name.startswith("generated") and _GENERATED_FOLDER.fullmatch(name) for name in folders)


def _source_set(folders: list[str]) -> str | None:
    """`main` for `module/src/main/java`."""
    at = _sources_index(folders)
    return None if at is None else folders[at + 1]


def _sources_index(folders: list[str]) -> int | None:
    """Of the `src` that holds the source sets. Modules themselves may lie in another `src`."""
    found = [at for at, name in enumerate(folders[:-1]) if name == "src"]
    return next(
        (at for at in found if folders[at + 2 : at + 3] in (["java"], ["resources"])), found[0] if found else None
    )


def _is_test_set(source_set: str) -> bool:
    return _TEST_SOURCE_SET.fullmatch(source_set) is not None
