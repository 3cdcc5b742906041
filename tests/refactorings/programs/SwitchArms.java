public class SwitchArms {
    sealed interface Shape {}
    record Dot() implements Shape {}
    record Line(int length) implements Shape {}
    @SuppressWarnings("fallthrough")
    static int old(int n) {
        switch (n) {
            case 0: int kept = 1; if (n == 0) { n += kept; } else { int other = 2; n = other; }
            case 1: kept = n; if (kept > 5) break; n = kept * 2; break;
            default: if (n > 2) { return -1; } else { int late = 4; n = late; }
            case 9: int last = n; n += last;
        }
        return n;
    }
    static Object modern(Shape shape) {
        return switch (shape) {
            case Line(var length) when length > 1 && length < 9 -> { if (length == 2) yield 'c'; yield length; }
            case Line _ -> { byte small = switch (1) { default -> { yield 3; } }; yield small; }
            case Dot _ -> { yield 1.5f; }
        };
    }
    public static void main(String[] args) {
        for (int n = 0; n < 4; n++) System.out.println(old(n) + " " + modern(n == 0 ? new Dot() : new Line(n)));
    }
}
