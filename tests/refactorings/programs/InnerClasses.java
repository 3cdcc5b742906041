import java.util.*;

public class InnerClasses<T> {
    class Node { T value; <U> Node with(U extra, T value) { this.value = value; System.out.println(extra); return this; } }
    <T extends Number> void shadow(T number, InnerClasses<String>.Node other) {
        var node = new Node();
        class Counter { int count = number.intValue(); int next() { count += number.intValue(); return count; } }
        var counter = new Counter();
        var anonymous = new Object() { int twice() { int n = counter.next(); return n * 2; } };
        System.out.println(anonymous.twice() + other.value.length() + " " + node.value);
    }
    public static void main(String[] args) {
        var outer = new InnerClasses<String>();
        var node = outer.new Node().with(1, "v");
        outer.shadow(2, node);
    }
}
