public class SharedResults {
    static String label(int n) {
        if (n == 1) return "one" + Math.abs(n);
        if (n == 3) return "three" + Math.abs(n);
        return "many";
    }
    static int sums(int n) {
        int low; int a = n * 2; System.out.println(Math.max(a, -2147483648));
        int high; int b = n * 2; System.out.println(Math.max(b, -5));
        low = a + b * n; high = a + b * n;
        return low + high;
    }
    public static void main(String[] args) {
        for (int n = 1; n < 6; n++) System.out.println(label(n) + sums(n));
    }
}
