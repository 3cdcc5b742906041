public class PatternScopes {
    static String s = "field";
    static String merged(Object a, Object b) {
        if (!(a instanceof String s)) {
            if (!(b instanceof String s)) return "neither";
        }
        if (a instanceof Integer n && n > 0) { return "n" + n; } else { String s = "local"; a = s; }
        return s + a;
    }
    static String looped(Object a) {
        while (!(a instanceof String s)) a = "" + a;
        if (!(a instanceof CharSequence text) || text.isEmpty()) { return s; } else { a = text.length(); }
        return s + text + a;
    }
    public static void main(String[] args) {
        System.out.println(merged(1, 2) + merged(1, "") + merged("a", 1) + looped(4) + looped(""));
    }
}
