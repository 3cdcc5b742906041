"""Writes random Java methods that compile and end, and whose every step shows in what they print."""

import re
from dataclasses import dataclass, replace
from itertools import count

_PROGRAM = """import java.io.IOException;

public class Generated {
    static int fuel, total;
    static boolean more() { return fuel-- > 0; }
    static void log(Object value) { System.out.print(value + " "); }
    static int risky(int n) throws IOException { if (n %% 3 == 0) throw new IOException(); return n; }
%s
    public static void main(String[] args) {
        for (int n = 0; n < 24; n++) {
%s
            log(total);
        }
    }
}
"""
_TRIAL = """            fuel = 5;
            try { %s; } catch (Exception e) { log(e.getClass()); }"""
_ARGUMENTS = '(n % 4, n / 4, n % 5 == 0 ? Double.NaN : n % 3, n % 3 == 0 ? (Object) "text" : (Object) n)'
_DEEPEST = 3


@dataclass(frozen=True)
class Scope:
    """What code may do at one place. It claims fewer assigned variables than javac would, never more."""

    readable: frozenset
    writable: frozenset
    result: str | None  # None inside a switch expression, which only `yield` may leave
    may_throw: bool
    jumps: tuple = ()  # each with the name of the statement that it lets complete, if any
    depth: int = 0

    def inner(self, **changes):
        return replace(self, depth=self.depth + 1, **changes)

    def declaring(self, name, *, is_assigned=True, is_writable=False):
        readable = self.readable | {name} if is_assigned else self.readable
        return replace(self, readable=readable, writable=self.writable | {name} if is_writable else self.writable)


def random_program(random):
    writer = MethodWriter(random)
    result = random.choice(["int", "void", "String"])
    methods = {"first": writer.method("first", result)}
    if random.random() < 0.3:
        methods["second"] = re.sub(r"\bv(?=\d)", "w", _near_copy(methods["first"])).replace("first", "second")
    calls = (name + _ARGUMENTS if result == "void" else f"log({name}{_ARGUMENTS})" for name in methods)
    return _PROGRAM % (_indented("\n".join(methods.values())), "\n".join(_TRIAL % call for call in calls))


class MethodWriter:
    """Each kind of statement gives its text and the scope after it, which is None if it cannot complete."""

    def __init__(self, random):
        self._random = random
        self._numbers = count()
        self._left_by_break = set()

    def method(self, name, result):
        may_throw = self._chance(0.5)
        scope = Scope(frozenset("ab"), frozenset("a"), result, may_throw)
        throws = " throws IOException" * may_throw
        return f"static {result} {name}(int a, int b, double d, Object o){throws} {self._body(scope, 5)}"

    def _chance(self, share):
        return self._random.random() < share

    def _fresh(self, prefix):
        return f"{prefix}{next(self._numbers)}"

    def _value(self, scope):
        one, other = (self._random.choice([*sorted(scope.readable), "total"]) for _ in range(2))
        digit = self._random.randint(1, 4)
        forms = [one, one, f"{one} + {digit}", f"{one} * 2 - {other}", f"{digit}", f"6 / {one}", "total++"]
        return self._random.choice(forms + [f"risky({one})"] * scope.may_throw)

    def _condition(self, scope, depth=0):
        if depth < 2 and self._chance(0.35):
            left, right = (self._condition(scope, depth + 1) for _ in range(2))
            return self._random.choice([f"{left} && {right}", f"{left} || {right}", f"!({left} || {right})"])
        if scope.writable and self._chance(0.08):
            return f"({self._random.choice(sorted(scope.writable))} = {self._value(scope)}) > 1"
        left = self._random.choice([*sorted(scope.readable), "d"])
        return f"{left} {self._random.choice(['<', '>', '<=', '>=', '==', '!='])} {self._value(scope)}"

    def _statements(self, scope, most):
        texts = []
        for _ in range(self._random.randint((most + 1) // 2, most)):
            simple = [self._log, self._declaration, self._declaration, self._assignment, self._assignment]
            compound = [self._if, self._if, self._nested_ifs, self._guard, self._loop, self._switch, self._try]
            rare = [self._labelled, self._lambda, self._switch_value, self._pattern_guard]
            kinds = simple + (compound + self._random.sample(rare, 2)) * self._chance(1 - scope.depth / _DEEPEST)
            kind = self._jump if scope.depth and self._chance(0.2) else self._random.choice(kinds)
            text, scope = kind(scope)
            texts.append(f"// {self._fresh('note ')}\n{text}" if self._chance(0.05) else text)
            if scope is None:
                break
            if kind in compound and self._chance(0.1):
                texts.append(_near_copy(text))
        return texts, scope

    def _block(self, scope, opening=()):
        texts, after = self._statements(scope, 2)
        return _braced([*opening, *texts]), after

    def _branch(self, scope):
        """Without braces if that cannot be misread."""
        texts, after = self._statements(scope, 2)
        is_bare = len(texts) == 1 and re.fullmatch(r"(?:\w+ \+?=|log|return|break|continue).*", texts[0])
        return texts[0] if is_bare and self._chance(0.5) else _braced(texts), after

    def _body(self, scope, most):
        texts, after = self._statements(scope, most)
        return _braced(texts + ([self._leaving(after)] if after and scope.result != "void" else []))

    def _log(self, scope):
        return f'log("one" + ({self._value(scope)}));', scope

    def _declaration(self, scope):
        name = self._fresh("v")
        if self._chance(0.25):
            return f"int {name};", scope.declaring(name, is_assigned=False, is_writable=True)
        written = self._random.choice(["int", "int", "var", "final int"])
        is_writable = written != "final int" and self._chance(0.7)
        return f"{written} {name} = {self._value(scope)};", scope.declaring(name, is_writable=is_writable)

    def _assignment(self, scope):
        name = self._random.choice(sorted(scope.writable - scope.readable or scope.writable) or ["total"])
        operator = "+=" if name in scope.readable and self._chance(0.4) else "="
        return f"{name} {operator} {self._value(scope)};", scope if name == "total" else scope.declaring(name)

    def _leaving(self, scope):
        value = self._random.choice([self._value(scope), "0"])
        forms = {None: f"yield {value};", "void": "return;", "int": f"return {value};"}
        return forms.get(scope.result, f'return "one" + ({value});')

    def _jump(self, scope):
        if scope.jumps and self._chance(0.65):
            text, target = self._random.choice(scope.jumps)
            self._left_by_break.add(target)
            return text, None
        return "throw new IllegalStateException();" if self._chance(0.15) else self._leaving(scope), None

    def _guard(self, scope):
        return f"if ({self._condition(scope)}) {self._jump(scope)[0]}", scope

    def _pattern_guard(self, scope):
        name = self._fresh("v")
        return f"if (!(o instanceof Integer {name})) {self._jump(scope)[0]}", scope.declaring(name)

    def _if(self, scope):
        condition, (then, after_then) = self._condition(scope), self._branch(scope.inner())
        if self._chance(0.5):
            return f"if ({condition}) {then}", scope
        otherwise, after_otherwise = self._if(scope.inner()) if self._chance(0.15) else self._branch(scope.inner())
        return f"if ({condition}) {then} else {otherwise}", _joined(scope, after_then, after_otherwise)

    def _nested_ifs(self, scope):
        inner = _braced([self._if(scope.inner())[0]])
        before = f"{_braced([self._log(scope)[0]])} else " * self._chance(0.3)
        return f"if ({self._condition(scope)}) {before}{inner}", scope

    def _loop(self, scope):
        label, counter = self._fresh("loop"), self._fresh("v")
        own = (("break;", label), ("continue;", f"{label} again"))
        named = ((f"break {label};", label), (f"continue {label};", f"{label} again"))
        inside = scope.inner(jumps=(*(jump for jump in scope.jumps if " " in jump[0]), *own, *named))
        form = self._random.choice(["for", "each", "while", "endless", "do"])
        opening = ["if (!more()) break;"] * (form == "endless")
        body, after = self._block(inside.declaring(counter) if form in ("for", "each") else inside, opening)
        text = {
            "for": f"for (int {counter} = 0; {counter} < 2; {counter}++) {body}",
            "each": f"for (var {counter} : new int[] {{1, b}}) {body}",
            "while": f"while (more() && ({self._condition(scope)})) {body}",
            "endless": f"while (true) {body}",
            "do": f"do {body} while (more());",
        }[form]
        completes = form != "do" or after or {label, f"{label} again"} & self._left_by_break
        return f"{label}: {text}" if f" {label};" in text else text, scope if completes else None

    def _labelled(self, scope):
        label = self._fresh("block")
        body, after = self._block(scope.inner(jumps=(*scope.jumps, (f"break {label};", label))))
        return f"{label}: {body}", scope if label in self._left_by_break else _joined(scope, after)

    def _switch(self, scope):
        name, has_arrows = self._fresh("switch"), self._chance(0.4)
        inside = scope.inner(jumps=(*(jump for jump in scope.jumps if jump[0] != "break;"), ("break;", name)))
        labels = ["case 1", self._random.choice(["case 2", "default", "default"])]
        arms, ends = [], []
        for label in labels:
            texts, after = self._statements(inside, 2)
            breaks = after is not None and not has_arrows and self._chance(0.7)
            ends += [after] * (has_arrows or breaks or label != labels[0])
            lines = _indented("\n".join(texts + ["break;"] * breaks))
            arms.append(f"{label} -> {_braced(texts)}" if has_arrows else f"{label}:\n{lines}")
        is_skipped = name in self._left_by_break or "default" not in labels
        return f"switch ({self._value(scope)}) {_braced(arms)}", scope if is_skipped else _joined(scope, *ends)

    def _switch_value(self, scope):
        name, inside = self._fresh("v"), scope.inner(result=None, jumps=())
        arms = [f"case 1 -> {self._body(inside, 2)}", f"default -> {self._value(scope)};"]
        return f"int {name} = switch ({self._value(scope)}) {_braced(arms)};", scope.declaring(name)

    def _try(self, scope):
        caught = self._random.choice(["IOException", "ArithmeticException", "Exception", None])
        may_throw = scope.may_throw or caught in ("IOException", "Exception")
        opening = [f"risky({self._value(scope)});"] * (caught == "IOException")
        body, after = self._block(scope.inner(may_throw=may_throw), opening)
        text, ends = f"try {body}", [after]
        if caught:
            name = self._fresh("e")
            rethrow = [f"if (b == 2) throw {name};"] * (scope.may_throw and self._chance(0.4))
            handler, after = self._block(scope.inner(), [f"log({name}.getClass());", *rethrow])
            text, ends = f"{text} catch ({caught} {name}) {handler}", [*ends, after]
        if not caught or self._chance(0.3):
            last = self._random.choice([self._log, self._assignment, self._guard])(scope.inner())[0]
            text += f" finally {_braced([last])}"
        return text, _joined(scope, *ends)

    def _lambda(self, scope):
        name, parameter = self._fresh("f"), self._fresh("v")
        inside = Scope(scope.readable - scope.writable, frozenset(), "int", may_throw=False, depth=scope.depth + 1)
        body = self._body(inside.declaring(parameter, is_writable=True), 3)
        declaration = f"java.util.function.IntUnaryOperator {name} = {parameter} -> {body};"
        return f"{declaration}\nlog({name}.applyAsInt({self._value(scope)}));", scope


def _joined(scope, *ends):
    """The scope after a statement that completes by any of these ways."""
    assigned = [end.readable for end in ends if end]
    if not assigned:
        return None
    return replace(scope, readable=scope.readable | scope.writable.intersection(*assigned))


def _near_copy(text):
    return text.replace('"one"', '"two"').replace("note", "remark")


def _braced(statements):
    return "{\n" + _indented("\n".join(statements)) + "\n}"


def _indented(text):
    return "    " + text.replace("\n", "\n    ")
