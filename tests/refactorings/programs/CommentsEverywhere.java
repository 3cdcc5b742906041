public class CommentsEverywhere {
    static boolean check(int n) {
        int /* unset */ spare = 0; // beside
        spare = n * 2;
        if (!( /* inside */ spare > 4)) { // opening
            return /* because */ false;
        } // closing
        if (n == 3) return true; // three
        else /* otherwise */ n++;
        for (int i = 0; i < n; i++) {
            if (i == 1 /* one */ || // or
                    i == 2) continue /* on */;
            System.out.println(i); // last
        }
        if /* head */ (n > 5) /* neck */ { return false; } // tail
        return true; // end
    }
    public static void main(String[] args) {
        // first copy
        System.out.println(check(1) + " and " + check(3)); // small
        // second copy
        System.out.println(check(4) /* four */ + " and " + check(7)); // large
    }
}
