import java.io.IOException;

public class SwallowedExceptions {
    static void risky(int n) throws IOException { if (n > 0) throw new IOException(); }
    @SuppressWarnings("finally")
    static int quiet(int n) {
        try {
            risky(n);
            n += 2;
        } finally {
            if (n > 1) return n; else return -1;
        }
    }
    static <X extends Exception> void sneak(Exception e) throws X {
        @SuppressWarnings("unchecked") X disguised = (X) e;
        throw disguised;
    }
    public static void main(String[] args) {
        try { System.out.println(quiet(0) + " " + quiet(1)); SwallowedExceptions.<RuntimeException>sneak(new IOException()); }
        catch (Exception e) { System.out.println(e); }
    }
}
