/* Copyright the harbour. This is HarbourDues.java. */

import static java.lang.Math.max;
import static java.util.Objects.*;

import java.io.IOException;
import java.util.*;
import java.util.function.IntUnaryOperator;
import java.util.regex.Pattern;

// moves: parseTonnage() parseFlag() TONS
// moves: berth() berthName()
// moves: scale() twice() first() total()
// moves: classify() SMALL
// moves: failing() counted() calls
// moves: clamp()
// refused: secret() => private to
// refused: locked() => synchronized
/** Static members, and methods that need no object. See {@link #parseFlag}. */
public class HarbourDues {
    private static final Pattern TONS = Pattern.compile("(\\d+)t");
    private static final int SMALL = 1;
    private static final int RATE = SMALL + 2;
    private static final String NORTH = "north";
    private static final List<String> LOG = new ArrayList<>();
    private static int calls;

    private enum Berth { NORTH, SOUTH }

    private static final class Limits {
        private int low = 2;
    }

    static final class Vault {
        private static int code = 7;

        private Vault() {
        }
    }

    /** Uses {@link #TONS} and {@link #RATE}. */
    private static int parseTonnage(String text) {
        var matcher = TONS.matcher(requireNonNull(text));
        return matcher.find() ? max(1, Integer.parseInt(matcher.group(1))) * RATE : HarbourDues.SMALL;
    }

    // The flag comes last.
    private static String parseFlag(String text) {
        note("flag");
        return """
            flag
              %s""".formatted(text.substring(text.length() - 2));
    } // of parseFlag

    private static void note(String line) {
        LOG.add(line);
    }

    private static Berth berth(int tons) {
        return tons > 9 ? Berth.NORTH : Berth.SOUTH;
    }

    static String berthName(int tons) {
        switch (berth(tons)) {
            case NORTH:
                return NORTH;
            default:
                return "elsewhere";
        }
    }

    private int scale(int value) {
        IntUnaryOperator operator = this::twice;
        return operator.applyAsInt(this.twice(value));
    }

    private int twice(int value) {
        return 2 * value;
    }

    private String twice(String value) {
        return value + value;
    }

    public final <T extends Comparable<T>> T first(List<T> values) {
        return Collections.min(values);
    }

    public static long total(int... values) {
        return Arrays.stream(values).sum();
    }

    private static String classify(int size) {
        switch (size) {
            case SMALL:
                return "small";
            case RATE:
                return "rate";
            default:
                return "large";
        }
    }

    private static void failing() throws IOException {
        throw new IOException("call " + counted());
    }

    private static int counted() {
        return ++calls;
    }

    private static int clamp(int value) {
        return max(new Limits().low, value);
    }

    private static int secret() {
        return Vault.code + (new Vault() == null ? 1 : 0);
    }

    private static synchronized boolean locked() {
        return Thread.holdsLock(HarbourDues.class);
    }

    public static void main(String[] arguments) {
        HarbourDues dues = new HarbourDues();
        System.out.println(parseTonnage("12t") + parseFlag("12t NO") + HarbourDues.parseTonnage("") + LOG);
        System.out.println(berthName(10) + berthName(1) + dues.run() + dues.first(List.of(3, 1)) + total(1, 2));
        System.out.println(classify(SMALL) + classify(3) + clamp(1) + secret() + locked());
        List.of("1t").stream().map(HarbourDues::parseTonnage).forEach(System.out::println);
        try {
            failing();
        } catch (IOException e) {
            System.out.println(e.getMessage() + calls);
        }
    }

    private String run() {
        IntUnaryOperator operator = this::scale;
        return operator.applyAsInt(1) + twice("a") + this.twice(4);
    }
}
