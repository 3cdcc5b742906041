public class VacuousAssignment {
    static final boolean ON = true;
    static int first(int n) {
        int x, y;
        if (ON) x = n;
        if (!ON) { n += y; }
        return x + n;
    }
    static int second(int n) {
        final int x;
        boolean big = n > 1;
        if (big ? (x = 1) > 0 && n < 9 : false) { n += x; }
        int y;
        try { n = 10 / n; } finally { y = n; }
        assert (y = y + 1) > 0;
        return y;
    }
    public static void main(String[] args) {
        System.out.println(first(1) + " " + second(1) + second(2));
    }
}
