import java.util.*;
import java.util.concurrent.*;
import java.util.stream.*;

public class ReferenceTypes {
    record Box<T>(T item) {}
    static void keys(Map<String, Integer> table, Box<Box<Long>> box) {
        var keys = table.entrySet().stream().map(Map.Entry::getKey).toArray(String[]::new);
        if (box instanceof Box(Box(var item))) System.out.println(keys[0] + (item + 1));
    }
    static void bounded(List<? extends Number> numbers, List<? super Integer> sink) {
        numbers.forEach(n -> { System.out.println((Number) n); });
        sink.replaceAll(x -> { System.out.println(x); return x; });
    }
    public static void main(String[] args) throws Exception {
        keys(Map.of("k", 1), new Box<>(new Box<>(1L)));
        bounded(List.of(1), new ArrayList<Object>(List.of(2)));
        try (var pool = Executors.newSingleThreadExecutor()) {
            var future = pool.submit(() -> { Thread.sleep(0); return "done".length(); });
            System.out.println(future.get() + 1);
        }
    }
}
