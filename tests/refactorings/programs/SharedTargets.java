import java.util.*;
import java.util.function.*;

public class SharedTargets {
    static String kind(Object value) { return "object"; }
    String kind(int value) { return "int"; }
    static Object boxed(int n) { System.out.println(kind("a")); return n > 0 ? n + 1 : n - 1; }
    double widened(int n) { System.out.println(kind("b")); return n > 0 ? n + 1 : n - 1; }
    static Object small(int n) { byte last; last = (byte) (n + 200); System.out.println(last); return n; }
    static Object large(int n) { char last; int code = n; last = (char) (code + 200); System.out.println(last + 0); return n; }
    static Object chars(boolean flag) { return String.valueOf(Math.abs(1) > 0 && flag ? 'a' : 0); }
    static Object codes(boolean flag) { return String.valueOf(Math.abs(1) > 0 && flag ? 'a' : 1); }
    static <T> Supplier<T> lazy(T value) { Objects.requireNonNull(value, "lazy"); return () -> { List<T> all = List.of(value); return all.get(0); }; }
    public static void main(String[] args) {
        System.out.println("" + boxed(1) + new SharedTargets().widened(1) + small(1) + large(1) + chars(true) + codes(true) + lazy(1).get());
    }
}
