public class FinallyOrder {
    static final StringBuilder LOG = new StringBuilder();
    static int last;
    static int settle(int n) {
        outer: for (int i = 0; i < 3; i++) {
            try {
                synchronized (LOG) { if (i == n) continue outer; LOG.append(i); if (i > n) return last; }
            } finally {
                last++;
            }
        }
        if (n > 1) { try { return n; } finally { n = 0; } }
        return last;
    }
    public static void main(String[] args) {
        for (int n = 0; n < 4; n++) System.out.println(settle(n) + " " + LOG);
    }
}
