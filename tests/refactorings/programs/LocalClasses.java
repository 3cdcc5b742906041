import java.util.function.*;

public class LocalClasses {
    static <T extends CharSequence> int run(T text, int step) {
        final char mark = 'x';
        class Walker implements IntSupplier {
            final int start;
            Walker(int from) { int doubled = from * step; if (doubled > 9 && step > 0) doubled = 9; this(doubled, text); }
            Walker(int from, T of) { start = from + of.length(); }
            public int getAsInt() { T own = text; byte small = mark; return own.length() + start + small; }
        }
        record Tally(int n) { static int of(int n) { n += 1; return n; } }
        return new Walker(2).getAsInt() + Tally.of(step);
    }
    public static void main(String[] args) {
        System.out.println(run("ab", 3));
    }
}
