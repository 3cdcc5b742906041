import java.util.*;
import java.util.stream.*;

public class InferredTypes {
    record Pair<A, B>(A left, B right) {}
    static String kind(Object o) { return "object"; }
    static String kind(long n) { return "long"; }
    static String kind(List<?> list) { return "list"; }
    static void streams(List<String> words) {
        var byLength = words.stream().collect(Collectors.groupingBy(String::length));
        var sizes = words.stream().map(word -> { return word.length(); }).collect(Collectors.toList());
        System.out.println(kind(byLength) + kind(sizes));
    }
    static void sorted(List<String> words) {
        var copy = new ArrayList<>(words);
        copy.sort(Comparator.comparing(word -> { return word.length(); }));
        for (var builder : copy.stream().map(StringBuilder::new).toList()) System.out.println(builder.reverse());
    }
    static void mixed(Pair<String, Long> pair, boolean flag) {
        var either = flag ? List.of(1) : Set.of(1);
        if (pair instanceof Pair<String, Long>(var name, var count)) System.out.println(name + kind(count) + kind(either));
    }
    public static void main(String[] args) {
        streams(List.of("a")); sorted(List.of("bc", "a")); mixed(new Pair<>("n", 1L), true);
    }
}
