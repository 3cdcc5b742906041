"""Names a condition by what it asks, or by what happens when it holds."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice

from rehint.planning.naming.english import QUERIES, QUESTIONS, VAGUE_NOUNS, VAGUE_VERBS, Words, as_object, words_in
from rehint.planning.naming.excerpt import excerpt_of, iteration_of
from rehint.planning.naming.nouns import cases_in, noun_of, operands_of, shared_words
from rehint.planning.naming.proposing import Idea, Naming, proposable
from rehint.planning.naming.questions import as_a_question, asked_by
from rehint.planning.naming.statements import ideas_for
from rehint.refactorings.boundary import boundary_of
from rehint.refactorings.outcome import Refusal
from rehint.semantics.file import JavaFile
from rehint.semantics.locals import may_name_a_variable
from rehint.syntax.node import Node
from rehint.syntax.statements import If, Jump, Loop, statements_in

_CHARACTER_CLASSES = {
    ("whitespace",): r"(?: |\\[tnrf])+",
    ("letter",): "AZaz",
    ("letter", "or", "digit"): "09AZaz",
    ("hex", "digit"): "09AFaf",
}
_IS_EMPTY = re.compile(r"[\w.()]+ == null|[\w.()]*is(?:NullOr)?(?:Empty|Blank)\([\w.()]*\)|.+\.(?:size|length)\W* == 0")
_IS_THERE = re.compile(r"[\w.()]+ != null|![\w.()]*is(?:Empty|Blank)\([\w.()]*\)|.+\.(?:size|length)\W* (?:>|!=) 0")
_SAYS_NO_PURPOSE = QUERIES | QUESTIONS | VAGUE_VERBS | {"check", "validate", "verify", "ensure", "resolve"}
_MOST_WORDS_OF_A_LIST = 6


def names_for_condition(file: JavaFile, condition: Node) -> Naming:
    owner, subject = condition.with_parentheses().parent, _subject_of(condition)
    ideas = [*_from_the_comment(owner), *_from_its_form(condition, subject), *_from_its_purpose(file, owner, subject)]
    return proposable(file, condition, sorted(ideas, key=lambda idea: -idea.quality))


def _subject_of(condition: Node) -> Words:
    """The variable that nearly all its tests look at, if there is one."""
    tests = operands_of(condition, "&&", "||")
    variables = Counter(
        name
        for test in tests
        for name in dict.fromkeys(node.text for node in test.walk() if may_name_a_variable(node))
        if name[0].islower()
    )
    name, count = next(iter(variables.most_common(1)), ("", 0))
    return as_object(words_in(name))[-3:] if count >= 0.65 * len(tests) else ()


def _from_the_comment(owner: Node) -> Iterator[Idea]:
    if question := asked_by(owner.tree.text[owner.tree.code_before(owner.start) : owner.start][:300]):
        yield Idea(question, 0.85)


def _from_its_form(condition: Node, subject: Words) -> Iterator[Idea]:
    top = condition.without_parentheses().operator
    tests = operands_of(condition, top)
    texts = [test.plain_text for test in tests]
    if top == "||":
        yield from _for_a_class_of_characters(condition)
        yield from _for_alternatives(tests)
        if all(map(_IS_EMPTY.fullmatch, texts)):
            yield Idea(("is", *subject, "incomplete") if subject else ("is", "any", "value", "missing"), 0.6)
        if all(test.operator in ("<", ">", "<=", ">=") for test in tests) and re.search(r"< 0\b", condition.code):
            yield Idea(("is", *subject, "out", "of", "range"), 0.75)
    elif all(map(_IS_THERE.fullmatch, texts)):
        nouns = list(dict.fromkeys(as_object(noun_of(_tested(test))) for test in tests))
        if all(nouns) and (whole := nouns[-1] if subject else _listed(nouns, "and")):
            yield Idea(("has", *whole), 0.75)
    if all(_compares_twins(test, is_equal=top == "&&") for test in tests):
        yield Idea(("has", "same" if top == "&&" else "different", "values"), 0.6)


def _for_a_class_of_characters(condition: Node) -> Iterator[Idea]:
    characters = "".join(sorted(node.text[1:-1] for node in condition.walk() if node.kind == "character_literal"))
    variables = {node.text for node in condition.walk() if node.kind == "identifier"}
    tests = operands_of(condition, "&&", "||")
    if len(variables) == 1 and all(test.operator in ("==", "<=", ">=") and "'" in test.code for test in tests):
        yield from (
            Idea(("is", *words), 0.95) for words, form in _CHARACTER_CLASSES.items() if re.fullmatch(form, characters)
        )


def _for_alternatives(tests: Sequence[Node]) -> Iterator[Idea]:
    """`kind == GET || kind == PUT || kind == POST`."""
    cases = [list(cases_in(test)) for test in tests]
    if not all(len(found) == 1 and found[0][0] for found in cases) or any(
        re.search(r"null|&&", test.code) for test in tests
    ):
        return
    names = [found[0][0] for found in cases]
    shared = shared_words(names)
    rests = [tuple(word for word in name if word not in shared) for name in names]
    if all(rests) and (listed := _listed(rests, "or")):
        yield Idea(("is", *listed), 0.7)
    if as_object(shared) and not VAGUE_NOUNS.issuperset(shared):
        subjects = {found[0][1][-1:] for found in cases}
        kind = subjects.pop() if len(subjects) == 1 and subjects.isdisjoint((word,) for word in shared) else ()
        yield Idea(("is", *shared, *kind), 0.6)


def _listed(phrases: Sequence[Words], conjunction: str) -> Words:
    words = (*(word for phrase in phrases[:-1] for word in phrase), conjunction, *phrases[-1])
    return words if 1 < len(phrases) <= 3 and len(words) <= _MOST_WORDS_OF_A_LIST else ()


def _tested(test: Node) -> Node:
    """`name` in `name != null`, `!name.isEmpty()` and `!isEmpty(name)`."""
    inner = test.children[0]
    if test.kind == "unary_expression" and inner.kind == "method_invocation":
        return next(iter(inner.children[-1].children), inner.children[0])
    return inner


def _compares_twins(test: Node, *, is_equal: bool) -> bool:
    """`size == other.size`, `name.equals(other.name)`."""
    if test.operator in ("==", "!="):
        sides, says_equal = test.children, test.operator == "=="
    else:
        says_equal = test.operator != "!"
        call = test if says_equal else test.children[0]
        if call.kind != "method_invocation" or call.children[-2].text != "equals":
            return False
        sides = [call.children[0], *call.children[-1].children][-2:]
    return says_equal == is_equal and noun_of(sides[0]) == noun_of(sides[-1]) != ()


def _from_its_purpose(file: JavaFile, owner: Node, subject: Words) -> Iterator[Idea]:
    body = statements_in(owner.then) if isinstance(owner, If) else []
    if not body:
        return
    last = body[-1]
    if last.kind == "throw_statement" and subject:
        yield Idea(("is", "invalid", *subject), 0.7)
    if isinstance(last, Jump) and last.keyword == "continue" and isinstance(last.target, Loop) and len(body) <= 2:
        loop = iteration_of(last.target)
        if element := loop.telling_element or subject:
            yield Idea(("should", "skip", *element), 0.8)
    if flag := re.fullmatch(r"(?:this\.)?(\w+) = true;", body[0].code):
        yield from (Idea(words, 0.8 * quality) for words, quality in as_a_question(words_in(flag[1])))
    with suppress(Refusal):
        excerpt = excerpt_of(
            boundary_of(file.flow_around(last), body), in_its_place=False, as_proposed=file.as_proposed
        )
        if excerpt.actions.has_effects or excerpt.result:
            for words, quality in islice(ideas_for(excerpt), 4):
                if words[0] not in _SAYS_NO_PURPOSE and len(words) < 5:
                    yield Idea(("should", *words), 0.85 * quality)
