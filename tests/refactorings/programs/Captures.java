import java.util.*;

public class Captures {
    static String kind(Object o) { return "object"; }
    static String kind(Number n) { return "number"; }
    static <T extends Comparable<? super T>, L extends List<T>> T largest(L items, List<? super T> seen) {
        T best = null;
        for (var item : items) { seen.add(item); if (best == null || item.compareTo(best) > 0) best = item; }
        return best;
    }
    static void show(List<? extends Number> numbers, Map<String, ?> table) {
        numbers.forEach(n -> { System.out.println(kind(n)); });
        table.forEach((var key, var value) -> { System.out.println(key + kind(value)); });
        for (var entry : table.entrySet()) { var value = entry.getValue(); System.out.println(kind(value) + entry.getKey()); }
        var first = numbers.stream().findFirst();
        System.out.println(kind(first.get()));
    }
    public static void main(String[] args) {
        show(List.of(largest(List.of(1, 3), new ArrayList<Object>())), Map.of("k", 2));
    }
}
