public class StraySemicolons {
    static void early(int n) {
        if (n > 0) { System.out.println("positive"); return; };
    }
    static int late(int n) {
        if (n > 0) { return 1; } else { n--; };
        switch (n) { case -1: n = 5; break; default: };
        for (; n < 3; n++);
        if (n > 4) n++; else ;
        if (n > 5) { return n; }; return -n;
    }
    public static void main(String[] args) {
        for (int n = -1; n < 2; n++) { early(n); System.out.println(late(n)); }
    }
}
