"""The type names that a file imports and that each of its classes mentions."""

import re
from bisect import bisect_left
from functools import cache

from tree_sitter import Node, Query, QueryCursor

from rehint.metrics.outline import TypeOutline
from rehint.metrics.source import Source
from rehint.syntax.parser import JAVA

_SUPERTYPE_CLAUSES = ("superclass", "super_interfaces", "extends_interfaces")
_IMPORT = re.compile(r"import\s+(?:static\s+)?([^;]+)")
_TYPE_ARGUMENTS = re.compile(r"<.*>|@[\w.]+|\s+", re.DOTALL)


@cache
def _mentions() -> Query:
    return Query(
        JAVA,
        """
        [(type_identifier) (scoped_type_identifier)] @type
        (record_pattern . (identifier) @type)
        (method_invocation object: (identifier) @qualifier)
        (field_access object: (identifier) @qualifier)
        (method_reference . (identifier) @qualifier)
        (type_parameter (type_identifier) @not_a_type)
        (variable_declarator name: (identifier) @not_a_type)
        (enum_constant name: (identifier) @not_a_type)
        """,
    )


class References:
    def __init__(self, source: Source) -> None:
        self._source = source
        captures = QueryCursor(_mentions()).captures(source.root)
        not_types = {"var", *map(source.text, captures.get("not_a_type", []))}
        qualifiers = [node for node in captures.get("qualifier", []) if _names_a_type(source.text(node))]
        self._starts: list[int] = []
        self._names: list[str] = []
        covered = 0
        for node in sorted(captures.get("type", []) + qualifiers, key=lambda n: (n.start_byte, -n.end_byte)):
            if node.start_byte >= covered and (name := self._name(node)) not in not_types:
                covered = node.end_byte  # the parts of a dotted name are not mentions of their own
                self._starts.append(node.start_byte)
                self._names.append(name)

    def imports(self) -> list[str]:
        nodes = [node for node in self._source.root.named_children if node.type == "import_declaration"]
        matches = [_IMPORT.match(self._source.text(node)) for node in nodes]
        return ["".join(match[1].split()) for match in matches if match]

    def mentioned_by(self, declared: TypeOutline) -> list[str]:
        edges = [edge for inner in declared.inner_types for edge in inner.byte_range]
        edges = [declared.node.start_byte, *edges, declared.node.end_byte]
        positions = [bisect_left(self._starts, edge) for edge in edges]
        names = {name for a, b in zip(positions[::2], positions[1::2], strict=True) for name in self._names[a:b]}
        return sorted(names - {declared.name, declared.name.rpartition(".")[2]})

    def supertypes_of(self, declared: TypeOutline) -> list[str]:
        clauses = [node for node in declared.node.named_children if node.type in _SUPERTYPE_CLAUSES]
        listed = [child for clause in clauses for child in clause.named_children]
        return [
            self._name(supertype)
            for node in listed
            for supertype in (node.named_children if node.type == "type_list" else [node])
        ]

    def _name(self, node: Node) -> str:
        text = self._source.text(node)
        return text if text.isidentifier() else _TYPE_ARGUMENTS.sub("", text)


def _names_a_type(qualifier: str) -> bool:
    """Without a compiler, only convention tells `Math.max` from `count.max` and `MAX_AGE.days`."""
    return qualifier[:1].isupper() and "_" not in qualifier
