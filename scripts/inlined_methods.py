"""Extractions made backwards: a method that is not public is put back where its file first calls it.

The result need not compile or behave as before. It only has to read as the code did before someone named it.
"""

import re
from collections import Counter
from collections.abc import Iterator

from corpus import CorpusProject
from real_extractions import RealExtraction, methods_in

from rehint.project.limits import MAX_SOURCE_BYTES
from rehint.project.scope import reason_from_path, reason_to_skip
from rehint.syntax.declarations import Function, VariableDeclaration
from rehint.syntax.node import Node
from rehint.syntax.statements import Block, Jump
from rehint.syntax.text import decode
from rehint.syntax.tree import SourceTree

LINES = range(3, 100)
MOST_OF_A_FILE = 10


def inlined_methods(project: CorpusProject) -> Iterator[RealExtraction]:
    with project.repository.blobs() as blobs:
        for path, blob in project.repository.java_files(project.commit).items():
            text = "" if reason_from_path(path) else decode(blobs.read(blob, MAX_SOURCE_BYTES) or b"")
            if text and not reason_to_skip(path, text):
                extractions = list(_inlined_in(path, SourceTree(text)))
                yield from extractions[:: 1 + len(extractions) // (MOST_OF_A_FILE + 1)]


def is_called_elsewhere(extraction: RealExtraction) -> bool:
    return f"{_blotted(extraction.name)}(" in extraction.text


def _blotted(name: str) -> str:
    return "x" * len(name)


def _inlined_in(path: str, tree: SourceTree) -> Iterator[RealExtraction]:
    calls = [(match[1], match.start()) for match in re.finditer(r"(?<![.\w])([a-z]\w*)\(", tree.code)]
    methods = [] if tree.flaw else list(methods_in(tree.root))
    overloads = Counter(method.name for method in methods)
    for method in methods:
        body = method.part("body")
        if overloads[method.name] > 1 or body.last_line - body.line - 1 not in LINES or "public" in method.modifiers:
            continue
        starts = [start for name, start in calls if name == method.name and not method.start <= start < method.end]
        if starts and body.children:
            call = tree.node_at(starts[0], starts[0] + len(method.name)).parent
            statement = next((node for node in call.ancestors() if isinstance(node.parent, Block)), None)
            if call.kind == "method_invocation" and statement and (parts := _replacement(method, call, statement)):
                yield _spliced(path, method, statement, *parts)


def _replacement(method: Function, call: Node, statement: Node) -> tuple[str, str] | None:
    """The method's statements as they would stand at the call, and what is left of the call's statement."""
    body, text = method.part("body"), method.tree.text
    returns = [node for node in body.walk() if isinstance(node, Jump) and node.target is method]
    names = {
        parameter.names[0].text: argument.text
        for parameter, argument in zip(method.parameters, call.children[-1].children, strict=False)
        if isinstance(parameter, VariableDeclaration) and parameter.names and argument.kind == "identifier"
    }
    is_declared = call.parent.parent is statement and isinstance(statement, VariableDeclaration)
    receiver = call.parent.children[0].text if is_declared else ""
    ends_with_a_variable = returns == body.children[-1:] and returns[0].value and returns[0].value.kind == "identifier"
    opening, rest, edits = "", "", []
    if call.parent is statement and statement.kind == "return_statement":
        pass
    elif call.parent is statement and statement.kind == "expression_statement":
        edits = [(jump.start, jump.end, "") for jump in returns]
    elif ends_with_a_variable:
        variable = returns[0].children[0].text
        edits = [(returns[0].start, returns[0].end, "")]
        if receiver and variable not in names:
            names[variable] = receiver
        else:
            rest = text[statement.start : call.start] + names.get(variable, variable) + text[call.end : statement.end]
    elif receiver:
        opening = f"{statement.type.text} {receiver} = null;\n"
        edits = [(jump.start, jump.start + len("return"), f"{receiver} =") for jump in returns]
    else:
        return None
    moved = text[: body.end - 1]
    for start, end, new in reversed(edits):
        moved = moved[:start] + new + moved[end:]
    moved = re.sub(r"(?<![\w.])\w+(?![\w(])", lambda word: names.get(word[0], word[0]), moved[body.children[0].start :])
    return opening + moved.strip(), rest


def _spliced(path: str, method: Function, statement: Node, moved: str, rest: str) -> RealExtraction:
    text = method.tree.text
    gone = method.tree.code_before(method.start)
    blanked = text[:gone] + " " * (method.end - gone) + text[method.end :]
    whole = blanked[: statement.start] + moved + f"\n{rest}" * bool(rest) + blanked[statement.end :]
    nameless = re.sub(rf"\b{re.escape(method.name)}(?=\()", _blotted(method.name), whole)  # in its other calls
    return RealExtraction(path, nameless, statement.start, statement.start + len(moved), method.name)
