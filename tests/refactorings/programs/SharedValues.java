import java.util.concurrent.TimeUnit;

public class SharedValues {
    @interface Unit { TimeUnit value(); }
    static class Lazy {
        static final String A = announce("a"), B = announce("b");
        static String announce(String name) { System.out.println("loading"); return name; }
    }
    static void first(int n) { if (n > 5) System.out.println("got " + Lazy.A); }
    static void second(int n) { if (n > 5) System.out.println("got " + Lazy.B); }
    static void days(byte n) { @Unit(TimeUnit.DAYS) long m = n; n += 1; System.out.println(m + n); }
    static void hours(byte n) { @Unit(TimeUnit.HOURS) long m = n; n += 2; System.out.println(m + n); }
    static final int width = 3, depth = 4;
    static int wide() { System.out.println(Math.abs(width)); int width = 1; return width; }
    static int deep() { System.out.println(Math.abs(depth)); int depth = 1; return depth; }
    public static void main(String[] args) {
        first(1); second(1); days((byte) wide()); hours((byte) deep());
    }
}
