"""A file's package and imports."""

from dataclasses import dataclass

from rehint.syntax.node import Node
from rehint.syntax.tree import SourceTree


@dataclass(frozen=True, slots=True)
class Import:
    node: Node
    name: str  # without `.*`
    is_static: bool
    is_on_demand: bool


class Imports:
    def __init__(self, tree: SourceTree) -> None:
        self.package_node = tree.root.child("package_declaration")
        self.package = _dotted(self.package_node.children[-1]) if self.package_node else ""
        self.all = [
            Import(node, _dotted(node.children[0]), node.code.split()[1] == "static", len(node.children) > 1)
            for node in tree.root.children
            if node.kind == "import_declaration" and node.code.split()[1:2] != ["module"]
        ]
        plain = [entry for entry in self.all if not entry.is_static]
        self.single = {entry.name.rpartition(".")[2]: entry.name for entry in plain if not entry.is_on_demand}
        self.on_demand = [entry.name for entry in plain if entry.is_on_demand]
        self._static = [entry for entry in self.all if entry.is_static]

    def static_owners(self, member: str, *, on_demand: bool = True) -> list[str]:
        """Those that are imported by name come first."""
        named = [entry.name.rpartition(".") for entry in self._static if not entry.is_on_demand]
        owners = [owner for owner, _, name in named if name == member]
        return owners + [entry.name for entry in self._static if entry.is_on_demand and on_demand]


def _dotted(name: Node) -> str:
    text = name.text
    if text.replace(".", "_").isidentifier():
        return text
    return ".".join(node.text for node in name.walk() if node.kind == "identifier")
