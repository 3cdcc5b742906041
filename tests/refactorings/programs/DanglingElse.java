public class DanglingElse {
    static void sort(int n) {
        for (int i = 0; i < 3; i++)
            if (n > 0)
                if (i == n) continue;
                else if (i > n) break;
                else System.out.print("a");
            else
                while (n < 0) if (n++ == -2) return;
        if (n == 1) { if (n > 0) if (n > 5) System.out.print("b"); } else { if (n == 2) System.out.print("c"); }
    }
    public static void main(String[] args) {
        for (int n = -2; n < 3; n++) sort(n);
    }
}
