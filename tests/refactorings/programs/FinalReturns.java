public class FinalReturns {
    static boolean step(int kind, StringBuilder log) {
        switch (kind) {
            case 0:
                if (log.length() > 3) {
                    return false;
                }
                log.append("zero");
                break;
            case 1:
                if (log.isEmpty()) break;
                return step(0, log);
            default:
                if (kind < 0) return false;
                log.append(kind);
        }
        return true;
    }

    static String find(String[] names, boolean backward, String fallback) {
        if (backward) {
            for (int at = names.length - 1; at >= 0; at--) {
                if (names[at].startsWith("b")) return names[at];
            }
            fallback += "!";
        } else {
            for (String name : names) {
                if (name.startsWith("b")) return name;
            }
        }
        return fallback;
    }

    static byte lone(int n) {
        final int small = 7;
        int late = 1;
        {
            if (n > 1) return 2;
            n++;
        }
        return small;
    }

    static int changed(int n) {
        try {
            if (n > 1) return 2;
            n++;
        } finally {
            n *= 10;
        }
        return n;
    }

    static Object only(int n) {
        synchronized (FinalReturns.class) {
            if (n > 1) return "many";
            System.out.print(n);
        }
        return null;
    }

    static int guarded(String text, int none) {
        if (text != null) {
            if (text.isEmpty()) return 0;
            none++;
        }
        return none;
    }

    public static void main(String[] args) {
        for (int n = -1; n < 3; n++) {
            StringBuilder log = new StringBuilder("x".repeat(n + 1));
            System.out.println(step(n, log) + " " + step(0, log) + log + lone(n) + changed(n) + only(n));
            System.out.println(find(new String[] {"a", n > 0 ? "b1" : "c", n > 1 ? "b2" : "d"}, n % 2 == 0, "none"));
            System.out.println(guarded(n < 0 ? null : "y".repeat(n), n));
        }
    }
}
