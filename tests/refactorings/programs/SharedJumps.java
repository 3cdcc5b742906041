import java.util.*;

public class SharedJumps {
    static int scan(List<String> words) {
        int hits = 0;
        for (String word : words) { if (word.isEmpty()) continue; hits += word.length(); }
        for (String word : words) { if (word.isEmpty()) continue; hits += word.length(); hits--; }
        return hits;
    }
    static boolean valid(String word) { if (word.isEmpty() || word.isBlank()) return false; System.out.println(word); return true; }
    static boolean unfit(String word) { if (word.isEmpty() || word.isBlank()) return true; System.out.println(word); return false; }
    static String first(int n) { switch (n) { case 1: System.out.println(Math.abs(n) + 1); break; case 2: System.out.println(Math.abs(n) + 1); default: n++; } return "" + n; }
    public static void main(String[] args) {
        System.out.println(scan(List.of("", "ab")) + " " + valid("") + unfit("") + first(1) + first(2));
    }
}
