"""The checked exceptions that a method's body throws. None where only a compiler can tell."""

import pytest

from every_edit import opened

HOST = "import java.io.*; import java.util.*; import org.slf4j.Logger; class A { void m(Reader in, Optional<String> word, Logger log) { %s } }"
CASES = {
    "in.read();": ["IOException"],
    "throw new IllegalStateException();": [],
    "try { in.read(); Thread.sleep(1); } catch (IOException e) {}": ["InterruptedException"],
    "try (in) {}": ["IOException"],
    'try (var text = new StringReader("")) {}': [],
    "try { throw new EOFException(); } catch (Exception e) { throw e; }": ["EOFException"],
    "try { in.read(); } finally { if (in == null) return; else return; }": [],
    "java.util.concurrent.Callable<Integer> later = () -> in.read();": [],
    "new Object() { int first = in.read(); };": ["IOException"],
    "word.orElseThrow(IllegalStateException::new);": [],
    "word.orElseThrow(() -> new EOFException());": ["EOFException"],
    "Library.run();": None,
    'log.warn("{}", in.read());': ["IOException"],
    "log.wait();": None,
    "try { Library.run(); } catch (Throwable e) {}": [],
}


@pytest.mark.parametrize(
    ("head", "is_known"),
    [
        ("import shaded.org.slf4j.Logger; class A { Logger log;", True),
        ("import lombok.extern.slf4j.Slf4j; @Slf4j class A {", True),
        ("import lombok.extern.jackson.Jacksonized; @Jacksonized class A extends B {", False),
        ("import my.Slf4j; @Slf4j class A {", False),
        ("import audit.Logger; class A { Logger log;", False),
    ],
)
def test_only_a_known_logger_is_known_to_throw_nothing(head, is_known):
    file = opened(head + ' void m() { log.info("x"); } }')
    thrown = file.exceptions.thrown_by([file.tree.root.children[-1].body.members[-1].body])
    assert (thrown.unknown_source is None) == is_known


@pytest.mark.parametrize(
    ("neighbour", "expected"),
    [
        ('class B {} @SuppressWarnings("all") class Process { %s }', ["IOException"]),
        ("class B {}\n\tfinal class /* own */\nProcess { %s }", ["IOException"]),
        ("class B { class Process { %s } }", []),
    ],
)
def test_a_further_class_in_a_neighbour_hides_one_of_the_jdk(neighbour, expected):
    neighbours = {"B.java": neighbour % "void destroy() throws java.io.IOException {}"}
    file = opened("class A { void m(Process process) { process.destroy(); } }", neighbours=neighbours)
    thrown = file.exceptions.thrown_by([file.tree.root.children[-1].body.members[0].body])
    assert thrown.unknown_source is None
    assert [kind.declared.name.rpartition(".")[2] for kind in thrown.types] == expected


@pytest.mark.parametrize(("body", "expected"), CASES.items())
def test_what_is_thrown(body, expected):
    file = opened(HOST % body)
    thrown = file.exceptions.thrown_by([file.tree.root.children[-1].body.members[0].body])
    names = [kind.declared.name.rpartition(".")[2] for kind in thrown.types]
    assert (None if thrown.unknown_source else names) == expected
