"""A run of statements as the namer sees it: what it does, what it yields and where it stands."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from rehint.planning.members import name_of
from rehint.planning.naming.actions import Actions, actions_of, mentions_in
from rehint.planning.naming.comments import described_by
from rehint.planning.naming.english import VAGUE_NOUNS, Words, as_object, singular, verb_and_rest, words_in
from rehint.planning.naming.nouns import as_many, as_one, cases_in, noun_of, noun_of_type, shared_words, tells_a_kind
from rehint.refactorings.boundary import Boundary, Ending
from rehint.semantics.locals import Local
from rehint.syntax.declarations import Function, TypeDeclaration, member_holding
from rehint.syntax.node import Node
from rehint.syntax.statements import Block, Catch, If, Jump, Loop, Switch, Try, statements_in
from rehint.syntax.text import unify_line_ends

_ARMS = ("switch_block_statement_group", "switch_rule")
_LINES_UNDER_ONE_COMMENT = 20
_CALL_OF_A_STATEMENT = re.compile(r"(?:[:{;]|->|\breturn|=)\s*([a-z]\w*)\(")
_NEXT_ELEMENT = r"\[\w+\];|\.get\(\w+\);|\.(?:next\w*|poll|take|read\w*)\(\);"
_METHOD_HEADER = re.compile(r"(?<=[\w>\]] )(?<!new )([a-z]\w*+)\([^(){};]*+\)[^{};()]*+\{")


class Variable(NamedTuple):
    words: Words
    type: str


class Comment(NamedTuple):
    verb: str = ""
    object: Words = ()
    words: Words = ()
    share: float = 0.0  # of the statements' text, up to the next blank line or comment


class Iteration(NamedTuple):
    element: Words
    element_type: Words
    collection: Words

    @property
    def telling_element(self) -> Words:
        phrases = [as_object(words) for words in (self.element, self.element_type, as_one(self.collection))]
        return min(filter(None, phrases), key=VAGUE_NOUNS.issuperset, default=())


class Place(NamedTuple):
    """The construct right around the statements."""

    kind: str
    share: float  # of its statements' text
    cases: list[tuple[Words, Words]]  # when they run: the label, type or constant, and what has it
    loop: Iteration | None
    neighbours: list[Words]  # the methods that its other arms or branches call
    is_one_of_several: bool = False  # an arm, a `catch`, or a branch for one type or constant


class Vocabulary(NamedTuple):
    """Of the names of a class's methods."""

    verbs: Counter[str]
    nouns: frozenset[str]


@dataclass(frozen=True, slots=True)
class Excerpt:
    actions: Actions
    lines: int
    mentions: Counter[str]
    host_mentions: Counter[str]
    host: Words
    is_recursive: bool
    is_in_constructor: bool
    class_name: Words
    vocabulary: Vocabulary
    inputs: list[Variable]
    result: Variable | None  # with no words if the statements return it
    updates_result: bool
    ending: Ending
    comment: Comment
    inner_comments: Words
    place: Place
    is_one_statement: bool
    main_kind: str  # of the largest statement
    main_share: float
    main_cases: list[tuple[Words, Words]]  # if that is an `if` or a switch
    loop: Iteration | None  # the largest of its own
    loop_share: float


def excerpt_of(boundary: Boundary, *, in_its_place: bool = True, as_proposed: Callable[[str], str] = str) -> Excerpt:
    statements, flow = boundary.statements, boundary.flow.member
    first, last, member = statements[0], statements[-1], flow.member
    tree, size = first.tree, last.end - first.start
    private = {local.name for local in flow.among(boundary.effects.declared | boundary.effects.written)}
    private -= {local.name for local in flow.among(boundary.effects.declared) if _is_alias(local)}
    main, loop = max(statements, key=_size), _largest_loop(statements)
    owner = member.enclosing(TypeDeclaration)
    code = unify_line_ends(tree.code[first.start : last.end])
    comments = " ".join(tree.text[slice(*span)] for span in tree.comments_between(first.start, last.end))
    return Excerpt(
        actions=actions_of(statements, private),
        lines=len(re.findall(r"\w.*", code)),
        mentions=mentions_in(code),
        host_mentions=_mentions_in_host(as_proposed(member.code)),
        host=words_in(as_proposed(name_of(member))),
        is_recursive=re.search(rf"(?<![\w$.]){re.escape(name_of(member))}\(", code) is not None,
        is_in_constructor=not isinstance(member, Function) or member.is_constructor,
        class_name=words_in(owner.name) if owner else (),
        vocabulary=_vocabulary_of(as_proposed(member_holding(first)[0].code)),
        inputs=[_variable(local) for local in boundary.inputs],
        result=_result_of(boundary),
        updates_result=boundary.output in boundary.inputs,
        ending=boundary.ending,
        comment=_comment_on(statements),
        inner_comments=words_in(comments[:600]),
        place=_place_of(statements) if in_its_place else Place("block", 0.0, [], None, []),
        is_one_statement=len(statements) == 1,
        main_kind=main.kind,
        main_share=_size(main) / size,
        main_cases=_cases_of(main),
        loop=iteration_of(loop) if loop else None,
        loop_share=_size(loop) / size if loop else 0.0,
    )


_mentions_in_host = lru_cache(maxsize=4)(mentions_in)


@lru_cache(maxsize=4)
def _vocabulary_of(code: str) -> Vocabulary:
    names = [verb_and_rest(words_in(name)) for name in _METHOD_HEADER.findall(code)]
    return Vocabulary(Counter(verb for verb, _ in names), frozenset(singular(w) for _, rest in names for w in rest))


def _size(node: Node) -> int:
    return node.end - node.start


def _is_alias(local: Local) -> bool:
    """Whether it is another name for an object that was there before, so that changes to it last."""
    written = local.written_type
    if written is None or not written.text[0].isupper() or written.text in ("String", "Iterator"):
        return False
    value = local.initializer
    if value is None:
        return isinstance(local.declaration, Loop)
    is_fetched = value.kind == "method_invocation" and value.children[-2].text.startswith("get")
    return is_fetched or value.kind == "cast_expression"


def _variable(local: Local) -> Variable:
    written = local.written_type
    return Variable(words_in(local.name), written.text if written else "")


def _result_of(boundary: Boundary) -> Variable | None:
    if boundary.output:
        return _variable(boundary.output)
    if not boundary.returns_values or boundary.ending is Ending.MAY_JUMP:
        return None
    written = boundary.jumps[0].target.field("type")
    return Variable((), written.text if written else "")


def _comment_on(statements: Sequence[Node]) -> Comment:
    """The one above, or else the one that opens a lone `if`, loop or `try`."""
    first, last = statements[0], statements[-1]
    tree = first.tree
    inner = first.child("block") if len(statements) == 1 else None
    for start in (first.start, *(node.start for node in statements_in(inner)[:1])):
        spans = [span for span in tree.comments_before(start) if tree.starts_line(span[0])]
        if spans:
            text = unify_line_ends(tree.text[spans[0][0] : spans[-1][1]])[:300]
            breaks = (one for one, other in pairwise(statements) if _is_divided(one, other, last))
            share = (next(breaks, last).end - first.start) / (last.end - first.start)
            return Comment(*described_by(text), words_in(text), share)
    return Comment()


def _is_divided(above: Node, below: Node, last: Node) -> bool:
    """What a comment speaks of does not end with declarations alone, but does with a structure that much follows."""
    if isinstance(above, If | Loop | Try | Switch) and last.last_line - below.line >= _LINES_UNDER_ONE_COMMENT:
        return True
    gap = unify_line_ends(above.tree.text[above.end : below.start])
    return "/" in gap.partition("\n")[2] or (gap.count("\n") > 1 and above.kind != "local_variable_declaration")


def _largest_loop(statements: Sequence[Node]) -> Loop | None:
    """Among the statements, or within an `if` or `try` among them."""
    loops, pending = [], list(statements)
    while pending:
        node = pending.pop()
        if isinstance(node, Loop):
            loops.append(node)
        elif isinstance(node, If | Try | Block) or node.kind in ("synchronized_statement", "labeled_statement"):
            pending += node.children
    return max(loops, key=_size, default=None)


def iteration_of(loop: Loop) -> Iteration:
    if loop.kind == "enhanced_for_statement":
        element = words_in(loop.part("name").text)
        return Iteration(element, noun_of_type(loop.part("type").text), noun_of(loop.part("value")))
    condition = loop.condition.without_parentheses() if loop.condition else None
    collection: Words = ()
    if condition and condition.operator in ("<", "<="):
        bound = noun_of(condition.children[-1])
        collection = as_many(bound[:-1]) if bound[-1:] in (("size",), ("count",), ("length",)) else bound
    if condition and condition.code.endswith(".next()"):  # a result set
        return Iteration(("row",), (), ())
    opening = next(iter(statements_in(loop.body)), loop)
    if opening.kind == "local_variable_declaration" and re.search(_NEXT_ELEMENT, opening.code):
        element = words_in(opening.children[-1].children[0].text)
        return Iteration(element, noun_of_type(opening.part("type").text), collection)
    assigned = re.search(r"\((\w+) = ", condition.code) if condition else None
    return Iteration(words_in(assigned[1]) if assigned else (), (), collection)


def _cases_of(statement: Node) -> list[tuple[Words, Words]]:
    if isinstance(statement, Switch):
        return [(noun_of(statement.children[0]), ())]
    if not isinstance(statement, If):
        return []
    cases = list(cases_in(statement.condition))
    return [(subject, ()) for _, subject in cases] if statement.otherwise else cases


def _place_of(statements: Sequence[Node]) -> Place:
    first, last = statements[0], statements[-1]
    holder = first.parent if isinstance(first.parent, Block) else first
    siblings = [node for node in statements_in(holder) if node is last or not isinstance(node, Jump)] or [first]
    share = min(1.0, (last.end - first.start) / max(1, siblings[-1].end - siblings[0].start))
    owner = holder if holder.kind in _ARMS else holder.parent
    if owner.kind in _ARMS:
        return _arm(owner, share)
    if isinstance(owner, If):
        chain = owner
        while isinstance(chain.parent, If):
            chain = chain.parent
        cases = list(cases_in(owner.condition)) if holder is owner.then else []
        kind = "branch" if holder is owner.then else "else"
        return Place(kind, share, cases, None, _neighbours(chain, holder), tells_a_kind(owner.condition))
    if isinstance(owner, Catch):
        return Place("catch", share, [(_failure_caught_by(owner), ())], None, [], True)
    if isinstance(owner, Loop):
        return Place("loop", share, [], iteration_of(owner), [])
    if isinstance(owner, Function):
        return Place("lambda" if owner.is_lambda else "body", share, [], None, [])
    return Place("finally" if owner.kind == "finally_clause" else "block", share, [], None, [])


def _failure_caught_by(clause: Catch) -> Words:
    caught = words_in(clause.types[0].text.rpartition(".")[2])
    return ("failure",) if len(clause.types) > 1 or caught in (("exception",), ("throwable",)) else caught


def _arm(arm: Node, share: float) -> Place:
    switch = arm.parent.parent
    labels = [label.children[0] for label in arm.children if label.kind == "switch_label" and label.children]
    subject = noun_of(switch.children[0])
    names = [words_in(label.text.split()[0]) if label.kind == "pattern" else noun_of(label) for label in labels]
    arms = arm.parent.children
    index = arms.index(arm)
    while index and len(arms[index - 1].children) == 1:  # labels that fall through to it
        index -= 1
        names += map(noun_of, arms[index].children[0].children[:1])
    if len(names) > 1:
        names = [shared_words(names) or _head_of_all(names)]
    return Place("arm", share, [(name, subject) for name in names], None, _neighbours(switch, arm), True)


def _head_of_all(names: list[Words]) -> Words:
    """`commit` for COMMIT and COMMITANDACTIVATE."""
    shortest = min(names, key=lambda words: len("".join(words)))
    return shortest if all("".join(words).startswith("".join(shortest)) for words in names) else ()


def _neighbours(whole: Node, part: Node) -> list[Words]:
    code = whole.tree.code
    around = code[max(whole.start, part.start - 1500) : part.start] + code[part.end : min(whole.end, part.end + 1500)]
    return [words_in(name) for name in _CALL_OF_A_STATEMENT.findall(around)]
