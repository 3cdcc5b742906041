"""One Java file, with everything that can be asked about its code."""

import re
from functools import cached_property

from rehint.semantics.dataflow import BodyFlow, MemberFlow
from rehint.semantics.exceptions import Exceptions
from rehint.semantics.expressions import ExpressionTypes
from rehint.semantics.index import Index
from rehint.syntax.declarations import member_holding
from rehint.syntax.node import Node


class JavaFile:
    def __init__(self, location: str, text: str, index: Index) -> None:
        self.location = location
        self.index = index
        self.names = index.open(location, text)
        self.tree = self.names.tree
        self.types = ExpressionTypes(self.names)
        self.exceptions = Exceptions(self.types)
        self.proposed_names: dict[str, str] = {}  # of the new methods that a user has named otherwise
        self._flows: dict[Node, MemberFlow] = {}

    def with_text(self, text: str) -> "JavaFile":
        edited = JavaFile(self.location, text, self.index)
        edited.tree.unedited = self.tree.unedited or self.tree
        edited.proposed_names = dict(self.proposed_names)
        return edited

    def as_proposed(self, code: str) -> str:
        """What is planned next goes by this, so that renaming one step changes no other."""
        for chosen, proposed in self.proposed_names.items():
            code = re.sub(rf"(?<![\w$]){re.escape(chosen)}(?![\w$])", proposed, code)
        return code

    def flow_of(self, member: Node) -> MemberFlow:
        if member not in self._flows:
            self._flows[member] = MemberFlow(self.names, member)
        return self._flows[member]

    def flow_around(self, code: Node) -> BodyFlow:
        return self.flow_of(member_holding(code)[1]).body_around(code)

    @cached_property
    def java_release(self) -> int | None:
        return self.index.sources.java_release(self.location)
