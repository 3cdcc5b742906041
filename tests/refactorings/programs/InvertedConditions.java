public class InvertedConditions {
    @SuppressWarnings("unchecked")
    static <T> T setting(Object value) { return (T) value; }
    static void compare(double x, Float y, Boolean flag, long n) {
        if (x < 1 || y >= 2 && !flag == n > 0) {
            System.out.println("compared");
        }
    }
    static void boxed(Boolean a, Boolean b, Integer n) {
        if (a == b ? n <= 1 : !(a | b) && (a = n > 0)) System.out.println(a); else System.out.println("no");
    }
    static void inferred(Object flag) {
        if (setting(flag)) {
            if (flag != null) System.out.println("set");
        }
    }
    public static void main(String[] args) {
        for (double x : new double[] {Double.NaN, 0, 3}) { compare(x, (float) x, x > 1, 1); boxed(x > 1, false, (int) x); inferred(x > 1); }
    }
}
