import java.util.*;

public class SuppressedLocals {
    @SuppressWarnings("strictfp") static strictfp double half(double x) { return x / 2; }
    static strictfp double third(double x) { return x / 3; }
    static List pick(int n) {
        if (n > 1) return new ArrayList<String>();
        if (n > 0) return new LinkedList<String>();
        return null;
    }
    public static void main(String[] args) {
        @SuppressWarnings("rawtypes") List raw = pick(1);
        @SuppressWarnings("deprecation") Observable old = new Observable();
        System.out.println(raw + " " + old.countObservers() + half(1) + third(1));
    }
}
