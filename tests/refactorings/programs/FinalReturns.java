public class FinalReturns {
    static final boolean ALWAYS = true;
    static int cleaned(int n) {
        switch (n) { case 1: try { if (n > 1) return 7; break; } finally { n += 10; } default: n--; }
        return n;
    }
    static int endless(int n) {
        while (ALWAYS) { if (n > 1) return 7; break; }
        return 0;
    }
    static int stray(int n) {
        { if (n > 1) return n; };
        return 0;
    }
    public static void main(String[] args) {
        for (int n = 1; n < 3; n++) System.out.println(cleaned(n) + " " + endless(n) + stray(n));
    }
}
