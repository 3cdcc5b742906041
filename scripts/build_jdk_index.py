"""Builds the JDK's public signatures, which rehint resolves names with, from a JDK's lib/src.zip."""

import gzip
import re
from collections.abc import Iterator
from pathlib import Path
from zipfile import ZipFile

import click
import msgspec

from rehint.project.storage import write_file
from rehint.semantics.imports import Imports
from rehint.semantics.index import JDK_FILE
from rehint.syntax.declarations import Declaration, Function, TypeDeclaration, VariableDeclaration, extra_dimensions
from rehint.syntax.node import Node
from rehint.syntax.tree import SourceTree

MODULES = ("java.", "jdk.httpserver/")
KEPT_MODIFIERS = ("public", "protected", "private", "abstract", "default", "static", "final")
KEYWORDS = {"annotation_type": "@interface"}
EXPORT = re.compile(r"\bexports\s+([\w.]+)\s*;")
ANNOTATION = re.compile(r"@[\w.]+(?:\([^)]*\))?")


def plain(node: Node | None) -> str:
    return " ".join(ANNOTATION.sub("", node.code).split()) if node else ""


def head(node: Declaration) -> str:
    return "".join(f"{word} " for word in KEPT_MODIFIERS if word in node.modifiers)


def typed(node: VariableDeclaration, name: Node) -> str:
    return plain(node.type) + "[]" * extra_dimensions(name.parent) + "..." * (node.kind == "spread_parameter")


def function_stub(node: Function) -> str:
    declared = [parameter for parameter in node.parameters if isinstance(parameter, VariableDeclaration)]
    parameters = ",".join(f"{typed(parameter, parameter.names[0])} a" for parameter in declared)
    result = plain(node.field("type")) + "[]" * extra_dimensions(node)
    signature = f"{plain(node.child('type_parameters'))}{result} {node.name}({parameters}){plain(node.child('throws'))}"
    return head(node) + signature + ("{}" if node.is_constructor else ";")


def member_stubs(owner: TypeDeclaration) -> Iterator[str]:
    for node in owner.body.members:
        if not isinstance(node, Declaration):
            continue
        is_visible = {"public", "protected"} & node.modifiers or (
            owner.body.is_interface and "private" not in node.modifiers
        )
        if isinstance(node, TypeDeclaration):
            if "private" not in node.modifiers:
                yield type_stub(node)
        elif isinstance(node, Function) and is_visible:
            yield function_stub(node)
        elif isinstance(node, VariableDeclaration) and is_visible:
            yield from (f"{head(node)}{typed(node, name)} {name.text};" for name in node.names)


def deprecation(node: TypeDeclaration) -> str:
    is_for_removal = any("forRemoval" in annotation.code for annotation in node.annotations)
    return "@Deprecated(forRemoval=true) " if is_for_removal else "@Deprecated " * node.is_deprecated


def type_stub(node: TypeDeclaration) -> str:
    kind = node.kind.removesuffix("_declaration")
    clauses = ("type_parameters", "formal_parameters", "superclass", "super_interfaces", "extends_interfaces")
    header = " ".join(plain(part) for part in node.children if part.kind in clauses)
    constants = ",".join(part.part("name").text for part in node.body.members if part.kind == "enum_constant")
    members = (f"{constants};" if kind == "enum" else "") + "".join(member_stubs(node))
    return f"{deprecation(node)}{head(node)}{KEYWORDS.get(kind, kind)} {node.name} {header}{{{members}}}"


def stubs_in(text: str) -> Iterator[tuple[str, TypeDeclaration, str]]:
    tree = SourceTree(text)
    imports = Imports(tree)
    for node in tree.root.children_of(TypeDeclaration):
        stub = type_stub(node)
        words = set(re.findall(r"\w+", stub))
        needed = [
            plain(entry.node) for entry in imports.all if entry.is_on_demand or entry.name.rpartition(".")[2] in words
        ]
        yield f"{imports.package}.{node.name}", node, f"package {imports.package};{''.join(needed)}{stub}"


@click.command(help=__doc__)
@click.argument("sources", type=click.Path(exists=True, dir_okay=False, path_type=Path))
def main(sources: Path) -> None:
    stubs, hidden, extended = {}, {}, set()
    with ZipFile(sources) as archive:
        entries = [name for name in archive.namelist() if name.startswith(MODULES) and name.endswith(".java")]
        modules = [
            SourceTree(archive.read(name).decode()).code for name in entries if name.endswith("module-info.java")
        ]
        exported = {package for module in modules for package in EXPORT.findall(module)}
        for entry in (name for name in entries if ".".join(name.split("/")[1:-1]) in exported):
            for name, node, stub in stubs_in(archive.read(entry).decode()):
                (stubs if "public" in node.modifiers else hidden)[name] = stub
                package = name.rpartition(".")[0]
                extended |= {f"{package}.{plain(above).partition('<')[0]}" for above in node.supertypes}
    stubs |= {name: stub for name, stub in hidden.items() if name in extended}  # they hand down public methods
    if broken := [name for name, stub in stubs.items() if SourceTree(stub).flaw]:
        raise click.ClickException(f"these stubs do not parse: {', '.join(broken)}")
    write_file(JDK_FILE, gzip.compress(msgspec.json.encode(stubs, order="sorted"), mtime=0))
    print(f"{len(stubs):,} classes in {JDK_FILE.stat().st_size:,} bytes")


if __name__ == "__main__":
    main()
