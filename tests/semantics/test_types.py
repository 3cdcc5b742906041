"""The type of the variable `x`, as javac infers it. None where rehint must not claim to know a name for it."""

import pytest

from every_edit import opened
from rehint.semantics.spelling import Speller, UnspellableError

HOST = """import java.util.*; import java.util.function.*; import java.util.stream.*; import java.io.*;
class A<T extends Number> {
    record Pair<L, R>(L left, R right) {}
    static class Bag<N extends Number> { List<N> all() { return null; } }
    void m(int i, char c, Long big, T t, int[] ints, List<String> words, List<? extends Number> numbers, List raw,
            Map<String, Integer> table, Pair<String, Long> pair, Bag<?> bag, Library library, Neighbour neighbour) {
        %s
    }
}"""
NEIGHBOURS = {
    "Neighbour.java": "class Neighbour extends Library { java.util.Set<Long> ids(int page) { return null; } }"
}
VALUES = {
    "c + 1": "int",
    "i * big": "long",
    "c << big": "int",
    'library.size() + ""': "String",
    "library.size() + 1": None,
    "i > 0 ? i : 2.0": "double",
    "i > 0 ? i : null": "Integer",
    "i > 0 ? c : 0": None,
    "t": "T",
    "ints.clone()": "int[]",
    "new int[2][]": "int[][]",
    "int.class": "Class<Integer>",
    "t.getClass()": "Class<? extends Number>",
    "Math.max(i, 2L)": "long",
    "words.remove(i)": "String",
    "words.remove(big)": "boolean",
    "numbers.get(0)": "Number",
    "numbers.subList(0, 1)": "List<? extends Number>",
    "bag.all()": "List<? extends Number>",
    "raw.iterator()": "Iterator",
    "Collections.unmodifiableList(raw)": None,
    "table.entrySet()": "Set<Map.Entry<String, Integer>>",
    "new ArrayList<>(words)": "ArrayList<String>",
    "List.of(1, 2)": "List<Integer>",
    "List.of(1, 2.0)": None,
    "Arrays.asList(ints)": "List<int[]>",
    "List.of(ints)": "List<int[]>",
    "Stream.of(new String[0])": "Stream<String>",
    "words.stream().map(word -> word.length()).toList()": "List<Integer>",
    "words.stream().map(StringBuilder::new).toList()": "List<StringBuilder>",
    "words.stream().toArray(String[]::new)": "String[]",
    "words.stream().collect(Collectors.groupingBy(String::length))": "Map<Integer, List<String>>",
    "table.entrySet().stream().map(Map.Entry::getValue).toList()": "List<Integer>",
    "switch (i) { case 1 -> words; default -> words; }": "List<String>",
    "switch (i) { case 1 -> c; default -> 0; }": None,
    "new Object() {}": None,
    "library.make()": None,
    "new Library()": "Library",
    "neighbour.ids(i)": "Set<Long>",
    "neighbour.ids(c)": None,  # the library's class may have a better overload
}
DECLARATIONS = {
    "for (var x : table.values()) {}": "Integer",
    "for (var x : library) {}": None,
    'try (var x = new StringReader("")) {}': "StringReader",
    "if (pair instanceof Pair(var left, var x)) {}": "Long",
    "words.forEach(x -> {});": "String",
    "table.forEach((var key, var x) -> {});": "Integer",
    "words.sort(Comparator.comparing(x -> x.length()));": "String",
    "Function<? super T, ?> f = x -> x;": "T",
    "Object f = (IntPredicate) x -> true;": "int",
    "library.each(x -> {});": None,
}
CASES = {f"var x = {value};": expected for value, expected in VALUES.items()} | DECLARATIONS


@pytest.mark.parametrize(("statement", "expected"), CASES.items())
def test_the_inferred_type(statement, expected):
    file = opened(HOST % statement, neighbours=NEIGHBOURS)
    method = file.tree.root.children[-1].body.members[-1]
    (variable,) = file.names.locals_of(method).by_name["x"]
    try:
        spelled = Speller(file.names, variable.node).spelled(file.types.of_variable(variable))
    except UnspellableError:
        spelled = None
    assert spelled == expected
