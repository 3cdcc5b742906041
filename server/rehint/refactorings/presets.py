"""A *preset* is a variable that still has the literal it was declared with, such as `int count = 0`.

A new method that goes on to change it declares it again, and needs no parameter for it.
"""

import re
from dataclasses import replace

from rehint.refactorings.boundary import Boundary
from rehint.semantics.control import assigned_name
from rehint.semantics.locals import Local
from rehint.syntax.declarations import VariableDeclaration
from rehint.syntax.statements import Block, Loop

_TRIVIAL_VALUE = re.compile(r'null|true|false|-?[\d.]+[LlFfDd]?|""|Big(?:Decimal|Integer)\.ZERO')


def with_presets(boundary: Boundary) -> Boundary:
    member = boundary.flow.member
    changed = (local for local in boundary.inputs if boundary.effects.written & member.bit_of[local])
    if not (presets := [local for local in changed if _is_preset(local, boundary)]):
        return boundary
    return replace(
        boundary,
        inputs=[local for local in boundary.inputs if local not in presets],
        scratch=sorted([*boundary.scratch, *presets], key=member.bit_of.__getitem__),
        presets=presets,
    )


def is_idle_declaration(local: Local) -> bool:
    """A statement of its own that declares nothing else, computes nothing, and has no comment of its own."""
    declaration, value, tree = local.declaration, local.initializer, local.node.tree
    if not (isinstance(declaration, VariableDeclaration) and isinstance(declaration.parent, Block)):
        return False
    if value is not None and _TRIVIAL_VALUE.fullmatch(value.text) is None:
        return False
    is_alone = len(declaration.fields("declarator")) == 1 and not declaration.annotations
    beside = min(tree.code_after(declaration.end), tree.end_of_line(declaration.last_line))
    above = tree.comments_before(declaration.start)
    stands_apart = tree.line_of(tree.code_after(declaration.end)) > declaration.last_line + 1
    is_explained = stands_apart and any(tree.starts_line(start) for start, _ in above)
    return is_alone and not is_explained and not tree.comments_between(declaration.start, beside)


def _is_preset(local: Local, boundary: Boundary) -> bool:
    if local.initializer is None or not is_idle_declaration(local):
        return False
    first = boundary.statements[0]
    earlier = (use for use in boundary.flow.member.uses[local] if use.start < first.start)
    if any(assigned_name(use.with_parentheses().parent) is use for use in earlier):
        return False
    # On a later turn it would have the value of the turn before.
    loop = first.enclosing(Loop)
    return loop is None or loop.holds(local.declaration)
